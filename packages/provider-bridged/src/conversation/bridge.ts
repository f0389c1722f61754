import { type AgentProvider, errorMessage, type TurnRequest } from "@coffer/agent-registry";
import { stopped } from "../process/agent-process.ts";
import { INTERRUPT_MS, succeedsWithin } from "../process/waiting.ts";
import { withoutRepeatedState } from "./resume.ts";
import { cachedSurvey, type Survey } from "./survey.ts";
import { type Emit, streamTurn } from "./turn-stream.ts";

export type TurnKind = "prompt" | "compact";

/** A conversation as a CLI holds it in memory. It is safe from eviction until its first `run`. */
export interface Session {
  /** False when it is closing, or must be opened anew for this request. */
  fits(request: TurnRequest): boolean;
  run(kind: TurnKind, request: TurnRequest, emit: Emit): Promise<void>;
  /** One line for each command that it has running in the background. */
  background?(): readonly string[];
  /** Interrupts its turn and ends all that it started. It may be called twice, and never rejects. */
  close(): Promise<void>;
  /** Resolves once it is closed, evicted or dead. */
  readonly ended: Promise<unknown>;
}

/** What is particular to one CLI. */
interface Driver {
  readonly name: string;
  readonly defaultModel: string | undefined;
  /** Starts or resumes the request's conversation. */
  open(request: TurnRequest, emit: Emit, signal: AbortSignal): Promise<Session>;
  survey(signal: AbortSignal): Promise<Survey>;
  /** Ends what the sessions share. */
  close?(): Promise<void>;
}

interface Slot {
  readonly opening: AbortController;
  readonly opened: Promise<Session>;
  session?: Session;
}

/** Makes a provider of a driver: a session per conversation, opened on demand and closed to stop a turn. */
export function createBridge(driver: Driver): AgentProvider {
  const slots = new Map<string, Slot>();
  const survey = cachedSurvey(driver.survey);

  function open(request: TurnRequest, emit: Emit): Promise<Session> {
    const { id } = request.conversation;
    const opening = new AbortController();
    const slot: Slot = { opening, opened: driver.open(request, emit, opening.signal) };
    const forget = () => slots.get(id) === slot && slots.delete(id);
    slots.set(id, slot);
    slot.opened.then((session) => {
      slot.session = session;
      return session.ended.then(forget);
    }, forget);
    return slot.opened;
  }

  async function release(conversationId: string): Promise<void> {
    const slot = slots.get(conversationId);
    if (!slot) return;
    slot.opening.abort(stopped(driver.name));
    await (slot.session ?? (await slot.opened.catch(() => undefined)))?.close();
  }

  const take = (kind: TurnKind) => (request: TurnRequest) =>
    streamTurn(request.signal, async (emit, signal) => {
      const { id, resume } = request.conversation;
      if (kind === "compact" && resume === null)
        return emit({ type: "text", text: "Nothing to compact yet." });
      signal.addEventListener("abort", () => void release(id));
      try {
        let session = slots.get(id)?.session;
        if (!session?.fits(request)) {
          // A CLI refuses a conversation that is still open elsewhere.
          if (slots.has(id)) await release(id);
          signal.throwIfAborted();
          session = await open(request, emit);
          signal.throwIfAborted();
        }
        await session.run(kind, request, withoutRepeatedState(resume, emit));
      } finally {
        if (signal.aborted) await release(id);
      }
    });

  return {
    run: take("prompt"),
    compact: take("compact"),
    models: { default: driver.defaultModel, list: async () => (await survey.get()).models },
    async availability() {
      const { problem, details } = await survey
        .get()
        .catch((error: unknown): Survey => ({ models: [], problem: errorMessage(error) }));
      const known = details && { details };
      return problem === undefined
        ? { available: true, ...known }
        : { available: false, reason: problem, ...known };
    },
    background: (conversationId) => slots.get(conversationId)?.session?.background?.() ?? [],
    release,
    async close() {
      const releasing = Promise.all([survey.close(), ...[...slots.keys()].map(release)]);
      // Sessions go first, since a CLI that is stopped mid-command leaves its sandbox's files behind.
      await succeedsWithin(INTERRUPT_MS, releasing);
      await Promise.all([releasing, driver.close?.()]);
    },
  };
}

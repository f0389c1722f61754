import {
  type AgentProvider,
  CofferError,
  type ExpectedTurn,
  errorMessage,
  isCofferError,
  type Skill,
  type TurnRequest,
  type Workplace,
} from "@coffer/agent-registry";
import { stopped } from "../process/agent-process.ts";
import { INTERRUPT_MS, succeedsWithin } from "../process/waiting.ts";
import type { Claims } from "../terminal/claims.ts";
import { claimForChat, openInTerminal, type TerminalDriver } from "../terminal/hand-over.ts";
import { notices } from "./notices.ts";
import { runWithRecap, showsWork } from "./recap.ts";
import { withoutRepeatedState } from "./resume.ts";
import type { Session, TurnKind } from "./session.ts";
import { Spares } from "./spares.ts";
import { cachedSurvey, type Survey } from "./survey.ts";
import { type Emit, streamTurn } from "./turn-stream.ts";
import { inLanguage } from "./words.ts";

/** How often a conversation that was left is looked at, while it has work. */
const LEFT_LOOK_MS = 1_000;

/** What is particular to one CLI. */
interface Driver extends Pick<AgentProvider, "efforts" | "plans"> {
  readonly name: string;
  /** A turn runs no skill that this leaves out. */
  skills?(workplace: Workplace, survey: () => Promise<Survey>): Promise<readonly Skill[]>;
  readonly terminal?: TerminalDriver & { readonly claims: Claims };
  /** Its sessions have `steer`. */
  readonly steers?: boolean;
  readonly defaultModel: string | undefined;
  /** Starts or resumes the request's conversation. Ahead of its turn, `needed` is for the pool's claimant. */
  open(request: TurnRequest, emit: Emit, signal: AbortSignal, needed?: AbortSignal): Promise<Session>;
  /** Present if sessions may be opened ahead of their turns. It changes with what is read only as one opens. */
  stamp?(expected: ExpectedTurn): Promise<string>;
  survey(signal: AbortSignal): Promise<Survey>;
  /** Ends what the sessions share. */
  close?(): Promise<void>;
}

interface Slot {
  readonly opening: AbortController;
  readonly opened: Promise<Session>;
  session?: Session;
}

/** A turn that has yet to reach its session. */
interface Start {
  /** Resolves once it has, or never will. */
  readonly begun: Promise<void>;
  begin(): void;
}

/** Makes a provider of a driver: a session per conversation, opened on demand and closed to stop a turn. */
export function createBridge(driver: Driver): AgentProvider {
  const slots = new Map<string, Slot>();
  const starting = new Map<string, Start>();
  /** The conversations whose running turn has taken more words. */
  const steered = new Set<string>();
  const survey = cachedSurvey(driver.survey);

  const { steers, efforts, plans, terminal } = driver;
  /** The conversations with a turn that a terminal must wait for. */
  const busy = new Set<string>();
  const skills = async (workplace: Workplace) => (await driver.skills?.(workplace, survey.get)) ?? [];
  const isWanted = (id: string) => Boolean(terminal?.claims.holders(id, "terminal").length);

  /** The conversations that the chat has moved on from, and that still have work. */
  const left = new Map<string, NodeJS.Timeout>();

  const spares = new Spares({
    open: driver.open,
    stamp: async (expected) => (await driver.stamp?.(expected)) ?? "",
    claim(id, drop) {
      if (!terminal) return () => {};
      const withdraw = terminal.claims.add(id, "chat");
      const unwatch = terminal.claims.watch(id, () => isWanted(id) && drop());
      if (isWanted(id)) drop();
      return () => {
        unwatch();
        withdraw();
      };
    },
  });

  /** Opens a session that no terminal has, and closes it when one asks for it between turns. */
  async function openClaimed(request: TurnRequest, emit: Emit, signal: AbortSignal): Promise<Session> {
    const spare = await spares.take(request, emit, signal);
    if (!terminal) return spare ?? driver.open(request, emit, signal);
    const { claims } = terminal;
    const { id } = request.conversation;
    const tellOfWait: Emit = (event) => {
      // It would not know of the terminal's turns.
      void spare?.close();
      emit(event);
    };
    const cleanUps = [await claimForChat(claims, request, tellOfWait, signal)];
    const letGo = () => {
      for (const cleanUp of cleanUps) cleanUp();
    };
    try {
      const session = spare?.fits(request) ? spare : await driver.open(request, emit, signal);
      void session.ended.then(letGo);
      if (session.pid) cleanUps.push(claims.add(id, "chat", session.pid));
      cleanUps.push(claims.watch(id, () => !busy.has(id) && isWanted(id) && void release(id)));
      return session;
    } catch (error) {
      letGo();
      throw error;
    }
  }

  function open(request: TurnRequest, emit: Emit): Promise<Session> {
    const { id } = request.conversation;
    const opening = new AbortController();
    const slot: Slot = { opening, opened: openClaimed(request, emit, opening.signal) };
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

  async function prepare(expected: ExpectedTurn): Promise<void> {
    const { id } = expected.conversation;
    stay(id);
    if (busy.has(id) || slots.get(id)?.session?.fits(expected)) return;
    if (!slots.get(id)?.session?.background?.().length) await spares.prepare(expected, release(id));
  }

  function leave(id: string): void {
    stay(id);
    void spares.release(id);
    const session = slots.get(id)?.session;
    if (!session?.isAtRest) return;
    if (!busy.has(id) && session.isAtRest()) void release(id);
    else left.set(id, setTimeout(leave, LEFT_LOOK_MS, id).unref());
  }

  function stay(id: string): void {
    clearTimeout(left.get(id));
    left.delete(id);
  }

  /** Runs the request in its conversation's session, which is opened if need be. */
  async function attempt(kind: TurnKind, request: TurnRequest, emit: Emit, signal: AbortSignal) {
    const { conversation } = request;
    const { id } = conversation;
    let state = conversation.resume;
    let session = slots.get(id)?.session;
    if (!session?.fits(request)) {
      // A CLI refuses a conversation that is still open elsewhere.
      if (slots.has(id)) await release(id);
      signal.throwIfAborted();
      let waited = false;
      session = await open(request, (event) => {
        waited ||= event.type === "status";
        if (event.type === "resume") state = event.state;
        emit(event);
      });
      if (waited) emit({ type: "status", waitingFor: null });
    }
    const opened = session;
    const recap = state === null ? await conversation.recap?.() : "";
    signal.throwIfAborted();
    if (kind === "compact" && state === null) {
      await release(id);
      return emit({ type: "text", text: inLanguage(notices.nothingToCompact, request.language) });
    }
    await runWithRecap(recap ?? "", request, withoutRepeatedState(state, emit), (given, report) => {
      const running = opened.run(kind, given, report);
      starting.get(id)?.begin();
      return running;
    });
  }

  /**
   * A session may hold something that the server will never take, such as a picture for a model that reads only
   * text. So a second refusal in a row is tried in a new session, which replaces the old one only if it works.
   */
  async function recover(request: TurnRequest, emit: Emit, signal: AbortSignal): Promise<void> {
    const { conversation, language } = request;
    await release(conversation.id);
    const fresh = { ...request, conversation: { ...conversation, resume: null } };
    let works = false;
    const report: Emit = (event) => {
      if (showsWork(event) && !works) {
        works = true;
        emit({ type: "notice", text: inLanguage(notices.historyRefused(driver.name), language) });
      }
      emit(event);
    };
    try {
      await attempt("prompt", fresh, report, signal);
    } catch (error) {
      await release(conversation.id);
      throw error;
    }
  }

  const take = (kind: TurnKind) => (request: TurnRequest) =>
    streamTurn(request.signal, async (emit, signal) => {
      const { id, resume, history } = request.conversation;
      if (kind === "compact" && resume === null)
        return emit({ type: "text", text: inLanguage(notices.nothingToCompact, request.language) });
      signal.addEventListener("abort", () => void release(id));
      const start = newStart(() => starting.delete(id));
      starting.set(id, start);
      steered.delete(id);
      let worked = false;
      const report: Emit = (event) => {
        worked ||= showsWork(event);
        emit(event);
      };
      busy.add(id);
      stay(id);
      try {
        const { skill } = request;
        if (skill && !(await skills(request)).some(({ name }) => name === skill))
          throw new CofferError("UNKNOWN_SKILL", notices.unknownSkill(driver.name, skill));
        await attempt(kind, request, report, signal);
      } catch (error) {
        const mayRepeat = kind === "prompt" && !worked && !steered.has(id);
        if (!mayRepeat || !isCofferError(error, "AGENT_REQUEST_REFUSED")) throw error;
        if ((await history(1))[0]?.outcome !== "error") throw error;
        await recover(request, emit, signal);
      } finally {
        start.begin();
        steered.delete(id);
        busy.delete(id);
        if (signal.aborted || isWanted(id)) await release(id);
      }
    });

  async function steer(conversationId: string, text: string): Promise<boolean> {
    const start = starting.get(conversationId);
    if (start) await start.begun;
    const isTaken = (await slots.get(conversationId)?.session?.steer?.(text)) ?? false;
    if (isTaken) steered.add(conversationId);
    return isTaken;
  }

  return {
    run: take("prompt"),
    compact: take("compact"),
    ...(steers && { steer }),
    ...(driver.skills && { skills }),
    ...(terminal && {
      terminal: {
        open: (request) => openInTerminal(terminal.claims, terminal, request),
        adopt: terminal.adopt,
      },
    }),
    ...(efforts && { efforts }),
    ...(plans && { plans }),
    models: { default: driver.defaultModel, list: async () => (await survey.get()).models },
    async availability(language) {
      const { problem, details } = await survey
        .get()
        .catch((error: unknown): Survey => ({ models: [], problem: errorMessage(error, language) }));
      const known = details && { details };
      return problem === undefined
        ? { available: true, ...known }
        : { available: false, reason: inLanguage(problem, language), ...known };
    },
    background: (conversationId) => slots.get(conversationId)?.session?.background?.() ?? [],
    ...(driver.stamp && { prepare }),
    leave,
    async release(conversationId) {
      await Promise.all([spares.release(conversationId), release(conversationId)]);
    },
    async close() {
      const releasing = Promise.all([survey.close(), spares.release(), ...[...slots.keys()].map(release)]);
      // Sessions go first, since a CLI that is stopped mid-command leaves its sandbox's files behind.
      await succeedsWithin(INTERRUPT_MS, releasing);
      await Promise.all([releasing, driver.close?.()]);
    },
  };
}

function newStart(onBegin: () => void): Start {
  let resolve = () => {};
  const begun = new Promise<void>((settle) => {
    resolve = settle;
  });
  return {
    begun,
    begin() {
      onBegin();
      resolve();
    },
  };
}

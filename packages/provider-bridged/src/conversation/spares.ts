import { isDeepStrictEqual } from "node:util";
import type { ExpectedTurn, TurnEvent, TurnRequest } from "@coffer/agent-registry";
import type { Session } from "./session.ts";
import type { Emit } from "./turn-stream.ts";

/** What spares need of their bridge. */
export interface SpareSource {
  /** `needed` aborts once a turn has come for the session. */
  open(request: TurnRequest, emit: Emit, signal: AbortSignal, needed: AbortSignal): Promise<Session>;
  /** Changes with whatever the CLI reads only as a session opens. */
  stamp(expected: ExpectedTurn): Promise<string>;
  /** Keeps others from writing a stored session, or has `drop` called. Returns the claim's withdrawal. */
  claim(conversationId: string, drop: () => void): () => void;
}

interface Spare {
  /** The conversation that it was last expected for. */
  conversationId: string;
  readonly terms: unknown;
  readonly stamp: Promise<string | undefined>;
  readonly opening: AbortController;
  readonly needed: AbortController;
  /** What its opening had to report, for the turn that takes it. */
  readonly events: TurnEvent[];
  /** Undefined if it could not be opened. The turn then opens its own, and reports why that fails. */
  opened: Promise<Session | undefined>;
  /** Keeps it from eviction again. */
  wake(): void;
  withdrawClaim(): void;
}

/**
 * Sessions that are opened before their turn has come. One that resumes is for its conversation alone. One that
 * starts from nothing is for whichever new conversation its person has next in that workspace.
 */
export class Spares {
  readonly #source: SpareSource;
  readonly #spares = new Map<string, Spare>();
  /** By the same key, the spares that are being closed. */
  readonly #closing = new Map<string, Promise<unknown>>();

  constructor(source: SpareSource) {
    this.#source = source;
  }

  /** Resolves once a session is ready for the turn, or cannot be. `vacated` is the end of its last one. */
  async prepare(expected: ExpectedTurn, vacated: Promise<void>): Promise<void> {
    const key = keyOf(expected);
    const known = this.#spares.get(key);
    if (known) {
      known.conversationId = expected.conversation.id;
      const isCurrent = await this.#isCurrent(known, expected);
      if (isCurrent || this.#spares.get(key) !== known) {
        await known.opened;
        return;
      }
      void this.#drop(key, known);
    }
    await this.#start(key, expected, vacated).opened;
  }

  /** The session that was opened for this turn, if it is still what the turn would get by opening one now. */
  async take(request: TurnRequest, emit: Emit, signal: AbortSignal): Promise<Session | undefined> {
    const key = keyOf(request);
    const spare = this.#spares.get(key);
    const resumes = request.conversation.resume !== null;
    if (spare) {
      this.#spares.delete(key);
      spare.needed.abort();
      spare.wake();
      signal.addEventListener("abort", () => spare.opening.abort(signal.reason));
      const session = (await this.#isCurrent(spare, request)) ? await spare.opened : undefined;
      if (session?.fits(request) && !spare.opening.signal.aborted) {
        spare.withdrawClaim();
        for (const event of spare.events) emit(event);
        return session;
      }
      void this.#close(key, spare);
    }
    // A CLI refuses a conversation that is still open elsewhere.
    if (resumes) await this.#closing.get(key);
    return undefined;
  }

  /** Closes the spare of one conversation, or all of them. */
  async release(conversationId?: string): Promise<void> {
    for (const [key, spare] of this.#spares) {
      if (conversationId === undefined || conversationId === spare.conversationId)
        void this.#drop(key, spare);
    }
    await (conversationId ? this.#closing.get(conversationId) : Promise.all(this.#closing.values()));
  }

  #start(key: string, expected: ExpectedTurn, vacated: Promise<void>): Spare {
    const { id, resume } = expected.conversation;
    const drop = () => void this.#drop(key, spare);
    const earlier = this.#closing.get(key);
    const spare: Spare = {
      conversationId: id,
      terms: termsOf(expected),
      stamp: this.#stampOf(expected),
      opening: new AbortController(),
      needed: new AbortController(),
      events: [],
      opened: Promise.resolve(undefined),
      wake() {},
      withdrawClaim() {},
    };
    const open = async (): Promise<Session> => {
      const { opening, needed, events } = spare;
      await Promise.all([spare.stamp, vacated, earlier]);
      if (resume !== null) spare.withdrawClaim = this.#source.claim(id, drop);
      opening.signal.throwIfAborted();
      const request = withoutOwner(expected, opening.signal, drop);
      const session = await this.#source.open(request, (e) => events.push(e), opening.signal, needed.signal);
      if (!needed.signal.aborted) spare.wake = session.standBy();
      void session.ended.then(drop);
      return session;
    };
    spare.opened = open().catch(() => void drop());
    this.#spares.set(key, spare);
    return spare;
  }

  async #isCurrent({ terms, stamp }: Spare, expected: ExpectedTurn): Promise<boolean> {
    if (!isDeepStrictEqual(terms, termsOf(expected))) return false;
    const [then, now] = await Promise.all([stamp, this.#stampOf(expected)]);
    return now !== undefined && now === then;
  }

  #stampOf(expected: ExpectedTurn): Promise<string | undefined> {
    return this.#source.stamp(expected).catch(() => undefined);
  }

  /** Does nothing to one that a turn has taken. */
  async #drop(key: string, spare: Spare): Promise<void> {
    if (this.#spares.get(key) !== spare) return;
    this.#spares.delete(key);
    await this.#close(key, spare);
  }

  async #close(key: string, spare: Spare): Promise<void> {
    spare.opening.abort();
    const closed = spare.opened.then((session) => session?.close()).then(() => spare.withdrawClaim());
    const all = Promise.all([this.#closing.get(key), closed]);
    this.#closing.set(key, all);
    await all;
    if (this.#closing.get(key) === all) this.#closing.delete(key);
  }
}

function keyOf({ conversation, workspace, requester }: ExpectedTurn): string {
  return conversation.resume === null ? JSON.stringify([workspace, requester?.personId]) : conversation.id;
}

/** What a session is opened with. The model, the effort and plan mode are set on each turn. */
function termsOf(expected: ExpectedTurn): unknown {
  const {
    conversation,
    workspace,
    repositories = [],
    requester,
    language,
    instructions,
    tools = [],
  } = expected;
  const names = tools.map(({ name }) => name);
  const person = [requester?.personId, requester?.role];
  return [conversation.resume, workspace, repositories, person, language, instructions, names];
}

/** A session that wants anything of the owner before its turn is given up. */
function withoutOwner(expected: ExpectedTurn, signal: AbortSignal, drop: () => void): TurnRequest {
  return {
    ...expected,
    conversation: { ...expected.conversation, history: async () => [], takeTurn: drop },
    prompt: "",
    attachments: [],
    model: undefined,
    signal,
    owner: { approve: async () => false, ask: async () => undefined },
  };
}

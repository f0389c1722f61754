import { errorMessage } from "@coffer/agent-registry";
import { backoff, deferred, retry, sharedAbortController } from "../../support/waiting.ts";
import type { ChannelAdapter } from "../channel-adapter.ts";
import type { Envelope } from "../envelope.ts";
import type { AdapterHost, PairedChat, Receipt } from "../host.ts";
import { failureOf } from "../platform-error.ts";
import { Cursors } from "./cursors.ts";
import { type HistoryReader, inOrder } from "./history.ts";
import { UnreadableChats } from "./unreadable-chats.ts";

const CHATS_AT_ONCE = 4;
const LONGEST_PAUSE_MS = 30_000;
/** Past this many live events waiting behind history, listening starts again, and reads them from history. */
const MOST_HELD = 10_000;
const MOST_REMEMBERED = 10_000;

/**
 * Makes an adapter's `listen` catch up on what was said while it was away.
 *
 * `listen` is written as usual, with the host and signal that it is given here. Once it calls `connected`,
 * each paired chat's history goes to the core in order, and that chat's live events wait behind it. If an
 * event cannot be stored, the signal aborts and the error is thrown, so that the next call reads it again.
 * If the platform refuses to give a history that still exists, the chat is told.
 *
 * @example
 * const adapter = { listen: listenWithHistory(readHistory, listenOnSocket), send, fits };
 */
export function listenWithHistory(
  read: HistoryReader,
  listen: ChannelAdapter["listen"],
): ChannelAdapter["listen"] {
  return async (host, signal) => {
    const cursors = new Cursors(host);
    const chats = await cursors.load();
    if (signal.aborted) return;
    const catchUp = new CatchUp(host, read, cursors, chats);
    const stop = (): void => catchUp.stop(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      await listen(catchUp.host, catchUp.signal);
      if (!signal.aborted) catchUp.signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted) throw catchUp.signal.aborted ? catchUp.signal.reason : error;
    } finally {
      signal.removeEventListener("abort", stop);
      catchUp.stop(new Error("The adapter has stopped listening."));
      await catchUp.settled();
      await cursors.close();
    }
  };
}

interface ChatBehind {
  readonly chat: PairedChat;
  /** Live events, in the order they came. Each is called once history has been read, or has failed. */
  readonly held: (() => void)[];
  reading?: Promise<void>;
}

/** One connection's catching up. */
class CatchUp {
  readonly host: AdapterHost;
  readonly #read: HistoryReader;
  readonly #cursors: Cursors;
  readonly #unreadable: UnreadableChats;
  readonly #behind: Map<string, ChatBehind>;
  readonly #stopping = sharedAbortController();
  /** History is read only once events flow, or something could fall between the two. */
  readonly #connected = deferred();
  /** An event may come live as well. The core keeps no record of one that it passed, and could then take it. */
  readonly #replayed = new Map<string, Receipt>();
  #isConnected = false;
  #heldCount = 0;

  constructor(host: AdapterHost, read: HistoryReader, cursors: Cursors, chats: readonly PairedChat[]) {
    this.#read = read;
    this.#cursors = cursors;
    this.#unreadable = new UnreadableChats(host);
    this.#behind = new Map(chats.map((chat) => [chat.chatId, { chat, held: [] }]));
    this.host = {
      ...host,
      receive: (envelope) => this.#receive(envelope),
      connected: () => {
        this.#isConnected = true;
        this.#connected.resolve();
        host.connected();
      },
    };
    const queue = this.#behind.values();
    const work = async (): Promise<void> => {
      for (const behind of queue) await this.#catchUp(behind);
    };
    for (let worker = 0; worker < CHATS_AT_ONCE; worker++) void work();
  }

  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  stop(reason: unknown): void {
    this.#stopping.abort(reason);
    this.#connected.resolve();
  }

  async settled(): Promise<void> {
    await Promise.all([...this.#behind.values()].map((behind) => behind.reading));
    await this.#unreadable.close();
  }

  #receive(envelope: Envelope): Promise<Receipt> {
    const behind = this.#behind.get(envelope.chatId);
    if (!behind) return this.#deliver(envelope);
    // A platform that replays events as it connects may go back further than the cursor.
    if (!this.#isConnected && this.#cursors.isHandled(envelope)) return Promise.resolve("taken");
    if (++this.#heldCount > MOST_HELD)
      this.stop(new Error("Too many new events are waiting behind history."));
    // Someone is waiting in this chat, so it does not wait for its turn.
    void this.#catchUp(behind);
    return new Promise((resolve) => behind.held.push(() => resolve(this.#deliver(envelope))));
  }

  async #deliver(envelope: Envelope): Promise<Receipt> {
    this.signal.throwIfAborted();
    const earlier = this.#replayed.get(envelope.eventId);
    if (earlier) return earlier;
    try {
      return await this.#cursors.deliver(envelope);
    } catch (error) {
      this.stop(error);
      throw error;
    }
  }

  #catchUp(behind: ChatBehind): Promise<void> {
    behind.reading ??= this.#connected.promise
      .then(() => this.#replay(behind.chat))
      .catch((error) => this.stop(error))
      .then(() => {
        this.#behind.delete(behind.chat.chatId);
        this.#heldCount -= behind.held.length;
        for (const release of behind.held) release();
      });
    return behind.reading;
  }

  async #replay(chat: PairedChat): Promise<void> {
    const { chatId } = chat;
    const { signal } = this;
    let refusal: unknown;
    const skipRefused = (error: unknown): undefined => {
      const failure = failureOf(error);
      if (failure.kind !== "refused") throw error;
      if (!failure.gone) refusal ??= error;
      this.host.logger.warn(
        { chatId, cause: errorMessage(error) },
        "Some of a chat's history cannot be read",
      );
    };
    signal.throwIfAborted();
    const since = this.#cursors.since(chatId);
    const gap = { chat, since, signal, call: this.#callPatiently.bind(this) };
    const timelines = await this.#read(gap).catch(skipRefused);
    for await (const envelope of inOrder(timelines ?? [], skipRefused)) {
      if (this.#cursors.isHandled(envelope)) continue;
      const receipt = await this.#deliver(envelope);
      if (this.#replayed.size >= MOST_REMEMBERED) this.#replayed.clear();
      this.#replayed.set(envelope.eventId, receipt);
    }
    for (const { until } of timelines ?? []) if (until !== undefined) this.#cursors.reach(chatId, until);
    if (refusal) await this.#unreadable.report(chatId, refusal);
  }

  #callPatiently<Result>(request: () => Promise<Result>): Promise<Result> {
    const pauseAfter = (error: unknown, failures: number): number | undefined => {
      const failure = failureOf(error);
      if (failure.kind === "wait") return failure.ms;
      if (failure.kind !== "retry" || this.signal.aborted) return undefined;
      this.host.logger.warn({ cause: errorMessage(error) }, "History could not be read. Trying again");
      return backoff(failures, LONGEST_PAUSE_MS);
    };
    return retry(request, pauseAfter, this.signal);
  }
}

import type { MessageRef } from "../adapter/channel-adapter.ts";
import type { Operation } from "../adapter/rate-limit.ts";
import { Draft, type Route, splitLaneId } from "../channel/draft.ts";
import { isLeaseLost, type Journal } from "../channel/journal.ts";
import type { ChannelContext } from "../context.ts";
import type { OutboxContent, OutboxEntry } from "../store/records.ts";
import { pause } from "../support/waiting.ts";
import type { Call, Caller } from "./caller.ts";
import { fallbackFor, transmit } from "./transmit.ts";

/** After this many failures a reply lets answers to commands go first, so that its chat is not left mute. */
const FAILURES_BEFORE_YIELDING = 3;
const SPARE_TRIES = 5;
const SPARE_PAUSE_MS = 2000;

/** What became of an entry. */
export interface Delivery {
  readonly content: OutboxContent;
  readonly ref?: MessageRef;
  readonly failure?: string;
}

interface Queue {
  readonly urgent: OutboxEntry[];
  readonly ordinary: OutboxEntry[];
  /** The entry that has left the lists and is not yet settled. */
  current?: OutboxEntry;
  /** From the start of a platform call until it fails or its follower is told. */
  inFlight: boolean;
  drained?: Promise<void>;
}

/** Sends what has been committed, in order for each lane. Each send is marked before its lane's next. */
export class Outbox {
  readonly #context: ChannelContext;
  readonly #journal: Journal;
  readonly #caller: Caller;
  readonly #queues = new Map<string, Queue>();
  readonly #followers = new Map<string, (delivery: Delivery) => void>();
  /** Entries that are to be settled unsent, with the failure to record, if any. */
  readonly #cancelled = new WeakMap<OutboxEntry, string | undefined>();

  constructor(context: ChannelContext, journal: Journal, caller: Caller) {
    this.#context = context;
    this.#journal = journal;
    this.#caller = caller;
  }

  add(entry: OutboxEntry): void {
    const queue = this.#queues.get(entry.laneId) ?? { urgent: [], ordinary: [], inFlight: false };
    this.#queues.set(entry.laneId, queue);
    (entry.urgent ? queue.urgent : queue.ordinary).push(entry);
    queue.drained ??= this.#drain(entry.laneId, queue);
  }

  /** Takes up what the last holder left unsent. Its requests died with its turns. */
  recover(entries: readonly OutboxEntry[], isPaired: (peerId: string) => boolean): Promise<void> {
    const stale = new Draft(this.#context);
    for (const entry of entries) {
      if (entry.requestId) stale.add({ type: "outbox-settled", id: entry.id });
      else if (isPaired(splitLaneId(entry.laneId).peerId)) this.add(entry);
      else stale.add({ type: "outbox-settled", id: entry.id, failure: this.#context.messages.whyUnpaired });
    }
    return this.#journal.commit(stale);
  }

  /** Reports on each entry of a request, until it is withdrawn. */
  follow(requestId: string, follower: (delivery: Delivery) => void): void {
    this.#followers.set(requestId, follower);
  }

  withdraw(laneId: string, requestId: string): void {
    this.#followers.delete(requestId);
    for (const entry of entriesOf(this.#queues.get(laneId))) {
      if (entry.requestId === requestId) this.#cancelled.set(entry, undefined);
    }
  }

  /** Gives up on all that waits for these peers. */
  discard(peerIds: ReadonlySet<string>): void {
    for (const [laneId, queue] of this.#queues) {
      if (!peerIds.has(splitLaneId(laneId).peerId)) continue;
      for (const entry of entriesOf(queue)) this.#cancelled.set(entry, this.#context.messages.whyUnpaired);
    }
  }

  isSending(laneId: string, requestId: string): boolean {
    const queue = this.#queues.get(laneId);
    return queue?.inFlight === true && queue.current?.requestId === requestId;
  }

  /** Typing and progress: skipped while the lane has anything real to send. */
  async spare(operation: Operation, route: Route, call: Call<unknown>): ReturnType<Caller["attempt"]> {
    return this.#queues.has(route.laneId) ? "skipped" : this.#caller.attempt(operation, route.to, call);
  }

  /** A last touch to a message, made once the lane's replies are out. */
  async afterReplies(operation: Operation, route: Route, call: Call<unknown>): Promise<void> {
    for (let tries = 0; tries < SPARE_TRIES && !this.#caller.signal.aborted; tries++) {
      await this.#queues.get(route.laneId)?.drained;
      if ((await this.spare(operation, route, call)) !== "skipped") return;
      await pause(SPARE_PAUSE_MS, this.#caller.signal);
    }
  }

  async drained(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue.drained));
  }

  async #drain(laneId: string, queue: Queue): Promise<void> {
    const { logger, describe, name: channel } = this.#context;
    for (;;) {
      queue.current = queue.urgent.shift() ?? queue.ordinary.shift();
      if (!queue.current) break;
      try {
        await this.#deliver(queue, queue.current);
      } catch (error) {
        if (isLeaseLost(error)) break;
        logger.error({ channel, lane: laneId, cause: describe(error) }, "A delivery could not be recorded");
      }
    }
    this.#queues.delete(laneId);
  }

  async #deliver(queue: Queue, entry: OutboxEntry): Promise<void> {
    const { events, logger, name: channel } = this.#context;
    const delivery = await this.#send(queue, entry, entry.content, true);
    queue.inFlight = false;
    if (!delivery && !this.#cancelled.has(entry)) return void queue.ordinary.unshift(entry);
    const failure = delivery ? delivery.failure : this.#cancelled.get(entry);
    if (delivery && entry.requestId) this.#followers.get(entry.requestId)?.(delivery);

    const draft = new Draft(this.#context);
    draft.add({ type: "outbox-settled", id: entry.id, failure });
    await this.#journal.commit(draft);
    if (failure !== undefined)
      logger.warn({ channel, chat: entry.to.chatId, cause: failure }, "A message was not delivered");
    if (delivery || failure !== undefined) events.emit("delivery", { channel, failure });
  }

  /** Undefined if the entry was cancelled first, or has made way for an urgent one. */
  async #send(
    queue: Queue,
    entry: OutboxEntry,
    content: OutboxContent,
    mayFallBack: boolean,
  ): Promise<Delivery | undefined> {
    let failures = 0;
    const call = async (signal: AbortSignal): Promise<MessageRef | undefined> => {
      queue.inFlight = true;
      try {
        return await transmit(this.#context, entry.to, content, signal);
      } catch (error) {
        queue.inFlight = false;
        failures++;
        throw error;
      }
    };
    const yields = (): boolean =>
      failures >= FAILURES_BEFORE_YIELDING && mayFallBack && !entry.urgent && queue.urgent.length > 0;
    const result = await this.#caller.insist(entry.to, call, () => !this.#cancelled.has(entry) && !yields());
    if (result.status === "unwanted") return undefined;
    if (result.status === "done") return { content, ref: result.value };

    const undelivered = { content, failure: result.cause };
    if (result.status === "expired" || !mayFallBack) return undelivered;
    let last: Delivery | undefined = undelivered;
    for (const fallback of fallbackFor(this.#context, content, result.cause)) {
      last = await this.#send(queue, entry, fallback, false);
      if (!last || last.failure !== undefined) break;
    }
    // Word of a file is not the file.
    return content.type === "message" ? last : undelivered;
  }
}

function entriesOf(queue: Queue | undefined): OutboxEntry[] {
  return queue ? [...(queue.current ? [queue.current] : []), ...queue.urgent, ...queue.ordinary] : [];
}

import { basename } from "node:path";
import { v7 as newId } from "uuid";
import type { Address } from "../adapter/envelope.ts";
import type { MessageRef } from "../adapter/outgoing-message.ts";
import type { Operation } from "../adapter/rate-limit.ts";
import { type Committer, isLeaseLost } from "../commit/committer.ts";
import { Draft } from "../commit/draft.ts";
import type { Roster } from "../commit/roster.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { splitLaneId } from "../store/lane-id.ts";
import type { OutboxContent, OutboxEntry } from "../store/records.ts";
import { pause } from "../support/waiting.ts";
import { plainText } from "../text/rich-text.ts";
import { spellOutLinks } from "../text/spell-out-links.ts";
import { rememberAnswer } from "./answers.ts";
import { composeMessages, composeNotice } from "./compose.ts";
import type { Destination } from "./destination.ts";
import { discardCopy, sendFile } from "./files.ts";
import type { Call, CallResult, PlatformClient } from "./platform-client.ts";

/** After this many failures a reply lets answers to commands go first, so that its chat is not left mute. */
const FAILURES_BEFORE_YIELDING = 3;
const LAST_TOUCH_TRIES = 5;
const LAST_TOUCH_PAUSE_MS = 2000;

/** What became of an entry. */
export interface Delivery {
  readonly content: OutboxContent;
  readonly ref?: MessageRef;
  readonly failure?: string;
}

type Sent = CallResult<MessageRef | undefined> & { readonly content: OutboxContent };

interface Attempt {
  readonly to: Address;
  readonly content: OutboxContent;
  /** 0 for the first try with the entry's own content, and counting up for whatever stands in for that. */
  readonly variant: number;
  readonly giveUpAfterMs: number;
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
  readonly #settings: ChannelSettings;
  readonly #committer: Committer;
  readonly #roster: Roster;
  readonly #client: PlatformClient;
  readonly #queues = new Map<string, Queue>();
  readonly #followers = new Map<string, (delivery: Delivery) => void>();
  /** Entries that are to be settled unsent, with the failure to record, if any. */
  readonly #cancelled = new WeakMap<OutboxEntry, string | undefined>();

  constructor(settings: ChannelSettings, committer: Committer, roster: Roster, client: PlatformClient) {
    this.#settings = settings;
    this.#committer = committer;
    this.#roster = roster;
    this.#client = client;
  }

  /** Stores the messages with the draft, and sends them once it is committed. */
  post(
    draft: Draft,
    destination: Destination,
    contents: readonly OutboxContent[],
    options?: Partial<Pick<OutboxEntry, "urgent" | "requestId" | "farewell" | "conversationId">>,
  ): void {
    for (const content of contents) {
      const entry = {
        id: newId(),
        ...destination,
        content,
        urgent: false,
        ...options,
        createdAt: Date.now(),
      };
      draft.add({ type: "outbox-added", entry });
      draft.afterCommit(() => this.#enqueue(entry));
    }
  }

  /** Takes up what the last leader left unsent. Its requests died with its turns. */
  async recover(entries: readonly OutboxEntry[]): Promise<void> {
    const stale = new Draft(this.#settings);
    const dropped: OutboxEntry[] = [];
    for (const entry of entries) {
      if (entry.requestId) stale.add({ type: "outbox-settled", id: entry.id });
      else if (entry.farewell || this.#roster.peer(splitLaneId(entry.laneId).peerId)) this.#enqueue(entry);
      else dropped.push(entry);
    }
    const failure = this.#settings.messages.whyUnpaired;
    for (const { id } of dropped) stale.add({ type: "outbox-settled", id, failure });
    await this.#committer.commit(stale);
    for (const { content } of dropped) await discardCopy(this.#settings.spool, content);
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
      for (const entry of entriesOf(queue)) this.#cancelled.set(entry, this.#settings.messages.whyUnpaired);
    }
  }

  isSending(laneId: string, requestId: string): boolean {
    const queue = this.#queues.get(laneId);
    return queue?.inFlight === true && queue.current?.requestId === requestId;
  }

  /** Typing and progress: skipped while the lane has anything real to send. */
  async sendIfIdle(
    operation: Operation,
    { laneId, to }: Destination,
    call: Call<unknown>,
  ): ReturnType<PlatformClient["sendIfRoom"]> {
    return this.#queues.has(laneId) ? "skipped" : this.#client.sendIfRoom(operation, to, call);
  }

  /** A last touch to a message, made once the lane's replies are out. */
  async editAfterReplies(destination: Destination, call: Call<unknown>): Promise<void> {
    const { signal } = this.#committer;
    for (let tries = 0; tries < LAST_TOUCH_TRIES && !signal.aborted; tries++) {
      await this.#queues.get(destination.laneId)?.drained;
      if ((await this.sendIfIdle("edit", destination, call)) !== "skipped") return;
      await pause(LAST_TOUCH_PAUSE_MS, signal);
    }
  }

  async drained(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue.drained));
  }

  #enqueue(entry: OutboxEntry): void {
    const queue = this.#queues.get(entry.laneId) ?? { urgent: [], ordinary: [], inFlight: false };
    this.#queues.set(entry.laneId, queue);
    (entry.urgent ? queue.urgent : queue.ordinary).push(entry);
    queue.drained ??= this.#drain(entry.laneId, queue);
  }

  async #drain(laneId: string, queue: Queue): Promise<void> {
    for (;;) {
      queue.current = queue.urgent.shift() ?? queue.ordinary.shift();
      if (!queue.current) break;
      try {
        await this.#deliver(queue, queue.current);
      } catch (error) {
        if (isLeaseLost(error)) break;
        this.#settings.report("A delivery could not be recorded", error);
      }
    }
    this.#queues.delete(laneId);
  }

  async #deliver(queue: Queue, entry: OutboxEntry): Promise<void> {
    const { events, logger, name: channel } = this.#settings;
    const delivery = await this.#sendOrExplain(queue, entry);
    queue.inFlight = false;
    if (!delivery && !this.#cancelled.has(entry)) return void queue.ordinary.unshift(entry);
    const failure = delivery ? delivery.failure : this.#cancelled.get(entry);
    if (delivery && entry.requestId) this.#followers.get(entry.requestId)?.(delivery);

    const draft = new Draft(this.#settings);
    draft.add({ type: "outbox-settled", id: entry.id, failure });
    if (entry.conversationId && delivery?.ref)
      draft.add(rememberAnswer(entry, entry.conversationId, delivery.ref));
    await this.#committer.commit(draft);
    if (entry.content.type === "file") await discardCopy(this.#settings.spool, entry.content);
    if (failure !== undefined)
      logger.warn({ channel, chat: entry.to.chatId, cause: failure }, "A message was not delivered");
    if (delivery || failure !== undefined) events.emit("delivery", { channel, failure });
  }

  /**
   * Sends an entry. What is refused goes as plain text, and if it cannot go at all the chat is told.
   * Undefined if the entry was cancelled first, or has made way for an urgent one.
   */
  async #sendOrExplain(queue: Queue, entry: OutboxEntry): Promise<Delivery | undefined> {
    const peer = this.#roster.peer(splitLaneId(entry.laneId).peerId);
    const settings = peer ? this.#settings.forPerson(this.#roster.person(peer)) : this.#settings;
    const { content } = entry;
    let { to } = entry;
    let variant = 0;
    const send = async (
      contents: readonly OutboxContent[],
      giveUpAfterMs: number = LIMITS.sendRetryMs,
    ): Promise<Sent> => {
      let sent: Sent = { status: "refused", error: "", content };
      for (const one of contents) {
        sent = {
          ...(await this.#send(settings, queue, entry, { to, content: one, variant, giveUpAfterMs })),
          content: one,
        };
        variant++;
        if (sent.status !== "done") break;
      }
      return sent;
    };

    let sent = await send([content]);
    // A request could not be answered from another lane, so it is denied instead.
    if (sent.status === "refused" && sent.gone === "thread" && entry.requestId === undefined) {
      to = { chatId: to.chatId, chatKind: to.chatKind };
      sent = await send([content]);
    }
    if (sent.status === "refused" && !sent.gone && content.type === "message") {
      const { text } = spellOutLinks(content.text, () => true);
      sent = await send(composeMessages(settings.adapter, plainText(text), { silent: content.silent }));
    }
    if (sent.status === "unwanted") return undefined;
    if (sent.status === "done") return { content: sent.content, ref: sent.value };
    // A request that cannot be shown is denied, and its turn goes on to say so.
    const isToldElsewhere = entry.requestId !== undefined && content.type === "message";
    if (!sent.gone && !isToldElsewhere)
      await send(failureNotice(settings, content, settings.describe(sent.error)), Number.POSITIVE_INFINITY);
    return { content, failure: this.#settings.describe(sent.error) };
  }

  #send(
    settings: ChannelSettings,
    queue: Queue,
    entry: OutboxEntry,
    { to, content, variant, giveUpAfterMs }: Attempt,
  ): Promise<CallResult<MessageRef | undefined>> {
    let failures = 0;
    const call = async (signal: AbortSignal): Promise<MessageRef | undefined> => {
      queue.inFlight = true;
      try {
        return await transmit(settings, to, content, sendKey(entry, variant), signal);
      } catch (error) {
        queue.inFlight = false;
        failures++;
        throw error;
      }
    };
    const yields = (): boolean =>
      failures >= FAILURES_BEFORE_YIELDING && variant === 0 && !entry.urgent && queue.urgent.length > 0;
    return this.#client.sendWithRetry(
      to,
      call,
      () => !this.#cancelled.has(entry) && !yields(),
      giveUpAfterMs,
    );
  }
}

function entriesOf(queue: Queue | undefined): OutboxEntry[] {
  return queue ? [...(queue.current ? [queue.current] : []), ...queue.urgent, ...queue.ordinary] : [];
}

/** The entry's id in 22 characters, since a platform may take only 25. */
function sendKey({ id }: OutboxEntry, variant: number): string {
  return Buffer.from(id.replaceAll("-", ""), "hex").toString("base64url") + (variant || "");
}

/** Makes the one platform call that an outbox entry stands for. */
async function transmit(
  settings: ChannelSettings,
  to: Address,
  content: OutboxContent,
  key: string,
  signal: AbortSignal,
): Promise<MessageRef | undefined> {
  const { adapter } = settings;
  if (content.type !== "message") return sendFile(settings, to, content, key, signal);
  const message = { text: content.text, silent: content.silent, key };
  if (content.buttons && adapter.buttons) return adapter.buttons.send(to, message, content.buttons, signal);
  return adapter.send(to, message, signal);
}

function failureNotice(settings: ChannelSettings, content: OutboxContent, why: string): OutboxContent[] {
  const { messages } = settings;
  if (content.type === "message") return composeNotice(settings, messages.notDelivered(why));
  const name = content.type === "file" ? basename(content.path) : content.name;
  return composeNotice(settings, messages.fileNotSent(name, why));
}

import { errorMessage } from "@coffer/agent-registry";
import type { Envelope } from "../envelope.ts";
import type { AdapterHost, PairedChat, Receipt } from "../host.ts";

const KEY_PREFIX = "cursor:";
/** Cursors are saved together and late. What a crash makes us read again, the core knows by its event id. */
const SAVE_AFTER_MS = 10_000;
/** Events can overtake one another, so a cursor stays this far behind and lists what it has seen since. */
const OVERLAP_MS = 30_000;
const MOST_SEEN = 100;

type SavedCursor = {
  readonly since: number;
  readonly seen: [eventId: string, sentAt: number][];
  readonly savedAt: number;
};

/** Every message that was sent before `since` has been handled, and so has each one in `seen`. */
interface Cursor {
  since: number;
  seen: Map<string, number>;
  /** A message was turned away since the last save. */
  hasPassed?: boolean;
  readUntil?: number;
}

/** How far each paired chat has been handled, its threads included. Strangers' chats cost nothing. */
export class Cursors {
  readonly #host: AdapterHost;
  readonly #byChat = new Map<string, Cursor>();
  readonly #unsaved = new Set<string>();
  /** On their way to the store, or refused by it. No cursor moves past one of these. */
  readonly #unsettled = new Set<Envelope>();
  #timer: NodeJS.Timeout | undefined;
  #saving: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(host: AdapterHost) {
    this.#host = host;
  }

  /** Returns the paired chats, and forgets the cursors of all others. */
  async load(): Promise<PairedChat[]> {
    const { state } = this.#host;
    const [chats, entries] = await Promise.all([this.#host.pairedChats(), state.entries(KEY_PREFIX)]);
    const saved = new Map(entries as [string, SavedCursor][]);
    for (const { chatId, pairedAt } of chats) {
      const { since = 0, seen = [], savedAt = 0 } = saved.get(KEY_PREFIX + chatId) ?? {};
      // An older cursor is from an earlier pairing, or from a backup: a restore counts as pairing anew.
      const isCurrent = savedAt >= pairedAt;
      this.#byChat.set(chatId, { since: isCurrent ? since : Math.max(since, pairedAt), seen: new Map(seen) });
      saved.delete(KEY_PREFIX + chatId);
    }
    await Promise.all([...saved.keys()].map((key) => state.delete(key)));
    return chats;
  }

  since(chatId: string): number {
    return this.#byChat.get(chatId)?.since ?? 0;
  }

  isHandled({ chatId, eventId, sentAt = Number.POSITIVE_INFINITY }: Envelope): boolean {
    return sentAt < this.since(chatId) || this.#byChat.get(chatId)?.seen.has(eventId) === true;
  }

  /** Gives the event to the core, and then notes it as handled. */
  async deliver(envelope: Envelope): Promise<Receipt> {
    this.#unsettled.add(envelope);
    const receipt = await this.#host.receive(envelope);
    this.#unsettled.delete(envelope);
    if (!this.#closed) this.#note(envelope, receipt);
    return receipt;
  }

  /** Notes that a chat's history has been read up to a message that was sent at `time`. */
  reach(chatId: string, time: number): void {
    const cursor = this.#byChat.get(chatId);
    if (!cursor || time - OVERLAP_MS <= cursor.since) return;
    cursor.readUntil = time;
    this.#unsaved.add(chatId);
    this.#saveLater();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#save();
  }

  #note({ chatId, eventId, sentAt }: Envelope, receipt: Receipt): void {
    const known = this.#byChat.get(chatId);
    if (sentAt === undefined || (!known && receipt === "passed")) return;
    const cursor: Cursor = known ?? { since: sentAt, seen: new Map() };
    this.#byChat.set(chatId, cursor);
    cursor.seen.set(eventId, sentAt);
    cursor.hasPassed ||= receipt === "passed";
    this.#unsaved.add(chatId);
    if (cursor.seen.size % (MOST_SEEN * 10) === 0) this.#advance([chatId]);
    // A message that was turned away must not be read again once a later one has paired its sender.
    if (!known || (receipt === "taken" && cursor.hasPassed)) void this.#save();
    else this.#saveLater();
  }

  #saveLater(): void {
    if (!this.#closed) this.#timer ??= setTimeout(() => void this.#save(), SAVE_AFTER_MS).unref();
  }

  #save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#saving = this.#saving.then(() => this.#write());
    return this.#saving;
  }

  async #write(): Promise<void> {
    const { state, logger } = this.#host;
    const chatIds = [...this.#unsaved];
    this.#unsaved.clear();
    const writes = this.#advance(chatIds).map(([chatId, cursor]) => {
      cursor.hasPassed = false;
      return state.set(KEY_PREFIX + chatId, {
        since: cursor.since,
        seen: [...cursor.seen],
        savedAt: Date.now(),
      });
    });
    try {
      await Promise.all(writes);
    } catch (error) {
      logger.debug({ cause: errorMessage(error) }, "How far history has been read could not be saved");
      for (const chatId of chatIds) this.#unsaved.add(chatId);
      this.#saveLater();
    }
  }

  #advance(chatIds: readonly string[]): [chatId: string, Cursor][] {
    const oldestUnsettled = new Map<string, number>();
    for (const { chatId, sentAt } of this.#unsettled) {
      if (sentAt === undefined) continue;
      oldestUnsettled.set(chatId, Math.min(sentAt, oldestUnsettled.get(chatId) ?? sentAt));
    }
    return chatIds.flatMap((chatId) => {
      const cursor = this.#byChat.get(chatId);
      if (!cursor) return [];
      const seen = [...cursor.seen].sort(([, a], [, b]) => a - b).slice(-MOST_SEEN);
      const oldestListed = seen.length < cursor.seen.size ? (seen[0]?.[1] ?? 0) : 0;
      const newest = Math.max(seen.at(-1)?.[1] ?? 0, cursor.readUntil ?? 0);
      const reached = Math.max(cursor.since, oldestListed, newest - OVERLAP_MS);
      cursor.since = Math.max(cursor.since, Math.min(reached, oldestUnsettled.get(chatId) ?? reached));
      cursor.seen = new Map(seen.filter(([, sentAt]) => sentAt >= cursor.since));
      return [[chatId, cursor]];
    });
  }
}

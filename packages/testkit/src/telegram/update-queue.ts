import type { Fields } from "./wire.ts";

/** An update, from the moment it is issued. */
export interface QueuedUpdate {
  readonly id: number;
  readonly update: Fields;
  /** Webhook deliveries that share this go one at a time. */
  readonly lane: string;
  readonly expiresAt: number;
  confirmed: boolean;
}

const OPT_IN_KINDS = ["chat_member", "message_reaction", "message_reaction_count"];
const TAP_LIFETIME_MS = 150_000;
const LIFETIME_MS = 24 * 3_600_000;

/** The updates that the bot has not confirmed. */
export class UpdateQueue {
  /** As the bot last stated them. Empty means the default kinds. */
  allowedKinds: readonly string[] = [];
  /** Hears of every update that becomes due. */
  onDue: (entry: QueuedUpdate) => void = () => {};
  #nextId: number;
  #entries: QueuedUpdate[] = [];
  #head = 0;
  /** Confirmed once and due again. No offset can confirm one before it has been `shown`. */
  #repeats: { entry: QueuedUpdate; shown: boolean }[] = [];

  constructor(firstId: number) {
    this.#nextId = firstId;
  }

  /** Issues an update, unless the bot has not asked for its kind. */
  push(fields: Fields, lane: string): QueuedUpdate | undefined {
    const kind = Object.keys(fields)[0] ?? "";
    const { allowedKinds } = this;
    if (allowedKinds.length > 0 ? !allowedKinds.includes(kind) : OPT_IN_KINDS.includes(kind))
      return undefined;
    const id = this.#nextId++;
    const expiresAt = Date.now() + (kind === "callback_query" ? TAP_LIFETIME_MS : LIFETIME_MS);
    const entry = { id, update: { update_id: id, ...fields }, lane, expiresAt, confirmed: false };
    this.#entries.push(entry);
    this.onDue(entry);
    return entry;
  }

  /** Makes an update due once more, after its first delivery has been confirmed. */
  repeat(original: QueuedUpdate): QueuedUpdate {
    const entry = { ...original, confirmed: false };
    this.#repeats.push({ entry, shown: false });
    this.#repeats.sort((a, b) => a.entry.id - b.entry.id);
    this.onDue(entry);
    return entry;
  }

  /** Applies the `offset` of a poll. */
  confirm(offset: number): void {
    if (offset > this.#nextId + 10) return;
    const below = offset < 0 ? this.#nextId + offset : offset;
    for (let entry = this.#oldest(); entry && entry.id < below; entry = this.#oldest())
      entry.confirmed = true;
    for (const { entry, shown } of this.#repeats) entry.confirmed ||= shown && entry.id < below;
  }

  dropAll(): void {
    this.confirm(this.#nextId);
  }

  /** The oldest updates that are due, which stay so. */
  due(limit = Number.POSITIVE_INFINITY): QueuedUpdate[] {
    const oldestId = this.#oldest()?.id ?? this.#nextId;
    const found: QueuedUpdate[] = [];
    this.#repeats = this.#repeats.filter(({ entry }) => !entry.confirmed);
    for (const repeat of this.#repeats) {
      if (repeat.entry.id >= oldestId || found.length >= limit) break;
      repeat.shown = true;
      found.push(repeat.entry);
    }
    for (let at = this.#head; at < this.#entries.length && found.length < limit; at++) {
      const entry = this.#entries[at];
      if (entry && isDue(entry)) found.push(entry);
    }
    return found;
  }

  #oldest(): QueuedUpdate | undefined {
    for (; this.#head < this.#entries.length; this.#head++) {
      const entry = this.#entries[this.#head];
      if (entry && isDue(entry)) return entry;
    }
    this.#entries = [];
    this.#head = 0;
    return undefined;
  }
}

/** Neither confirmed nor expired. */
export function isDue(entry: QueuedUpdate): boolean {
  return !entry.confirmed && entry.expiresAt > Date.now();
}

import type { Envelope } from "@coffer/channel-core";

const MAX_REMEMBERED = 1000;
/** By Telegram's dates, so that a backlog reads as it did live. */
const PASTE_GAP_SECONDS = 3;

/** In a group only one part of an album or a long paste mentions the bot. This extends that to the others. */
export class AddressedParts {
  /** When the latest addressed part was sent, for each album and each unfinished paste. */
  readonly #open = new Map<string, number>();

  /** Looks ahead in a batch, as the caption of an album of documents is on its last part. */
  preview(envelope: Envelope): void {
    if (envelope.addressed && envelope.more?.group) this.#remember(keyOf(envelope), 0);
  }

  /** Call it for each message in order. */
  extend(envelope: Envelope, sentAt = 0): Envelope {
    if (envelope.chatKind !== "group" || envelope.tap) return envelope;
    const key = keyOf(envelope);
    const previous = this.#open.get(key);
    const continues =
      previous !== undefined &&
      (envelope.more?.group !== undefined || sentAt - previous <= PASTE_GAP_SECONDS);
    if (envelope.more && (envelope.addressed || continues)) this.#remember(key, sentAt);
    else this.#open.delete(key);
    return continues ? { ...envelope, addressed: true } : envelope;
  }

  #remember(key: string, sentAt: number): void {
    this.#open.set(key, sentAt);
    if (this.#open.size > MAX_REMEMBERED) this.#open.delete(this.#open.keys().next().value as string);
  }
}

function keyOf({ chatId, threadId, senderId, more }: Envelope): string {
  return `${chatId}:${threadId}:${senderId}:${more?.group}`;
}

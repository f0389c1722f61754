import type { Envelope } from "@coffer/channel-core";
import type { Arrival } from "./read-update.ts";

/** An album has at most ten parts, and they come close together. */
const PARTS_REMEMBERED = 200;

/**
 * In a group the core joins the parts that follow a mention, but an album of documents has its caption on
 * the last. So the parts that name nobody are remembered, and offered again when the mention comes.
 */
export class Albums {
  /** Oldest first. Offering one does not remove it, since a batch that was not stored comes again. */
  #unaddressed: Envelope[] = [];

  /** The batch, with each album that mentions the bot whole and addressed. */
  complete(batch: readonly Arrival[]): readonly Arrival[] {
    const parts = batch.flatMap((arrival) =>
      "envelope" in arrival && albumOf(arrival.envelope) ? arrival.envelope : [],
    );
    if (parts.length === 0) return batch;
    const inBatch = new Set(parts.map((part) => part.eventId));
    const earlier = this.#unaddressed.filter((part) => !inBatch.has(part.eventId));
    this.#unaddressed = [...earlier, ...parts.filter((part) => !part.addressed)].slice(-PARTS_REMEMBERED);

    const albums = new Set(parts.filter((part) => part.addressed).map(albumOf));
    const recalled = earlier.filter((part) => albums.has(albumOf(part))).map((envelope) => ({ envelope }));
    return [...recalled, ...batch].map((arrival) =>
      "envelope" in arrival && albums.has(albumOf(arrival.envelope))
        ? { envelope: { ...arrival.envelope, addressed: true } }
        : arrival,
    );
  }
}

function albumOf({ chatKind, chatId, senderId, more }: Envelope): string | undefined {
  return chatKind === "group" && more?.group ? `${chatId}:${senderId}:${more.group}` : undefined;
}

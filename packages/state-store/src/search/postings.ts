import { TERM_COUNT } from "./terms.ts";

// A term's postings are the places in a segment at which it occurs. They are stored as a list of the gaps between
// them or, once that would be as long, as a bitmap. The length tells which.

/** A gap below this takes one byte. Any other takes this byte, and then the place itself in two. */
const FAR = 255;
const BEFORE_FIRST = -1;
const BYTES_PER_BATCH = 2 ** 21;

/** A part of every term's list. That of a term lies between its start and the next term's. */
interface Batch {
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
}

/**
 * Gathers a segment's postings. It logs their bytes and sorts them by term in batches, because appending to
 * 100,000 separate lists misses the processor's cache each time and leaves much garbage.
 */
export class PostingsWriter {
  readonly #span: number;
  readonly #lastPlaces = new Int32Array(TERM_COUNT).fill(BEFORE_FIRST);
  readonly #batches: Batch[] = [];
  /** Each entry is a term, and then a byte of its list. */
  readonly #log = new Uint32Array(BYTES_PER_BATCH);
  #logged = 0;

  constructor(span: number) {
    this.#span = span;
  }

  /** The same place again adds nothing. */
  add(term: number, place: number): void {
    const gap = place - (this.#lastPlaces[term] ?? 0);
    if (gap === 0) return;
    this.#lastPlaces[term] = place;
    if (this.#logged + 3 > BYTES_PER_BATCH) this.#sortLog();
    const isNear = gap > 0 && gap < FAR;
    this.#log[this.#logged++] = (term << 8) | (isNear ? gap : FAR);
    if (isNear) return;
    this.#log[this.#logged++] = (term << 8) | (place & 0xff);
    this.#log[this.#logged++] = (term << 8) | (place >> 8);
  }

  /** Each term that occurs, in rising order, with what is to be stored for it. */
  *finish(): Generator<{ term: number; stored: Buffer }> {
    this.#sortLog();
    const list = Buffer.alloc(this.#span * 3);
    for (let term = 0; term < TERM_COUNT; term++) {
      if (this.#lastPlaces[term] === BEFORE_FIRST) continue;
      const gaps = list.subarray(0, this.#copyList(term, list));
      const isDense = gaps.length >= this.#span / 8;
      yield { term, stored: isDense ? setListed(Buffer.alloc(this.#span / 8), gaps) : Buffer.from(gaps) };
    }
  }

  #copyList(term: number, target: Buffer): number {
    let length = 0;
    for (const { bytes, starts } of this.#batches) {
      const end = starts[term + 1] ?? 0;
      for (let at = starts[term] ?? 0; at < end; at++) target[length++] = bytes[at] ?? 0;
    }
    return length;
  }

  /** A counting sort. Each term's bytes are filled in from their end, which leaves `starts` at their start. */
  #sortLog(): void {
    const log = this.#log.subarray(0, this.#logged);
    const bytes = new Uint8Array(log.length);
    const starts = new Uint32Array(TERM_COUNT + 1);
    for (let at = 0; at < log.length; at++) {
      const term = (log[at] ?? 0) >> 8;
      starts[term] = (starts[term] ?? 0) + 1;
    }
    for (let term = 1; term <= TERM_COUNT; term++)
      starts[term] = (starts[term] ?? 0) + (starts[term - 1] ?? 0);
    for (let at = log.length - 1; at >= 0; at--) {
      const entry = log[at] ?? 0;
      const position = (starts[entry >> 8] ?? 0) - 1;
      starts[entry >> 8] = position;
      bytes[position] = entry & 0xff;
    }
    this.#batches.push({ bytes, starts });
    this.#logged = 0;
  }
}

function setListed(bitmap: Buffer, gaps: Buffer): Buffer {
  for (let at = 0, place = BEFORE_FIRST; at < gaps.length; ) {
    const gap = gaps[at] ?? 0;
    place = gap === FAR ? gaps.readUInt16LE(at + 1) : place + gap;
    at += gap === FAR ? 3 : 1;
    setBit(bitmap, place);
  }
  return bitmap;
}

export function setBit(bitmap: Buffer, place: number): void {
  bitmap[place >> 3] = (bitmap[place >> 3] ?? 0) | (1 << (place & 7));
}

/** The places that are in any of the stored postings. */
export function toBitmap(postings: readonly Buffer[], span: number): Buffer {
  const bitmap = Buffer.alloc(span / 8);
  for (const stored of postings) {
    if (stored.length === bitmap.length) {
      for (let at = 0; at < bitmap.length; at++) bitmap[at] = (bitmap[at] ?? 0) | (stored[at] ?? 0);
    } else {
      setListed(bitmap, stored);
    }
  }
  return bitmap;
}

/** Clears the places in `bitmap` that `other` lacks. */
export function intersect(bitmap: Buffer, other: Buffer): Buffer {
  for (let at = 0; at < bitmap.length; at++) bitmap[at] = (bitmap[at] ?? 0) & (other[at] ?? 0);
  return bitmap;
}

/** In rising order. */
export function placesIn(bitmap: Buffer): number[] {
  const places: number[] = [];
  for (let at = 0; at < bitmap.length; at++) {
    for (let byte = bitmap[at] ?? 0, bit = 0; byte > 0; byte >>= 1, bit++) {
      if (byte & 1) places.push(at * 8 + bit);
    }
  }
  return places;
}

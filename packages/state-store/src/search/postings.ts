/** A gap below this takes one byte. A longer one takes this byte, and then the place itself in two. */
const FAR = 255;

/**
 * The places in a segment at which one term occurs. It is stored as a list of the gaps between them or, once that
 * would be as long, as a bitmap. The length tells which.
 */
export class Postings {
  readonly #bitmapBytes: number;
  #bytes: Buffer = Buffer.allocUnsafe(8);
  #length = 0;
  #last = 0;

  constructor(span: number) {
    this.#bitmapBytes = span / 8;
  }

  /** Each place is added once. */
  add(place: number): void {
    if (this.#length === this.#bitmapBytes) {
      setBit(this.#bytes, place);
    } else if (this.#length + 3 >= this.#bitmapBytes) {
      this.#bytes = toBitmap([this.stored()], this.#bitmapBytes * 8);
      this.#length = this.#bitmapBytes;
      setBit(this.#bytes, place);
    } else {
      if (this.#length + 3 > this.#bytes.length)
        this.#bytes = Buffer.concat([this.#bytes], this.#bytes.length * 2);
      const gap = place - this.#last;
      const isNear = gap >= 0 && gap < FAR;
      this.#bytes[this.#length++] = isNear ? gap : FAR;
      if (!isNear) this.#length = this.#bytes.writeUInt16LE(place, this.#length);
      this.#last = place;
    }
  }

  stored(): Buffer {
    return this.#bytes.subarray(0, this.#length);
  }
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
      for (let at = 0, place = 0; at < stored.length; ) {
        const gap = stored[at] ?? 0;
        place = gap === FAR ? stored.readUInt16LE(at + 1) : place + gap;
        at += gap === FAR ? 3 : 1;
        setBit(bitmap, place);
      }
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

import {
  type Block,
  firstIndex,
  moveBlock,
  plainText,
  type RichText,
  richText,
  type Span,
} from "./rich-text.ts";
import { spellOutLinks } from "./spell-out-links.ts";

type Fits = (text: RichText) => boolean;

/** A link that leaves no room for this much of its label is too long to be a link. */
const LABEL_SAMPLE = 32;
/** The search for a part's greatest length stops within this share of it. */
const PRECISION = 1 / 128;
const UP_TO_LAST_WORD_END = /^.*[\s、。！，：；？]/s;

let graphemes: Intl.Segmenter | undefined;

/**
 * Cuts text into parts that each satisfy `fits`: at a paragraph's end where it can, else at a line's, a
 * word's or a character's. A span or table that is cut carries on in the next part. Only the white space at a cut is
 * dropped, and no part is blank. A link that could never fit is written out as text.
 */
export function splitText(text: RichText, fits: Fits): RichText[] {
  if (text.text.trim() === "") return [];
  if (fits(text)) return [text];

  const rest = new Remainder(spellOutLinks(text, (link) => isTooLong(link, text.text, fits)));
  const parts: RichText[] = [];
  let room = 1024;
  while (rest.length > 0) {
    room = longestFit(rest, fits, room);
    const length = fittingCut(rest, fits, room);
    if (length === 0 && rest.shed()) continue;
    // Where nothing fits at all, one character goes anyway, so that the loop ends.
    const taken = length || (isLowSurrogate(rest.peek(2), 1) ? 2 : 1);
    parts.push(rest.part(taken));
    rest.advance(taken);
  }
  return parts;
}

function isTooLong(link: Span, text: string, fits: Fits): boolean {
  const sample = text.slice(link.start, Math.min(link.end, link.start + LABEL_SAMPLE));
  return (
    !fits({ text: sample, spans: [{ ...link, start: 0, end: sample.length }] }) && fits(plainText(sample))
  );
}

/** Searches outwards from the last part's length, so that the work follows the part's size, not the text's. */
function longestFit(rest: Remainder, fits: Fits, guess: number): number {
  let good = 0;
  let bad = Infinity;
  let probe = Math.min(Math.max(guess, 1), rest.length);
  let step = Math.ceil(probe * PRECISION);
  for (;;) {
    if (fits(rest.slice(probe))) good = probe;
    else bad = probe;
    if (good === rest.length || bad - good <= Math.ceil(good * PRECISION)) return good;
    probe = bad === Infinity ? Math.min(good + step, rest.length) : Math.floor((good + bad) / 2);
    step *= 4;
  }
}

/** Zero if nothing visible fits. The part is checked as it will be sent, since a shorter text can cost more. */
function fittingCut(rest: Remainder, fits: Fits, room: number): number {
  for (let limit = room; limit > 0; ) {
    const length = limit === rest.length ? limit : bestCut(rest, limit);
    const part = rest.part(length);
    if (part.text === "") break;
    if (fits(part)) return length;
    limit = Math.floor(length * 0.9);
  }
  return 0;
}

function bestCut(rest: Remainder, limit: number): number {
  // White space just past the limit is a place to cut too, as it is not sent.
  const ahead = rest.peek(limit + 2);
  const indent = ahead.length - ahead.trimStart().length;
  const paragraph = ahead.lastIndexOf("\n\n", limit);
  if (paragraph >= limit / 2) return paragraph;
  const line = ahead.lastIndexOf("\n", limit);
  if (line >= limit / 2 || (line > indent && rest.isCodeBlockAt(limit))) return line;

  const word =
    ahead[limit] === " " ? limit : (UP_TO_LAST_WORD_END.exec(ahead.slice(0, limit))?.[0].length ?? 0);
  const wanted = word > indent ? word : limit;
  graphemes ??= new Intl.Segmenter();
  const boundary = graphemes.segment(ahead).containing(wanted)?.index ?? wanted;
  if (boundary > 0) return boundary;
  // One grapheme is longer than a whole message.
  return isLowSurrogate(ahead, limit) ? limit - 1 : limit;
}

function isLowSurrogate(text: string, index: number): boolean {
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00;
}

/** What remains of a block between two offsets. An item without its marker, or half a row, is only text. */
function clipBlock(block: Block, from: number, to: number): Block[] {
  const start = Math.max(block.start, from);
  const end = Math.min(block.end, to);
  if (block.type === "heading") return [{ ...block, start, end }];
  if (block.type !== "table") {
    const needed = block.type === "item" ? block.start + block.marker : block.end;
    return start === block.start && needed <= end ? [{ ...block, end }] : [];
  }
  const rows = block.rows.slice(
    firstIndex(block.rows, (row) => row.end > start),
    firstIndex(block.rows, (row) => row.start >= end),
  );
  const beginsWhole = start === block.start || start === rows[0]?.start;
  const endsWhole = end === block.end || end === rows.at(-1)?.end;
  return beginsWhole && endsWhole ? [{ ...block, start, end, rows }] : [];
}

/** The text that is still to be sent. Lengths count from its start. */
class Remainder {
  readonly #text: string;
  readonly #spans: readonly Span[];
  #start = 0;
  /** The spans that cover the start, and the index of the first that begins after it. */
  #open: Span[] = [];
  #next = 0;
  /** The same for blocks. */
  readonly #blocks: readonly Block[];
  #openBlocks: Block[] = [];
  #nextBlock = 0;

  constructor({ text, spans, blocks = [] }: RichText) {
    this.#blocks = blocks;
    this.#text = text.trimEnd();
    this.#spans = spans;
    this.advance(0);
  }

  get length(): number {
    return this.#text.length - this.#start;
  }

  peek(length: number): string {
    return this.#text.slice(this.#start, this.#start + length);
  }

  slice(length: number): RichText {
    const offset = this.#start;
    const spans = this.#spansWithin(length).map((span) => ({
      ...span,
      start: Math.max(span.start - offset, 0),
      end: Math.min(span.end - offset, length),
    }));
    const last = firstIndex(this.#blocks, (block) => block.start >= offset + length);
    const blocks = this.#openBlocks
      .concat(this.#blocks.slice(this.#nextBlock, last))
      .flatMap((block) => clipBlock(block, offset, offset + length))
      .map((block) => moveBlock(block, (at) => at - offset));
    return richText(this.peek(length), spans, blocks);
  }

  /** A slice without the white space at its end. */
  part(length: number): RichText {
    return this.slice(this.peek(length).trimEnd().length);
  }

  isCodeBlockAt(length: number): boolean {
    return this.#spansWithin(length).some((span) => span.type === "pre" && span.end > this.#start + length);
  }

  /** Moves on, past any white space too, but for the next line's indentation. */
  advance(length: number): void {
    const cut = this.#start + length;
    const visible = this.#nextVisible(cut);
    const lineStart = this.#text.slice(cut, visible).lastIndexOf("\n") + 1;
    const startsLine = lineStart > 0 || cut === 0 || this.#text[cut - 1] === "\n";
    this.#moveTo(startsLine ? cut + lineStart : visible);
  }

  /** Gives up the indentation, or else the innermost block or span, to make room. False if there is none. */
  shed(): boolean {
    const visible = this.#nextVisible(this.#start);
    if (visible === this.#start) return (this.#openBlocks.pop() ?? this.#open.pop()) !== undefined;
    this.#moveTo(visible);
    return true;
  }

  #nextVisible(from: number): number {
    return this.#text.length - this.#text.slice(from).trimStart().length;
  }

  #moveTo(start: number): void {
    this.#start = start;
    while ((this.#spans[this.#next]?.start ?? Infinity) <= start) {
      this.#open.push(this.#spans[this.#next++] as Span);
    }
    this.#open = this.#open.filter((span) => span.end > start);
    while ((this.#blocks[this.#nextBlock]?.start ?? Infinity) <= start) {
      this.#openBlocks.push(this.#blocks[this.#nextBlock++] as Block);
    }
    this.#openBlocks = this.#openBlocks.filter((block) => block.end > start);
  }

  #spansWithin(length: number): Span[] {
    let last = this.#next;
    while ((this.#spans[last]?.start ?? Infinity) < this.#start + length) last++;
    return this.#open.concat(this.#spans.slice(this.#next, last));
  }
}

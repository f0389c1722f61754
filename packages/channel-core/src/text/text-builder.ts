import type { RichText, SpanStyle } from "./rich-text.ts";

type GrowingSpan = SpanStyle & { start: number; end: number };

interface OpenStyle {
  readonly style: SpanStyle;
  /** How many times it was opened: bold within bold is one span. */
  depth: number;
  /** Made once there is something visible to cover. */
  span?: GrowingSpan | undefined;
}

/** Appends text under changing styles, and keeps the rules that `RichText` sets for spans. */
export class TextBuilder {
  #text = "";
  readonly #spans: GrowingSpan[] = [];
  readonly #open: OpenStyle[] = [];

  get length(): number {
    return this.#text.length;
  }

  isOpen(type: SpanStyle["type"]): boolean {
    return this.#find(type) !== undefined;
  }

  open(style: SpanStyle): void {
    const already = this.#find(style.type);
    if (already) already.depth++;
    else this.#open.push({ style, depth: 1 });
  }

  close(type: SpanStyle["type"]): void {
    const entry = this.#find(type);
    if (entry && --entry.depth === 0) this.#open.splice(this.#open.indexOf(entry), 1);
  }

  /** Spans begin and end on visible characters. */
  write(text: string): void {
    const visibleEnd = text.trimEnd().length;
    if (visibleEnd > 0) {
      const offset = this.#text.length;
      const start = offset + text.length - text.trimStart().length;
      for (const entry of this.#open) this.#cover(entry, start, offset + visibleEnd);
    }
    this.#text += text;
  }

  /** Code lies in no span but a quote, so the others stop before it and start again after it. */
  writeCode(text: string, style: SpanStyle): void {
    if (text.trim() === "" || this.isOpen("link")) {
      this.write(text);
      return;
    }
    const start = this.#text.length;
    const end = start + text.length;
    for (const entry of this.#open) {
      if (entry.style.type === "quote") this.#cover(entry, start, end);
      else entry.span = undefined;
    }
    this.#spans.push({ ...style, start, end });
    this.#text += text;
  }

  build(): RichText {
    return { text: this.#text, spans: this.#spans };
  }

  #find(type: SpanStyle["type"]): OpenStyle | undefined {
    return this.#open.find((entry) => entry.style.type === type);
  }

  #cover(entry: OpenStyle, start: number, end: number): void {
    if (entry.span) {
      entry.span.end = end;
    } else {
      entry.span = { ...entry.style, start, end };
      this.#spans.push(entry.span);
    }
  }
}

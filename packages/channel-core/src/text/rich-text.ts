/** How a stretch of text looks. */
export type SpanStyle =
  | { readonly type: "bold" | "italic" | "strikethrough" | "code" | "quote" }
  /** A block of code or a table, on lines of its own. */
  | { readonly type: "pre"; readonly language?: string }
  /** Always an absolute http, https or mailto URL. Other link targets are written out as text. */
  | { readonly type: "link"; readonly url: string };

/** A style over `text.slice(start, end)`, so in UTF-16 units. Never empty. */
export type Span = SpanStyle & { readonly start: number; readonly end: number };

/** How a table's column is aligned. */
export type Alignment = "left" | "center" | "right";

/** A stretch of a text: `text.slice(start, end)`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** What a stretch of lines is. Quotes and code blocks are spans. */
export type Block = Range &
  (
    | { readonly type: "heading"; readonly level: number }
    | { readonly type: "rule" }
    /** A list item, from its marker to the end of all that is nested in it. */
    | {
        readonly type: "item";
        /** The length of the bullet, number or checkbox that the text begins with. */
        readonly marker: number;
        readonly number?: number;
        readonly checked?: boolean;
      }
    /** The cells of a table that the text lays out under a `pre` span. Each part of a split table has the header. */
    | {
        readonly type: "table";
        readonly align: readonly Alignment[];
        readonly header: readonly RichText[];
        readonly rows: readonly (Range & { readonly cells: readonly RichText[] })[];
      }
  );

/**
 * Text that reads well as it is, with optional styling. Spans are sorted by start, the outer first,
 * and nest fully. `code` and `pre` contain no span and lie in none but a quote.
 */
export interface RichText {
  readonly text: string;
  readonly spans: readonly Span[];
  /**
   * Structure, for platforms that can show it, sorted like the spans. The text and the spans are complete
   * without it. Read it through `textTree`, `toMarkdown` or `toHtml`.
   */
  readonly blocks?: readonly Block[];
}

/** Text with no styling: nothing in it is read as markup. */
export function plainText(text: string): RichText {
  return { text, spans: [] };
}

/** Leaves `blocks` out when there are none, so that plain text costs nothing more to store. */
export function richText(text: string, spans: readonly Span[], blocks: readonly Block[]): RichText {
  return blocks.length > 0 ? { text, spans, blocks } : { text, spans };
}

/** The block at other offsets. */
export function moveBlock(block: Block, move: (offset: number) => number): Block {
  const moved = <Moved extends Range>(range: Moved): Moved => ({
    ...range,
    start: move(range.start),
    end: move(range.end),
  });
  return moved(block.type === "table" ? { ...block, rows: block.rows.map(moved) } : block);
}

/** The index of the first item that passes a test which all later items pass too, or else the length. */
export function firstIndex<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

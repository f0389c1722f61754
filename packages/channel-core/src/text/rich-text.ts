/** How a stretch of text looks. */
export type SpanStyle =
  | { readonly type: "bold" | "italic" | "strikethrough" | "code" | "quote" }
  /** A block of code or a table, on lines of its own. */
  | { readonly type: "pre"; readonly language?: string }
  /** Always an absolute http, https or mailto URL. Other link targets are written out as text. */
  | { readonly type: "link"; readonly url: string };

/** A style over `text.slice(start, end)`, so in UTF-16 units. Never empty. */
export type Span = SpanStyle & { readonly start: number; readonly end: number };

/**
 * Text that reads well as it is, with optional styling. Spans are sorted by start, the outer first,
 * and nest fully. `code` and `pre` contain no span and lie in none but a quote.
 */
export interface RichText {
  readonly text: string;
  readonly spans: readonly Span[];
}

/** Text with no styling: nothing in it is read as markup. */
export function plainText(text: string): RichText {
  return { text, spans: [] };
}

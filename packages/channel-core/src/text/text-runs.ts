import type { RichText, Span } from "./rich-text.ts";

/** A piece of text that has one look throughout. */
export interface TextRun {
  readonly text: string;
  readonly bold?: true;
  readonly italic?: true;
  readonly strikethrough?: true;
  readonly code?: true;
  readonly pre?: true;
  readonly quote?: true;
  readonly url?: string;
}

/** Cuts a text wherever its look changes, for platforms that take a flat list of styled pieces. */
export function textRuns({ text, spans }: RichText): TextRun[] {
  const edges = new Set([text.length]);
  for (const span of spans) edges.add(span.start).add(span.end);
  edges.delete(0);

  const runs: TextRun[] = [];
  let open: Span[] = [];
  let next = 0;
  let start = 0;
  for (const end of [...edges].sort((a, b) => a - b)) {
    for (let span = spans[next]; span && span.start <= start; span = spans[++next]) open.push(span);
    const looks = open.map((span) => (span.type === "link" ? ["url", span.url] : [span.type, true]));
    runs.push({ text: text.slice(start, end), ...Object.fromEntries(looks) });
    open = open.filter((span) => span.end > end);
    start = end;
  }
  return runs;
}

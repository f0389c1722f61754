import { firstIndex, moveBlock, type RichText, richText, type Span } from "./rich-text.ts";

/** Replaces the chosen link spans with `label (url)` in the text itself. */
export function spellOutLinks(source: RichText, chosen: (link: Span) => boolean): RichText {
  const links = new Set(source.spans.filter((span) => span.type === "link" && chosen(span)));
  if (links.size === 0) return source;

  const pieces: string[] = [];
  /** For each link in order: where it ended, and how much has been inserted up to there. */
  const insertions: { at: number; total: number }[] = [];
  let copied = 0;
  let total = 0;
  for (const link of links) {
    if (link.type !== "link" || source.text.slice(link.start, link.end) === link.url) continue;
    const target = ` (${link.url})`;
    pieces.push(source.text.slice(copied, link.end), target);
    copied = link.end;
    total += target.length;
    insertions.push({ at: link.end, total });
  }
  pieces.push(source.text.slice(copied));

  const move = (offset: number): number =>
    offset + (insertions[firstIndex(insertions, ({ at }) => at > offset) - 1]?.total ?? 0);
  const spans = source.spans
    .filter((span) => !links.has(span))
    .map((span) => ({ ...span, start: move(span.start), end: move(span.end) }));
  const blocks = (source.blocks ?? []).map((block) => moveBlock(block, move));
  return richText(pieces.join(""), spans, blocks);
}

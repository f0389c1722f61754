import type { Content } from "./update-schema.ts";

type Entity = NonNullable<Content["entities"]>[number];

/** The styles and links of a message's text, or of its caption. */
export function entitiesOf(content: Content): readonly Entity[] {
  return content.entities ?? content.caption_entities ?? [];
}

/** Whether the words under an entity are meant as they stand, so that a name in them is no mention. */
export function isLiteral({ type, url }: Entity): boolean {
  return type === "code" || type === "pre" || url !== undefined;
}

/**
 * A message's text, with the formatting that changes its meaning written out as Markdown: link targets, struck
 * words, quotations and code blocks. The stretches that are not literal pass through `rewrite`.
 */
export function spellOut(content: Content, rewrite: (prose: string) => string): string {
  const source = content.text ?? content.caption ?? "";
  const marked = entitiesOf(content).flatMap((entity) => {
    const marks = marksOf(entity, source);
    const end = Math.min(entity.offset + entity.length, source.length);
    return marks && entity.offset < end ? { ...entity, ...marks, end } : [];
  });
  const edges = new Set([0, source.length, ...marked.flatMap(({ offset, end }) => [offset, end])]);
  const [, ...ends] = [...edges].sort((a, b) => a - b);

  let result = "";
  let start = 0;
  for (const end of ends) {
    // Telegram lists an outer entity ahead of those within it.
    const around = marked.filter((entity) => entity.offset <= start && end <= entity.end);
    const words = source.slice(start, end);
    const stretch = [
      ...around.filter((entity) => entity.offset === start).map((entity) => entity.open),
      around.some(isLiteral) ? words : rewrite(words),
      ...around
        .filter((entity) => entity.end === end)
        .map((entity) => entity.close)
        .reverse(),
    ].join("");
    result += around.some(isQuotation) ? stretch.replaceAll("\n", "\n> ") : stretch;
    start = end;
  }
  return result;
}

function isQuotation({ type }: Entity): boolean {
  return type === "blockquote" || type === "expandable_blockquote";
}

function marksOf(entity: Entity, source: string): { open: string; close: string } | undefined {
  const { type, offset, length, url, language = "" } = entity;
  if (url && url !== source.slice(offset, offset + length)) return { open: "", close: ` (${url})` };
  if (type === "strikethrough") return { open: "~~", close: "~~" };
  if (isQuotation(entity)) return { open: "> ", close: "" };
  // A message that is all code needs no fence, and may be a command that was copied from a page.
  if (type === "pre" && length < source.length) {
    const breakUnless = (neighbour = "\n"): string => (neighbour === "\n" ? "" : "\n");
    return {
      open: `${breakUnless(source[offset - 1])}\`\`\`${language}\n`,
      close: `\n\`\`\`${breakUnless(source[offset + length])}`,
    };
  }
  return isLiteral(entity) ? { open: "", close: "" } : undefined;
}

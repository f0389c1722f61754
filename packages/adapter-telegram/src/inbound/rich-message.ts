import { type Media, media } from "./update-schema.ts";

type Node = Record<string, unknown>;

/** Writes a rich message out as Markdown. A kind of block that is not known still gives its words. */
export function richText(blocks: unknown, gap = "\n\n"): string {
  return nodes(blocks).map(block).filter(Boolean).join(gap);
}

/** The files in a rich message, in reading order. */
export function richMedia(blocks: unknown): Media[] {
  return nodes(blocks).flatMap((node) => [
    media.safeParse(node).data ?? {},
    ...richMedia(node.blocks ?? node.items),
  ]);
}

function nodes(list: unknown): Node[] {
  return Array.isArray(list) ? list.map((node) => Object(node)) : [];
}

function block(node: Node): string {
  const words = [inline(node.summary), inline(node), richText(node.blocks), inline(node.caption)];
  const body = [...words, inline(node.credit)].filter(Boolean).join("\n");
  switch (node.type) {
    case "heading":
      return `${"#".repeat(Math.min(Number(node.size) || 1, 6))} ${body}`;
    case "pre":
      return `\`\`\`${inline(node.language)}\n${body}\n\`\`\``;
    case "divider":
      return "---";
    case "list":
      return nodes(node.items).map(listItem).join("\n");
    case "table":
      return [body, ...nodes(node.cells).map((row) => `| ${nodes(row).map(inline).join(" | ")} |`)]
        .join("\n")
        .trimStart();
    case "blockquote":
    case "expandable_blockquote":
    case "pullquote":
      return body.replace(/^/gm, "> ");
    default:
      return body;
  }
}

function listItem(item: Node): string {
  const box = item.has_checkbox ? `[${item.is_checked ? "x" : " "}] ` : "";
  return `${inline(item.label) || "-"} ${box}${richText(item.blocks, "\n").replaceAll("\n", "\n  ")}`;
}

function inline(node: unknown): string {
  if (typeof node !== "object" || node === null) return typeof node === "string" ? node : "";
  if (Array.isArray(node)) return node.map(inline).join("");
  const { type, text, alternative_text, expression, url } = node as Node;
  const words = inline(text ?? alternative_text ?? expression);
  if (type === "code") return `\`${words}\``;
  if (type === "strikethrough") return `~~${words}~~`;
  return type === "url" && url !== words ? `${words} (${url})` : words;
}

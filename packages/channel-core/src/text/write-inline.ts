import type { Token } from "markdown-it";
import type { TextBuilder } from "./text-builder.ts";

const EMPHASIS: Readonly<Record<string, "bold" | "italic" | "strikethrough">> = {
  strong: "bold",
  em: "italic",
  s: "strikethrough",
};

/** How the text of one block is laid out. */
export interface InlineLayout {
  /** A line break, with the next line's indentation. */
  readonly newline: string;
  /** False where spans will be dropped, so that every target is written out. */
  readonly links: boolean;
}

/** Writes the tokens of one paragraph, heading or table cell. */
export function writeInline(out: TextBuilder, tokens: readonly Token[], layout: InlineLayout): void {
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const emphasis = EMPHASIS[token.tag];
    if (emphasis) {
      if (token.nesting === 1) out.open({ type: emphasis });
      else out.close(emphasis);
    } else if (token.type === "link_open") {
      const close = closeOf(tokens, index);
      writeLink(out, token, tokens.slice(index + 1, close), layout, tokens[index - 1]);
      index = close;
    } else if (token.type === "image") {
      writeLink(out, token, token.children ?? [], layout);
    } else if (token.type === "code_inline") {
      out.writeCode(token.content, { type: "code" });
    } else {
      out.write(token.tag === "br" ? layout.newline : token.content);
    }
  }
}

function closeOf(tokens: readonly Token[], open: number): number {
  let index = open;
  for (let depth = 1; depth > 0; ) depth += tokens[++index]?.nesting ?? -1;
  return index;
}

function writeLink(
  out: TextBuilder,
  link: Token,
  label: readonly Token[],
  layout: InlineLayout,
  previous?: Token,
): void {
  const target = String(link.attrGet("href") ?? link.attrGet("src") ?? "");
  const labelText = label.map((token) => token.content).join("");
  const url = layout.links && !out.isOpen("link") ? publicUrl(target) : undefined;

  if (url) out.open({ type: "link", url });
  if (
    !url &&
    link.markup !== "autolink" &&
    previous?.type === "text" &&
    /\w/.test(previous.content.slice(-1))
  ) {
    // `handlers[name](event)` is code that was not marked as such.
    out.write("[");
    writeInline(out, label, layout);
    out.write(`](${target})`);
  } else if (labelText.trim() === "") {
    out.write(target);
  } else {
    writeInline(out, label, layout);
    if (!url && ![labelText, `mailto:${labelText}`, ""].includes(target)) out.write(` (${target})`);
  }
  if (url) out.close("link");

  const title = link.attrGet("title");
  if (title) out.write(` "${title}"`);
}

/** The target as a URL that a phone can open. Platforms refuse a whole message over any other. */
function publicUrl(target: string): string | undefined {
  if (/^mailto:[^\s@]+@[^\s@.]+\.\S+$/.test(target)) return target;
  if (!/^https?:\/\//i.test(target) || !URL.canParse(target)) return undefined;
  const { hostname, href } = new URL(target);
  if (!/^[\w-]+(\.[\w-]+)+$/.test(hostname)) return undefined;
  return href === `${target}/` ? target : href;
}

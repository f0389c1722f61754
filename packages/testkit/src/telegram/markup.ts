import { type Refusal, violation } from "./wire.ts";

const HTML_TAGS = new Set(
  "b strong i em u ins s strike del tg-spoiler span a code pre blockquote tg-emoji tg-time".split(" "),
);
const HTML_ESCAPES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };
const HTML_TOKEN = /<(\/?)([^\s<>]*)[^<>]*(>?)|&(lt|gt|amp|quot);|&#(x[\da-f]{1,5}|\d{1,6});/gi;

// In order: an escape, a code block, inline code, a link's end, a quote mark, a style mark, anything reserved.
const MARKDOWN_TOKEN =
  /\\([^\x80-\uffff])|```(?:[^\s`\\]*\n)?((?:\\.|[^`\\])*)```|`((?:\\.|[^`\\])*)`|(\])(?:\((?:\\.|[^)\\])*\))?|^(>|\*\*>)|(__|\|\||[_*~[])|[()`>#+\-=|{}.!]/gms;

/** Checks markup as Telegram does and returns the text that a reader would see. */
export function visibleText(source: string, parseMode: string): string {
  switch (parseMode.toLowerCase()) {
    case "html":
      return fromHtml(source);
    case "markdownv2":
      return fromMarkdownV2(source);
    case "markdown":
      return fromLegacyMarkdown(source);
    default:
      throw violation("unsupported parse_mode");
  }
}

function unparsable(problem: string, source: string, index: number): Refusal {
  const offset = Buffer.byteLength(source.slice(0, index));
  return violation(`can't parse entities: ${problem} at byte offset ${offset}`);
}

function fromHtml(source: string): string {
  const open: string[] = [];
  const text = source.replace(HTML_TOKEN, (_token, slash, rawTag, closed, named, numeric, index) => {
    if (named) return HTML_ESCAPES[named.toLowerCase()] ?? "";
    if (numeric) return String.fromCodePoint(Number(`0${numeric}`));
    const tag = rawTag.toLowerCase();
    if (slash) {
      const expected = open.pop();
      if (expected === undefined) throw unparsable("Unexpected end tag", source, index);
      if (expected !== tag) throw unparsable("Unmatched end tag", source, index);
    } else {
      if (!HTML_TAGS.has(tag)) throw unparsable(`Unsupported start tag "${tag}"`, source, index);
      open.push(tag);
    }
    if (!closed) throw unparsable("Unclosed tag", source, index);
    return "";
  });
  if (open.length === 0) return text;
  throw violation(`can't parse entities: Can't find end tag corresponding to start tag "${open.pop()}"`);
}

function fromMarkdownV2(source: string): string {
  const open: { mark: string; index: number }[] = [];
  const text = source.replace(MARKDOWN_TOKEN, (token, escaped, block, code, linkEnd, quote, mark, index) => {
    if (escaped) return escaped;
    if ((block ?? code) !== undefined) return (block ?? code).replace(/\\(.)/gs, "$1");
    const innermost = open.at(-1)?.mark;
    if (linkEnd ? innermost === "[" : mark && mark !== "[" && mark === innermost) open.pop();
    else if (mark) open.push({ mark, index });
    else if (!quote)
      throw unparsable(`Character '${token[0]}' is reserved and must be escaped`, source, index);
    return "";
  });
  const unclosed = open.pop();
  if (unclosed) throw unparsable("Can't find end of the entity starting", source, unclosed.index);
  return text;
}

function fromLegacyMarkdown(source: string): string {
  const token = /\\([_*`[])|(```|[_*`])(.*?)\2|\[([^\]]*)\](?:\([^)]*\))?|[_*`[]/gs;
  return source.replace(token, (_token, escaped, _mark, styled, label, index) => {
    const text = escaped ?? styled ?? label;
    if (text === undefined) throw unparsable("Can't find end of the entity starting", source, index);
    return text;
  });
}

import type { StyledText } from "@coffer/admin-api/client";
import { type ComponentChild, h, type VNode } from "preact";

type Span = StyledText["spans"][number];

const TAGS = {
  bold: "strong",
  italic: "em",
  strikethrough: "s",
  code: "code",
  quote: "blockquote",
  pre: "pre",
};
const WEB_LINK = /^(https?:\/\/|mailto:)/i;

/** Text from a chat or an agent. It only ever becomes text nodes; spans choose from a fixed set of tags. */
export function Styled({ text, spans }: StyledText): VNode {
  let next = 0;
  function nodesBetween(start: number, end: number): ComponentChild[] {
    const nodes: ComponentChild[] = [];
    let at = start;
    for (let span = spans[next]; span && span.start < end; span = spans[next]) {
      next++;
      nodes.push(text.slice(at, span.start), wrap(span, nodesBetween(span.start, span.end)));
      // A block ends its own line.
      const isBlock = span.type === "pre" || span.type === "quote";
      at = isBlock && text[span.end] === "\n" ? span.end + 1 : span.end;
    }
    return [...nodes, text.slice(at, end)];
  }
  return (
    <div class="text" dir="auto">
      {nodesBetween(0, text.length)}
    </div>
  );
}

function wrap({ type, url = "" }: Span, children: ComponentChild[]): ComponentChild {
  if (type !== "link") return h(TAGS[type], null, children);
  if (!WEB_LINK.test(url)) return children;
  return (
    <a href={url} title={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

import type { StyledText } from "@coffer/admin-api/client";
import { type ComponentChild, h, type VNode } from "preact";
import { CodeBlock } from "./code-block.tsx";

type TextNode = NonNullable<StyledText["tree"]>[number];
type Runs = Extract<TextNode, { type: "paragraph" }>["runs"];

const TAGS = [
  ["code", "code"],
  ["strikethrough", "s"],
  ["italic", "em"],
  ["bold", "strong"],
] as const;
const WEB_LINK = /^(https?:\/\/|mailto:)/i;

/** Text from a chat or an agent. It only ever becomes text nodes; its tree chooses from a fixed set of tags. */
export function Styled({ text, tree }: Pick<StyledText, "text" | "tree">): VNode {
  return (
    <div class="text" dir="auto">
      {tree ? tree.map(block) : text}
    </div>
  );
}

function block(node: TextNode): ComponentChild {
  switch (node.type) {
    case "paragraph":
      return <p>{inline(node.runs)}</p>;
    case "heading":
      // The page's own headings are the first two levels.
      return h(`h${Math.min(node.level + 2, 6)}`, null, inline(node.runs));
    case "code":
      return <CodeBlock text={node.text} language={node.language} />;
    case "quote":
      return <blockquote>{node.children.map(block)}</blockquote>;
    case "rule":
      return <hr />;
    case "list": {
      const items = node.items.map(({ checked, children }) =>
        h(
          "li",
          { class: checked === undefined ? "" : checked ? "task checked" : "task" },
          children.map(block),
        ),
      );
      return node.first === undefined ? <ul>{items}</ul> : <ol start={node.first}>{items}</ol>;
    }
    case "table": {
      const row = (cells: readonly Runs[], tag: "th" | "td"): VNode => (
        <tr>{cells.map((cell, column) => h(tag, { class: node.align[column] }, inline(cell)))}</tr>
      );
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        <div class="cells" tabIndex={0}>
          <table>
            <thead>{row(node.header, "th")}</thead>
            <tbody>{node.rows.map((cells) => row(cells, "td"))}</tbody>
          </table>
        </div>
      );
    }
  }
}

function inline(runs: Runs): ComponentChild[] {
  return runs.map((run) => {
    let content: ComponentChild = run.text;
    for (const [look, tag] of TAGS) if (run[look]) content = h(tag, null, content);
    if (!run.url || !WEB_LINK.test(run.url)) return content;
    return h("a", { href: run.url, title: run.url, target: "_blank", rel: "noreferrer" }, content);
  });
}

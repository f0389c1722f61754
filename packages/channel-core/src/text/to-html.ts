import type { RichText } from "./rich-text.ts";
import type { TextRun } from "./text-runs.ts";
import { type Structure, type TextNode, textTree } from "./text-tree.ts";

/** What a platform's HTML has. The defaults suit a browser. */
export interface HtmlDialect extends Structure {
  /** False where a newline breaks the line, and `<p>` and `<br>` are unknown. */
  readonly paragraphs?: boolean;
}

const TAGS = [
  ["code", "code"],
  ["strikethrough", "s"],
  ["italic", "i"],
  ["bold", "b"],
] as const;
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Writes a text as HTML. Every character of the text is escaped, and only web and mail links are kept. */
export function toHtml(text: RichText, dialect: HtmlDialect = {}): string {
  return writeNodes(textTree(text, dialect), dialect).toWellFormed();
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark);
}

function writeNodes(nodes: readonly TextNode[], dialect: HtmlDialect): string {
  return nodes
    .map((node, index) => {
      const html = writeNode(node, dialect);
      if (dialect.paragraphs !== false || index === 0) return html;
      return (node.spaced ? "\n\n" : "\n") + html;
    })
    .join("");
}

function writeNode(node: TextNode, dialect: HtmlDialect): string {
  const inline = (runs: readonly TextRun[]): string => runs.map((run) => writeRun(run, dialect)).join("");
  switch (node.type) {
    case "paragraph":
      return dialect.paragraphs === false ? inline(node.runs) : `<p>${inline(node.runs)}</p>`;
    case "heading":
      return `<h${node.level}>${inline(node.runs)}</h${node.level}>`;
    case "rule":
      return "<hr>";
    case "quote":
      return `<blockquote>${writeNodes(node.children, dialect)}</blockquote>`;
    case "code": {
      const language = node.language ? ` class="language-${escapeHtml(node.language)}"` : "";
      return `<pre><code${language}>${escapeHtml(node.text)}</code></pre>`;
    }
    case "list": {
      const items = node.items.map(({ checked, children }) => {
        const html = writeNodes(children, dialect);
        if (checked === undefined) return `<li>${html}</li>`;
        return `<li class="task">${html.replace(/^(?:<p>)?/, checked ? "$&☑ " : "$&☐ ")}</li>`;
      });
      if (node.first === undefined) return `<ul>${items.join("")}</ul>`;
      return `<ol start="${node.first}">${items.join("")}</ol>`;
    }
    case "table": {
      const row = (cells: readonly (readonly TextRun[])[], tag: string): string =>
        `<tr>${cells.map((cell, column) => `<${tag} align="${node.align[column]}">${inline(cell)}</${tag}>`).join("")}</tr>`;
      const body = node.rows.map((cells) => row(cells, "td")).join("");
      return `<table><thead>${row(node.header, "th")}</thead><tbody>${body}</tbody></table>`;
    }
  }
}

function writeRun(run: TextRun, dialect: HtmlDialect): string {
  let html = escapeHtml(run.text);
  if (dialect.paragraphs !== false) html = html.replaceAll("\n", "<br>");
  for (const [look, tag] of TAGS) if (run[look]) html = `<${tag}>${html}</${tag}>`;
  if (!run.url || !/^(?:https?:\/\/|mailto:)/i.test(run.url)) return html;
  return `<a href="${escapeHtml(run.url)}">${html}</a>`;
}

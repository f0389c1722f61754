import { type RichText, type TextNode, type TextRun, textTree } from "@coffer/channel-core";

/** A piece of Block Kit's JSON. */
export type Element = { readonly type: string } & Record<string, unknown>;
type Part = Element & { elements: Element[] };
type NodeOf<Type> = Extract<TextNode, { type: Type }>;

const MAX_COLUMNS = 20;
const LONGEST_HEADER = 150;
const LONGEST_URL = 3000;
const DEEPEST_INDENT = 8;
const BARE_URL = /(https?:\/\/(?:[\w\-.~:/?#@!$&*+,;=%]|\([\w\-.%]*\))*(?:[\w/=#-]|\([\w\-.%]*\)))/;

/** Where a node lies: in a quote or not, and in how many lists. */
interface Nesting {
  readonly quoted: boolean;
  readonly indent: number;
}

/** The text as blocks. Slack reads no markup in these, so nothing in the text can mention anyone. */
export function toBlocks(text: RichText): Element[] {
  const tree = textTree(text);
  const blocks: Element[] = [];
  let parts: Part[] | undefined;
  for (const node of tree.every((one) => hasRoomForTables(one, true))
    ? tree
    : textTree(text, { tables: false })) {
    const block = ownBlock(node);
    if (block) {
      blocks.push(block);
      parts = undefined;
      continue;
    }
    if (!parts) {
      parts = [];
      blocks.push({ type: "rich_text", elements: parts });
    }
    addNode(parts, node, { quoted: false, indent: 0 });
  }
  return blocks.filter(({ elements }) => !Array.isArray(elements) || elements.length > 0);
}

/** A table block cannot lie in a quote or a list. */
function hasRoomForTables(node: TextNode, isOutermost: boolean): boolean {
  if (node.type === "table") return isOutermost && node.header.length <= MAX_COLUMNS;
  const holders = node.type === "list" ? node.items : node.type === "quote" ? [node] : [];
  return holders.every(({ children }) => children.every((child) => hasRoomForTables(child, false)));
}

function ownBlock(node: TextNode): Element | undefined {
  if (node.type === "rule") return { type: "divider" };
  if (node.type === "table") return table(node);
  if (node.type !== "heading" || node.level > 2 || node.runs.some(({ url }) => url)) return undefined;
  const text = node.runs.map((run) => run.text).join("");
  if (!text.trim() || text.length > LONGEST_HEADER) return undefined;
  return { type: "header", text: { type: "plain_text", text, emoji: false } };
}

function table({ header, rows, align }: NodeOf<"table">): Element {
  const cell = (runs: readonly TextRun[]): Element => {
    const elements = inline(runs);
    const isPlain = elements.every(({ type, style }) => type === "text" && !style);
    // Slack refuses an empty cell.
    if (isPlain) return { type: "raw_text", text: elements.map(({ text }) => text).join("") || " " };
    return { type: "rich_text", elements: [section(elements)] };
  };
  return {
    type: "table",
    rows: [header.map(inBold), ...rows].map((row) => row.map(cell)),
    column_settings: align.map((side) => ({ align: side, is_wrapped: true })),
  };
}

function addNode(parts: Part[], node: TextNode, nesting: Nesting): void {
  if (node.type === "quote") {
    for (const child of node.children) addNode(parts, child, { ...nesting, quoted: true });
  } else if (node.type === "list") {
    addList(parts, node, nesting);
  } else if (node.type === "code") {
    const elements = [words(node.text || " ")];
    parts.push({
      type: "rich_text_preformatted",
      elements,
      language: node.language || undefined,
      ...border(nesting),
    });
  } else {
    const type = nesting.quoted ? "rich_text_quote" : "rich_text_section";
    const elements = inline(lineOf(node));
    const last = parts.at(-1);
    if (last?.type === type) last.elements.push(words(node.spaced ? "\n\n" : "\n"), ...elements);
    else if (elements.length > 0) parts.push({ type, elements });
  }
}

/** Slack's lists do not nest. An inner one follows with more indent, and the outer one then starts again. */
function addList(parts: Part[], { first, items }: NodeOf<"list">, nesting: Nesting): void {
  let list: Part | undefined;
  for (const [index, { checked, children }] of items.entries()) {
    if (!list || parts.at(-1) !== list) {
      const style =
        first === undefined
          ? { style: "bullet" }
          : { style: "ordered", offset: Math.max(0, first + index - 1) };
      const indent = Math.min(nesting.indent, DEEPEST_INDENT);
      list = { type: "rich_text_list", ...style, indent, elements: [], ...border(nesting) };
      parts.push(list);
    }
    const elements = checked === undefined ? [] : [words(checked ? "☑ " : "☐ ")];
    const firstOther = children.findIndex(({ type }) => type !== "paragraph" && type !== "heading");
    const lines = firstOther < 0 ? children : children.slice(0, firstOther);
    for (const [line, child] of lines.entries())
      elements.push(...(line > 0 ? [words("\n")] : []), ...inline(lineOf(child)));
    list.elements.push(section(elements.length > 0 ? elements : [words(" ")]));
    for (const child of children.slice(lines.length))
      addNode(parts, child, { ...nesting, indent: nesting.indent + 1 });
  }
}

function lineOf(node: TextNode): readonly TextRun[] {
  if (node.type === "heading") return inBold(node.runs);
  return node.type === "paragraph" ? node.runs : [{ text: "———" }];
}

function inline(runs: readonly TextRun[]): Element[] {
  return runs.flatMap(withBareLinks).flatMap(({ text, url, bold, italic, strikethrough: strike, code }) => {
    if (!text) return [];
    const style = bold || italic || strike || code ? { bold, italic, strike, code } : undefined;
    const isLink = url !== undefined && url.length <= LONGEST_URL && URL.canParse(url);
    return [isLink ? { type: "link", url, text, style } : { type: "text", text, style }];
  });
}

/** In a block, an address can be clicked only if it is marked as a link. */
function withBareLinks(run: TextRun): TextRun[] {
  if (run.url || run.code) return [run];
  return run.text
    .split(BARE_URL)
    .map((text, index) => ({ ...run, text, ...(index % 2 === 1 && { url: text }) }));
}

function inBold(runs: readonly TextRun[]): TextRun[] {
  return runs.map((run) => ({ ...run, bold: true }));
}

function border({ quoted }: Nesting): { border?: 1 } {
  return quoted ? { border: 1 } : {};
}

function section(elements: Element[]): Element {
  return { type: "rich_text_section", elements };
}

function words(text: string): Element {
  return { type: "text", text };
}

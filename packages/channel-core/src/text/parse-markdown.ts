import type { Token } from "markdown-it";
import { formatTable } from "./format-table.ts";
import { markdownParser, withPlainLineEnds } from "./markdown-dialect.ts";
import { type Block, moveBlock, plainText, type RichText, richText } from "./rich-text.ts";
import { TextBuilder } from "./text-builder.ts";
import { writeInline } from "./write-inline.ts";

/** A phone has no room for more. */
const MAX_INDENT = 16;
const CHECKED = "☑ ";
const RULE = "———";
const TASK = /^\[([ xX])\]\s+/;

/**
 * Turns an agent's Markdown into text that reads well on a phone, with spans for its styling.
 * Headings become bold lines, tables aligned code blocks, and HTML stays text. `blocks` records what
 * they were. It never throws.
 */
export function parseMarkdown(markdown: string): RichText {
  const source = withPlainLineEnds(markdown);
  const parsed = new BlockWriter(source.split("\n")).write(markdownParser().parse(source, {}));
  // A lone `#` or `>` is all markup, yet it was the whole answer.
  return parsed.text.trim() === "" ? plainText(source.trim()) : parsed;
}

interface List {
  /** The last item's number, as typed and as shown. */
  typed?: string;
  shown?: number;
}

/** A list item whose end is not known yet. */
interface OpenItem {
  /** Where its marker lies within the item's first line. */
  readonly column: number;
  readonly block: { type: "item"; start: number; end: number; marker: number };
}

class BlockWriter {
  readonly #out = new TextBuilder();
  readonly #lines: readonly string[];
  readonly #lists: List[] = [];
  /** What a line starts with, for each open list item and quote. */
  readonly #indents: string[] = [];
  /** The indentation and list markers that are still waiting for their item's first line. */
  #marker: string | undefined;
  #blankLineDue = false;
  readonly #blocks: Block[] = [];
  readonly #items: OpenItem[] = [];
  /** The items that `#marker` belongs to. */
  #waiting: OpenItem[] = [];
  #quotes = 0;
  #heading: number | undefined;

  constructor(lines: readonly string[]) {
    this.#lines = lines;
  }

  write(tokens: readonly Token[]): RichText {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as Token;
      if (token.map && this.#followsBlankLine(token.map[0]) && token.type !== "inline") {
        this.#blankLineDue = true;
      }
      if (token.type === "table_open") {
        const start = index;
        while (tokens[index]?.type !== "table_close") index++;
        const { text, block } = formatTable(tokens.slice(start, index), this.#lines);
        this.#codeBlock(text);
        this.#record(moveBlock(block, (offset) => offset + this.#out.length - text.length));
      } else if (token.type === "list_item_open") {
        this.#openItem(token, tokens[index + 1]?.type === "paragraph_open" ? tokens[index + 2] : undefined);
      } else {
        this.#block(token);
      }
    }
    const { text, spans } = this.#out.build();
    return richText(text, spans, this.#blocks);
  }

  get #indent(): string {
    return this.#indents.at(-1) ?? "";
  }

  #block(token: Token): void {
    switch (token.type) {
      case "inline":
        if (token.content !== "") this.#inline(token);
        break;
      case "heading_open":
        this.#blankLineDue = true;
        this.#heading = Number(token.tag.slice(1));
        this.#out.open({ type: "bold" });
        break;
      case "heading_close":
        this.#heading = undefined;
        this.#out.close("bold");
        break;
      case "fence":
      case "code_block":
        this.#codeBlock(token.content, token.info);
        break;
      case "hr":
        this.#startLine();
        this.#record({ type: "rule", start: this.#out.length, end: this.#out.length + RULE.length });
        this.#out.write(RULE);
        break;
      case "bullet_list_open":
      case "ordered_list_open":
        this.#lists.push({});
        break;
      case "bullet_list_close":
      case "ordered_list_close":
        this.#lists.pop();
        break;
      case "list_item_close":
        this.#closeItem();
        break;
      case "blockquote_open":
        this.#flushMarker();
        // Quote spans do not nest, so the inner ones are marked in the text.
        this.#pushIndent(this.#out.isOpen("quote") ? `${this.#indent}> ` : "");
        this.#quotes++;
        this.#out.open({ type: "quote" });
        break;
      case "blockquote_close":
        this.#indents.pop();
        this.#quotes--;
        this.#out.close("quote");
        break;
    }
  }

  #inline(token: Token): void {
    this.#startLine();
    const start = this.#out.length;
    writeInline(this.#out, token.children ?? [], { newline: `\n${this.#indent}`, links: true });
    if (this.#heading && this.#out.length > start) {
      this.#record({ type: "heading", level: this.#heading, start, end: this.#out.length });
    }
  }

  /** Within a nested quote each line begins with a mark, so it stays text. */
  #record(block: Block): void {
    if (this.#quotes < 2) this.#blocks.push(block);
  }

  #openItem(item: Token, firstParagraph: Token | undefined): void {
    const checkbox = takeCheckbox(firstParagraph);
    const bullet = this.#lists.length > 1 ? "◦ " : "• ";
    const number = item.info && this.#number(item.info);
    const marker = number ? `${number}${item.markup} ${checkbox}` : checkbox || bullet;
    const before = this.#marker ?? this.#indent;
    const open: OpenItem = {
      column: before.length,
      block: {
        type: "item",
        start: 0,
        end: 0,
        marker: marker.trimEnd().length,
        ...(number && { number: Number(number) }),
        ...(checkbox && { checked: checkbox === CHECKED }),
      },
    };
    this.#items.push(open);
    this.#waiting.push(open);
    this.#marker = before + marker;
    this.#pushIndent(this.#indent + " ".repeat(marker.length));
  }

  #closeItem(): void {
    this.#flushMarker();
    this.#indents.pop();
    const item = this.#items.pop();
    if (!item) return;
    item.block.end = this.#out.length;
    // The answer "42." is no list.
    if (item.block.marker === this.#out.length) this.#blocks.pop();
  }

  /** Numbers stay as typed, since they may refer to something, but `1. 1. 1.` counts up. */
  #number(typed: string): string {
    const list = this.#lists.at(-1) ?? {};
    const repeated = typed === list.typed;
    list.shown = repeated ? (list.shown ?? 0) + 1 : Number(typed);
    list.typed = typed;
    return repeated ? String(list.shown) : typed;
  }

  #codeBlock(content: string, info = ""): void {
    const code = content.trimEnd().replace(/^\s*\n/, "");
    const label = info.trim();
    const language = /^[\w+#.-]{1,32}(?=$|[\s,:{])/.exec(label)?.[0];
    // What follows a fence is often more than a language: a file's name, or code that missed its line.
    const caption = language === label && code !== "" ? "" : label;
    this.#flushMarker();
    if (caption !== "") {
      this.#startLine();
      this.#out.write(caption);
    }
    if (code === "") return;
    this.#breakLine();
    this.#out.writeCode(code, language ? { type: "pre", language } : { type: "pre" });
  }

  #followsBlankLine(line: number): boolean {
    return line > 0 && /^[\s>]*$/.test(this.#lines[line - 1] ?? "");
  }

  #pushIndent(indent: string): void {
    this.#indents.push(indent.slice(0, MAX_INDENT));
  }

  #breakLine(): void {
    if (this.#out.length > 0) this.#out.write(this.#blankLineDue ? "\n\n" : "\n");
    this.#blankLineDue = false;
  }

  #startLine(): void {
    this.#breakLine();
    for (const { block, column } of this.#waiting) {
      block.start = this.#out.length + column;
      this.#record(block);
    }
    this.#waiting = [];
    this.#out.write(this.#marker ?? this.#indent);
    this.#marker = undefined;
  }

  /** Gives a waiting marker a line to itself: its item is empty, or begins with code or a quote. */
  #flushMarker(): void {
    if (this.#marker === undefined) return;
    this.#marker = this.#marker.trimEnd();
    this.#startLine();
  }
}

/** Removes a task's `[x]` from its text and returns the box to show, or nothing. */
function takeCheckbox(paragraph: Token | undefined): string {
  const first = paragraph?.children?.[0];
  const task = first?.type === "text" ? TASK.exec(first.content) : null;
  if (!first || !task) return "";
  first.content = first.content.slice(task[0].length);
  return task[1] === " " ? "☐ " : CHECKED;
}

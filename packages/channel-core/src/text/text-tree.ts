import {
  type Alignment,
  type Block,
  firstIndex,
  plainText,
  type Range,
  type RichText,
  type Span,
} from "./rich-text.ts";
import { type TextRun, textRuns } from "./text-runs.ts";

/** One item of a list. `checked` is set on a task. */
export interface ListItem {
  readonly checked?: boolean;
  readonly children: readonly TextNode[];
}

type NodeContent =
  /** Its runs may hold line breaks, but no empty line. */
  | { readonly type: "paragraph"; readonly runs: readonly TextRun[] }
  | { readonly type: "heading"; readonly level: number; readonly runs: readonly TextRun[] }
  | { readonly type: "code"; readonly text: string; readonly language?: string | undefined }
  | { readonly type: "quote"; readonly children: readonly TextNode[] }
  /** `first` is the first item's number, in a numbered list. The others count up from it. */
  | { readonly type: "list"; readonly first?: number | undefined; readonly items: readonly ListItem[] }
  /** Every row has as many cells as the header. */
  | {
      readonly type: "table";
      readonly align: readonly Alignment[];
      readonly header: readonly (readonly TextRun[])[];
      readonly rows: readonly (readonly (readonly TextRun[])[])[];
    }
  | { readonly type: "rule" };

/** One block of a text. `spaced` says that an empty line comes before it. */
export type TextNode = NodeContent & { readonly spaced: boolean };

/** The structure that a platform shows by itself. All is on by default; what is off comes as the text has it. */
export interface Structure {
  /** Off: a bold line. */
  readonly headings?: boolean;
  /** Off: lines that begin with a bullet or a number. */
  readonly lists?: boolean;
  /** Off: a code block with aligned columns. */
  readonly tables?: boolean;
  /** Off: a line of dashes. */
  readonly rules?: boolean;
}

type Region = Block | (Span & { readonly type: "quote" | "pre" });

const SWITCHES = { heading: "headings", item: "lists", table: "tables", rule: "rules" } as const;
/** Of two regions that start together, the one that holds the other comes first. */
const OUTER_FIRST: readonly Region["type"][] = ["quote", "item", "heading", "rule", "table", "pre"];

/** A text as nested blocks, for platforms that take a document instead of a string. */
export function textTree(source: RichText, structure: Structure = {}): TextNode[] {
  return new TreeReader(source, structure).read({ start: 0, end: source.text.length }, 0);
}

class TreeReader {
  readonly #text: string;
  readonly #regions: Region[];
  /** The runs of the whole text, each with its place. */
  readonly #runs: (Range & { run: TextRun })[];
  #next = 0;

  constructor({ text, spans, blocks = [] }: RichText, structure: Structure) {
    const isRegion = (span: Span): span is Span & Region => span.type === "quote" || span.type === "pre";
    this.#text = text;
    this.#regions = [
      ...spans.filter(isRegion),
      ...blocks.filter((block) => structure[SWITCHES[block.type]] !== false),
    ].sort((a, b) => a.start - b.start || OUTER_FIRST.indexOf(a.type) - OUTER_FIRST.indexOf(b.type));
    let end = 0;
    this.#runs = textRuns({ text, spans: spans.filter((span) => !isRegion(span)) }).map((run) => {
      const start = end;
      end += run.text.length;
      return { start, end, run };
    });
  }

  /** `indent` is how many spaces the enclosing list items have put before each line. */
  read({ start, end }: Range, indent: number): TextNode[] {
    const nodes: TextNode[] = [];
    let at = start;
    const add = (node: NodeContent, range: Range): void => {
      nodes.push({ ...node, spaced: nodes.length > 0 && /\n\s*\n/.test(this.#text.slice(at, range.start)) });
      at = range.end;
    };
    const addParagraphs = (until: number): void => {
      for (const range of paragraphs(this.#text, at, until)) {
        add({ type: "paragraph", runs: this.#runsOf(range, indent) }, range);
      }
    };

    for (let next = this.#regions[this.#next]; next && next.start < end; next = this.#regions[this.#next]) {
      this.#next++;
      // A table's `pre` span.
      if (next.start < at) continue;
      const region = { ...next, end: Math.min(next.end, end) };
      addParagraphs(region.start);
      const node = this.#node(region, indent);
      const last = nodes.at(-1);
      if (node.type === "list" && last?.type === "list" && continues(last, node.first)) {
        (last.items as ListItem[]).push(...node.items);
        at = region.end;
      } else {
        add(node, region);
      }
    }
    addParagraphs(end);
    return nodes;
  }

  #node(region: Region, indent: number): NodeContent {
    switch (region.type) {
      case "quote":
        return { type: "quote", children: this.read(region, 0) };
      case "pre":
        return { type: "code", text: this.#text.slice(region.start, region.end), language: region.language };
      case "rule":
        return { type: "rule" };
      case "heading": {
        const runs = this.#runsOf(region, indent).map(({ bold: _, ...run }) => run);
        return { type: "heading", level: region.level, runs };
      }
      case "item": {
        const start = Math.min(region.start + region.marker + 1, region.end);
        const column = region.start - this.#text.lastIndexOf("\n", region.start) - 1;
        const children = this.read({ start, end: region.end }, column + region.marker + 1);
        const item = region.checked === undefined ? { children } : { children, checked: region.checked };
        return { type: "list", first: region.number, items: [item] };
      }
      case "table": {
        const width = region.rows.reduce(
          (most, row) => Math.max(most, row.cells.length),
          region.header.length,
        );
        const columns = Array.from({ length: width }, (_, column) => column);
        const filled = (cells: readonly RichText[]): TextRun[][] =>
          columns.map((column) => textRuns(cells[column] ?? plainText("")));
        return {
          type: "table",
          align: columns.map((column) => region.align[column] ?? "left"),
          header: filled(region.header),
          rows: region.rows.map((row) => filled(row.cells)),
        };
      }
    }
  }

  #runsOf({ start, end }: Range, indent: number): TextRun[] {
    const indentation = new RegExp(`(?<=\\n) {1,${indent || 1}}`, "g");
    return this.#runs
      .slice(
        firstIndex(this.#runs, (run) => run.end > start),
        firstIndex(this.#runs, (run) => run.start >= end),
      )
      .map((placed) => {
        const from = Math.max(placed.start, start);
        // With the character before it, which tells whether the run begins a line.
        const before = this.#text[from - 1] ?? " ";
        const text = before + this.#text.slice(from, Math.min(placed.end, end));
        return { ...placed.run, text: (indent > 0 ? text.replace(indentation, "") : text).slice(1) };
      })
      .filter((run) => run.text !== "");
  }
}

function continues(list: NodeContent & { type: "list" }, number: number | undefined): boolean {
  return list.first === undefined ? number === undefined : number === list.first + list.items.length;
}

/** The stretches between empty lines, each with its first line's indentation. */
function paragraphs(text: string, from: number, to: number): Range[] {
  const ranges: { start: number; end: number }[] = [];
  let start = from;
  let open = false;
  for (const line of text.slice(from, to).split("\n")) {
    const end = start + line.trimEnd().length;
    const last = ranges.at(-1);
    if (end > start && open && last) last.end = end;
    else if (end > start) ranges.push({ start, end });
    open = end > start;
    start += line.length + 1;
  }
  return ranges;
}

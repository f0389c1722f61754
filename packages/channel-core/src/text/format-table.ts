import type { Token } from "markdown-it";
import stringWidth from "string-width";
import { markdownParser } from "./markdown-dialect.ts";
import type { Alignment, Block, RichText } from "./rich-text.ts";
import { TextBuilder } from "./text-builder.ts";
import { writeInline } from "./write-inline.ts";

/** A wider cell overflows its column, so that one long cell does not stretch every row. */
const MAX_COLUMN_WIDTH = 80;
/** Padding is given up when it would make a large, sparse table this many times its size. */
const MAX_GROWTH = 5;
const SMALL_TABLE = 4000;
/** Everyday Chinese, Japanese and Korean, all two columns wide. `stringWidth` is quick only on ASCII. */
const WIDE = /[、。ぁ-ゖァ-ー一-鿿가-힣！-～]/g;

interface Cell {
  readonly text: string;
  readonly width: number;
  readonly styled: RichText;
}

/** A table laid out for a monospace font, and its cells with offsets into that text. */
export interface Table {
  readonly text: string;
  readonly block: Block;
}

/** Lays out the tokens of one table. `lines` is the source that they map to. */
export function formatTable(tokens: readonly Token[], lines: readonly string[]): Table {
  const alignments = tokens.filter(({ type }) => type === "th_open").map(alignmentOf);
  const rows = readRows(tokens, lines, alignments.length);
  const widths = columnWidths(rows, alignments.length);
  const [header, ...body] = rows.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column] ?? 0, alignments[column]))
      .join(" | ")
      .trimEnd(),
  );
  const top = `${header}\n${widths.map((width) => "-".repeat(width)).join("-+-")}`.replace(/^\n/, "");
  const text = [top, ...body].join("\n").trimEnd();

  const [head = [], ...cells] = rows.map((row) => row.map((cell) => cell.styled));
  let end = top.length;
  const placed = body
    .map((line, index) => {
      const start = end + 1;
      end = start + line.length;
      return { start, end, cells: cells[index] ?? [] };
    })
    .filter((row) => row.start < row.end);
  return {
    text,
    block: { type: "table", start: 0, end: text.length, align: alignments, header: head, rows: placed },
  };
}

function alignmentOf(heading: Token): Alignment {
  const style = heading.attrGet("style");
  if (style === "text-align:right") return "right";
  return style === "text-align:center" ? "center" : "left";
}

function readRows(tokens: readonly Token[], lines: readonly string[], columns: number): Cell[][] {
  const rows: Cell[][] = [];
  let row: Cell[] = [];
  let source = "";
  for (const token of tokens) {
    if (token.type === "tr_open") {
      row = [];
      source = lines[token.map?.[0] ?? -1] ?? "";
    } else if (token.type === "inline") {
      row.push(toCell(token));
    } else if (token.type === "tr_close") {
      rows.push((rows.length > 0 && overfullRow(source, columns)) || row);
    }
  }
  return rows;
}

/** The parser drops the cells that a row has too many, which a pipe in code is enough to cause. */
function overfullRow(line: string, columns: number): Cell[] | undefined {
  const inner = line
    .trimEnd()
    .replace(/^[\s>]*\|?/, "")
    .replace(/(?<!\\)\|$/, "");
  const pieces = inner.split(/(?<!\\)\|/);
  if (pieces.length <= columns) return undefined;

  const cells: string[] = [];
  let inCode = false;
  for (const piece of pieces) {
    cells.push(inCode ? `${cells.pop()}|${piece}` : piece);
    if (piece.split("`").length % 2 === 0) inCode = !inCode;
  }
  return cells.flatMap((cell) => markdownParser().parseInline(cell.trim(), {}).map(toCell));
}

function toCell(inline: Token): Cell {
  const write = (links: boolean): RichText => {
    const out = new TextBuilder();
    writeInline(out, inline.children ?? [], { newline: " ", links });
    return out.build();
  };
  const styled = write(true);
  const { text } = styled.spans.some((span) => span.type === "link") ? write(false) : styled;
  // Measuring is slow, and a cell this long overflows whatever its exact width.
  if (text.length > MAX_COLUMN_WIDTH * 8) return { text, width: text.length, styled };
  return { text, width: stringWidth(text.replace(WIDE, "xx")), styled };
}

function columnWidths(rows: readonly Cell[][], columns: number): number[] {
  const widths = new Array<number>(columns).fill(1);
  let unpadded = 0;
  for (const row of rows) {
    row.forEach(({ width }, column) => {
      unpadded += width + " | ".length;
      if (width <= MAX_COLUMN_WIDTH && width > (widths[column] ?? width)) widths[column] = width;
    });
  }
  const padded = rows.length * widths.reduce((sum, width) => sum + width, 0);
  return padded > Math.max(SMALL_TABLE, unpadded * MAX_GROWTH) ? widths.fill(1) : widths;
}

function pad(cell: Cell, width: number, alignment: Alignment | undefined): string {
  const room = Math.max(0, width - cell.width);
  const share = alignment === "right" ? 1 : alignment === "center" ? 0.5 : 0;
  const left = Math.floor(room * share);
  return " ".repeat(left) + cell.text + " ".repeat(room - left);
}

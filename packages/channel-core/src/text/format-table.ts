import type { Token } from "markdown-it";
import stringWidth from "string-width";
import { markdownParser } from "./markdown-dialect.ts";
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
}

/** Lays out the tokens of one table for a monospace font. `lines` is the source that they map to. */
export function formatTable(tokens: readonly Token[], lines: readonly string[]): string {
  const alignments = tokens.filter(({ type }) => type === "th_open").map((cell) => cell.attrGet("style"));
  const rows = readRows(tokens, lines, alignments.length);
  const widths = columnWidths(rows, alignments.length);
  const [header, ...body] = rows.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column] ?? 0, alignments[column]))
      .join(" | ")
      .trimEnd(),
  );
  return [header, widths.map((width) => "-".repeat(width)).join("-+-"), ...body].join("\n");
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
  const out = new TextBuilder();
  writeInline(out, inline.children ?? [], { newline: " ", links: false });
  const { text } = out.build();
  // Measuring is slow, and a cell this long overflows whatever its exact width.
  if (text.length > MAX_COLUMN_WIDTH * 8) return { text, width: text.length };
  return { text, width: stringWidth(text.replace(WIDE, "xx")) };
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

function pad(cell: Cell, width: number, alignment: unknown): string {
  const room = Math.max(0, width - cell.width);
  const share = alignment === "text-align:right" ? 1 : alignment === "text-align:center" ? 0.5 : 0;
  const left = Math.floor(room * share);
  return " ".repeat(left) + cell.text + " ".repeat(room - left);
}

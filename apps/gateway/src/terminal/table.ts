import stringWidth from "string-width";
import { inert, paint } from "./output.ts";

type Style = Parameters<typeof paint>[0];

/** Numbers are aligned to the right. */
export type Cell = string | number | { readonly text: string; readonly style: Style };

/** Lines of aligned columns. Every cell stays on its line, whatever it holds. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = [headings.map((text): Cell => ({ text, style: "dim" })), ...rows].map((row) =>
    row.map(measure),
  );
  const columns = headings.map((_, index) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[index]?.width ?? 0), 0),
    numeric: typeof rows[0]?.[index] === "number",
  }));
  return cells
    .map((row) =>
      row
        .map(({ shown, width }, index) => {
          const padding = " ".repeat((columns[index]?.width ?? width) - width);
          return columns[index]?.numeric ? padding + shown : shown + padding;
        })
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** Text from outside, made safe for one line of a terminal. */
export function oneLine(text: string): string {
  return inert(text.replace(/[\t\n]+/g, " "));
}

function measure(cell: Cell): { shown: string; width: number } {
  const text = oneLine(typeof cell === "object" ? cell.text : cell.toLocaleString("en"));
  return { shown: typeof cell === "object" ? paint(cell.style, text) : text, width: stringWidth(text) };
}

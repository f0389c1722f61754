import { CONTENDERS } from "../contenders/contender.ts";
import type { Cell, Report, Section, Verdict } from "./report.ts";

/** Three significant digits, and never fewer than the whole number has. */
export function formatNumber(value: number): string {
  return value.toLocaleString(
    "en",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/** A Markdown table, padded so that it also reads well in a terminal. */
export function formatSection({ title, note, rounds, seconds, columns, rows, failures }: Section): string {
  const judged = rows.some(({ verdict }) => verdict);
  const header = ["", ...columns, ...(judged ? ["goal", "result"] : [])];
  const body = rows.map(({ label, unit, cells, verdict }) => [
    unit ? `${label} (${unit})` : label,
    ...columns.map((column) => formatCell(cells[column])),
    ...(judged ? formatVerdict(verdict) : []),
  ]);
  const widths = header.map((_, index) =>
    Math.max(3, ...[header, ...body].map((row) => row[index]?.length ?? 0)),
  );
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(" | ")} |`;
  const table = [header, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");

  const basis = rounds > 1 ? `median (least–most) of ${rounds} rounds` : "one round";
  const problems = failures.map(({ column, message }) => `FAILED, ${column}: ${message}`);
  const heading = `## ${title}: ${basis}, in ${Math.round(seconds)} s`;
  return `${[heading, rows.length > 0 && table, note, ...problems].filter(Boolean).join("\n\n")}\n`;
}

/** One line on where the figures come from, with anything that makes them unfit to quote. */
export function formatConditions({ machine, scale, nodeFlags }: Report): string {
  return [
    `${machine.cores} cores of ${machine.cpu}`,
    machine.system,
    `Node ${machine.node}`,
    `Postgres ${machine.postgres}`,
    ...(scale === 1 ? [] : [`sizes scaled by ${scale}`]),
    ...nodeFlags,
  ].join(" · ");
}

function formatCell(cell: Cell | undefined): string {
  if (!cell) return "–";
  const spread = cell.samples.length > 1 ? ` (${formatNumber(cell.min)}–${formatNumber(cell.max)})` : "";
  return formatNumber(cell.median) + spread;
}

function formatVerdict(verdict: Verdict | undefined): [goal: string, result: string] {
  if (!verdict) return ["", ""];
  const { bound, limit, beside, actual, met } = verdict;
  const amount = (value: number): string => `${formatNumber(value)}${beside ? "×" : ""}`;
  return [
    `${bound === "at most" ? "≤" : "≥"} ${amount(limit)}${beside ? ` ${CONTENDERS[beside]}` : ""}`,
    actual === undefined ? "not compared" : `${amount(actual)} ${met ? "met" : "MISSED"}`,
  ];
}

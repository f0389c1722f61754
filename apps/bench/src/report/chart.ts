import type { Cell, Report, Row } from "./report.ts";
import { formatConditions, formatNumber } from "./table.ts";

const MARGIN = 24;
const PANEL_WIDTH = 420;
const LABEL_WIDTH = 168;
const BAR_WIDTH = 172;
const TITLE_HEIGHT = 44;
const BAR_PITCH = 22;
const PANEL_GAP = 22;

// The chart brings its own background, since a page's theme need not be the one that the system prefers.
const STYLE = `
  svg { --paper: #fff; --edge: #d1d9e0; --ink: #1f2328; --faint: #59636e; --ours: #0969da; --theirs: #a8b1bb }
  @media (prefers-color-scheme: dark) {
    svg { --paper: #0d1117; --edge: #3d444d; --ink: #f0f6fc; --faint: #9198a1; --ours: #4493f8; --theirs: #59636e }
  }
  text { font: 12px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--ink) }
  .paper { fill: var(--paper); stroke: var(--edge) }
  .title { font-size: 14px; font-weight: 600 }
  .faint { fill: var(--faint) }
  .spread { stroke: var(--ink); opacity: 0.7 }
  .ours rect { fill: var(--ours) }
  .ours text { font-weight: 600 }
  .theirs rect { fill: var(--theirs) }
`;

interface Panel extends Row {
  readonly title: string;
}

/** One small bar chart for each figure that has a goal and a peer beside it. Undefined if there is none. */
export function drawChart(report: Report): string | undefined {
  const panels = report.sections.flatMap(({ title, rows }) =>
    rows.filter((row) => row.verdict && barCount(row) > 1).map((row) => ({ ...row, title })),
  );
  if (panels.length === 0) return undefined;

  const drawn: string[] = [];
  let top = MARGIN;
  for (let first = 0; first < panels.length; first += 2) {
    const pair = panels.slice(first, first + 2);
    drawn.push(...pair.map((panel, index) => drawPanel(panel, MARGIN + index * PANEL_WIDTH, top)));
    top += TITLE_HEIGHT + Math.max(...pair.map(barCount)) * BAR_PITCH + PANEL_GAP;
  }
  const [width, height] = [2 * (MARGIN + PANEL_WIDTH), top + 24 + MARGIN];
  const legend = "Bars are medians, on a linear scale from zero. Lines run from the least to the most.";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    "<title>Coffer beside its peers</title>",
    `<style>${STYLE}</style>`,
    `<rect class="paper" x="0.5" y="0.5" width="${width - 1}" height="${height - 1}" rx="8"/>`,
    ...drawn,
    text(MARGIN, top + 6, legend, "faint"),
    text(MARGIN, top + 24, formatConditions(report), "faint"),
    "</svg>\n",
  ].join("\n");
}

function barCount({ cells }: Row): number {
  return Object.keys(cells).length;
}

function drawPanel({ title, label, unit, cells, verdict }: Panel, left: number, top: number): string {
  const longest = Math.max(...Object.values(cells).map(({ max }) => max)) || 1;
  const length = (value: number): number => Math.round((value / longest) * BAR_WIDTH * 10) / 10;
  const drawBar = ([name, { contender, median, min, max }]: [string, Cell], index: number): string =>
    [
      `<g class="${contender === "coffer" ? "ours" : "theirs"}" transform="translate(${LABEL_WIDTH} ${TITLE_HEIGHT + index * BAR_PITCH})">`,
      text(-LABEL_WIDTH, 11, name),
      `<rect width="${Math.max(length(median), 1)}" height="14" rx="2"/>`,
      max > min ? `<path class="spread" d="M${length(min)} 7H${length(max)}"/>` : "",
      text(Math.round(length(max)) + 6, 11, formatNumber(median)),
      "</g>",
    ].join("");
  const direction = `${verdict?.bound === "at least" ? "more" : "less"} is better`;
  return [
    `<g transform="translate(${left} ${top})">`,
    text(0, 14, `${title}: ${label}`, "title"),
    text(0, 32, unit ? `${unit}, ${direction}` : direction, "faint"),
    ...Object.entries(cells).map(drawBar),
    "</g>",
  ].join("\n");
}

function text(x: number, y: number, content: string, style?: string): string {
  const escaped = content.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x}" y="${y}"${style ? ` class="${style}"` : ""}>${escaped}</text>`;
}

import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";

const MARGIN = "  ";
const RULE = " │ ";
const WIDEST = 108;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const SPINNER_MS = 80;
const CLEAR_LINE = "\r\x1b[K";
/** Time for the eye to follow. Only a terminal gets it. */
const BEAT_MS = 300;

const SPEAKERS = { owner: "cyan", stranger: "red", bot: "green" } as const;

/** One message in a chat. */
export interface Line {
  readonly speaker: keyof typeof SPEAKERS;
  readonly text: string;
  readonly buttons?: readonly string[];
}

/** The terminal, laid out as chats side by side. */
export class Screen {
  readonly #out: NodeJS.WriteStream;
  readonly #signal: AbortSignal;
  #chapters = 0;

  constructor(out: NodeJS.WriteStream, signal: AbortSignal) {
    this.#out = out;
    this.#signal = signal;
  }

  title(text: string): void {
    this.#print(`\n${styleText("bold", text)}\n`);
  }

  paragraph(text: string, label = ""): void {
    this.#print(hang(styleText("yellow", label), text, this.#width).join("\n"));
  }

  async chapter(title: string, lead: string): Promise<void> {
    await this.#beat(2);
    const heading = `${++this.#chapters}. ${title} `;
    const rule = "─".repeat(Math.max(this.#width - stringWidth(heading), 0));
    this.#print(`\n${styleText(["bold", "magenta"], heading)}${styleText("dim", rule)}`);
    this.paragraph(lead);
    await this.#beat(2);
  }

  headings(names: readonly string[]): void {
    this.#print("");
    this.#columns(names.map((name) => hang("", styleText("bold", name), this.#columnWidth(names.length))));
  }

  /** What each chat has gained. */
  async chats(columns: readonly (readonly Line[])[]): Promise<void> {
    const width = this.#columnWidth(columns.length);
    const draw = ({ speaker, text, buttons = [] }: Line): string[] => {
      const keys = buttons.map((label) => styleText("blue", `[ ${label} ]`)).join("\n");
      const body = [speaker === "bot" ? text : styleText("bold", text), keys]
        .join("\n")
        .replace(/\n+/g, "\n");
      return hang(styleText(SPEAKERS[speaker], `${speaker.padEnd(5)} › `), body.trimEnd(), width);
    };
    this.#columns(columns.map((lines) => lines.flatMap(draw)));
    await this.#beat();
  }

  command(line: string): void {
    this.#print(`${styleText("dim", "$")} ${styleText("bold", line)}`);
  }

  /** Something that the demo has just checked. */
  async fact(text: string): Promise<void> {
    this.#print(hang(styleText("green", "✓ "), text, this.#width).join("\n"));
    await this.#beat();
  }

  /** The first row is the heading. */
  async table(rows: readonly (readonly string[])[]): Promise<void> {
    const widthOf = (column: number): number =>
      Math.max(...rows.map((row) => stringWidth(row[column] ?? "")));
    const lines = rows.map((row) => row.map((cell, column) => pad(cell, widthOf(column))).join("  "));
    this.#print(lines.map((line, index) => (index === 0 ? styleText("dim", line) : line)).join("\n"));
    await this.#beat(2);
  }

  blank(): void {
    this.#print("");
  }

  async waiting<Result>(label: string, work: Promise<Result>): Promise<Result> {
    if (!this.#out.isTTY) return work;
    let frame = 0;
    const spin = (): void => {
      const line = `${SPINNER[frame++ % SPINNER.length]} ${label}`.slice(0, this.#width);
      this.#out.write(CLEAR_LINE + MARGIN + styleText("dim", line));
    };
    const spinner = setInterval(spin, SPINNER_MS);
    try {
      return await work;
    } finally {
      clearInterval(spinner);
      this.#out.write(CLEAR_LINE);
    }
  }

  get #width(): number {
    return Math.min(this.#out.columns || WIDEST, WIDEST) - 2 * MARGIN.length;
  }

  #columnWidth(count: number): number {
    return Math.floor((this.#width - RULE.length * (count - 1)) / count);
  }

  #columns(columns: readonly (readonly string[])[]): void {
    const width = this.#columnWidth(columns.length);
    for (let row = 0; columns.some((lines) => row < lines.length); row++)
      this.#print(columns.map((lines) => pad(lines[row] ?? "", width)).join(styleText("dim", RULE)));
  }

  #print(text: string): void {
    this.#signal.throwIfAborted();
    for (const line of text.split("\n")) this.#out.write(`${(MARGIN + line).trimEnd()}\n`);
  }

  async #beat(count = 1): Promise<void> {
    if (this.#out.isTTY) await sleep(count * BEAT_MS, undefined, { signal: this.#signal });
  }
}

/** Wraps a text to the right of its label. */
function hang(label: string, text: string, width: number): string[] {
  const indent = " ".repeat(stringWidth(label));
  const lines = wrapAnsi(text, Math.max(width - indent.length, 1), { hard: true }).split("\n");
  return lines.map((line, index) => (index === 0 ? label : indent) + line);
}

function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(width - stringWidth(text), 0));
}

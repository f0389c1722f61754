import { styleText } from "node:util";
import { CofferError } from "@coffer/agent-registry";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it must find
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that a terminal would obey, in a form that JSON reads back. */
export function inert(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const colourful: boolean = process.stdout.isTTY === true && process.stdout.hasColors();

export function paint(style: "bold" | "dim" | "green" | "yellow" | "red" | "cyan", text: string): string {
  return colourful ? styleText(style, text) : text;
}

/** Waits for a slow reader, so that a long report takes constant memory. */
export function write(text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) return resolve();
      const code = error.code === "EPIPE" ? "READER_GONE" : "OUTPUT_FAILED";
      reject(new CofferError(code, `Cannot write the output (${error.message}).`));
    });
  });
}

export function print(text: string): Promise<void> {
  return write(`${text}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return print(inert(JSON.stringify(value, null, 2)));
}

/** The option of every command that reports. */
export interface Reporting {
  readonly json?: boolean;
}

/** Prints `value` as JSON, or else those of `lines` that are text. */
export function report({ json }: Reporting, value: unknown, lines: () => readonly unknown[]): Promise<void> {
  return json
    ? printJson(value)
    : print(
        lines()
          .filter((line) => typeof line === "string")
          .join("\n"),
      );
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** As `2027-01-05 14:03:09`, in this machine's time zone. */
export function localTime(time: string | number | Date): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 19)
    .replace("T", " ");
}

/** Breaks text that begins at column `indent` between words, so that it stays in that column. */
export function wrap(text: string, indent: number): string {
  const room = process.stdout.isTTY ? Math.max(30, process.stdout.columns - indent) : text.length;
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}

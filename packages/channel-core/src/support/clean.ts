import { type Finding, secretFinder } from "./secret-finder.ts";

const BLANK = "[redacted]";
/** Node's `stripVTControlCharacters` takes quadratic time on titles and links that are never closed. */
const TERMINAL_CODE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed.
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([0-B]|[78=>])|[^\P{Cc}\t\n\r]/gu;

/** Blanking a password such as "postgres" would garble ordinary text, and give the password away. */
function isDistinctive(secret: string): boolean {
  return secret.length >= 6 && !/^[a-z]{1,11}$/i.test(secret);
}

/**
 * Makes a function that blanks these values out of a text, also where they are URL-encoded, escaped or split
 * by styling, and where the text has only a distinctive part of one. Values under 6 characters and plain
 * words under 12 letters are left alone. A text that holds no secret comes back unchanged.
 */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const values = [...new Set(secrets)].filter(isDistinctive);
  const spellings = values
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())])
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[ -/:-@[-`{-~]/g, (mark) => `\\\\?\\${mark}`));
  if (spellings.length === 0) return (text) => text;
  const pattern = new RegExp([...new Set(spellings)].join("|"), "g");
  const find = secretFinder(values);
  return (text) => {
    const rest = text.replace(pattern, BLANK);
    return blankOut(rest, find(rest));
  };
}

function blankOut(text: string, findings: Finding[]): string {
  let blanked = "";
  let copied = 0;
  for (const [start, end] of findings.sort((a, b) => a[0] - b[0])) {
    if (start >= copied) blanked += text.slice(copied, start) + BLANK;
    // Marks stay, so that a style which opens or closes within the secret keeps its other half.
    blanked += text.slice(Math.max(start, copied), end).replace(/[^*~`]/g, "");
    copied = Math.max(copied, end);
  }
  return blanked + text.slice(copied);
}

/** A text without the colours, cursor moves and other control characters that are meant for a terminal. */
export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODE, "");
}

/** Postgres takes neither NUL nor, in JSON, a lone surrogate. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}

/** A chat's id can contain a password such as "123456" by chance, and is useless with that blanked out. */
const IDENTIFIERS = new Set([
  "eventId",
  "chatId",
  "threadId",
  "senderId",
  "group",
  "ref",
  "messageId",
  "replyTo",
]);

/** A storable copy of a JSON value, with `clean` applied to every string that is not an envelope's identifier. */
export function cleanDeep<Value>(value: Value, clean: (text: string) => string): Value {
  if (typeof value === "string") return clean(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => cleanDeep(item, clean)) as Value;
  const copy: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    if (item !== undefined) copy[storable(key)] = cleanDeep(item, IDENTIFIERS.has(key) ? storable : clean);
  }
  return copy as Value;
}

/** Like `cleanDeep`, and says whether a secret was blanked, so that whoever sent it can be told. */
export function cleanIncoming<Value>(
  value: Value,
  redact: (text: string) => string,
): { readonly value: Value; readonly blanked: boolean } {
  let blanked = false;
  const copy = cleanDeep(value, (raw) => {
    const text = storable(raw);
    const redacted = redact(text);
    if (redacted !== text) blanked = true;
    return redacted;
  });
  return { value: copy, blanked };
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const line = withoutTerminalCodes(text)
    .trim()
    .slice(0, length * 4)
    .replace(/\s+/g, " ");
  return line.length <= length
    ? line.toWellFormed()
    : `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

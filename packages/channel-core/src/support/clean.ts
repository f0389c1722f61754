const BLANK = "[redacted]";

/** Blanking a password such as "postgres" would garble ordinary text, and give the password away. */
function isDistinctive(secret: string): boolean {
  return secret.length >= 6 && !/^[a-z]{1,11}$/i.test(secret);
}

/**
 * Makes a function that blanks these values out of a text, also where they are URL-encoded or escaped
 * with backslashes. Values under 6 characters and plain words under 12 letters are left alone.
 */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const spellings = secrets
    .filter(isDistinctive)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed())])
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[ -/:-@[-`{-~]/g, (mark) => `\\\\?\\${mark}`));
  if (spellings.length === 0) return (text) => text;
  const pattern = new RegExp([...new Set(spellings)].join("|"), "g");
  return (text) => text.replace(pattern, BLANK);
}

/** Postgres takes neither NUL nor, in JSON, a lone surrogate. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}

/** A chat's id can contain a password such as "123456" by chance, and is useless with that blanked out. */
const IDENTIFIERS = new Set(["eventId", "chatId", "threadId", "senderId", "group", "ref"]);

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

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const line = text
    .trim()
    .slice(0, length * 4)
    .replace(/\s+/g, " ");
  return line.length <= length
    ? line.toWellFormed()
    : `${line.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

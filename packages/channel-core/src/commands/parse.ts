/** A command as the owner typed it. */
export interface ParsedCommand {
  /** In lower case, without the slash. */
  readonly name: string;
  readonly argument: string;
}

// The word must end at a space, so that a path such as /etc/hosts is no command.
// A phone's keyboard adds full stops, and beside right-to-left text also invisible direction marks.
const COMMAND =
  /^[\s\p{Cf}]*[/／]([\p{L}\p{N}_-]{1,64}(?::[\p{L}\p{N}_-]{1,64}){0,2})(?:@\w+)?[.!。！]?\p{Cf}*(?:\s|$)/u;
const OUTER_DIRECTION_MARKS = /^\p{Bidi_Control}|\p{Bidi_Control}$/gu;

/** A channel's own `prefix` is read like a slash. */
export function parseCommand(typed: string, prefix = "/"): ParsedCommand | undefined {
  const text = typed.trimStart().startsWith(prefix) ? typed.replace(prefix, "/") : typed;
  const [match, name] = COMMAND.exec(text) ?? [];
  if (match === undefined || name === undefined) return undefined;
  const argument = text.slice(match.length).trim().replace(OUTER_DIRECTION_MARKS, "").trim();
  return { name: name.normalize("NFKC").toLowerCase(), argument };
}

/** The number of a row in a list, typed as `3` or `#3`. */
export function listNumber(typed: string): number | undefined {
  const [, digits] = /^#?(\d{1,9})$/.exec(bareWord(typed)) ?? [];
  return digits === undefined ? undefined : Number(digits);
}

/** A word in lower case, without the quotes and the full stop that a phone's keyboard puts around it. */
export function bareWord(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/[\p{Cf}\p{Quotation_Mark}`]/gu, "")
    .trim()
    .replace(/[.!。]$/, "")
    .toLowerCase();
}

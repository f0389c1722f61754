/** A command as the owner typed it. */
export interface ParsedCommand {
  /** In lower case, without the slash. */
  readonly name: string;
  readonly argument: string;
}

// The word must end at a space, so that a path such as /etc/hosts is no command.
const COMMAND = /^[\s\p{Cf}]*[/／]([\p{L}\p{N}_-]{1,64})(?:@\w+)?(?:\s|$)/u;

export function parseCommand(text: string): ParsedCommand | undefined {
  const [match, name] = COMMAND.exec(text) ?? [];
  if (match === undefined || name === undefined) return undefined;
  return { name: name.normalize("NFKC").toLowerCase(), argument: text.slice(match.length).trim() };
}

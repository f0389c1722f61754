import { parse } from "dotenv";
import type { Home } from "./home.ts";
import { readTextFile } from "./text-file.ts";

const BARE_WITH_HASH = /^([ \t]*(?:export +)?\w+ *=(?: +(?!#))?)([^\s'"`#]*#\S*)/gm;

/** What `${NAME}` can stand for. Values are trimmed, and an empty one counts as not set. */
export type Variables = Readonly<Record<string, string>>;

/** Reads `.env` without touching `process.env`, which wins where both set a name. */
export function readVariables(home: Home): Variables {
  const entries = [...Object.entries(readDotEnv(home)), ...Object.entries(process.env)]
    .map(([name, value = ""]) => [name, value.trim()])
    .filter(([, value]) => value !== "");
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

export function readDotEnv(home: Home): Record<string, string> {
  // dotenv ends a bare value at any "#", which would cut a password short. A shell needs a space before it.
  const text = readTextFile(home.dotEnv)?.replace(BARE_WITH_HASH, "$1'$2'");
  // Node's own parser joins lines: after an indented comment on Node 20, after `NAME= ` on Node 24.
  return parse(text ?? "");
}

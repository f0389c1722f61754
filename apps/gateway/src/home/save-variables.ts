import { CofferError } from "@coffer/agent-registry";
import { parse } from "dotenv";
import type { Home } from "./home.ts";
import { readTextFile, writePrivateFile } from "./text-file.ts";

/** Sets variables in `.env`, and keeps the rest of the file as it is. */
export function saveVariables(home: Home, values: Readonly<Record<string, string>>): void {
  const text = readTextFile(home.dotEnv) ?? "";
  const saved = parse(text);
  const changed = Object.entries(values).filter(([name, value]) => saved[name] !== value);
  if (changed.length === 0) return;
  const replaced = (line: string): boolean => changed.some(([name]) => Object.hasOwn(parse(line), name));
  const kept =
    text === ""
      ? []
      : text
          .trimEnd()
          .split("\n")
          .filter((line) => !replaced(line));
  writePrivateFile(home.dotEnv, `${[...kept, ...changed.map(assignment)].join("\n")}\n`);
}

/** The format has no escapes, so this takes the first quoting that reads back the same. */
function assignment([name, value]: [string, string]): string {
  const line = ["", "'", '"', "`"]
    .map((quote) => `${name}=${quote}${value}${quote}`)
    .find((line) => parse(line)[name] === value);
  if (line) return line;
  throw new CofferError(
    "INVALID_VARIABLE",
    `The value of ${name} cannot be written to .env. Put it in config.yaml.`,
  );
}

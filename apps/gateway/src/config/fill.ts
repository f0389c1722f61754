import type { Variables } from "../home/variables.ts";
import type { Mistakes, Path } from "./mistakes.ts";
import { isName, nearest } from "./suggest.ts";

const REFERENCE = /\$\$\{|\$\{([^}]*)(\}?)/g;
const NAME_AND_FALLBACK = /^\s*([A-Za-z_]\w*)\s*(?::-(.*))?$/s;
const UNDECODED = "\uFFFD";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Fills `${NAME}` and `${NAME:-fallback}` in parsed values, so that a variable can never add a key. */
export function fillVariables(
  config: unknown,
  variables: Variables,
  mistakes: Mistakes,
): { value: unknown; used: Set<string> } {
  const used = new Set<string>();

  function fill(value: unknown, path: Path): unknown {
    if (Array.isArray(value)) return value.map((item, index) => fill(item, [...path, index]));
    if (isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, fill(item, [...path, key])]),
      );
    }
    if (typeof value !== "string") return value;
    const text = value.replace(REFERENCE, (match, inside: string, closed: string) =>
      match === "$${" ? "${" : lookUp(closed ? inside : "", path),
    );
    if (text.includes(UNDECODED)) mistakes.add(path, "this value is not UTF-8. Save its file as UTF-8.");
    return text;
  }

  function lookUp(reference: string, path: Path): string {
    const [, name, fallback] = NAME_AND_FALLBACK.exec(reference) ?? [];
    const value = name && (variables[name] ?? fallback);
    if (name) used.add(name);
    if (value !== undefined) return value;
    mistakes.add(
      path,
      name ? notSet(name) : `write a variable as \${NAME}, or $\${ for the characters themselves.`,
    );
    return "";
  }

  function notSet(name: string): string {
    const guess = nearest(name, Object.keys(variables).filter(isName));
    return `the variable ${name} is not set.${guess ? ` Did you mean ${guess}?` : ""} Give it a value in the environment or in .env beside this file, or remove the key if it is optional.`;
  }

  return { value: fill(config, []), used };
}

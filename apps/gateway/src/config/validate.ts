import * as z from "zod";
import { isRecord } from "./fill.ts";
import type { Mistakes, Path } from "./mistakes.ts";
import { unknownChoice } from "./suggest.ts";

export type Shape = z.core.JSONSchema.JSONSchema;

/** Thousands may be set apart, as in 2_000_000 and 2,000,000. */
const NUMBER = /^-?(\d+|\d{1,3}([_, ]\d{3})+)(\.\d+)?$/;

const EXPECTED: Readonly<Record<string, string>> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list, such as [one, two]",
  object: `indented "key: value" lines`,
  record: `indented "key: value" lines`,
};

/** What a schema accepts, as plain data. It works on a schema from any copy of zod 4. */
export function shapeOf(schema: z.ZodType): Shape {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return shape;
}

/** Parses `value`, or adds its mistakes and gives undefined. `siblings` are more keys to suggest. */
export function validate<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  at: { readonly path: Path; readonly mistakes: Mistakes; readonly siblings?: readonly string[] },
): Output | undefined {
  const { path, mistakes } = at;
  const before = mistakes.count;
  const conformed = conform(value, shapeOf(schema), path, mistakes, at.siblings);
  if (mistakes.count > before) return undefined;
  const result = schema.safeParse(conformed, { error: explain });
  for (const issue of result.error?.issues ?? []) {
    const cause = issue.code === "invalid_key" ? (issue.issues[0]?.message ?? issue.message) : issue.message;
    mistakes.add([...path, ...issue.path], cause);
  }
  return result.data;
}

/** Gives each value the type that its key wants, drops keys left empty, and reports unknown ones. */
function conform(
  value: unknown,
  shape: Shape | boolean | undefined,
  path: Path,
  mistakes: Mistakes,
  siblings: readonly string[] = [],
): unknown {
  if (typeof shape !== "object") return value;
  if (Array.isArray(value)) {
    const { items } = shape;
    return Array.isArray(items)
      ? value
      : value.map((item, i) => conform(item, items, [...path, i], mistakes));
  }
  if (!isRecord(value)) return convert(value, shape);

  const { properties, additionalProperties } = shape;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const known = properties !== undefined && Object.hasOwn(properties, key);
    if (properties && !known && !additionalProperties) {
      mistakes.add([...path, key], unknownChoice("key", key, [...siblings, ...Object.keys(properties)]));
      return [];
    }
    if (known && item === null) return [];
    return [[key, conform(item, known ? properties[key] : additionalProperties, [...path, key], mistakes)]];
  });
  return Object.fromEntries(entries);
}

/** A variable always gives text, and YAML reads a bare id as a number. */
function convert(value: unknown, shape: Shape): unknown {
  if (value === null) return value;
  const word = String(value).trim().toLowerCase();
  const choice = shape.enum?.find((option) => String(option).toLowerCase() === word);
  if (choice !== undefined) return choice;
  if (shape.type === "string") return String(value);
  if ((shape.type === "number" || shape.type === "integer") && NUMBER.test(word))
    return Number(word.replace(/[_, ]/g, ""));
  if (shape.type === "boolean" && /^(true|yes|on|1)$/.test(word)) return true;
  if (shape.type === "boolean" && /^(false|no|off|0)$/.test(word)) return false;
  return value;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "this key is required.";
  if (issue.code === "invalid_type") return `expected ${EXPECTED[issue.expected] ?? issue.expected}.`;
  if (issue.code === "invalid_value")
    return unknownChoice("value", String(issue.input), issue.values.map(String));
  return undefined;
}

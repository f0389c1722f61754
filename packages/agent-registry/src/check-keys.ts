import { CofferError } from "./coffer-error.ts";

/** Makes it a type error to leave one of the type's keys out of the list. */
type Complete<Value, Key> = [Exclude<keyof Value, Key>] extends [never]
  ? unknown
  : { readonly missing: Exclude<keyof Value, Key> };

/**
 * Throws `INVALID_OPTION` unless `value` is an object with no other keys, since a misspelt one would be ignored.
 * `what` begins the error's sentence, as in "pair's options".
 */
export function checkKeys<Value extends object, const Key extends keyof Value & string>(
  value: Value,
  what: string,
  known: readonly Key[] & Complete<Value, Key>,
): void {
  const rule = `${what} must be an object whose keys are among: ${known.join(", ")}.`;
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new CofferError("INVALID_OPTION", rule);
  const unknown = Object.keys(value).find((key) => !known.includes(key as Key));
  if (unknown !== undefined) throw new CofferError("INVALID_OPTION", `${rule} It has "${unknown}".`);
}

import type { Messages } from "./english.ts";

type Wording = (...values: unknown[]) => unknown;

/**
 * The standard messages with an embedder's in their place. One that fails gives way to the standard
 * wording, since it is worded in the same commit as the reply or prompt that it is about.
 */
export function reword(
  standard: Messages,
  reworded: Partial<Messages>,
  onError: (key: string, error: unknown) => void,
): Messages {
  const guard =
    (key: string, word: Wording): Wording =>
    (...values) => {
      try {
        const text = word(...values);
        if (typeof text !== "string") throw new TypeError("It must return a string.");
        return text;
      } catch (error) {
        onError(key, error);
        return (standard[key as keyof Messages] as Wording)(...values);
      }
    };
  const entries = Object.entries(reworded).map(([key, message]) => [
    key,
    typeof message === "function" ? guard(key, message as Wording) : message,
  ]);
  return { ...standard, ...Object.fromEntries(entries) };
}

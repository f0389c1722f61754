import { closest, distance } from "fastest-levenshtein";

/** Whether a word is plainly a name. Anything else may be a secret in the wrong place, and is never repeated. */
export function isName(word: string): boolean {
  return /^[A-Za-z_][\w .-]{0,39}$/.test(word) && (word.length <= 16 || /^(\D*\d){0,2}\D*$/.test(word));
}

/** The choice that `word` is probably a slip for. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const folded = choices.map((choice) => choice.toLowerCase());
  const typed = word.toLowerCase().slice(0, 100);
  const best = closest(typed, folded);
  const match =
    distance(typed, best) <= Math.max(2, typed.length / 4)
      ? best
      : folded.find((choice) => isMostOf(choice, typed) || isMostOf(typed, choice));
  return match === undefined ? undefined : choices[folded.indexOf(match)];
}

/** Says that `word` is none of the `choices`, and which was probably meant. */
export function unknownChoice(what: string, word: string, choices: readonly string[]): string {
  const guess = nearest(word, choices);
  return [
    isName(word) ? `unknown ${what} "${word}".` : `unknown ${what}.`,
    guess && `Did you mean "${guess}"?`,
    choices.length > 0 ? `Choose from: ${choices.join(", ")}.` : "There is none to choose from.",
  ]
    .filter(Boolean)
    .join(" ");
}

function isMostOf(part: string, whole: string): boolean {
  return whole.includes(part) && part.length * 2 >= whole.length;
}

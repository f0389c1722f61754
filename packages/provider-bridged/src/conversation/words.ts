import type { Language, Translated } from "@coffer/agent-registry";

/** Coffer's own words, in every language, or a plain string for what comes verbatim from an agent. */
export type Words = Translated | string;

export function inLanguage(words: Words, language: Language = "en"): string {
  return typeof words === "string" ? words : words[language];
}

/** Joins the parts in each language. */
export function joinWords(parts: readonly Words[], separator = " "): Translated {
  const join = (language: Language) => parts.map((part) => inLanguage(part, language)).join(separator);
  return { en: join("en"), zh: join("zh") };
}

/** The languages that Coffer speaks: English and Simplified Chinese. */
export const LANGUAGES = ["en", "zh"] as const;

export type Language = (typeof LANGUAGES)[number];

/** Something in every language, so that a missing translation fails the type check. */
export type Translated<Value = string> = Readonly<Record<Language, Value>>;

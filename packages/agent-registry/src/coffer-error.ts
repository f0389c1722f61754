import type { Language, Translated } from "./language.ts";

const MARK = Symbol.for("coffer.error");

/** An error meant for a person: its message names the cause and the remedy, and its `code` is stable. */
export class CofferError extends Error {
  override name = "CofferError";
  readonly code: string;
  /** The message for a chat, in each language. */
  readonly translations: Translated | undefined;

  /** Give the message in every language if a chat may show it. */
  constructor(code: string, message: string | Translated, options?: ErrorOptions) {
    super(typeof message === "string" ? message : message.en, options);
    this.translations = typeof message === "string" ? undefined : message;
    this.code = code;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** Use this in place of `instanceof`: it also knows errors from another copy of this package. */
export function isCofferError(error: unknown, code?: string): error is CofferError {
  if (typeof error !== "object" || error === null || !(MARK in error) || !("code" in error)) return false;
  return code === undefined || error.code === code;
}

/** The message of whatever was thrown, without a stack, and in `language` if it has a translation. */
export function errorMessage(error: unknown, language?: Language): string {
  const translation = language && isCofferError(error) && error.translations?.[language];
  if (translation) return translation;
  if (typeof error !== "object" || error === null) return String(error);
  if (!("message" in error)) return "an object with no message was thrown";
  if (!error.message) return String(error);
  // Node's fetch has these words for every failure, and keeps the reason in the cause.
  const hasReason = error.message === "fetch failed" && "cause" in error;
  return hasReason ? `fetch failed: ${errorMessage(error.cause)}` : String(error.message);
}

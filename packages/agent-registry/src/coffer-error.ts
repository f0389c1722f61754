const MARK = Symbol.for("coffer.error");

/** An error meant for a person: its message names the cause and the remedy, and its `code` is stable. */
export class CofferError extends Error {
  override name = "CofferError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    Object.defineProperty(this, MARK, { value: true });
  }
}

/** Use this in place of `instanceof`: it also knows errors from another copy of this package. */
export function isCofferError(error: unknown, code?: string): error is CofferError {
  if (typeof error !== "object" || error === null || !(MARK in error) || !("code" in error)) return false;
  return code === undefined || error.code === code;
}

/** The message of whatever was thrown, without a stack. */
export function errorMessage(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if (!("message" in error)) return "an object with no message was thrown";
  if (!error.message) return String(error);
  // Node's fetch has these words for every failure, and keeps the reason in the cause.
  const hasReason = error.message === "fetch failed" && "cause" in error;
  return hasReason ? `fetch failed: ${errorMessage(error.cause)}` : String(error.message);
}

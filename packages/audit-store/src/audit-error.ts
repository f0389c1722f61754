/** Bears the mark that `isCofferError` looks for, since this package depends on no other of Coffer's. */
export function auditError(code: string, message: string): Error {
  const error = Object.assign(new Error(message), { name: "CofferError", code });
  return Object.defineProperty(error, Symbol.for("coffer.error"), { value: true });
}

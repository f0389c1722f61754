/** A call that got no whole answer. The message is a short reason, and never holds the URL's path. */
export class HttpError extends Error {
  override readonly name = "HttpError";
  readonly kind: "network" | "timeout" | "cancelled" | "too-large";

  constructor(kind: HttpError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** The original is not kept as a cause, since it may hold the request and so a token. */
export function networkError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  // Failing to connect to each of a host's addresses gives an error with a code and no message.
  const { message, code } = Object(error);
  return new HttpError("network", String(message || code || error));
}

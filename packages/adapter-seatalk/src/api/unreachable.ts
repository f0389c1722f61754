import { errorMessage, PlatformError } from "@coffer/channel-core";
import { HttpError } from "@coffer/http";

/** What a call or a socket that got no whole answer means for the core. */
export function unreachable(url: URL, error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  if (error instanceof HttpError && error.kind === "too-large") {
    return new PlatformError({ kind: "refused" }, `SeaTalk's answer was not read: ${error.message}.`);
  }
  const cause = Object(error).code ?? errorMessage(error);
  return new PlatformError(
    { kind: "retry" },
    `The connection to SeaTalk at ${url.host} failed (${cause}). If it lasts, check the network, any proxy and that address.`,
  );
}

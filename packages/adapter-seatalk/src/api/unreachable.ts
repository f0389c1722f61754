import { errorMessage, PlatformError } from "@coffer/channel-core";
import { HttpError } from "@coffer/http";

/** What a call or a socket that got no whole answer means for the core. */
export function unreachable(url: URL, error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  if (error instanceof HttpError && error.kind === "too-large") {
    return new PlatformError(
      { kind: "refused" },
      { en: `SeaTalk's answer was not read: ${error.message}.`, zh: "SeaTalk 的响应过大，未能读取。" },
    );
  }
  const cause = Object(error).code ?? errorMessage(error);
  return new PlatformError(
    { kind: "retry" },
    {
      en: `The connection to SeaTalk at ${url.host} failed (${cause}). If it lasts, check the network, any proxy and that address.`,
      zh: `无法连接 ${url.host} 上的 SeaTalk（${cause}）。如果一直如此，请检查网络、代理和该地址。`,
    },
  );
}

import { Agent, type IncomingMessage, request } from "node:http";
import { Agent as SecureAgent, request as secureRequest } from "node:https";
import { PlatformError } from "@coffer/channel-core";

/** An idle connection is dropped before a server would drop it, which could fail the next call. */
const POOL = { keepAlive: true, timeout: 4000 };

export interface HttpCall {
  readonly url: URL;
  readonly token?: string | undefined;
  /** Makes it a POST. */
  readonly json?: string | undefined;
  /** For the whole exchange, the body included. */
  readonly deadlineMs: number;
  readonly signal: AbortSignal;
}

/** HTTP with pooled connections and a deadline on every call. It follows no redirect. */
export class Http {
  readonly #plain = new Agent(POOL);
  readonly #secure = new SecureAgent(POOL);

  /** Resolves once the headers are in. The caller reads the response or destroys it. */
  open({ url, token, json, deadlineMs, signal }: HttpCall): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const secure = url.protocol === "https:";
      const call = (secure ? secureRequest : request)(url, {
        method: json === undefined ? "GET" : "POST",
        agent: secure ? this.#secure : this.#plain,
        headers: {
          ...(token !== undefined && { authorization: `Bearer ${token}` }),
          ...(json !== undefined && { "content-type": "application/json" }),
        },
      });

      let response: IncomingMessage | undefined;
      const end = (reason: Error): void => void (response ?? call).destroy(reason);
      const abort = (): void => end(new Error("the call was cancelled"));
      const deadline = setTimeout(() => end(new Error(`no answer in ${deadlineMs / 1000} s`)), deadlineMs);
      signal.addEventListener("abort", abort);
      call.on("close", () => {
        clearTimeout(deadline);
        signal.removeEventListener("abort", abort);
      });
      call.on("error", (error) => reject(unreachable(url, error)));
      call.on("response", (incoming) => {
        response = incoming;
        resolve(incoming);
      });
      call.end(json);
    });
  }
}

/** The response's chunks, with a broken connection reported as a failure to retry. */
export async function* chunksOf(response: IncomingMessage, url: URL): AsyncGenerator<Buffer> {
  try {
    yield* response;
  } catch (error) {
    throw unreachable(url, error as Error);
  }
}

export function unreachable(url: URL, error: NodeJS.ErrnoException): PlatformError {
  const cause = error.code ?? error.message;
  return new PlatformError(
    { kind: "retry" },
    `The connection to SeaTalk at ${url.host} failed (${cause}). If it lasts, check the network and that address.`,
  );
}

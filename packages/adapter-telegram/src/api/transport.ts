import type { Readable } from "node:stream";
import { Api, type ApiClientOptions, type Transformer } from "grammy";
import type { Dispatcher } from "undici";
import { BotClient, type OpenUrl } from "./bot-client.ts";

/** Long enough that the next reply seldom needs a new TLS handshake. Deadlines are the client's. */
const CONNECTIONS = { keepAliveTimeout: 50_000, headersTimeout: 0, bodyTimeout: 0 };
const UPLOADS = new Set(["sendPhoto", "sendDocument"]);

/** The connections to one Bot API server. They are opened on first use, and again after `release`. */
export class Transport {
  readonly #origin: string;
  readonly #proxy: string | undefined;
  #dispatcher: Promise<Dispatcher> | undefined;

  constructor(apiRoot: string, proxy: string | undefined) {
    this.#origin = new URL(apiRoot).origin;
    this.#proxy = proxy;
  }

  /** Resolves with the Bot API's answer, be it a result or a refusal. */
  async post(url: string, type: string, body: string | Readable, signal: AbortSignal): Promise<unknown> {
    const request = { ...this.#locate(url), method: "POST", headers: { "content-type": type }, body };
    return exchange(await this.#connect(), request, signal);
  }

  readonly open: OpenUrl = async (url, signal) => {
    const dispatcher = await this.#connect();
    const { statusCode, body } = await dispatcher.request({ ...this.#locate(url), method: "GET", signal });
    return { status: statusCode, body };
  };

  /** Closes the connections, each once its call is over. */
  release(): void {
    this.#dispatcher?.then((dispatcher) => dispatcher.close()).catch(() => {});
    this.#dispatcher = undefined;
  }

  #locate(url: string): { origin: string; path: string } {
    return { origin: this.#origin, path: url.slice(this.#origin.length) };
  }

  #connect(): Promise<Dispatcher> {
    this.#dispatcher ??= import("undici").then(({ Pool, ProxyAgent }) =>
      this.#proxy
        ? new ProxyAgent({ ...CONNECTIONS, uri: this.#proxy, proxyTunnel: false })
        : new Pool(this.#origin, CONNECTIONS),
    );
    return this.#dispatcher;
  }
}

/** A client whose every call and download goes through `transport`. */
export function clientOver(transport: Transport, token: string, apiRoot: string): BotClient {
  type Upload = { headers: { "content-type": string }; body: Readable; signal: AbortSignal };
  const fetch = async (url: string, { headers, body, signal }: Upload): Promise<{ json(): unknown }> => {
    const answer = await transport.post(url, headers["content-type"], body, signal);
    return { json: () => answer };
  };
  const api = new Api(token, { apiRoot, timeoutSeconds: 3600, fetch: fetch as ApiClientOptions["fetch"] });

  // grammY's last step builds a polyfilled AbortController, a timer and a race for each call, which nearly
  // doubles its cost in CPU and in memory. Only uploads need that step, for its multipart encoder.
  const postJson = (
    upload: (...args: unknown[]) => unknown,
    method: string,
    payload: object,
    signal: AbortSignal,
  ) =>
    UPLOADS.has(method)
      ? upload(method, payload, signal)
      : transport.post(
          `${apiRoot}/bot${token}/${method}`,
          "application/json",
          JSON.stringify(payload),
          signal,
        );
  api.config.use(postJson as unknown as Transformer);
  return new BotClient(api, transport.open);
}

/** undici's lowest level, which makes no stream for the answer. */
function exchange(
  dispatcher: Dispatcher,
  request: Dispatcher.DispatchOptions,
  signal: AbortSignal,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    let controller: Dispatcher.DispatchController | undefined;
    const cancel = (): void => {
      const error = new Error("the call was cancelled");
      controller?.abort(error);
      reject(error);
    };
    if (signal.aborted) return cancel();
    signal.addEventListener("abort", cancel);
    dispatcher.dispatch(request, {
      onRequestStart(started) {
        controller = started;
        if (signal.aborted) cancel();
      },
      onResponseStart(_controller, statusCode) {
        status = statusCode;
      },
      onResponseData: (_controller, chunk) => void chunks.push(chunk),
      onResponseEnd() {
        const answer = readAnswer(status, Buffer.concat(chunks).toString());
        if (answer) resolve(answer);
        else reject(new Error(`HTTP ${status}, with an answer that is not the Bot API's`));
      },
      onResponseError: (_controller, error) => reject(error),
    });
  });
}

function readAnswer(status: number, body: string): unknown {
  try {
    const answer = JSON.parse(body);
    if (typeof answer.ok === "boolean") return answer.ok ? answer : { error_code: status, ...answer };
  } catch {
    // A web server in front of the Bot API has answered with a page.
  }
  return status === 413 ? { ok: false, error_code: status, description: "too large" } : undefined;
}

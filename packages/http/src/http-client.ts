import type { Agent } from "node:http";
import type { Dispatcher } from "undici";
import { cancelled } from "./deadline.ts";
import { type HttpAnswer, type HttpRequest, type HttpStream, openStream, readWhole } from "./exchange.ts";
import { fetchWith } from "./fetch.ts";
import { type ProxyOptions, proxyFor } from "./proxy.ts";

/** What `HttpClient` takes. */
export interface HttpClientOptions extends ProxyOptions {
  /** How long an idle connection is kept, where the server does not say. 4 s unless set. */
  readonly keepAliveMs?: number | undefined;
}

/**
 * Node gives each of a host's addresses a quarter of a second, and then abandons it for the next. With a
 * longer round trip and no working IPv6, nothing connects. This allows for a slow link and one lost packet.
 */
const CONNECT = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 2500 };
const CONNECT_TIMEOUT_MS = 30_000;

/**
 * Pooled connections to any number of hosts. It loads and opens nothing until it is used.
 *
 * ```ts
 * const http = new HttpClient({ proxy });
 * const { status, body } = await http.request({ url, body: JSON.stringify(message), signal });
 * ```
 */
export class HttpClient {
  readonly #options: HttpClientOptions;
  #calls: Promise<Dispatcher> | undefined;
  #streams: Promise<Dispatcher> | undefined;
  #closed = false;

  constructor(options: HttpClientOptions = {}) {
    this.#options = options;
  }

  /** Makes a call and reads its whole answer. Rejects with an `HttpError`. */
  async request(request: HttpRequest): Promise<HttpAnswer> {
    return readWhole(await this.dispatcher(), request);
  }

  /** Starts a download. It and its body reject with an `HttpError`. */
  async open(request: HttpRequest): Promise<HttpStream> {
    return openStream(await this.dispatcher(), request);
  }

  /** For a library that takes a `fetch`. It follows no redirect, and only the caller's signal ends a wait. */
  readonly fetch: typeof fetch = async (input, init) => {
    // A proxy may hold back a streamed answer that it can read, so these are tunnelled even without TLS.
    this.#streams ??= this.#connect(true);
    return fetchWith(await this.#streams, input, init);
  };

  /** For a library that takes an undici dispatcher. It sets no deadline, and `release` closes it. */
  dispatcher(): Promise<Dispatcher> {
    this.#calls ??= this.#connect(false);
    return this.#calls;
  }

  /** For a WebSocket to `url`, or another library that takes an agent of `node:http`. */
  async agent(url: string | URL): Promise<Agent> {
    const target = new URL(url);
    const proxy = proxyFor(target, this.#options);
    if (proxy) return new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, CONNECT);
    const secure = target.protocol === "https:" || target.protocol === "wss:";
    return new (secure ? await import("node:https") : await import("node:http")).Agent(CONNECT);
  }

  /** Closes the connections, each once its call is over. A later call opens new ones. */
  release(): void {
    for (const open of [this.#calls, this.#streams]) open?.then((pool) => pool.close()).catch(() => {});
    this.#calls = undefined;
    this.#streams = undefined;
  }

  /** Ends the calls that are under way, and refuses later ones. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([this.#calls, this.#streams].map(async (open) => (await open)?.destroy()));
  }

  async #connect(proxyTunnel: boolean): Promise<Dispatcher> {
    if (this.#closed) throw cancelled();
    const { Agent, Pool, ProxyAgent } = await import("undici");
    const connect = { ...CONNECT, timeout: CONNECT_TIMEOUT_MS };
    const pool = { keepAliveTimeout: this.#options.keepAliveMs ?? 4000, headersTimeout: 0, bodyTimeout: 0 };
    return new Agent({
      factory: (origin) => {
        const uri = proxyFor(new URL(origin), this.#options);
        return uri
          ? new ProxyAgent({ ...pool, uri, proxyTunnel, proxyTls: connect })
          : new Pool(origin, { ...pool, connect });
      },
    });
  }
}

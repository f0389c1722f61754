/** What `createAdminClient` takes. */
export interface AdminClientOptions {
  /** Where the API is mounted, such as `http://127.0.0.1:7420`. */
  readonly url: string;
  /** The admin token, or a console session. */
  readonly token?: string;
  /** The global one unless set. Pass an app's own `fetch` to call it without a socket. */
  readonly fetch?: (request: Request) => Response | Promise<Response>;
}

/**
 * A refusal by the API, with its code. The client adds `UNREACHABLE` when no answer came, `CUT_SHORT`
 * when one broke off, and `UNEXPECTED_ANSWER` when something else answered.
 */
export class AdminApiError extends Error {
  override name = "AdminApiError";
  readonly code: string;
  /** Undefined when no answer came. */
  readonly status: number | undefined;

  constructor(code: string, message: string, options: ErrorOptions & { readonly status?: number } = {}) {
    super(message, options);
    this.code = code;
    this.status = options.status;
    // The mark that `isCofferError` looks for. Extending `CofferError` would pull the core into a browser.
    Object.defineProperty(this, Symbol.for("coffer.error"), { value: true });
  }
}

/** Bytes to send, whole or as they are read. */
export type Upload = Blob | ReadableStream<Uint8Array>;

interface Call {
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly json?: object;
  readonly upload?: Upload;
  readonly signal?: AbortSignal;
}

type Method = "GET" | "POST" | "DELETE";

/** Sends requests under `/api`, and turns every kind of failure into an `AdminApiError`. */
export class Transport {
  readonly #options: AdminClientOptions;

  constructor(options: AdminClientOptions) {
    const unknown = Object.keys(options).find((key) => !["url", "token", "fetch"].includes(key));
    if (unknown !== undefined)
      throw new AdminApiError(
        "INVALID_OPTION",
        `createAdminClient takes url, token and fetch, not "${unknown}".`,
      );
    this.#options = options;
  }

  async json<Answer>(method: Method, path: string, call: Call = {}): Promise<Answer> {
    const response = await this.#send(method, path, call);
    if (!response.headers.get("content-type")?.includes("json")) throw this.#unexpected(response);
    try {
      return (await response.json()) as Answer;
    } catch (cause) {
      throw cutShort(cause);
    }
  }

  /** Resolves once the request is accepted. The chunks end normally only if the whole answer came. */
  async bytes(path: string, call: Call = {}): Promise<AsyncIterable<Uint8Array>> {
    const response = await this.#send("GET", path, call);
    if (!response.body) throw this.#unexpected(response);
    return chunksOf(response.body, call.signal);
  }

  async #send(method: Method, path: string, call: Call): Promise<Response> {
    const { url: base, token, fetch: send = fetch } = this.#options;
    const url = new URL(`api/${path}`, base.endsWith("/") ? base : `${base}/`);
    for (const [key, value] of Object.entries(call.query ?? {})) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    const headers = new Headers(call.headers);
    if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
    if (call.json) headers.set("content-type", "application/json");
    if (call.upload) headers.set("content-type", "application/octet-stream");
    const body = call.json ? JSON.stringify(call.json) : call.upload;
    const init = { method, headers, body, signal: call.signal, duplex: "half" } as const;

    let response: Response;
    try {
      response = await send(new Request(url, init));
    } catch (cause) {
      if (call.signal?.aborted) throw cause;
      const message = `Coffer does not answer at ${url.origin}. Check that it is running.`;
      throw new AdminApiError("UNREACHABLE", message, { cause });
    }
    if (response.ok) return response;
    const answer = (await response.json().catch(() => undefined)) as
      | { error?: { code?: string; message: string } }
      | undefined;
    if (!answer?.error?.code) throw this.#unexpected(response);
    throw new AdminApiError(answer.error.code, answer.error.message, { status: response.status });
  }

  #unexpected({ status }: Response): AdminApiError {
    const message = `What answered at ${this.#options.url}, with status ${status}, is not Coffer. Check the address.`;
    return new AdminApiError("UNEXPECTED_ANSWER", message, { status });
  }
}

// Not every browser can iterate over a stream.
async function* chunksOf(body: ReadableStream<Uint8Array>, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const reader = body.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (cause) {
    throw signal?.aborted ? cause : cutShort(cause);
  } finally {
    reader.cancel().catch(() => {});
  }
}

function cutShort(cause: unknown): AdminApiError {
  const message = "Coffer's answer broke off, so what arrived is incomplete. See its log, and try again.";
  return new AdminApiError("CUT_SHORT", message, { cause });
}

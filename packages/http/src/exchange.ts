import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { cancelled, startDeadline, watch } from "./deadline.ts";
import { HttpError, networkError } from "./http-error.ts";

/** One call. No redirect is followed, and nothing is tried twice. */
export interface HttpRequest {
  readonly url: string | URL;
  /** `POST` with a body and `GET` without one, unless set. */
  readonly method?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: string | Uint8Array | Readable | undefined;
  readonly signal: AbortSignal;
  /** For `request`, the time for the whole call. For `open`, the longest silence. 30 s unless set. */
  readonly timeoutMs?: number | undefined;
  /** The largest answer that is read. Unless set, 16 MiB for `request` and any size for `open`. */
  readonly maxBytes?: number | undefined;
}

/** The names are in lower case. */
export type HttpHeaders = Readonly<Record<string, string | string[] | undefined>>;

/** A whole answer, of any status. */
export interface HttpAnswer {
  readonly status: number;
  readonly headers: HttpHeaders;
  readonly body: Buffer;
}

/** An answer whose body is still to come. Read it or cancel it. */
export interface HttpStream {
  readonly status: number;
  readonly headers: HttpHeaders;
  readonly body: AsyncIterable<Buffer>;
  cancel(): void;
}

const TIMEOUT_MS = 30_000;
const MAX_BYTES = 16 * 1024 * 1024;

function dispatchOptions({ url, method, headers, body }: HttpRequest): Dispatcher.DispatchOptions {
  const { origin, pathname, search } = typeof url === "string" ? new URL(url) : url;
  return {
    origin,
    path: pathname + search,
    method: method ?? (body === undefined ? "GET" : "POST"),
    // undici's proxy agent writes to this object.
    headers: { ...headers },
    body,
  };
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError("too-large", `the answer is over ${maxBytes} bytes`);
}

/** Uses undici's lowest level, which makes no stream and no signal for the call. */
export function readWhole(dispatcher: Dispatcher, request: HttpRequest): Promise<HttpAnswer> {
  const { signal, timeoutMs = TIMEOUT_MS, maxBytes = MAX_BYTES } = request;
  return new Promise((resolve, reject) => {
    if (signal.aborted) throw cancelled();
    const options = dispatchOptions(request);
    const chunks: Buffer[] = [];
    let size = 0;
    let status = 0;
    let headers: HttpHeaders = {};
    let controller: Dispatcher.DispatchController | undefined;
    let failure: HttpError | undefined;
    const fail = (error: HttpError): void => {
      if (failure) return;
      failure = error;
      watching.end();
      reject(error);
      controller?.abort(error);
    };
    const watching = watch(signal, timeoutMs, fail);
    dispatcher.dispatch(options, {
      onRequestStart(started) {
        controller = started;
        if (failure) started.abort(failure);
      },
      onResponseStart(_controller, statusCode, received) {
        status = statusCode;
        headers = received;
      },
      onResponseData(_controller, chunk) {
        size += chunk.length;
        if (size > maxBytes) fail(tooLarge(maxBytes));
        else chunks.push(chunk);
      },
      onResponseEnd() {
        watching.end();
        resolve({ status, headers, body: Buffer.concat(chunks) });
      },
      onResponseError(_controller, error) {
        controller = undefined;
        fail(networkError(error));
      },
    });
  });
}

/** Resolves once the headers are in. The body may take any time, so long as it keeps moving. */
export async function openStream(dispatcher: Dispatcher, request: HttpRequest): Promise<HttpStream> {
  const { timeoutMs = TIMEOUT_MS, maxBytes = Number.POSITIVE_INFINITY } = request;
  const deadline = startDeadline(request.signal, timeoutMs);
  const { signal } = deadline;
  const { statusCode, headers, body } = await new Promise<Dispatcher.ResponseData>((resolve, reject) => {
    // undici does not heed the signal while it is still connecting.
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    dispatcher.request({ ...dispatchOptions(request), signal }).then(resolve, reject);
  }).catch((error: unknown) => {
    deadline.end();
    throw networkError(error);
  });
  body.on("error", () => {}).on("close", deadline.end);

  async function* chunks(): AsyncGenerator<Buffer> {
    let size = 0;
    try {
      for await (const chunk of body) {
        size += chunk.length;
        if (size > maxBytes) throw tooLarge(maxBytes);
        deadline.extend();
        yield chunk;
      }
    } catch (error) {
      throw networkError(error);
    }
  }
  return { status: statusCode, headers, body: chunks(), cancel: () => void body.destroy() };
}

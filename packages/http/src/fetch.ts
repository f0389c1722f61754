import type { Dispatcher } from "undici";

const WITHOUT_BODY = [204, 205, 304];

/** As much of `fetch` as SDKs use. The global one costs several times the CPU. */
export async function fetchWith(
  dispatcher: Dispatcher,
  input: string | URL | Request,
  init: RequestInit = {},
): Promise<Response> {
  const { url, method, headers, body, signal } = await encode(input, init);
  const { origin, pathname, search } = new URL(url);
  const response = await dispatcher.request({
    origin,
    path: pathname + search,
    method,
    headers,
    body,
    signal,
  });
  const received = Object.entries(response.headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  );
  const empty = WITHOUT_BODY.includes(response.statusCode);
  if (empty) await response.body.dump();
  return new Response(empty ? null : webStream(response.body), {
    status: response.statusCode,
    headers: received,
  });
}

interface Encoded {
  readonly url: string;
  readonly method: string;
  readonly headers: Record<string, string>;
  readonly body: string | Buffer | null;
  readonly signal: AbortSignal | null | undefined;
}

async function encode(input: string | URL | Request, init: RequestInit): Promise<Encoded> {
  const { method = "GET", body = null, signal } = init;
  if (!(input instanceof Request) && (body === null || typeof body === "string")) {
    const headers = Object.fromEntries(new Headers(init.headers));
    return { url: String(input), method: method.toUpperCase(), headers, body, signal };
  }
  // `Request` knows how to write a form, and every other kind of body.
  const request = new Request(input, init);
  return {
    url: request.url,
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body && Buffer.from(await request.arrayBuffer()),
    signal: signal ?? (input instanceof Request ? input.signal : undefined),
  };
}

function webStream(body: Dispatcher.ResponseData["body"]): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.on("error", () => {}).destroy(),
  });
}

import { EnvHttpProxyAgent, request } from "undici";
import type { Environment } from "./environment-models.ts";

export interface HttpClient {
  readonly fetch: typeof fetch;
  close(): Promise<void>;
}

/**
 * As much of `fetch` as the AI SDK uses. The global one costs several times the CPU, ignores proxy
 * settings, and gives up after five silent minutes, which a local model may need to read a prompt.
 */
export function createHttpClient(environment: Environment): HttpClient {
  // An empty string, unlike undefined, keeps undici from reading process.env.
  const setting = (name: string) => environment[name] ?? environment[name.toUpperCase()] ?? "";
  const noProxy = setting("no_proxy");
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: setting("http_proxy"),
    httpsProxy: setting("https_proxy"),
    noProxy: noProxy === "*" ? noProxy : `${noProxy},localhost,127.0.0.1,[::1]`,
  });
  return {
    async fetch(url, init) {
      const response = await request(String(url), {
        dispatcher,
        method: "POST",
        headers: init?.headers as Record<string, string>,
        body: init?.body as string,
        signal: init?.signal,
        // The turn's own time limit bounds the wait.
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      const headers = response.headers as Record<string, string>;
      return new Response(webStream(response.body), { status: response.statusCode, headers });
    },
    close: () => dispatcher.destroy(),
  };
}

function webStream(body: AsyncIterable<Uint8Array> & { destroy(): void }): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void body.destroy(),
  });
}

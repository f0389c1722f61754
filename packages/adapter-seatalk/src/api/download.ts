import { type Json, PlatformError, type Translated } from "@coffer/channel-core";
import type { HttpStream } from "@coffer/http";
import { OFFICIAL_API_ROOT } from "../options.ts";
import { type Answer, toAnswer } from "./answer.ts";
import { type Client, NOTHING } from "./client.ts";
import { TOKEN_EXPIRED } from "./failures.ts";
import { unreachable } from "./unreachable.ts";

const MAX_REDIRECTS = 5;
/** An error in place of a file is shorter than this. */
const MAX_ERROR_BYTES = 2048;
const ERROR_KEYS = ["code", "message", "rid"];

/** Streams a file that an event pointed to. The token goes to the API's own origin and nowhere else. */
export async function* download(client: Client, ref: Json, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const url = locate(ref, client.settings.apiRoot);
  for (let renewed = false; ; renewed = true) {
    const token = await client.tokens.get(signal);
    let failure: Answer | undefined;
    try {
      failure = yield* fileOrError(await follow(client, url, token, signal));
    } catch (error) {
      throw unreachable(url, error);
    }
    if (!failure) return;
    if (failure.code === TOKEN_EXPIRED && !renewed) client.tokens.expire(token);
    else if (failure.status === 404 || failure.status === 410)
      throw refused({ en: "SeaTalk no longer has that file.", zh: "SeaTalk 上已没有那个文件。" });
    else throw client.failures.of(failure, "download", NOTHING);
  }
}

function locate(ref: Json, apiRoot: string): URL {
  const given = String(ref);
  // Events name SeaTalk's own host even where the API is reached through another.
  const address = given.startsWith(`${OFFICIAL_API_ROOT}/`)
    ? apiRoot + given.slice(OFFICIAL_API_ROOT.length)
    : given;
  if (URL.canParse(address) && new URL(address).origin === new URL(apiRoot).origin) return new URL(address);
  throw refused({
    en: "The file is not on SeaTalk's API host, so it was not fetched.",
    zh: "文件不在 SeaTalk 的 API 服务器上，因此没有下载。",
  });
}

async function follow(client: Client, first: URL, token: string, signal: AbortSignal): Promise<HttpStream> {
  let url = first;
  for (let hops = 0; hops <= MAX_REDIRECTS && /^https?:$/.test(url.protocol); hops++) {
    const headers = url.origin === first.origin ? { authorization: `Bearer ${token}` } : undefined;
    const response = await client.http.open({ url, headers, signal });
    const { location } = response.headers;
    if (response.status < 300 || response.status >= 400 || typeof location !== "string") return response;
    response.cancel();
    if (!URL.canParse(location, url.href)) break;
    url = new URL(location, url);
  }
  throw refused({
    en: "SeaTalk's redirects did not lead to the file.",
    zh: "SeaTalk 的重定向没有指向该文件。",
  });
}

/** An error comes under HTTP 200 too. A JSON file that someone sent has other keys, or is longer. */
async function* fileOrError({
  status,
  headers,
  body,
}: HttpStream): AsyncGenerator<Uint8Array, Answer | undefined> {
  const failed = status !== 200;
  let mayBeError = failed || headers["content-type"]?.includes("json") === true;
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    held.push(chunk);
    size += chunk.length;
    mayBeError &&= size <= MAX_ERROR_BYTES;
    if (mayBeError) continue;
    if (failed) break;
    yield* held.splice(0);
  }
  const answer = toAnswer({ status, headers, body: Buffer.concat(held) });
  if (failed) return answer;
  if (answer.code && Object.keys(answer.fields).every((key) => ERROR_KEYS.includes(key))) return answer;
  yield* held;
  return undefined;
}

function refused(message: Translated): PlatformError {
  return new PlatformError({ kind: "refused" }, message);
}

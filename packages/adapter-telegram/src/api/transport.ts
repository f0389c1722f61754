import type { Readable } from "node:stream";
import { type HttpAnswer, type HttpClient, parseJson } from "@coffer/http";
import { Api, type ApiClientOptions } from "grammy";
import type { ApiResponse } from "grammy/types";
import { BotClient, type Invoke, throughGrammy } from "./bot-client.ts";
import type { Refusal } from "./telegram-error.ts";

const UPLOADS = new Set(["sendPhoto", "sendDocument"]);
const JSON_TYPE = { "content-type": "application/json" };
/** An upload's real deadline comes with its signal. */
const UPLOAD_CEILING_SECONDS = 3600;

interface Upload {
  readonly headers: { readonly "content-type": string };
  readonly body: Readable;
  readonly signal: AbortSignal;
}

/** A client whose every call and download goes through `http`. */
export function clientOver(http: HttpClient, token: string, apiRoot: string): BotClient {
  const fetch = async (url: string, { headers, body, signal }: Upload): Promise<{ json(): unknown }> => {
    const type = { "content-type": headers["content-type"] };
    const timeoutMs = UPLOAD_CEILING_SECONDS * 1000;
    const answer = readAnswer(await http.request({ url, headers: type, body, signal, timeoutMs }));
    return { json: () => answer };
  };
  const upload = throughGrammy(
    new Api(token, {
      apiRoot,
      timeoutSeconds: UPLOAD_CEILING_SECONDS,
      fetch: fetch as ApiClientOptions["fetch"],
    }),
  );

  const urls: Record<string, URL> = {};
  // grammY builds a polyfilled AbortController, a timer and a race for each call, which nearly doubles its
  // cost in CPU and in memory. Only uploads need grammY, for its multipart encoder.
  const invoke: Invoke = async (method, payload, signal, timeoutMs) => {
    if (UPLOADS.has(method)) return upload(method, payload, signal, timeoutMs);
    urls[method] ??= new URL(`${apiRoot}/bot${token}/${method}`);
    const url = urls[method];
    const body = JSON.stringify(payload ?? {});
    const answer = readAnswer(await http.request({ url, headers: JSON_TYPE, body, signal, timeoutMs }));
    if (answer.ok) return answer.result;
    throw answer satisfies Refusal;
  };
  return new BotClient({ token, apiRoot, invoke, open: (url, signal) => http.open({ url, signal }) });
}

function readAnswer({ status, body }: HttpAnswer): ApiResponse<unknown> {
  const answer = Object(parseJson(body.toString()));
  if (typeof answer.ok === "boolean") return answer.ok ? answer : { error_code: status, ...answer };
  // A web server in front of the Bot API has answered with a page.
  if (status === 413) return { ok: false, error_code: status, description: "too large" };
  throw new Error(`HTTP ${status}, with an answer that is not the Bot API's`);
}

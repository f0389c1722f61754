import { failureOf } from "@coffer/channel-core";
import { type HttpAnswer, HttpClient, type HttpRequest, parseJson } from "@coffer/http";
import { z } from "zod";
import type { Settings } from "../options.ts";
import { type Consequences, failed, retry, STALE_TOKEN, unreachable } from "./failures.ts";

const UPLOAD_MS = 300_000;
/** In a token's last half hour, Feishu gives out the next one. */
const RENEW_EARLY_S = 600;
const JSON_TYPE = { "content-type": "application/json; charset=utf-8" };

const outcome = z.looseObject({ code: z.number(), msg: z.string().optional() });
const accessToken = z.object({ tenant_access_token: z.string(), expire: z.number() });
const botInfo = z.object({ bot: z.object({ open_id: z.string(), activate_status: z.number().optional() }) });
const endpoint = z.looseObject({ data: z.looseObject({ URL: z.url(), ClientConfig: z.looseObject({}) }) });

/** One call to the API. */
export interface Call extends Consequences {
  /** `POST` with a body and `GET` without one, unless set. */
  readonly method?: "PATCH";
  /** After `/open-apis`, with its query. */
  readonly path: string;
  readonly body?: object | FormData;
}

/**
 * Feishu's API. Each call takes effect at most once, and fails with a `PlatformError`. The library's own client
 * is not used: its errors hold the secret, it reports some refusals as successes, and it keeps a dead token.
 */
export class Client {
  readonly settings: Settings;
  readonly http: HttpClient;
  #token: { readonly value: string; readonly renewAt: number } | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.http = new HttpClient(settings);
  }

  async call<Answer>(call: Call, shape: z.ZodType<Answer>, signal: AbortSignal): Promise<Answer> {
    const request = { method: call.method, ...(await encode(call.body)), signal };
    const answer = await this.authorized(call.path, signal, ({ url, headers }) =>
      this.#request({ ...request, url, headers: { ...request.headers, ...headers } }),
    );
    return read(answer, shape, call);
  }

  /** Makes a request with an access token, and again with a new one if Feishu turns that token away. */
  async authorized<Answer extends HttpAnswer>(
    path: string,
    signal: AbortSignal,
    request: (target: Pick<HttpRequest, "url" | "headers">) => Promise<Answer>,
  ): Promise<Answer> {
    const url = `${this.settings.apiRoot}/open-apis${path}`;
    const attempt = async (): Promise<Answer> =>
      request({ url, headers: { authorization: `Bearer ${await this.#accessToken(signal)}` } });
    const answer = await attempt();
    if (!STALE_TOKEN.includes(outcomeOf(answer)?.code ?? 0)) return answer;
    this.#token = undefined;
    return attempt();
  }

  async bot(signal: AbortSignal): Promise<z.infer<typeof botInfo>["bot"]> {
    return (await this.call({ path: "/bot/v3/info" }, botInfo, signal)).bot;
  }

  /** Where to open the long connection, in the form that the library reads. */
  socketEndpoint(signal: AbortSignal): Promise<z.infer<typeof endpoint>> {
    const { appId: AppID, appSecret: AppSecret } = this.settings;
    return this.#signIn("/callback/ws/endpoint", { AppID, AppSecret }, endpoint, signal);
  }

  async #accessToken(signal: AbortSignal): Promise<string> {
    if (this.#token && Date.now() < this.#token.renewAt) return this.#token.value;
    const { appId: app_id, appSecret: app_secret } = this.settings;
    const path = "/open-apis/auth/v3/tenant_access_token/internal";
    const { tenant_access_token: value, expire } = await this.#signIn(
      path,
      { app_id, app_secret },
      accessToken,
      signal,
    );
    this.#token = { value, renewAt: Date.now() + (expire - RENEW_EARLY_S) * 1000 };
    return value;
  }

  async #signIn<Answer>(
    path: string,
    body: object,
    shape: z.ZodType<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const answer = await this.#request({
      url: this.settings.apiRoot + path,
      ...(await encode(body)),
      signal,
    });
    try {
      return read(answer, shape, {});
    } catch (error) {
      // This says nothing of the message that was to be sent, which must not be dropped for it.
      throw failureOf(error).kind === "refused" ? retry((error as Error).message) : error;
    }
  }

  #request(request: HttpRequest): Promise<HttpAnswer> {
    return this.http.request(request).catch((error) => Promise.reject(unreachable(error)));
  }
}

/** Throws what a failed answer means. A failure may come with HTTP 200. */
export function read<Answer>(
  answer: HttpAnswer,
  shape: z.ZodType<Answer>,
  consequences: Consequences,
): Answer {
  const json = outcomeOf(answer);
  if (json?.code !== 0) throw failed(answer, json ?? {}, consequences);
  const parsed = shape.safeParse(json);
  if (parsed.success) return parsed.data;
  throw unreachable("the answer is not in the shape of its API");
}

function outcomeOf({ body }: HttpAnswer): z.infer<typeof outcome> | undefined {
  return outcome.safeParse(parseJson(body.toString())).data;
}

async function encode(body: Call["body"]): Promise<Pick<HttpRequest, "headers" | "body" | "timeoutMs">> {
  if (!(body instanceof FormData)) return body ? { headers: JSON_TYPE, body: JSON.stringify(body) } : {};
  const form = new Response(body);
  const headers = Object.fromEntries(form.headers);
  return { headers, body: new Uint8Array(await form.arrayBuffer()), timeoutMs: UPLOAD_MS };
}

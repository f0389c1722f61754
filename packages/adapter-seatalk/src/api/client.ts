import { type CallScope, PlatformError, redactor } from "@coffer/channel-core";
import { HttpClient } from "@coffer/http";
import type { Settings } from "../options.ts";
import { type Answer, toAnswer } from "./answer.ts";
import { Failures, TOKEN_EXPIRED } from "./failures.ts";
import { type Grant, TokenCache } from "./token-cache.ts";
import { unreachable } from "./unreachable.ts";

const DEADLINE_MS = 15_000;
/** A body adds to the deadline as if it went at 50 kB a second. */
const SLOW_BYTES_PER_MS = 50;
const MAX_ANSWER_BYTES = 4 * 1024 * 1024;
const TOKEN_PATH = "/auth/app_access_token";

/** A scope with no calls in it, for an endpoint that the core does not pace. */
export const NOTHING: CallScope = { per: "channel", operations: [] };

export interface ApiCall {
  /** Below the API root, with any query. */
  readonly path: string;
  /** Makes it a POST. */
  readonly body?: object;
  /** What a rate limit on this endpoint holds up. */
  readonly holds: CallScope;
}

/** SeaTalk's REST API for one app. */
export class Client {
  readonly settings: Settings;
  readonly http: HttpClient;
  readonly tokens = new TokenCache((signal) => this.#fetchToken(signal));
  readonly failures = new Failures((text) => this.redact(text));

  constructor(settings: Settings) {
    this.settings = settings;
    this.http = new HttpClient(settings);
  }

  /** Returns the fields of a successful answer. An expired token is replaced, and the call made once more. */
  async call({ path, body, holds }: ApiCall, signal: AbortSignal): Promise<Answer["fields"]> {
    for (let renewed = false; ; renewed = true) {
      const token = await this.tokens.get(signal);
      const answer = await this.#exchange(path, body, token, signal);
      if (answer.code === 0 && answer.status < 300) return answer.fields;
      if (answer.code !== TOKEN_EXPIRED || renewed)
        throw this.failures.of(answer, path.replace(/\?.*/, ""), holds);
      this.tokens.expire(token);
    }
  }

  /** For words from the server, which may repeat what it was sent. */
  redact(text: string): string {
    const secrets = [this.settings.appSecret, this.settings.signingSecret, this.tokens.latest];
    return redactor(secrets.filter((secret) => secret !== undefined))(text);
  }

  async #exchange(
    path: string,
    body: unknown,
    token: string | undefined,
    signal: AbortSignal,
  ): Promise<Answer> {
    const url = new URL(this.settings.apiRoot + path);
    const json = body === undefined ? undefined : JSON.stringify(body);
    const timeoutMs = DEADLINE_MS + Math.floor((json?.length ?? 0) / SLOW_BYTES_PER_MS / 1000) * 1000;
    const headers = {
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(json !== undefined && { "content-type": "application/json" }),
    };
    try {
      return toAnswer(
        await this.http.request({ url, headers, body: json, signal, timeoutMs, maxBytes: MAX_ANSWER_BYTES }),
      );
    } catch (error) {
      throw unreachable(url, error);
    }
  }

  async #fetchToken(signal: AbortSignal): Promise<Grant> {
    const { appId, appSecret } = this.settings;
    const answer = await this.#exchange(
      TOKEN_PATH,
      { app_id: appId, app_secret: appSecret },
      undefined,
      signal,
    );
    const { app_access_token: token, expire } = answer.fields;
    if (answer.code === 0 && typeof token === "string" && token !== "")
      return { token, expire: Number(expire) };
    const error = this.failures.of(answer, TOKEN_PATH, { per: "channel" });
    // The message that needed the token is not at fault, and must not be given up.
    throw error.failure.kind === "refused" ? new PlatformError({ kind: "retry" }, error.message) : error;
  }
}

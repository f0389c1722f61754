import { HttpClient, parseJson } from "@coffer/http";
import { z } from "zod";
import type { Settings } from "../options.ts";
import { answerError, platformError, retry } from "./failures.ts";

export const CALL_TIMEOUT_MS = 30_000;

/** Who the bot token belongs to. */
export interface Identity {
  readonly userId: string;
  readonly name: string;
  readonly teamId: string;
  readonly teamName: string;
  readonly enterpriseId: string | undefined;
  /** Undefined if a proxy has dropped the header that lists them. */
  readonly scopes: readonly string[] | undefined;
}

const authTest = z.object({
  user_id: z.string(),
  user: z.string().catch("the bot"),
  team_id: z.string(),
  team: z.string().catch("its workspace"),
  enterprise_id: z.string().optional().catch(undefined),
  response_metadata: z.object({ scopes: z.array(z.string()).optional() }),
});

/** The Web API. Each call is made once, and fails with a `PlatformError`. */
export class Client {
  readonly settings: Settings;
  readonly http: HttpClient;
  #identity: Identity | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.http = new HttpClient(settings);
  }

  async call(
    method: string,
    parameters: Record<string, unknown>,
    signal: AbortSignal,
    token: string = this.settings.botToken,
  ): Promise<unknown> {
    // Slack's own client takes no signal, and making one for each call costs more than the call.
    const { status, headers, body } = await this.http
      .request({
        url: `${this.settings.apiRoot.replace(/\/$/, "")}/${method}`,
        headers: { authorization: `Bearer ${token}`, "content-type": "application/x-www-form-urlencoded" },
        body: toForm(parameters),
        timeoutMs: CALL_TIMEOUT_MS,
        signal,
      })
      .catch((error: unknown) => Promise.reject(platformError(method, error)));
    const data: Record<string, unknown> = Object(parseJson(body.toString()));
    if (status === 200 && data.ok === true) {
      const scopes = headers["x-oauth-scopes"]
        ?.toString()
        .trim()
        .split(/\s*,\s*/);
      return { ...data, response_metadata: { ...Object(data.response_metadata), scopes } };
    }
    const seconds = Number.parseInt(String(headers["retry-after"]), 10);
    throw answerError(method, { status, data, retryAfter: Number.isNaN(seconds) ? undefined : seconds });
  }

  /** Makes a call, and checks its answer against `shape`. */
  async read<Answer>(
    method: string,
    parameters: Record<string, unknown>,
    shape: z.ZodType<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { data, error } = shape.safeParse(await this.call(method, parameters, signal));
    if (error)
      throw retry({
        en: `Slack's answer to ${method} lacks ${error.issues[0]?.path.join(".")}.`,
        zh: "Slack 的响应不完整。",
      });
    return data;
  }

  /** Asks Slack who the bot is, which also shows that the token works. */
  async identify(signal: AbortSignal): Promise<Identity> {
    const answer = await this.read("auth.test", {}, authTest, signal);
    this.#identity = {
      userId: answer.user_id,
      name: answer.user,
      teamId: answer.team_id,
      teamName: answer.team,
      enterpriseId: answer.enterprise_id,
      scopes: answer.response_metadata.scopes,
    };
    return this.#identity;
  }

  async identity(signal: AbortSignal): Promise<Identity> {
    return this.#identity ?? this.identify(signal);
  }
}

/** Every method takes a form, in which a list or an object is JSON. */
function toForm(parameters: Record<string, unknown>): string {
  const form = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && value !== null)
      form.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return form.toString();
}

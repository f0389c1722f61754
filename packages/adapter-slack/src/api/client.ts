import { HttpClient, startDeadline } from "@coffer/http";
import { z } from "zod";
import type { Settings } from "../options.ts";
import { platformError, retry } from "./failures.ts";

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
  #library: Promise<typeof import("./library.ts")> | undefined;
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
    this.#library ??= import("./library.ts");
    const { WebClient, CALL_ONCE, noLogger } = await this.#library;
    const deadline = startDeadline(signal, CALL_TIMEOUT_MS);
    try {
      // The library takes no signal, so each call has a client of its own. They share the connections.
      const web = new WebClient(token, {
        ...CALL_ONCE,
        slackApiUrl: this.settings.apiRoot,
        logger: noLogger,
        fetch: (url, init) => this.http.fetch(url, { ...init, signal: deadline.signal }),
      });
      return await web.apiCall(method, parameters);
    } catch (error) {
      throw platformError(method, error);
    } finally {
      deadline.end();
    }
  }

  /** A call whose answer matters. */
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

  /** Asks Slack, which also proves the token. */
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

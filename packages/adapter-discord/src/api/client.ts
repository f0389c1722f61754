import { PlatformError } from "@coffer/channel-core";
import { HttpClient, startDeadline } from "@coffer/http";
import type { RawFile, REST, RequestMethod, RouteLike } from "@discordjs/rest";
import type { z } from "zod";
import type { Settings } from "../options.ts";
import { type Consequences, rateLimited, refused, unreachable } from "./failures.ts";

const CALL_MS = 30_000;
const UPLOAD_MS = 300_000;

/** One call to the REST API. */
export interface Call extends Consequences {
  readonly method: "GET" | "POST" | "PATCH" | "PUT";
  /** With its query, if any. */
  readonly path: RouteLike;
  readonly body?: unknown;
  readonly files?: RawFile[];
  /** False for a call that has a token of its own in its path. */
  readonly auth?: boolean;
}

/** Discord's REST API. Each call is made once, and fails with a `PlatformError`. */
export class Client {
  readonly settings: Settings;
  readonly http: HttpClient;
  #library: Promise<typeof import("@discordjs/rest")> | undefined;
  #rest: REST | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.http = new HttpClient(settings);
  }

  get<Answer>(path: RouteLike, shape: z.ZodType<Answer>, signal: AbortSignal): Promise<Answer> {
    return this.call({ method: "GET", path }, shape, signal);
  }

  async call<Answer>(call: Call, shape: z.ZodType<Answer>, signal: AbortSignal): Promise<Answer> {
    const answer = shape.safeParse(await this.#request(call, signal));
    if (answer.success) return answer.data;
    throw unreachable("the answer is not in the shape of Discord's API");
  }

  async #request(call: Call, signal: AbortSignal): Promise<unknown> {
    this.#library ??= import("@discordjs/rest");
    const { REST, DiscordAPIError, HTTPError, RateLimitError } = await this.#library;
    this.#rest ??= new REST({
      api: this.settings.apiRoot,
      retries: 0,
      rejectOnRateLimit: () => true,
      timeout: UPLOAD_MS,
      makeRequest: (url, init) => this.http.fetch(url, init as RequestInit),
    });
    const { method, path, body, files, auth } = call;
    const [fullRoute, query] = path.split("?") as [RouteLike, string?];
    // The library never takes its listener off a signal, so each call gets a signal of its own.
    const deadline = startDeadline(signal, files ? UPLOAD_MS : CALL_MS);
    try {
      // After a 401 it forgets the token, and would fail later calls with an error that says nothing.
      return await this.#rest.setToken(this.settings.token).request({
        method: method as RequestMethod,
        fullRoute,
        query: new URLSearchParams(query),
        body,
        files,
        auth,
        signal: deadline.signal,
      });
    } catch (error) {
      if (error instanceof RateLimitError) throw rateLimited(error, call);
      if (error instanceof DiscordAPIError) throw refused(error, call);
      if (!(error instanceof HTTPError)) throw unreachable(deadline.signal.reason ?? error);
      throw new PlatformError(
        { kind: "retry" },
        {
          en: `Discord had a server error (HTTP ${error.status}).`,
          zh: `Discord 服务器出错（HTTP ${error.status}）。`,
        },
      );
    } finally {
      deadline.end();
    }
  }
}

import { PlatformError } from "@coffer/channel-core";
import { HttpError, startDeadline } from "@coffer/http";
import type { Api, RawApi } from "grammy";
import type { UserFromGetMe } from "grammy/types";
import { stalled, TelegramRefusal, toPlatformError } from "./telegram-error.ts";

/** What a method takes. Undefined for one that takes nothing. */
export type Payload<Method extends keyof RawApi> = Parameters<RawApi[Method]>["length"] extends 0 | 1
  ? undefined
  : Parameters<RawApi[Method]>[0];

type Result<Method extends keyof RawApi> = Awaited<ReturnType<RawApi[Method]>>;

/** Starts a download by the same route that the bot's calls take. */
export type OpenUrl = (
  url: string,
  signal: AbortSignal,
) => Promise<{ readonly status: number; readonly body: AsyncIterable<Uint8Array> }>;

/** Where the Bot API is, unless the bot is set up with another. */
export const DEFAULT_API_ROOT = "https://api.telegram.org";

/** How long a call may go unanswered. grammY would wait 500 s. */
export const DEADLINE_MS = 30_000;

/** Makes one call. It throws Telegram's refusal, or an `HttpError` once `deadlineMs` have passed. */
export type Invoke = (
  method: keyof RawApi,
  payload: object | undefined,
  signal: AbortSignal,
  deadlineMs: number,
) => Promise<unknown>;

/** How one bot reaches the Bot API. */
export interface Transport {
  readonly token: string;
  readonly apiRoot: string;
  readonly invoke: Invoke;
  readonly open: OpenUrl;
}

/** Calls through a grammY client, and so through its transformers. */
export function throughGrammy(api: Api): Invoke {
  return async (method, payload, signal, deadlineMs) => {
    const invoke = api.raw[method] as (...args: unknown[]) => Promise<unknown>;
    const deadline = startDeadline(signal, deadlineMs);
    try {
      return await (payload === undefined ? invoke(deadline.signal) : invoke(payload, deadline.signal));
    } catch (error) {
      throw deadline.expired ? deadline.signal.reason : error;
    } finally {
      deadline.end();
    }
  };
}

/** The Bot API, with a deadline on every call and errors that the core can read and show. */
export class BotClient {
  readonly #transport: Transport;
  #me: UserFromGetMe | undefined;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  async call<Method extends keyof RawApi>(
    method: Method,
    payload: Payload<Method>,
    signal: AbortSignal,
    deadlineMs = DEADLINE_MS,
  ): Promise<Result<Method>> {
    const { invoke, token } = this.#transport;
    try {
      return (await invoke(method, payload, signal, deadlineMs)) as Result<Method>;
    } catch (error) {
      const expired = error instanceof HttpError && error.kind === "timeout";
      throw expired ? stalled(method, deadlineMs) : toPlatformError(method, error, token);
    }
  }

  /** Saves the first `getMe`, for a bot that has made it already. */
  assumeMe(me: UserFromGetMe): void {
    this.#me ??= me;
  }

  /** The bot's own account, as it was when last asked for. */
  async me(signal: AbortSignal): Promise<UserFromGetMe> {
    return this.#me ?? this.refreshMe(signal);
  }

  async refreshMe(signal: AbortSignal, deadlineMs = DEADLINE_MS): Promise<UserFromGetMe> {
    this.#me = await this.call("getMe", undefined, signal, deadlineMs);
    return this.#me;
  }

  /** A download may take any time, so long as it keeps moving. */
  async *download(fileId: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
    const { file_path: path } = await this.call("getFile", { file_id: fileId }, signal);
    if (!path || path.startsWith("/")) {
      const message = {
        en: "The Bot API server does not serve this file. If it is your own, run it without --local.",
        zh: "Bot API 服务器不提供这个文件。如果是自建的服务器，启动时请不要加 --local。",
      };
      throw new PlatformError({ kind: "refused" }, message);
    }
    const { token, apiRoot, open } = this.#transport;
    const url = `${apiRoot}/file/bot${token}/${encodeURI(path)}`;
    const deadline = startDeadline(signal, DEADLINE_MS);
    try {
      const { status, body } = await open(url, deadline.signal);
      for await (const chunk of body) {
        if (status !== 200) break;
        deadline.extend();
        yield chunk;
      }
      if (status !== 200)
        throw new TelegramRefusal("a download", { error_code: status, description: `HTTP ${status}` });
    } catch (error) {
      throw deadline.expired
        ? stalled("a download", DEADLINE_MS)
        : toPlatformError("a download", error, token);
    } finally {
      deadline.end();
    }
  }
}

import { type Agent, get as getHttp } from "node:http";
import { get as getHttps } from "node:https";
import type { ApiClientOptions } from "grammy";
import type { OpenUrl } from "./bot-client.ts";

type AgentOption = Agent | ((url: URL) => Agent) | undefined;

/** Downloads with the `fetch` or the agent that a grammY bot was given, and so through its proxy. */
export function openLikeGrammy({ fetch, baseFetchConfig }: ApiClientOptions = {}): OpenUrl {
  if (fetch)
    return (url, signal) =>
      (fetch as typeof globalThis.fetch)(url, {
        ...baseFetchConfig,
        signal,
      } as RequestInit) as ReturnType<OpenUrl>;
  return (url, signal) =>
    new Promise((resolve, reject) => {
      const given = (baseFetchConfig as { agent?: AgentOption } | undefined)?.agent;
      const agent = typeof given === "function" ? given(new URL(url)) : given;
      const get = url.startsWith("https:") ? getHttps : getHttp;
      get(url, { agent, signal }, (body) => resolve({ status: body.statusCode ?? 0, body })).on(
        "error",
        reject,
      );
    });
}

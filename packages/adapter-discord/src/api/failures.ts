import { type CallScope, errorMessage, PlatformError } from "@coffer/channel-core";
import type { DiscordAPIError, RateLimitError } from "@discordjs/rest";

export const DEAD_TOKEN =
  "Discord refused the bot's token. Choose Reset Token on the Bot page of the Developer Portal, and use the new one.";
export const NO_MESSAGE_CONTENT =
  "The Message Content intent is off, so in a server the bot can read only messages that mention it. " +
  "Turn it on at the Bot page of the Developer Portal, and restart Coffer.";

/** What a failure of one call means for others. */
export interface Consequences {
  /** What a rate limit holds up. Everything in the chat unless set. */
  readonly holds?: CallScope;
  /** What is gone if the call's channel is. */
  readonly gone?: "thread" | "chat";
}

/** By Discord's error code. `gone` marks those after which nothing can be sent to the channel. */
const REFUSALS: Readonly<Record<number, { readonly advice: string; readonly gone?: true }>> = {
  10003: { advice: "That Discord channel or thread has been deleted.", gone: true },
  40005: { advice: "The file is over Discord's size limit." },
  50001: {
    advice: "The bot lacks View Channels or Read Message History there, or has left the server.",
    gone: true,
  },
  50007: {
    advice: "That person has blocked the bot, or takes no direct messages from its server.",
    gone: true,
  },
  50013: { advice: "The bot lacks Send Messages, Send Messages in Threads or Attach Files in that channel." },
  50083: { advice: "A message in an archived thread cannot be edited." },
  50278: { advice: "That person shares no server with the bot any more.", gone: true },
  160005: { advice: "That thread is locked.", gone: true },
};

/** The library's errors hold the request, so none of them is kept as a cause. */
export function rateLimited(
  { global, retryAfter, timeToReset }: RateLimitError,
  { holds }: Consequences,
): PlatformError {
  const ms = Math.max(retryAfter, timeToReset) || 1000;
  return new PlatformError(
    { kind: "wait", ms, holds: global ? { per: "channel" } : holds },
    "The bot is over Discord's rate limit.",
  );
}

export function refused({ status, code, message }: DiscordAPIError, { gone }: Consequences): PlatformError {
  if (status === 401) return new PlatformError({ kind: "unauthorized" }, DEAD_TOKEN);
  // Without a code, the answer came from a proxy or a firewall on the way, and may not last.
  if (typeof code !== "number" && status !== 413)
    return unreachable(`HTTP ${status}, not from Discord's API`);
  const known = REFUSALS[Number(code ?? 40005)];
  return new PlatformError(
    { kind: "refused", ...(known?.gone && gone && { gone }) },
    `${known?.advice ?? "Discord refused the call."} (code ${code}, ${message.slice(0, 200)})`,
  );
}

export function unreachable(cause: unknown): PlatformError {
  return new PlatformError(
    { kind: "retry" },
    `Discord could not be reached (${errorMessage(cause)}). If this lasts, check the network, the proxy and the API root.`,
  );
}

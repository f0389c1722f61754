import { type CallScope, errorMessage, PlatformError, type Translated } from "@coffer/channel-core";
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

/** Too fast, switched off for now, or stopped by Cloudflare. Each may come under a 4xx status, and yet passes. */
const PASSING = [40003, 40004, 40006, 40062, 40333, 130000];

/** A 413 from a proxy has no code, and means the same as this one. */
const TOO_LARGE = 40005;

/** By Discord's error code. `gone` marks those after which nothing can be sent to the channel. */
const REFUSALS: Readonly<Record<number, { readonly advice: Translated; readonly gone?: true }>> = {
  10003: {
    advice: {
      en: "That Discord channel or thread has been deleted.",
      zh: "那个 Discord 频道或子区已被删除。",
    },
    gone: true,
  },
  [TOO_LARGE]: {
    advice: { en: "The file is over Discord's size limit.", zh: "文件超过了 Discord 的大小上限。" },
  },
  50001: {
    advice: {
      en: "The bot lacks View Channels or Read Message History there, or has left the server.",
      zh: "机器人在那里没有“查看频道”或“阅读消息历史记录”权限，或已退出该服务器。",
    },
    gone: true,
  },
  50007: {
    advice: {
      en: "That person has blocked the bot, or takes no direct messages from its server.",
      zh: "对方屏蔽了机器人，或不接收来自该服务器的私信。",
    },
    gone: true,
  },
  50013: {
    advice: {
      en: "The bot lacks Send Messages, Send Messages in Threads or Attach Files in that channel.",
      zh: "机器人在该频道没有发送消息、在子区内发送消息或添加附件的权限。",
    },
  },
  50083: {
    advice: { en: "A message in an archived thread cannot be edited.", zh: "无法编辑已归档子区中的消息。" },
  },
  50278: {
    advice: {
      en: "That person shares no server with the bot any more.",
      zh: "对方与机器人已没有共同的服务器。",
    },
    gone: true,
  },
  160005: { advice: { en: "That thread is locked.", zh: "那个子区已锁定。" }, gone: true },
  200000: {
    advice: {
      en: "The server's AutoMod rules blocked the message.",
      zh: "消息被服务器的 AutoMod 规则拦截。",
    },
  },
};

/** The library's errors hold the request, so none of them is kept as a cause. */
export function rateLimited(
  { global, retryAfter, timeToReset }: RateLimitError,
  { holds }: Consequences,
): PlatformError {
  const ms = Math.max(retryAfter, timeToReset) || 1000;
  return new PlatformError(
    { kind: "wait", ms, holds: global ? { per: "channel" } : holds },
    { en: "The bot is over Discord's rate limit.", zh: "机器人触发了 Discord 的频率限制。" },
  );
}

export function refused({ status, code, message }: DiscordAPIError, { gone }: Consequences): PlatformError {
  if (status === 401) return new PlatformError({ kind: "unauthorized" }, DEAD_TOKEN);
  // Without a code, the answer came from a proxy or a firewall on the way, and may not last.
  if (typeof code !== "number" && status !== 413)
    return unreachable(`HTTP ${status}, not from Discord's API`);
  if (PASSING.includes(Number(code))) return unreachable(`code ${code}, ${message.slice(0, 200)}`);
  const known = REFUSALS[Number(code ?? TOO_LARGE)];
  const { en, zh } = known?.advice ?? { en: "Discord refused the call.", zh: "Discord 拒绝了这次请求。" };
  const details = `${code}, ${message.slice(0, 200)}`;
  return new PlatformError(
    { kind: "refused", ...(known?.gone && gone && { gone }) },
    { en: `${en} (code ${details})`, zh: `${zh}（错误码 ${details}）` },
  );
}

export function unreachable(cause: unknown): PlatformError {
  return new PlatformError(
    { kind: "retry" },
    {
      en: `Discord could not be reached (${errorMessage(cause)}). If this lasts, check the network, the proxy and the API root.`,
      zh: `无法连接 Discord（${errorMessage(cause)}）。如果一直如此，请检查网络、代理和 API 地址。`,
    },
  );
}

import { type CallScope, errorMessage, PlatformError, type Translated } from "@coffer/channel-core";
import type { HttpAnswer } from "@coffer/http";

/** What a failure of one call means for others. */
export interface Consequences {
  /** What a chat's rate limit holds up. Everything in the chat unless set. */
  readonly holds?: CallScope;
  /** The call sends to a thread or a chat, or reads its history. */
  readonly place?: "thread" | "chat";
}

const WRONG_CREDENTIALS = [514, 10003, 10012, 10014, 10015, 1000040345];
/** Busy, an internal error, a time-out, or the first try of this very message is still being sent. */
const PASSING = [1, 1500, 1503, 2200, 5000, 55001, 230049, 1000040343];
const APP_RATE_LIMIT = 99991400;
const CHAT_RATE_LIMITS = [230020, 11232, 11233];
const TOO_MANY_SOCKETS = 1000040350;
export const STALE_TOKEN: readonly number[] = [99991663, 99991664, 99991665];

const MAY_NOT_POST = {
  en: "The bot may not post there. Check whether the group is muted, or the bot blocked.",
  zh: "机器人无权在那里发言。请检查群是否已禁言，或机器人是否被屏蔽。",
};
/** The thread's first message is hidden from the bot, folded, about to self-destruct, or of the wrong type. */
const NO_REPLIES = {
  advice: { en: "That message cannot be replied to in a thread.", zh: "无法以话题形式回复那条消息。" },
  gone: "thread",
} as const;

/** By Feishu's error code. `gone` marks those after which nothing can be sent to that place. */
const REFUSALS: Readonly<Record<number, { readonly advice: Translated; readonly gone?: "thread" | "chat" }>> =
  {
    230002: {
      advice: { en: "The bot is no longer in that group.", zh: "机器人已不在该群中。" },
      gone: "chat",
    },
    230006: {
      advice: {
        en: "Add the Bot feature to the app, and publish a version.",
        zh: "请为应用添加机器人能力，并发布版本。",
      },
    },
    230011: { advice: { en: "That message has been recalled.", zh: "那条消息已被撤回。" }, gone: "thread" },
    230013: {
      advice: {
        en: "The app is not available to that person. Add them, and publish a version.",
        zh: "对方不在应用的可用范围内。请将其加入，并发布版本。",
      },
      gone: "chat",
    },
    230018: { advice: MAY_NOT_POST },
    230019: { advice: { en: "That thread no longer exists.", zh: "那个话题已不存在。" }, gone: "thread" },
    230027: {
      advice: {
        en: "The app lacks a permission. To read a group's history it needs the scope im:message.group_msg.",
        zh: "应用缺少权限。读取群聊历史需要 im:message.group_msg 权限。",
      },
    },
    230028: {
      advice: {
        en: "The organisation's data protection rules blocked the message.",
        zh: "消息被企业的数据保护规则拦截。",
      },
    },
    230029: { advice: { en: "That person has left the organisation.", zh: "对方已离职。" }, gone: "chat" },
    230035: { advice: MAY_NOT_POST },
    230050: NO_REPLIES,
    230053: {
      advice: { en: "That person has stopped the bot's messages.", zh: "对方已停止接收机器人的消息。" },
      gone: "chat",
    },
    230054: NO_REPLIES,
    230071: { advice: { en: "That group has no threads.", zh: "该群不支持话题。" }, gone: "thread" },
    230072: NO_REPLIES,
    230073: {
      advice: { en: "The bot cannot see that thread.", zh: "机器人无法查看该话题。" },
      gone: "thread",
    },
    230110: { advice: { en: "That message has been deleted.", zh: "那条消息已被删除。" }, gone: "thread" },
    230111: NO_REPLIES,
    232009: { advice: { en: "That group has been disbanded.", zh: "该群已解散。" }, gone: "chat" },
    99991672: {
      advice: {
        en: "The app lacks a scope. Add it, and publish a version.",
        zh: "应用缺少权限。请开通权限，并发布版本。",
      },
    },
  };

/** The failure that an answer stands for. `code` is undefined if it was not Feishu's JSON. */
export function failed(
  { status, headers }: HttpAnswer,
  { code, msg = "" }: { readonly code?: number; readonly msg?: string | undefined },
  { holds, place }: Consequences,
): PlatformError {
  const said = code === undefined ? `HTTP ${status}` : `code ${code}, ${msg.slice(0, 300)}`;
  const isChatLimit = code !== undefined && CHAT_RATE_LIMITS.includes(code);
  if (isChatLimit || status === 429 || code === APP_RATE_LIMIT) {
    const ms = (Number(headers["x-ogw-ratelimit-reset"]) || 1) * 1000;
    const held: CallScope | undefined = isChatLimit ? holds : holds && { ...holds, per: "channel" };
    return new PlatformError(
      { kind: "wait", ms, holds: held },
      { en: `The bot is over Feishu's rate limit (${said}).`, zh: `机器人超过了飞书的频率限制（${said}）。` },
    );
  }
  if (status === 413)
    return new PlatformError(
      { kind: "refused" },
      { en: "That is over Feishu's size limit.", zh: "内容超过了飞书的大小上限。" },
    );
  // Without a code, the answer came from a proxy or a firewall on the way, and may not last.
  if (code === undefined) return unreachable(`${said}, not from its API`);
  if (status >= 500 || PASSING.includes(code) || STALE_TOKEN.includes(code))
    return retry({ en: `Feishu had a passing error (${said}).`, zh: `飞书暂时出错（${said}）。` });
  if (code === TOO_MANY_SOCKETS)
    return retry("The app has too many connections. Stop the other programs that use it.");
  if (WRONG_CREDENTIALS.includes(code)) {
    return new PlatformError(
      { kind: "unauthorized" },
      `Feishu refused the app's ID or secret (${said}). Copy both from its Credentials & Basic Info page. ` +
        "An app made on Lark also needs the domain lark.",
    );
  }
  const { advice = { en: "Feishu refused the call.", zh: "飞书拒绝了这次调用。" }, gone } =
    REFUSALS[code] ?? {};
  const isGone = gone && place && (gone === "chat" || place === "thread");
  return new PlatformError(
    { kind: "refused", ...(isGone && { gone }) },
    { en: `${advice.en} (${said})`, zh: `${advice.zh}（${said}）` },
  );
}

export function retry(message: string | Translated): PlatformError {
  return new PlatformError({ kind: "retry" }, message);
}

export function unreachable(cause: unknown): PlatformError {
  return retry({
    en: `Feishu could not be reached (${errorMessage(cause)}). If this lasts, check the network, the proxy and the API root.`,
    zh: `无法连接飞书（${errorMessage(cause)}）。如果问题持续，请检查网络、代理和 API 地址。`,
  });
}

import { errorMessage, type Failure, PlatformError, redactor, type Translated } from "@coffer/channel-core";
import type { ApiError } from "grammy/types";

/** What Telegram said in refusing a call. */
export type Refusal = Pick<ApiError, "error_code" | "description" | "parameters">;

const REACH: Translated = {
  en: "Check the network, and the proxy and API root if you have set them.",
  zh: "请检查网络，以及所设置的代理和 API 地址。",
};

/** Refusals that hold for every later message to the same place. */
const GONE = [
  {
    when: /thread not found|TOPIC_(CLOSED|DELETED)/i,
    what: "thread",
    advice: { en: "The topic has been closed or deleted.", zh: "该话题已被关闭或删除。" },
  },
  {
    when: /blocked by the user/i,
    what: "chat",
    advice: {
      en: "This person has blocked the bot. They get messages again once they unblock it.",
      zh: "对方屏蔽了机器人，解除屏蔽后才能再收到消息。",
    },
  },
  {
    when: /kicked from|not a member of/i,
    what: "chat",
    advice: {
      en: "The bot has been removed from this group. Add it again, or unpair the group.",
      zh: "机器人已被移出该群组。请重新添加，或解除该群组的配对。",
    },
  },
  {
    when: /rights to send (a message|text)|CHAT_WRITE_FORBIDDEN/i,
    what: "chat",
    advice: {
      en: "The bot may not write in this group. An admin of the group can allow it.",
      zh: "机器人无权在该群组发言，群管理员可以开放此权限。",
    },
  },
  {
    when: /initiate conversation/i,
    what: "chat",
    advice: {
      en: "This person has not started the bot. They must write to it first.",
      zh: "对方还没有启用机器人，需要先给它发一条消息。",
    },
  },
  {
    when: /is deactivated|chat was (deleted|deactivated)|chat not found/i,
    what: "chat",
    advice: {
      en: "This chat no longer exists for the bot. Unpair it.",
      zh: "机器人已找不到此聊天，请解除配对。",
    },
  },
] as const;

/** A call that Telegram refused. */
export class TelegramRefusal extends PlatformError {
  readonly status: number;
  readonly description: string;
  /** The chat's new id, when a group has become a supergroup. */
  readonly movedTo: string | undefined;

  constructor(method: string, refusal: Refusal) {
    super(...judge(method, refusal));
    this.status = refusal.error_code;
    this.description = refusal.description;
    this.movedTo = refusal.parameters?.migrate_to_chat_id?.toString();
  }
}

/** Whether Telegram refused with this status, for a reason that matches. */
export function isRefusal(error: unknown, status: number, reason = /(?:)/): error is TelegramRefusal {
  return error instanceof TelegramRefusal && error.status === status && reason.test(error.description);
}

/**
 * Makes a new error of whatever a call threw. The original is never kept as a cause: grammY's errors hold
 * the URL, and so the token, or else the whole message.
 */
export function toPlatformError(method: string, error: unknown, token: string): PlatformError {
  if (error instanceof TelegramRefusal) return error;
  const hide = redactor([token]);
  const { error_code, description, parameters, error: inner } = Object(error);
  if (typeof error_code === "number") {
    return new TelegramRefusal(method, { error_code, description: hide(String(description)), parameters });
  }
  const cause = inner ?? error;
  // Failing to connect to each of a host's addresses gives an error with a code and no message.
  const reason = hide(String(cause?.message || cause?.code || errorMessage(cause)));
  return new PlatformError(
    { kind: "retry" },
    {
      en: `Telegram could not be reached (${reason}). ${REACH.en}`,
      zh: `无法连接 Telegram（${reason}）。${REACH.zh}`,
    },
  );
}

/** A call that was never answered. */
export function stalled(method: string, ms: number): PlatformError {
  const seconds = Math.round(ms / 1000);
  return new PlatformError(
    { kind: "retry" },
    {
      en: `The connection to Telegram stalled: ${method} had no answer in ${seconds} s. ${REACH.en}`,
      zh: `Telegram 在 ${seconds} 秒内没有响应。${REACH.zh}`,
    },
  );
}

function judge(
  method: string,
  { error_code: status, description, parameters }: Refusal,
): [Failure, Translated] {
  // A mangled token gives a bare 404.
  if (status === 401 || (status === 404 && method === "getMe")) {
    return [
      { kind: "unauthorized" },
      {
        en: `Telegram says that the bot token is invalid or revoked (${status}). Get the current one from @BotFather with /token.`,
        zh: `机器人的 token 无效或已被撤销（${status}）。请向 @BotFather 发送 /token 获取当前的 token。`,
      },
    ];
  }
  if (status === 429) {
    const seconds = parameters?.retry_after ?? 5;
    return [
      { kind: "wait", ms: seconds * 1000 },
      {
        en: `Telegram's flood limit asks for a pause of ${seconds} s.`,
        zh: `触发了 Telegram 的频率限制，需要暂停 ${seconds} 秒。`,
      },
    ];
  }
  if (status >= 500) {
    return [
      { kind: "retry" },
      {
        en: `Telegram is having trouble (${status} ${description}). It usually passes.`,
        zh: `Telegram 出现故障（${status} ${description}），通常很快就会恢复。`,
      },
    ];
  }
  const gone = GONE.find(({ when }) => (status === 400 || status === 403) && when.test(description));
  if (gone)
    return [
      { kind: "refused", gone: gone.what },
      { en: `${gone.advice.en} (${description})`, zh: `${gone.advice.zh}（${description}）` },
    ];
  const kind = [400, 403, 404, 413].includes(status) ? "refused" : "retry";
  return [
    { kind },
    { en: `Telegram refused ${method} (${description}).`, zh: `Telegram 拒绝了这次请求（${description}）。` },
  ];
}

import { type CallScope, type Failure, PlatformError, type Translated } from "@coffer/channel-core";
import type { Answer } from "./answer.ts";

export const TOKEN_EXPIRED = 100;
const RATE_LIMITED = 101;
export const THREAD_NOT_FOUND = 4010;

const RETRY: Failure = { kind: "retry" };
const REFUSED: Failure = { kind: "refused" };
const CHAT_GONE: Failure = { kind: "refused", gone: "chat" };
const UNAUTHORIZED: Failure = { kind: "unauthorized" };
const NEXT_HOUR: Failure = { kind: "wait", ms: 3_600_000, holds: { per: "chat", operations: ["send"] } };

type Reading = readonly [Failure, Translated];

const SERVER_ERROR: Reading = [RETRY, { en: "SeaTalk had a server error.", zh: "SeaTalk 服务器出错。" }];
const OUT_OF_SCOPE: Reading = [
  CHAT_GONE,
  {
    en: "That person is outside the app's service scope. Widen the scope.",
    zh: "对方不在应用的服务范围内，请扩大范围。",
  },
];
const GONE: Reading = [
  REFUSED,
  {
    en: "SeaTalk no longer has that message or file: it keeps them for 7 days.",
    zh: "SeaTalk 上已没有那条消息或那个文件：它们只保留 7 天。",
  },
];

/** Any other code is a refusal. */
const CODES: Readonly<Record<number, Reading>> = {
  2: SERVER_ERROR,
  8: SERVER_ERROR,
  100: [RETRY, { en: "SeaTalk refused a new access token.", zh: "SeaTalk 拒绝了新的访问令牌。" }],
  103: [
    REFUSED,
    {
      en: "The SeaTalk app lacks the permission for this call. Add it and have it approved.",
      zh: "SeaTalk 应用缺少所需的权限，请添加并通过审批。",
    },
  ],
  104: [
    RETRY,
    {
      en: "The SeaTalk app's Bot capability is off. Turn it on.",
      zh: "SeaTalk 应用的机器人功能未开启，请开启。",
    },
  ],
  105: [
    RETRY,
    {
      en: "The SeaTalk app is not Online. Set its status to Online.",
      zh: "SeaTalk 应用未上线，请将状态设为 Online。",
    },
  ],
  106: [
    NEXT_HOUR,
    { en: "This chat has used its daily quota of bot messages.", zh: "此聊天今天的机器人消息额度已用完。" },
  ],
  1000: [
    UNAUTHORIZED,
    {
      en: "SeaTalk refused the app secret. Copy the App Secret from the Open Platform again.",
      zh: "SeaTalk 拒绝了应用密钥，请从开放平台重新复制 App Secret。",
    },
  ],
  3000: OUT_OF_SCOPE,
  3001: OUT_OF_SCOPE,
  3002: [CHAT_GONE, { en: "That person has unsubscribed from the bot.", zh: "对方已取消订阅这个机器人。" }],
  4002: SERVER_ERROR,
  4004: SERVER_ERROR,
  4006: [
    REFUSED,
    {
      en: "The organisation's policy forbids sending this outside it.",
      zh: "组织的规定不允许对外发送这项内容。",
    },
  ],
  4009: GONE,
  4013: [
    CHAT_GONE,
    {
      en: "That person's organisation blocks contact with the bot.",
      zh: "对方所在的组织禁止与这个机器人联系。",
    },
  ],
  7000: [CHAT_GONE, { en: "That SeaTalk group does not exist.", zh: "那个 SeaTalk 群组不存在。" }],
  7001: [
    CHAT_GONE,
    {
      en: "The bot is not in that SeaTalk group. Add it again.",
      zh: "机器人不在那个 SeaTalk 群组里，请重新添加。",
    },
  ],
};

function read({ code, status, text }: Answer): Reading {
  if (code)
    return (
      CODES[code] ?? [
        status >= 500 ? RETRY : REFUSED,
        { en: "SeaTalk refused the call.", zh: "SeaTalk 拒绝了这次请求。" },
      ]
    );
  if (status === 400 && /invalid app id/i.test(text)) {
    return [
      UNAUTHORIZED,
      {
        en: "SeaTalk does not know this app id. Copy the App ID from the Open Platform again.",
        zh: "SeaTalk 无法识别这个应用，请从开放平台重新复制 App ID。",
      },
    ];
  }
  if (status === 403) {
    return [
      REFUSED,
      {
        en: "SeaTalk forbade the call. Check the app's IP allow-list, permissions and service scope.",
        zh: "SeaTalk 禁止了这次请求，请检查应用的 IP 白名单、权限和服务范围。",
      },
    ];
  }
  if (status === 400 || status === 413)
    return [REFUSED, { en: "SeaTalk refused the call as malformed.", zh: "SeaTalk 认为请求格式有误。" }];
  return status >= 500
    ? SERVER_ERROR
    : [
        RETRY,
        {
          en: "The answer did not come from SeaTalk's API. Check the API root.",
          zh: "收到的响应不是来自 SeaTalk 的 API，请检查 API 地址。",
        },
      ];
}

/** A call that SeaTalk answered with a failure. */
export class SeaTalkError extends PlatformError {
  readonly seatalkCode: number | undefined;

  constructor(answer: Answer, [failure, advice]: Reading, redact: (text: string) => string) {
    const { code, status, fields, headers } = answer;
    const details = [
      code ? `code ${code}` : `HTTP ${status}`,
      typeof fields.message === "string" && fields.message,
      headers["x-rid"] && `request ${headers["x-rid"]}`,
    ];
    const said = redact(details.filter(Boolean).join(", ")).slice(0, 300);
    super(failure, { en: `${advice.en} (${said})`, zh: `${advice.zh}（${said}）` });
    this.seatalkCode = code;
  }
}

/** Turns failed answers into errors that tell the core what to do. */
export class Failures {
  readonly #redact: (text: string) => string;
  readonly #holds = new Map<string, { readonly ms: number; readonly until: number }>();

  constructor(redact: (text: string) => string) {
    this.#redact = redact;
  }

  /** `holds` is what a rate limit on this endpoint holds up. */
  of(answer: Answer, endpoint: string, holds: CallScope): SeaTalkError {
    if (answer.code !== RATE_LIMITED) return new SeaTalkError(answer, read(answer), this.#redact);
    const ms = Number(answer.headers["retry-after"]) * 1000 || this.#guessPause(endpoint);
    const advice = {
      en: "The app is over SeaTalk's rate limit for this call.",
      zh: "应用触发了 SeaTalk 的频率限制。",
    };
    return new SeaTalkError(answer, [{ kind: "wait", ms, holds }, advice], this.#redact);
  }

  /** SeaTalk does not say whether the second's limit or the minute's was hit, so the pause grows. */
  #guessPause(endpoint: string): number {
    const now = Date.now();
    const last = this.#holds.get(endpoint);
    if (last && now < last.until) return last.ms;
    const ms = last && now - last.until < 5000 ? Math.min(last.ms * 3, 60_000) : 1000;
    this.#holds.set(endpoint, { ms, until: now + ms });
    return ms;
  }
}

import { errorMessage, type Failure, PlatformError, type Translated } from "@coffer/channel-core";

const DEAD_TOKEN =
  /^(invalid_auth|not_authed|token_(revoked|expired)|account_inactive|not_allowed_token_type)$/;
const PASSING =
  /^(internal_error|fatal_error|service_unavailable|request_timeout|team_added_to_org|org_login_required)$/;
const CHAT_GONE = /^(channel_not_found|not_in_channel|is_archived)$/;
const THREAD_GONE =
  /^(thread_not_found|cannot_reply_to_message|restricted_action_(thread_locked|non_threadable_channel))$/;
/** Without a scope for one of these nothing works, so the channel stops and keeps its outbox. */
const VITAL_METHODS = ["apps.connections.open", "chat.postMessage", "users.info"];
const DEFAULT_WAIT_SECONDS = 5;

/** A call that Slack will never take. */
export class Refusal extends PlatformError {
  /** Slack's own word for why, such as `channel_not_found`. */
  readonly reason: string;

  constructor(reason: string, message: Translated) {
    const gone = CHAT_GONE.test(reason) ? "chat" : THREAD_GONE.test(reason) ? "thread" : undefined;
    super({ kind: "refused", ...(gone && { gone }) }, message);
    this.reason = reason;
  }
}

export function addScopeAdvice(scopes: string): string {
  return `The Slack app lacks ${scopes}. Add that under OAuth & Permissions, Bot Token Scopes, and reinstall the app.`;
}

/** Translates what a request or Slack's socket library throws. The original is dropped, since it can hold the request. */
export function platformError(method: string, error: unknown): PlatformError {
  if (error instanceof PlatformError) return error;
  const { data, retryAfter, statusCode, original } = Object(error);
  if (data || statusCode || retryAfter !== undefined) {
    const status = retryAfter === undefined ? (statusCode ?? 200) : 429;
    return answerError(method, { status, data: data ?? {}, retryAfter });
  }
  return retry({
    en: `Slack could not be reached for ${method}: ${errorMessage(original ?? error)}.`,
    zh: `无法连接 Slack：${errorMessage(original ?? error)}。`,
  });
}

interface FailedAnswer {
  readonly status: number;
  readonly data: Readonly<Record<string, unknown>>;
  /** In seconds. */
  readonly retryAfter: number | undefined;
}

export function answerError(method: string, { status, data, retryAfter }: FailedAnswer): PlatformError {
  const reason = String(data.error ?? "");
  if (status === 429 || /^rate_?limited$/.test(reason)) {
    const seconds = retryAfter ?? DEFAULT_WAIT_SECONDS;
    // Posts are limited for each conversation, and edits for the whole workspace.
    const holds = method === "chat.update" && ({ holds: { per: "channel", operations: ["edit"] } } as const);
    const failure: Failure = { kind: "wait", ms: Math.max(seconds, 1) * 1000, ...holds };
    return new PlatformError(failure, {
      en: `Slack's rate limit holds ${method} for ${seconds} s.`,
      zh: `触发了 Slack 的频率限制，需要暂停 ${seconds} 秒。`,
    });
  }
  if (status !== 200)
    return retry({
      en: `Slack answered ${method} with status ${status}.`,
      zh: `Slack 返回了状态码 ${status}。`,
    });
  // For an answer that is not JSON, the library gives the whole body as the error.
  if (!/^\w{1,80}$/.test(reason))
    return retry({
      en: `The answer to ${method} was not Slack's. Check any proxy.`,
      zh: "收到的响应不是来自 Slack，请检查代理。",
    });
  if (PASSING.test(reason))
    return retry({
      en: `Slack could not complete ${method} (${reason}).`,
      zh: `Slack 未能完成这次请求（${reason}）。`,
    });
  return refused(method, reason, String(data.needed ?? "a scope"));
}

/** A failure that may pass. The message can be in English alone if it never reaches a chat. */
export function retry(message: string | Translated): PlatformError {
  return new PlatformError({ kind: "retry" }, message);
}

function refused(method: string, reason: string, needed: string): PlatformError {
  const unauthorized = (message: string): PlatformError =>
    new PlatformError({ kind: "unauthorized" }, message);
  if (method === "apps.connections.open" && (DEAD_TOKEN.test(reason) || reason === "missing_scope")) {
    return unauthorized(
      `Slack refuses the app-level token (${reason}). Generate one with the scope connections:write, under the app's Basic Information.`,
    );
  }
  if (DEAD_TOKEN.test(reason)) {
    return unauthorized(
      `Slack refuses the bot token (${reason}). Copy it again from the app's Install App page.`,
    );
  }
  if (reason === "accesslimited" || reason === "team_access_not_granted") {
    return unauthorized(
      `Slack does not let the app in (${reason}). Ask an administrator to allow it in this workspace, and from this network.`,
    );
  }
  if (reason === "missing_scope") {
    const advice = addScopeAdvice(needed);
    return VITAL_METHODS.includes(method)
      ? unauthorized(advice)
      : new Refusal(reason, {
          en: advice,
          zh: `Slack 应用缺少 ${needed} 权限。请管理员添加后重新安装应用。`,
        });
  }
  if (reason === "messages_tab_disabled") {
    return new Refusal(reason, {
      en: "The app's Messages tab is off. Turn it on under App Home in the app's settings.",
      zh: "应用的 Messages 标签页已关闭。请在应用设置的 App Home 中开启。",
    });
  }
  const remedy = CHAT_GONE.test(reason) ? " The conversation must be open, with the bot in it." : "";
  return new Refusal(reason, {
    en: `Slack refused ${method} (${reason}).${remedy}`,
    zh: `Slack 拒绝了这次请求（${reason}）。`,
  });
}

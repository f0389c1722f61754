import { errorMessage, type Failure, PlatformError, redactor } from "@coffer/channel-core";
import type { ApiError } from "grammy/types";

/** What Telegram said in refusing a call. */
export type Refusal = Pick<ApiError, "error_code" | "description" | "parameters">;

const REACH = "Check the network, and the proxy and API root if you have set them.";

/** Refusals that hold for every later message to the same place. */
const GONE = [
  {
    when: /thread not found|TOPIC_(CLOSED|DELETED)/i,
    what: "thread",
    advice: "The topic has been closed or deleted.",
  },
  {
    when: /blocked by the user/i,
    what: "chat",
    advice: "This person has blocked the bot. They get messages again once they unblock it.",
  },
  {
    when: /kicked from|not a member of/i,
    what: "chat",
    advice: "The bot has been removed from this group. Add it again, or unpair the group.",
  },
  {
    when: /rights to send (a message|text)|CHAT_WRITE_FORBIDDEN/i,
    what: "chat",
    advice: "The bot may not write in this group. An admin of the group can allow it.",
  },
  {
    when: /initiate conversation/i,
    what: "chat",
    advice: "This person has not started the bot. They must write to it first.",
  },
  {
    when: /is deactivated|chat was (deleted|deactivated)|chat not found/i,
    what: "chat",
    advice: "This chat no longer exists for the bot. Unpair it.",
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
  return new PlatformError({ kind: "retry" }, `Telegram could not be reached (${reason}). ${REACH}`);
}

/** A call that was never answered. */
export function stalled(method: string, ms: number): PlatformError {
  const message = `The connection to Telegram stalled: ${method} had no answer in ${Math.round(ms / 1000)} s.`;
  return new PlatformError({ kind: "retry" }, `${message} ${REACH}`);
}

function judge(method: string, { error_code: status, description, parameters }: Refusal): [Failure, string] {
  // A mangled token gives a bare 404.
  if (status === 401 || (status === 404 && method === "getMe")) {
    return [
      { kind: "unauthorized" },
      `Telegram says that the bot token is invalid or revoked (${status}). Get the current one from ` +
        "@BotFather with /token.",
    ];
  }
  if (status === 429) {
    const seconds = parameters?.retry_after ?? 5;
    return [{ kind: "wait", ms: seconds * 1000 }, `Telegram's flood limit asks for a pause of ${seconds} s.`];
  }
  if (status >= 500) {
    return [{ kind: "retry" }, `Telegram is having trouble (${status} ${description}). It usually passes.`];
  }
  const gone = GONE.find(({ when }) => (status === 400 || status === 403) && when.test(description));
  if (gone) return [{ kind: "refused", gone: gone.what }, `${gone.advice} (${description})`];
  const kind = [400, 403, 404, 413].includes(status) ? "refused" : "retry";
  return [{ kind }, `Telegram refused ${method} (${description}).`];
}

import { type CallScope, errorMessage, PlatformError } from "@coffer/channel-core";
import type { HttpAnswer } from "@coffer/http";

/** What a failure of one call means for others. */
export interface Consequences {
  /** What a chat's rate limit holds up. Everything in the chat unless set. */
  readonly holds?: CallScope;
  /** The call is a send, to a thread or straight to a chat. */
  readonly sendsTo?: "thread" | "chat";
}

const WRONG_CREDENTIALS = [514, 10003, 10012, 10014, 10015, 1000040345];
/** Busy, an internal error, a time-out, or the first try of this very message is still being sent. */
const PASSING = [1, 1500, 1503, 2200, 5000, 55001, 230049, 1000040343];
const APP_RATE_LIMIT = 99991400;
const CHAT_RATE_LIMITS = [230020, 11232, 11233];
const TOO_MANY_SOCKETS = 1000040350;
export const STALE_TOKEN: readonly number[] = [99991663, 99991664, 99991665];

/** By Feishu's error code. `gone` marks those after which nothing can be sent to that place. */
const REFUSALS: Readonly<Record<number, { readonly advice: string; readonly gone?: "thread" | "chat" }>> = {
  230002: { advice: "The bot is no longer in that group.", gone: "chat" },
  230006: { advice: "Add the Bot feature to the app, and publish a version." },
  230011: { advice: "That message has been recalled.", gone: "thread" },
  230013: {
    advice: "The app is not available to that person. Add them, and publish a version.",
    gone: "chat",
  },
  230019: { advice: "That thread no longer exists.", gone: "thread" },
  230028: { advice: "The organisation's data protection rules blocked the message." },
  230029: { advice: "That person has left the organisation.", gone: "chat" },
  230053: { advice: "That person has stopped the bot's messages.", gone: "chat" },
  230071: { advice: "That group has no threads.", gone: "thread" },
  230110: { advice: "That message has been deleted.", gone: "thread" },
  232009: { advice: "That group has been disbanded.", gone: "chat" },
  99991672: { advice: "The app lacks a scope. Add it, and publish a version." },
};

/** The failure that an answer stands for. `code` is undefined if it was not Feishu's JSON. */
export function failed(
  { status, headers }: HttpAnswer,
  { code, msg = "" }: { readonly code?: number; readonly msg?: string | undefined },
  { holds, sendsTo }: Consequences,
): PlatformError {
  const said = code === undefined ? `HTTP ${status}` : `code ${code}, ${msg.slice(0, 300)}`;
  const isChatLimit = code !== undefined && CHAT_RATE_LIMITS.includes(code);
  if (isChatLimit || status === 429 || code === APP_RATE_LIMIT) {
    const ms = (Number(headers["x-ogw-ratelimit-reset"]) || 1) * 1000;
    const held: CallScope | undefined = isChatLimit ? holds : holds && { ...holds, per: "channel" };
    return new PlatformError(
      { kind: "wait", ms, holds: held },
      `The bot is over Feishu's rate limit (${said}).`,
    );
  }
  if (status === 413) return new PlatformError({ kind: "refused" }, "That is over Feishu's size limit.");
  // Without a code, the answer came from a proxy or a firewall on the way, and may not last.
  if (code === undefined) return unreachable(`${said}, not from its API`);
  if (status >= 500 || PASSING.includes(code) || STALE_TOKEN.includes(code))
    return retry(`Feishu had a passing error (${said}).`);
  if (code === TOO_MANY_SOCKETS)
    return retry("The app has too many connections. Stop the other programs that use it.");
  if (WRONG_CREDENTIALS.includes(code)) {
    return new PlatformError(
      { kind: "unauthorized" },
      `Feishu refused the app's ID or secret (${said}). Copy both from its Credentials & Basic Info page. ` +
        "An app made on Lark also needs the domain lark.",
    );
  }
  const { advice = "Feishu refused the call.", gone } = REFUSALS[code] ?? {};
  const isGone = gone && sendsTo && (gone === "chat" || sendsTo === "thread");
  return new PlatformError({ kind: "refused", ...(isGone && { gone }) }, `${advice} (${said})`);
}

export function retry(message: string): PlatformError {
  return new PlatformError({ kind: "retry" }, message);
}

export function unreachable(cause: unknown): PlatformError {
  return retry(
    `Feishu could not be reached (${errorMessage(cause)}). If this lasts, check the network, the proxy and the API root.`,
  );
}

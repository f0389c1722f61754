import { type CallScope, type Failure, PlatformError } from "@coffer/channel-core";
import type { Answer } from "./answer.ts";

export const TOKEN_EXPIRED = 100;
const RATE_LIMITED = 101;
export const THREAD_NOT_FOUND = 4010;

const RETRY: Failure = { kind: "retry" };
const REFUSED: Failure = { kind: "refused" };
const CHAT_GONE: Failure = { kind: "refused", gone: "chat" };
const UNAUTHORIZED: Failure = { kind: "unauthorized" };
const NEXT_HOUR: Failure = { kind: "wait", ms: 3_600_000, holds: { per: "chat", operations: ["send"] } };

type Reading = readonly [Failure, string];

const SERVER_ERROR: Reading = [RETRY, "SeaTalk had a server error."];
const OUT_OF_SCOPE: Reading = [CHAT_GONE, "That person is outside the app's service scope. Widen the scope."];
const GONE: Reading = [REFUSED, "SeaTalk no longer has that message or file: it keeps them for 7 days."];

/** Any other code is a refusal. */
const CODES: Readonly<Record<number, Reading>> = {
  2: SERVER_ERROR,
  8: SERVER_ERROR,
  100: [RETRY, "SeaTalk refused a new access token."],
  103: [REFUSED, "The SeaTalk app lacks the permission for this call. Add it and have it approved."],
  104: [RETRY, "The SeaTalk app's Bot capability is off. Turn it on."],
  105: [RETRY, "The SeaTalk app is not Online. Set its status to Online."],
  106: [NEXT_HOUR, "This chat has used its daily quota of bot messages."],
  1000: [UNAUTHORIZED, "SeaTalk refused the app secret. Copy the App Secret from the Open Platform again."],
  3000: OUT_OF_SCOPE,
  3001: OUT_OF_SCOPE,
  3002: [CHAT_GONE, "That person has unsubscribed from the bot."],
  4002: SERVER_ERROR,
  4004: SERVER_ERROR,
  4006: [REFUSED, "The organisation's policy forbids sending this outside it."],
  4009: GONE,
  4013: [CHAT_GONE, "That person's organisation blocks contact with the bot."],
  7000: [CHAT_GONE, "That SeaTalk group does not exist."],
  7001: [CHAT_GONE, "The bot is not in that SeaTalk group. Add it again."],
};

function read({ code, status, text }: Answer): Reading {
  if (code) return CODES[code] ?? [status >= 500 ? RETRY : REFUSED, "SeaTalk refused the call."];
  if (status === 400 && /invalid app id/i.test(text)) {
    return [UNAUTHORIZED, "SeaTalk does not know this app id. Copy the App ID from the Open Platform again."];
  }
  if (status === 403) {
    return [
      REFUSED,
      "SeaTalk forbade the call. Check the app's IP allow-list, permissions and service scope.",
    ];
  }
  if (status === 400 || status === 413) return [REFUSED, "SeaTalk refused the call as malformed."];
  return status >= 500
    ? SERVER_ERROR
    : [RETRY, "The answer did not come from SeaTalk's API. Check the API root."];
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
    super(failure, `${advice} (${redact(details.filter(Boolean).join(", ")).slice(0, 300)})`);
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
    const advice = "The app is over SeaTalk's rate limit for this call.";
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

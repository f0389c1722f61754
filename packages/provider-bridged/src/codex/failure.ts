import { CofferError, type Translated } from "@coffer/agent-registry";
import { z } from "zod";
import { joinWords } from "../conversation/words.ts";
import { NAME } from "./app-server.ts";
import type { TurnError } from "./protocol.ts";

export const LOGIN_REMEDY: Translated = {
  en: `Run "codex login" on Coffer's machine.`,
  zh: "请在运行 Coffer 的机器上执行“codex login”。",
};

const USAGE_LIMIT = /^(usageLimit|\w+SpendLimit)Exceeded$/;
const REFUSED = /^(badRequest|contextWindowExceeded|400|413|422)$/;

const httpFailure = z.record(z.string(), z.object({ httpStatusCode: z.number() }));
const errorBody = z.object({ error: z.object({ message: z.string() }) });

/** Why one of Codex's turns failed. */
export function failureOf(error: TurnError | null | undefined): CofferError {
  if (!error) {
    return new CofferError("AGENT_FAILED", {
      en: `${NAME} failed and gave no reason.`,
      zh: `${NAME} 出错了，但没有说明原因。`,
    });
  }
  const { message, codexErrorInfo: info } = error;
  if (/\b401\b|sign in again/i.test(message))
    return new CofferError("AGENT_LOGGED_OUT", joinWords([`${message}.`, LOGIN_REMEDY]));
  const [http] = Object.values(httpFailure.safeParse(info).data ?? {});
  const kind = String(http?.httpStatusCode ?? info);
  if (USAGE_LIMIT.test(kind)) return new CofferError("USAGE_LIMIT", message);
  // For status 400, Codex gives the response's body and no status.
  const body = jsonIn(message);
  const isRefused = REFUSED.test(kind) || (kind === "other" && body !== undefined);
  const cause = errorBody.safeParse(body).data?.error.message ?? message;
  return new CofferError(isRefused ? "AGENT_REQUEST_REFUSED" : "AGENT_FAILED", cause);
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

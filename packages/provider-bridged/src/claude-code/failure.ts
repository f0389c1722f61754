import { CofferError, type Translated } from "@coffer/agent-registry";
import { NAME } from "./environment.ts";
import type { Result } from "./protocol.ts";

export const LOGIN_REMEDY: Translated = {
  en: `Run "claude auth login" on Coffer's machine, or put ANTHROPIC_API_KEY in the agent's env.`,
  zh: "请在运行 Coffer 的机器上执行“claude auth login”，或在该智能体的 env 中设置 ANTHROPIC_API_KEY。",
};

export const UPDATE_REMEDY: Translated = { en: 'Run "claude update".', zh: "请运行“claude update”。" };

/** The statuses by which a server finds fault with what a request holds. */
const REFUSALS = [400, 413, 422];

/** Why a turn failed. `kind` is how the CLI classed its last failed request to the model. */
export function failureOf(result: Result, kind: string | undefined): CofferError {
  const cause = result.result || result.errors.join(" ");
  if (!cause) {
    return new CofferError("AGENT_FAILED", {
      en: `${NAME} failed and gave no reason.`,
      zh: `${NAME} 运行失败，且没有说明原因。`,
    });
  }
  if (kind === "authentication_failed") {
    const words = cause.replace(/ · Please run \/login$/, "");
    return new CofferError("AGENT_LOGGED_OUT", {
      en: `${words}. ${LOGIN_REMEDY.en}`,
      zh: `${words}。${LOGIN_REMEDY.zh}`,
    });
  }
  if (kind === "rate_limit" || kind === "billing_error") return new CofferError("USAGE_LIMIT", cause);
  return new CofferError(
    REFUSALS.includes(result.api_error_status ?? 0) ? "AGENT_REQUEST_REFUSED" : "AGENT_FAILED",
    cause,
  );
}

export function blockedByHook(reason: string | undefined): Translated {
  const said = reason?.trim();
  return {
    en: `A hook in ${NAME}'s settings blocked this message${said ? `: ${said}` : "."}`,
    zh: `${NAME} 设置中的一个钩子拦截了这条消息${said ? `：${said}` : "。"}`,
  };
}

import { CofferError } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";
import { stopped } from "../process/agent-process.ts";
import { NAME } from "./environment.ts";
import * as protocol from "./protocol.ts";
import { usageOf } from "./usage.ts";

export const LOGIN_REMEDY = `Run "claude auth login" on Coffer's machine, or put ANTHROPIC_API_KEY in the agent's env.`;

/** The input that says most about a tool call, in order of preference. */
const TELLING_INPUTS = ["command", "file_path", "pattern", "url", "query", "skill", "description", "path"];

/** A message on its way to the CLI. */
export interface Prompt {
  readonly uuid: string;
  readonly turn: Turn;
  readonly compacts: boolean;
  /** Called when the CLI has a session for it. */
  onSession(id: string): void;
}

interface Running {
  readonly turn: Turn;
  readonly prompt?: Prompt;
  compacted?: boolean;
  loggedOut?: boolean;
}

/**
 * Sorts Claude Code's messages into turns. Sending a prompt does not make the next output its own:
 * the CLI may be starting a turn by itself at that moment, and says when it takes the prompt up.
 */
export class Output {
  /** The session's tokens as of the last result. */
  totals: protocol.ModelUsage | undefined;
  /** Set once the CLI has been told to stop. Its own words for that outcome mean nothing to an owner. */
  interrupted = false;
  readonly #openUnprompted: () => Turn;
  #sent: Prompt | undefined;
  #running: Running | undefined;
  #announces = false;

  constructor(openUnprompted: () => Turn) {
    this.#openUnprompted = openUnprompted;
  }

  /** The turn that the CLI is taking or has been asked for. */
  get turn(): Turn | undefined {
    return (this.#running ?? this.#sent)?.turn;
  }

  expect(prompt: Prompt): void {
    this.#sent = prompt;
  }

  read(message: protocol.Message): void {
    switch (message.type) {
      case "command_lifecycle":
        this.#readLifecycle(protocol.lifecycle.parse(message));
        break;
      case "system":
        this.#readSystem(message);
        break;
      case "assistant":
      case "user":
        this.#readSpeech(message.type, protocol.speech.parse(message));
        break;
      case "result":
        this.#finish(protocol.result.parse(message));
        break;
    }
  }

  #readLifecycle({ command_uuid, state }: protocol.Lifecycle): void {
    const prompt = this.#sent;
    this.#announces = true;
    if (prompt?.uuid !== command_uuid || state === "queued") return;
    this.#sent = undefined;
    if (state !== "started") {
      prompt.turn.end(new CofferError("AGENT_REFUSED", `${NAME} did not take the message (${state}).`));
      return;
    }
    // If it was in a turn of its own, it has folded the prompt into that, and the rest is the answer.
    this.#running?.turn.end();
    this.#running = { turn: prompt.turn, prompt };
  }

  #readSystem(message: protocol.Message): void {
    switch (message.subtype) {
      case "init":
        this.#running ??= { turn: this.#openUnprompted() };
        this.#running.prompt?.onSession(protocol.init.parse(message).session_id);
        break;
      case "compact_boundary":
        if (this.#running) this.#running.compacted = true;
        break;
      case "api_retry": {
        const { error_status, error } = protocol.apiRetry.parse(message);
        const cause = error_status ? `HTTP ${error_status}, ${error ?? "unknown"}` : "no connection";
        this.turn?.noticeOnce("retry", notices.retrying(NAME, cause));
        break;
      }
      case "model_fallback": {
        const { original_model, fallback_model } = protocol.modelFallback.parse(message);
        this.turn?.noticeOnce("model", notices.modelChanged(NAME, original_model, fallback_model));
        break;
      }
    }
  }

  #readSpeech(
    role: "assistant" | "user",
    { message, parent_tool_use_id: parent, error }: protocol.Speech,
  ): void {
    const running = this.#running;
    if (!running || typeof message.content === "string") return;
    const { turn, prompt } = running;
    // A sub-agent may outlive the turn that started it.
    if (parent && !turn.startedTool(parent)) return;
    if (error === "authentication_failed") running.loggedOut = true;
    const isReply = role === "assistant" && !parent && !error && !prompt?.compacts;
    for (const { type, text, id, name, input = {}, tool_use_id, is_error } of message.content) {
      if (type === "text" && text && isReply) turn.emit({ type: "text", text });
      if (type === "tool_use" && id && name) {
        const detail = TELLING_INPUTS.map((key) => input[key]).find((value) => typeof value === "string");
        turn.emit({ type: "tool-start", id, name, detail });
      }
      if (type === "tool_result" && tool_use_id) {
        turn.emit({ type: "tool-end", id: tool_use_id, failed: is_error === true });
      }
    }
  }

  #finish(result: protocol.Result): void {
    const usage = usageOf(result, this.totals);
    this.totals = { ...this.totals, ...result.modelUsage };
    const running = this.#running;
    this.#running = undefined;
    for (const event of usage) running?.turn.emit(event);
    running?.turn.end(this.interrupted && result.is_error ? stopped(NAME) : failureOf(result, running));
    // A release that does not say when it takes a prompt up has just answered it, as a turn of its own.
    if (this.#sent && !this.#announces && !result.origin) {
      this.#sent.turn.end(new CofferError("AGENT_TOO_OLD", `This ${NAME} is too old. Run "claude update".`));
      this.#sent = undefined;
    }
  }
}

function failureOf(result: protocol.Result, { prompt, compacted, loggedOut }: Running): Error | undefined {
  // A compaction that failed is reported as a success whose text is the reason.
  if (!result.is_error && (compacted || !prompt?.compacts)) return undefined;
  const cause = result.result || result.errors.join(" ") || `${NAME} failed and gave no reason.`;
  if (loggedOut)
    return new CofferError(
      "AGENT_LOGGED_OUT",
      `${cause.replace(/ · Please run \/login$/, "")}. ${LOGIN_REMEDY}`,
    );
  return new CofferError("AGENT_FAILED", cause);
}

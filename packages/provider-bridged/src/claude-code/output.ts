import { CofferError, type Translated } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";
import { joinWords } from "../conversation/words.ts";
import { stopped } from "../process/agent-process.ts";
import { NAME } from "./environment.ts";
import { blockedByHook, failureOf, UPDATE_REMEDY } from "./failure.ts";
import * as protocol from "./protocol.ts";
import { inputOf, quotasOf, usageOf } from "./usage.ts";

const NO_CONNECTION: Translated = { en: "no connection", zh: "无法连接" };
const RETRY: Translated = { en: "a retry of a failed request to the model", zh: "重试失败的模型请求" };
const COMPACTION: Translated = { en: "the context to be compacted", zh: "上下文压缩完成" };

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
  /** How the CLI classed its last failed request. */
  errorKind?: string;
  blocked?: Translated;
  hasSpoken?: boolean;
}

/** More words for a running turn, which the CLI has yet to take up. */
interface Steer {
  readonly turn: Turn;
  settle(isTaken: boolean): void;
}

/**
 * Sorts Claude Code's messages into turns. Sending a prompt does not make the next output its own:
 * the CLI may be starting a turn by itself at that moment, and says when it takes the prompt up.
 */
export class Output {
  /** The session's tokens as of the last result. */
  totals: protocol.ModelUsage | undefined;
  #interrupted = false;
  readonly #openUnprompted: () => Turn;
  #sent: Prompt | undefined;
  #running: Running | undefined;
  #announces = false;
  readonly #steers = new Map<string, Steer>();
  /** The main agent's model, and the size of its last exchange with it. */
  #model: string | undefined;
  #contextTokens = 0;

  constructor(openUnprompted: () => Turn) {
    this.#openUnprompted = openUnprompted;
  }

  /** The turn that the CLI is taking or has been asked for. */
  get turn(): Turn | undefined {
    return (this.#running ?? this.#sent ?? [...this.#steers.values()][0])?.turn;
  }

  /** Resolves to whether the CLI took the message `uuid` into `turn`. */
  expectSteer(uuid: string, turn: Turn): Promise<boolean> {
    return new Promise((settle) => this.#steers.set(uuid, { turn, settle }));
  }

  /** Call it when the CLI is told to stop. Its own words for that outcome mean nothing to an owner. */
  interrupt(): void {
    this.#interrupted = true;
    if (this.#model) this.#running?.turn.nameModel(this.#model);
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
      case "rate_limit_event": {
        const quotas = quotasOf(protocol.rateLimit.parse(message).rate_limit_info);
        if (quotas.length > 0) this.turn?.emit({ type: "status", quotas });
        break;
      }
      case "result":
        this.#finish(protocol.result.parse(message));
        break;
    }
  }

  #readLifecycle({ command_uuid, state }: protocol.Lifecycle): void {
    const prompt = this.#sent;
    this.#announces = true;
    if (state === "queued") return;
    this.#settleSteer(command_uuid, state === "started");
    if (prompt?.uuid !== command_uuid) return;
    this.#sent = undefined;
    if (state !== "started") {
      prompt.turn.end(
        new CofferError("AGENT_REFUSED", {
          en: `${NAME} did not take the message (${state}).`,
          zh: `${NAME} 没有接收这条消息（${state}）。`,
        }),
      );
      return;
    }
    // If it was in a turn of its own, it has folded the prompt into that, and the rest is the answer.
    this.#running?.turn.end();
    this.#running = { turn: prompt.turn, prompt };
  }

  #settleSteer(uuid: string, isTaken: boolean): void {
    const steer = this.#steers.get(uuid);
    if (!steer) return;
    this.#steers.delete(uuid);
    const { turn } = steer;
    steer.settle(isTaken);
    if (this.#running?.turn === turn) return;
    if (isTaken) {
      this.#running?.turn.end();
      this.#running = { turn };
    } else if (this.#sent?.turn !== turn) {
      this.#end(turn, undefined);
    }
  }

  #readSystem(message: protocol.Message): void {
    switch (message.subtype) {
      case "init": {
        const { session_id, model } = protocol.init.parse(message);
        this.#model = model;
        this.#running ??= { turn: this.#openUnprompted() };
        this.#running.prompt?.onSession(session_id);
        break;
      }
      case "status":
        this.#running?.turn.waitFor(
          protocol.status.parse(message).status === "compacting" ? COMPACTION : null,
        );
        break;
      case "informational": {
        const { prevent_continuation, prompt_submit_outcome, content } = protocol.information.parse(message);
        if (!prevent_continuation || !this.#running) break;
        this.#running.blocked = blockedByHook(prompt_submit_outcome?.reason ?? content);
        if (this.#running.hasSpoken) this.#running.turn.notice(this.#running.blocked);
        break;
      }
      case "compact_boundary":
        this.#contextTokens = protocol.compaction.parse(message).compact_metadata?.post_tokens ?? 0;
        if (this.#running) this.#running.compacted = true;
        break;
      case "api_retry": {
        const { error_status, error } = protocol.apiRetry.parse(message);
        const cause = error_status ? `HTTP ${error_status}, ${error ?? "unknown"}` : NO_CONNECTION;
        this.#running?.turn.waitFor(RETRY);
        this.turn?.noticeOnce("retry", notices.retrying(NAME, cause));
        break;
      }
      case "model_fallback": {
        const { original_model, fallback_model } = protocol.modelFallback.parse(message);
        this.#model = fallback_model;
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
    turn.waitFor(null);
    running.hasSpoken = true;
    if (error && !parent) running.errorKind = error;
    if (message.usage && !parent && !error)
      this.#contextTokens = inputOf(message.usage) || this.#contextTokens;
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
    const usage = usageOf(result, this.totals, this.#model);
    this.totals = { ...this.totals, ...result.modelUsage };
    const running = this.#running;
    this.#running = undefined;
    if (running) {
      const { turn } = running;
      for (const event of usage) turn.emit(event);
      const used = this.#contextTokens;
      const max = this.totals[this.#model ?? ""]?.contextWindow;
      if (used && max) turn.emit({ type: "status", context: { used, max } });
      this.#end(turn, this.#interrupted && result.is_error ? stopped(NAME) : errorOf(result, running));
    }
    // A release that does not say when it takes a prompt up has just answered it, as a turn of its own.
    if (this.#sent && !this.#announces && !result.origin) {
      const tooOld = { en: `This ${NAME} is too old.`, zh: `${NAME} 版本过旧。` };
      this.#sent.turn.end(new CofferError("AGENT_TOO_OLD", joinWords([tooOld, UPDATE_REMEDY])));
      this.#sent = undefined;
    }
  }

  /** The CLI answers words that came after its last call to the model separately. They keep the turn open. */
  #end(turn: Turn, error: Error | undefined): void {
    const goesOn = !this.#interrupted && [...this.#steers.values()].some((steer) => steer.turn === turn);
    if (!goesOn) turn.end(error);
    else if (error) turn.emit({ type: "notice", text: error.message });
  }
}

function errorOf(
  result: protocol.Result,
  { prompt, compacted, errorKind, blocked }: Running,
): Error | undefined {
  if (blocked && result.num_turns === 0) return new CofferError("PROMPT_BLOCKED", blocked);
  // A compaction that failed is reported as a success whose text is the reason.
  if (!result.is_error && (compacted || !prompt?.compacts)) return undefined;
  return failureOf(result, errorKind);
}

import type {
  ContentBlock,
  RequestPermissionRequest,
  SessionUpdate,
  StopReason,
} from "@agentclientprotocol/sdk";
import type { Translated, TurnRequest } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { notices } from "../conversation/notices.ts";
import type { SessionRequest } from "../conversation/recap.ts";
import type { Session, TurnKind } from "../conversation/session.ts";
import type { Turn } from "../conversation/turn.ts";
import type { Emit } from "../conversation/turn-stream.ts";
import { TurnTaking } from "../conversation/turn-taking.ts";
import { inLanguage } from "../conversation/words.ts";
import { stopped } from "../process/agent-process.ts";
import { INTERRUPT_MS, SHARED_STOP_MS, succeedsWithin } from "../process/waiting.ts";
import { type PolicyRequest, samePolicy } from "../sandbox/policy.ts";
import { type Connection, promptFailure } from "./connection.ts";
import { chooseEffort, chooseMode } from "./effort-and-mode.ts";
import { chooseModel } from "./model-option.ts";
import { decide, type Standing } from "./permission.ts";
import { briefing, promptBlocks, textBlock } from "./prompt.ts";
import { commandsInSandbox } from "./sandbox/commands.ts";
import type { Occupant } from "./sandbox/occupant.ts";
import { choicesIn, type OpenSession } from "./session-state.ts";
import { Steering } from "./steering.ts";
import { createTranscript, isSpeech, type Transcript } from "./transcript.ts";
import { byModel, since, tokensOf, type Usage, usageEvents } from "./usage.ts";

/** The protocol does not say when output that nobody asked for has ended, so a pause stands for that. */
const PAUSE_MS = 1_500;

const STOP_NOTICES: Partial<Record<StopReason, Translated>> = {
  max_tokens: {
    en: "The answer is cut short: the model reached its output limit.",
    zh: "回答不完整：模型达到了输出上限。",
  },
  max_turn_requests: {
    en: "The agent stopped at its limit of model calls for one turn.",
    zh: "智能体达到了单轮调用模型的次数上限，已停止。",
  },
  refusal: {
    en: "The agent refused to go on, and will not remember this message.",
    zh: "智能体拒绝继续，也不会记住这条消息。",
  },
};

/** The turn that the agent is taking. */
interface Running extends Standing {
  readonly turn: Turn;
  readonly transcript: Transcript;
  /** Withdraws its open requests. */
  readonly over: AbortController;
  openRequests: number;
  /** Qwen Code ends its turn at a refusal, and would store words that it fetched then without answering them. */
  refused?: boolean;
  /** For a prompt: resolves when the agent has answered or refused it. */
  answered?: Promise<unknown>;
  /** For a turn of the agent's own: ends it. */
  pause?: NodeJS.Timeout;
  /** The agent has announced this turn of its own, and will announce its end. */
  isAnnounced?: boolean;
}

interface SessionOptions extends Pick<BridgeOptions, "model" | "permissions"> {
  readonly occupant: Occupant;
  readonly sandboxed: boolean;
}

/** One conversation, as a session of its person's process. */
export class AcpSession implements Session {
  readonly ended: Promise<void>;
  readonly #connection: Connection;
  readonly #opened: OpenSession;
  readonly #options: SessionOptions;
  readonly #openedFor: PolicyRequest;
  readonly #turns: TurnTaking;
  readonly #steering = new Steering();
  #latest: TurnRequest;
  #running: Running | undefined;
  /** Whether it has called any tool, and so may have left a process behind. */
  #usedTools = false;
  /** Reaches the stream of a stopped prompt, which outlasts its turn. */
  #emit: Emit = () => {};
  #closing: Promise<void> | undefined;
  #markEnded = () => {};

  constructor(connection: Connection, opened: OpenSession, options: SessionOptions, request: TurnRequest) {
    this.#connection = connection;
    this.#opened = opened;
    this.#options = options;
    this.#openedFor = request;
    this.#latest = request;
    const speaker = { hold: connection.process.hold, close: () => this.close() };
    this.#turns = new TurnTaking(speaker, request, options.permissions);
    this.ended = new Promise((resolve) => {
      this.#markEnded = resolve;
    });
    options.occupant.settle(opened.state.sessionId, this.#turns);
    opened.offer.tools.caller = this.#turns;
    connection.occupants.add(options.occupant);
    connection.listeners.set(opened.state.sessionId, {
      update: (update) => this.#read(update),
      permission: (asked, takenBack) => this.#decide(asked, takenBack),
      words: () => (this.#running?.refused || this.#closing ? [] : this.#steering.take()),
      ownTurn: (isUnderWay) => this.#ownTurn(isUnderWay),
      noise: () => this.#running?.turn.noticeOnce("noise", notices.noise(connection.name)),
      ended: (error) => {
        this.#end(error);
        this.#markEnded();
      },
    });
  }

  fits(request: PolicyRequest): boolean {
    return this.#connection.process.takesWork && !this.#closing && samePolicy(this.#openedFor, request);
  }

  async run(_kind: TurnKind, request: SessionRequest, emit: Emit): Promise<void> {
    this.#emit = emit;
    this.#latest = request;
    this.#options.occupant.promptBegan();
    try {
      await this.#turns.prompted(request, emit, (turn) => this.#send(request, turn));
    } finally {
      this.#options.occupant.promptEnded();
      emit({ type: "resume", state: this.#opened.state });
    }
  }

  steer(text: string): Promise<boolean> {
    return this.#turns.steer((turn) => this.#steering.give(text, turn));
  }

  standBy(): () => void {
    return this.#turns.standBy();
  }

  background(): readonly string[] {
    if (!this.#options.sandboxed || !this.#usedTools) return [];
    const { process, listeners } = this.#connection;
    const others = [...listeners.keys()].filter((id) => id !== this.#opened.state.sessionId);
    return commandsInSandbox(process.pid, others);
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop().then(this.#markEnded);
    return this.#closing;
  }

  get #model(): string | undefined {
    const { model } = this.#opened;
    return model?.choices.find(({ value }) => value === model.current)?.name ?? model?.current;
  }

  async #send(request: SessionRequest, turn: Turn): Promise<void> {
    const { state } = this.#opened;
    await chooseModel(this.#connection, this.#opened, request.model ?? this.#options.model);
    await chooseEffort(this.#connection, this.#opened, request.effort);
    await chooseMode(this.#connection, this.#opened, request.planning ?? false);
    const { text: instructions, guided } = await briefing(request, state, this.#options.sandboxed);
    const prompt = await promptBlocks(this.#connection, request, instructions, turn);
    if (this.#closing || turn.over) return;
    turn.emit({ type: "resume", state });
    const running = this.#begin(turn);
    running.answered = this.#converse(running, prompt, guided).then(
      () => this.#finish(running),
      (error: Error) => this.#finish(running, promptFailure(error)),
    );
  }

  /** Sends a prompt, and then the owner's feedback on each plan that it leads to. */
  async #converse(running: Running, prompt: ContentBlock[], guided: string[]): Promise<void> {
    const { state } = this.#opened;
    const before = { briefed: state.briefed, guided: state.guided };
    const response = await this.#connection.request("session/prompt", { sessionId: state.sessionId, prompt });
    running.transcript.end(this.#usageOf(response));
    // An agent drops a prompt that it refuses from its history, and with it the instructions.
    Object.assign(state, response?.stopReason === "refusal" ? before : { briefed: true, guided });
    const notice = STOP_NOTICES[response?.stopReason];
    if (notice) running.turn.notice(notice);
    const { feedback } = running;
    if (!feedback || running.over.signal.aborted) return;
    running.feedback = undefined;
    running.refused = false;
    await this.#converse(running, [textBlock(feedback)], guided);
  }

  #usageOf(response: unknown): Usage[] {
    const total = tokensOf(Object(response).usage);
    if (!total) return [];
    const { reported } = this.#opened;
    if (this.#connection.countsBySession) this.#opened.reported = total;
    return byModel(since(reported, total), response);
  }

  #begin(turn: Turn): Running {
    // The agent may have begun a turn by itself while the model was being set.
    if (this.#running) this.#finish(this.#running);
    const transcript = createTranscript((event) => {
      if (event.type === "tool-start") this.#usedTools = true;
      this.#options.occupant.notice(event);
      if (event.type !== "usage") this.#opened.state.briefed = true;
      turn.emit(event.type === "usage" ? { model: this.#model, ...event } : event);
    });
    const { sandboxed } = this.#options;
    const planning = this.#opened.state.ownMode !== undefined;
    this.#running = { turn, transcript, over: new AbortController(), openRequests: 0, sandboxed, planning };
    return this.#running;
  }

  #beginUnprompted(): Running {
    const running = this.#begin(this.#turns.unprompted());
    const paused = () => {
      if (running.openRequests === 0 && !running.isAnnounced) this.#finish(running);
    };
    running.pause = setTimeout(paused, PAUSE_MS).unref();
    return running;
  }

  #ownTurn(isUnderWay: boolean): void {
    if (isUnderWay && !this.#running) this.#beginUnprompted();
    const running = this.#running;
    if (!running?.pause) return;
    running.isAnnounced = isUnderWay;
    if (!isUnderWay) this.#finish(running);
  }

  #finish(running: Running, error?: Error): void {
    if (this.#running === running) this.#running = undefined;
    clearTimeout(running.pause);
    running.over.abort();
    running.transcript.end();
    running.turn.end(error);
    this.#opened.offer.turnEnded();
  }

  #read(update: SessionUpdate): void {
    const kind = update.sessionUpdate;
    // An agent may change model by itself, as when one is overloaded.
    if (kind === "config_option_update") Object.assign(this.#opened, choicesIn(update));
    if (kind === "usage_update" && this.#running) {
      for (const event of usageEvents(update, this.#opened.state))
        this.#running.turn.emit(event.type === "usage" ? { ...event, model: this.#model } : event);
    }
    if (!this.#running && (isSpeech(update) || kind === "tool_call")) this.#beginUnprompted();
    if (kind === "tool_call" || kind === "tool_call_update") this.#opened.offer.notice(update);
    this.#running?.pause?.refresh();
    this.#running?.transcript.update(update);
  }

  async #decide(asked: RequestPermissionRequest, takenBack: AbortSignal) {
    const running = this.#running ?? this.#beginUnprompted();
    const toolCall = running.transcript.tool(asked.toolCall);
    running.openRequests++;
    try {
      const decision = await decide(
        { ...asked, toolCall },
        this.#turns,
        AbortSignal.any([takenBack, running.over.signal]),
        running,
        this.#opened.offer,
      );
      const { outcome } = decision;
      const chosen = asked.options.find(
        ({ optionId }) => "optionId" in outcome && optionId === outcome.optionId,
      );
      if (!chosen?.kind.startsWith("allow")) running.refused = true;
      return decision;
    } finally {
      running.openRequests--;
      running.pause?.refresh();
    }
  }

  async #stop(): Promise<void> {
    const { name, process } = this.#connection;
    const [cancelled] = await Promise.all([this.#cancel(), this.#options.occupant.leave()]);
    const quiet = (cancelled && !this.#usedTools) || (await this.#closeInAgent());
    this.#end(stopped(name));
    if (quiet) return;
    // Only the end of the process ends this session's work now, and other conversations' turns finish first.
    if (!(await process.retire()))
      this.#emit({ type: "notice", text: inLanguage(notices.stillWorking(name), this.#latest.language) });
  }

  /** Resolves to false if the agent goes on with its prompt. */
  async #cancel(): Promise<boolean> {
    const running = this.#running;
    if (!running) return true;
    if (this.#model) running.turn.nameModel(this.#model);
    this.#connection.cancel(this.#opened.state.sessionId);
    running.over.abort();
    return !running.answered || succeedsWithin(INTERRUPT_MS, running.answered);
  }

  /** Has the agent end the session's commands. Resolves to false if it cannot. */
  async #closeInAgent(): Promise<boolean> {
    const { sessions, closeSession } = this.#connection;
    const { sessionId } = this.#opened.state;
    if (!closeSession) return false;
    sessions.delete(sessionId);
    return succeedsWithin(SHARED_STOP_MS, closeSession(sessionId));
  }

  #end(error: Error): void {
    this.#connection.occupants.delete(this.#options.occupant);
    this.#connection.listeners.delete(this.#opened.state.sessionId);
    if (this.#running) this.#finish(this.#running, error);
    this.#turns.end(error);
  }
}

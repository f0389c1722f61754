import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";
import { stopped } from "../process/agent-process.ts";
import { NAME } from "./app-server.ts";
import { failureOf } from "./failure.ts";
import * as protocol from "./protocol.ts";
import { countTokens, reportDrawing, reportHook, reportQuotas } from "./reports.ts";
import type { Strand } from "./strand.ts";
import { toolOf } from "./tools.ts";

/** Codex unwraps a plan only in its plan mode. */
const PLAN_TAG = /^<\/?proposed_plan>[ \t]*\n?/gm;

/** Above real use. A command can report as many others as it likes. */
const MOST_COMMANDS = 1_000;

const NO_TOKENS: protocol.Tokens = { inputTokens: 0, outputTokens: 0 };

/** What the output asks of its session. */
export interface Listener {
  openUnprompted(): Turn;
  turnStarted(strand: Strand): void;
  subAgentStarted(threadId: string): void;
  /** Codex asks without waiting, and expects the answer as a new message. */
  asked(questions: protocol.Questions, turn: Turn): Promise<void>;
  /** Codex has ended its turn with this plan. */
  planned(plan: string, turn: Turn): Promise<void>;
  /** The message that was sent with this id is now part of the thread. */
  echoed(clientId: string): void;
}

/** Sorts the notifications of a thread and its sub-agents into turns. */
export class Output {
  readonly main: Strand;
  readonly strands = new Map<string, Strand>();
  readonly changes = new Map<string, readonly protocol.Change[]>();
  /** Whether it has called any tool, and so may have left a process behind. */
  usedTools = false;
  readonly #listener: Listener;
  /** A command may outlive its turn. */
  readonly #commands = new Map<string, string>();
  /** The turn stays open for these even when Codex has finished. */
  readonly #questions = new Set<Promise<void>>();
  /** The commands that the sandbox's shell has reported in this turn, by call. */
  readonly #started = new Map<string, string>();
  readonly #announced = new Set<string>();
  #plan: string | undefined;
  #lastTurnId: string | undefined;

  constructor(main: Pick<Strand, "threadId" | "model">, resumed: boolean, listener: Listener) {
    this.main = { ...main, working: false, total: resumed ? undefined : NO_TOKENS };
    this.strands.set(main.threadId, this.main);
    this.#listener = listener;
  }

  get hasWork(): boolean {
    return this.#commands.size > 0 || [...this.strands.values()].some(({ working }) => working);
  }

  /** One line for each command and sub-agent that is still at work. */
  get background(): string[] {
    const subAgents = [...this.strands.values()].filter((strand) => strand.working && strand !== this.main);
    return [...this.#commands.values(), ...subAgents.map(() => "a sub-agent")];
  }

  /** Codex has accepted a message for this turn of its own, which may be over already. */
  accepted(turnId: string): void {
    if (turnId !== this.#lastTurnId) this.main.working = true;
  }

  /** The sandbox's shell has started a command. */
  started(callId: string, command: string): void {
    this.usedTools = true;
    if (this.#started.size < MOST_COMMANDS) this.#started.set(callId, command);
  }

  read(method: string, params: unknown, threadId: string): void {
    const strand = this.strands.get(threadId);
    if (!strand) return;
    switch (method) {
      case "turn/started":
        strand.turnId = protocol.turnEvent.parse(params).turn.id;
        strand.working = true;
        if (strand === this.main && (strand.turn?.over ?? true))
          strand.turn = this.#listener.openUnprompted();
        this.#listener.turnStarted(strand);
        break;
      case "turn/completed":
        this.#complete(strand, protocol.turnEvent.parse(params).turn);
        break;
      case "item/started":
        this.#startItem(strand, protocol.itemEvent.parse(params).item);
        break;
      case "item/completed":
        this.#completeItem(strand, protocol.itemEvent.parse(params).item);
        break;
      case "thread/tokenUsage/updated":
        countTokens(strand, protocol.tokenUsage.parse(params), strand === this.main);
        break;
      case "account/rateLimits/updated":
        reportQuotas(strand.turn, params);
        break;
      case "hook/completed":
        reportHook(strand.turn, params);
        break;
      case "error": {
        const { error, willRetry } = protocol.errorEvent.parse(params);
        if (!willRetry) break;
        strand.turn?.noticeOnce("retry", notices.retrying(NAME, error.additionalDetails ?? error.message));
        strand.turn?.waitFor({ en: "the model's server", zh: "模型服务器" });
        break;
      }
      case "model/rerouted": {
        const { fromModel, toModel } = protocol.rerouted.parse(params);
        strand.turn?.noticeOnce("model", notices.modelChanged(NAME, fromModel, toModel));
        strand.answeredBy = toModel;
        break;
      }
    }
  }

  #startItem(strand: Strand, item: protocol.Item): void {
    strand.turn?.waitFor(null);
    if (item.changes) this.changes.set(item.id, item.changes);
    this.#followSubAgents(strand, item);
    const tool = toolOf(item);
    if (!tool) return;
    if (item.type === "commandExecution")
      this.#commands.set(item.id, (tool.detail ?? "").replace(/\s+/g, " "));
    this.usedTools = true;
    this.#announced.add(item.id);
    strand.turn?.emit({ type: "tool-start", id: item.id, ...tool });
  }

  #completeItem(strand: Strand, item: protocol.Item): void {
    this.#commands.delete(item.id);
    this.changes.delete(item.id);
    this.#followSubAgents(strand, item);
    const { turn } = strand;
    turn?.emit({
      type: "tool-end",
      id: item.id,
      failed: item.status === "failed" || item.status === "declined",
    });
    if (turn && item.type === "imageGeneration") reportDrawing(turn, item);
    if (!turn || strand !== this.main) return;
    if (item.clientId) this.#listener.echoed(item.clientId);
    if (item.type === "plan") this.#plan = item.text ?? undefined;
    if (item.type !== "agentMessage") return;
    if (item.questions?.some(({ options }) => options?.length))
      this.#await(this.#listener.asked(item.questions, turn), turn);
    else turn.emit({ type: "text", text: (item.text ?? "").replace(PLAN_TAG, "") });
  }

  #await(answer: Promise<void>, turn: Turn): void {
    const asking = answer
      .catch((error: Error) => turn.end(error))
      .finally(() => {
        this.#questions.delete(asking);
        if (this.#questions.size === 0 && !this.main.working) turn.end();
      });
    this.#questions.add(asking);
  }

  /** Codex never announces a command that fails at once because the sandbox refused it something. */
  #reportRefused(turn: Turn | undefined, isComplete: boolean): void {
    for (const [id, detail] of this.#started) {
      if (this.#announced.has(id)) continue;
      turn?.emit({ type: "tool-start", id, name: "Shell", detail });
      if (isComplete) turn?.emit({ type: "tool-end", id, failed: true });
    }
    this.#started.clear();
    this.#announced.clear();
  }

  #followSubAgents({ turn, model }: Strand, item: protocol.Item): void {
    for (const threadId of item.agentThreadId ? [item.agentThreadId] : (item.receiverThreadIds ?? [])) {
      const known = this.strands.get(threadId);
      if (known && known !== this.main && (item.kind === "completed" || item.kind === "interrupted"))
        known.working = false;
      if (known) continue;
      this.strands.set(threadId, {
        threadId,
        turn,
        working: item.kind === "started",
        model: item.model ?? model,
        hasOwnModel: Boolean(item.model) && item.model !== model,
      });
      this.#listener.subAgentStarted(threadId);
    }
  }

  #complete(strand: Strand, { id, status, error }: protocol.TurnState): void {
    strand.turnId = undefined;
    strand.working = false;
    strand.answeredBy = undefined;
    if (strand !== this.main) return;
    const { turn } = strand;
    const plan = this.#plan;
    this.#plan = undefined;
    this.#lastTurnId = id;
    this.#reportRefused(turn, status !== "interrupted");
    if (status === "interrupted" && !error) turn?.end(stopped(NAME));
    else if (status !== "completed") turn?.end(failureOf(error));
    else if (turn && plan) this.#await(this.#listener.planned(plan, turn), turn);
    else if (this.#questions.size === 0) turn?.end();
  }
}

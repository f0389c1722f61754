import { CofferError } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";
import { stopped } from "../process/agent-process.ts";
import { NAME } from "./app-server.ts";
import * as protocol from "./protocol.ts";
import { toolOf } from "./tools.ts";

export const LOGIN_REMEDY = `Run "codex login" on Coffer's machine.`;

/** Codex unwraps a plan only in its plan mode. */
const PLAN_TAG = /^<\/?proposed_plan>[ \t]*\n?/gm;

const NO_TOKENS: protocol.Tokens = { inputTokens: 0, outputTokens: 0 };

/** A conversation's thread, or the thread of one of its sub-agents. */
export interface Strand {
  readonly threadId: string;
  /** Where its events go. A sub-agent stays with the turn that started it, even when that is over. */
  turn?: Turn;
  /** Codex's id for the turn that it is taking. */
  turnId?: string;
  working: boolean;
  model?: string;
  /** Its tokens so far. Unknown for a resumed thread until Codex repeats them. */
  total?: protocol.Tokens;
}

/** What the output asks of its session. */
export interface Listener {
  openUnprompted(): Turn;
  turnStarted(strand: Strand): void;
  subAgentStarted(threadId: string): void;
  /** Codex asks without waiting, and expects the answer as a new message. */
  asked(questions: protocol.Questions, turn: Turn): Promise<void>;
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
        countTokens(strand, protocol.tokenUsage.parse(params));
        break;
      case "error": {
        const { error, willRetry } = protocol.errorEvent.parse(params);
        if (willRetry)
          strand.turn?.noticeOnce("retry", notices.retrying(NAME, error.additionalDetails ?? error.message));
        break;
      }
      case "model/rerouted": {
        const { fromModel, toModel } = protocol.rerouted.parse(params);
        strand.turn?.noticeOnce("model", notices.modelChanged(NAME, fromModel, toModel));
        break;
      }
    }
  }

  #startItem(strand: Strand, item: protocol.Item): void {
    if (item.changes) this.changes.set(item.id, item.changes);
    this.#followSubAgents(strand, item);
    const tool = toolOf(item);
    if (!tool) return;
    if (item.type === "commandExecution")
      this.#commands.set(item.id, (tool.detail ?? "").replace(/\s+/g, " "));
    this.usedTools = true;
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
    if (!turn || strand !== this.main || (item.type !== "agentMessage" && item.type !== "plan")) return;
    if (item.questions?.some(({ options }) => options?.length)) this.#ask(item.questions, turn);
    else turn.emit({ type: "text", text: (item.text ?? "").replace(PLAN_TAG, "") });
  }

  #ask(questions: protocol.Questions, turn: Turn): void {
    const asking = this.#listener.asked(questions, turn).finally(() => {
      this.#questions.delete(asking);
      if (this.#questions.size === 0 && !this.main.working) turn.end();
    });
    this.#questions.add(asking);
  }

  #followSubAgents({ turn }: Strand, item: protocol.Item): void {
    for (const threadId of item.agentThreadId ? [item.agentThreadId] : (item.receiverThreadIds ?? [])) {
      const known = this.strands.get(threadId);
      if (known && known !== this.main && (item.kind === "completed" || item.kind === "interrupted"))
        known.working = false;
      if (known) continue;
      this.strands.set(threadId, {
        threadId,
        turn,
        working: item.kind === "started",
        model: item.model ?? undefined,
      });
      this.#listener.subAgentStarted(threadId);
    }
  }

  #complete(strand: Strand, { id, status, error }: protocol.TurnState): void {
    strand.turnId = undefined;
    strand.working = false;
    if (strand !== this.main) return;
    this.#lastTurnId = id;
    if (status === "interrupted" && !error) strand.turn?.end(stopped(NAME));
    else if (status !== "completed") strand.turn?.end(failureOf(error));
    else if (this.#questions.size === 0) strand.turn?.end();
  }
}

/** The total covers the thread's whole life, and is sent again on resuming and on an interrupt. */
function countTokens(strand: Strand, { turnId, tokenUsage: { total, last } }: protocol.TokenUsage): void {
  const before = strand.total;
  strand.total = total;
  if (turnId !== strand.turnId) return;
  const growth = (key: keyof protocol.Tokens) => (before ? Math.max(0, total[key] - before[key]) : last[key]);
  const { model } = strand;
  strand.turn?.emit({
    type: "usage",
    inputTokens: growth("inputTokens"),
    outputTokens: growth("outputTokens"),
    model,
  });
}

function failureOf(error: protocol.TurnError | null | undefined): Error {
  const cause = error?.message ?? `${NAME} failed and gave no reason.`;
  if (!/\b401\b|sign in again/i.test(cause)) return new CofferError("AGENT_FAILED", cause);
  return new CofferError("AGENT_LOGGED_OUT", `${cause}. ${LOGIN_REMEDY}`);
}

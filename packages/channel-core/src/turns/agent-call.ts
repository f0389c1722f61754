import { setTimeout as sleep } from "node:timers/promises";
import {
  type Agent,
  checkTurnEvent,
  type HostTool,
  type Owner,
  type TurnControls,
  type TurnEvent,
  type UnpromptedTurn,
} from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import type { Conversation, Turn } from "../store/records.ts";
import type { OwnerDesk } from "./escalation.ts";
import type { LaneDraft, Transactor } from "./lane-draft.ts";
import { fetchMaterial, hasMaterial } from "./material.ts";
import { isTooLong, promptText } from "./prompt-text.ts";
import { recapOf } from "./recap.ts";
import { type RequestingLane, turnRequest } from "./turn-request.ts";

/** A lane, as its running turn sees it. */
export interface RunningLane extends Transactor, RequestingLane {
  /** Where a member's request for a way out of the sandbox can go. */
  owners(): OwnerDesk[];
}

/** Where a call's results go. */
export interface CallObserver {
  readonly owner: Owner;
  readonly tools: readonly HostTool[];
  event(event: TurnEvent): void;
  notice(text: string): void;
  /** Saves what the agent has reported so far, and returns the turn with it. */
  tally(draft: LaneDraft, turn: Turn): Turn;
}

/** Gives a turn's prompt to its agent, and passes on the events. Until the agent acts, the prompt can still grow. */
export class AgentCall {
  readonly #lane: RunningLane;
  readonly #observer: CallObserver;
  #abort = new AbortController();
  #isStopped = false;
  #hasActed = false;
  /** When to call the agent again, if more of the prompt has come. */
  #startOverAt: number | undefined;

  constructor(lane: RunningLane, observer: CallObserver) {
    this.#lane = lane;
    this.#observer = observer;
  }

  get mayStartOver(): boolean {
    // The hook has seen only the prompt as it was.
    return !this.#hasActed && !this.#isStopped && !this.#lane.settings.beforeTurn;
  }

  get isStartingOver(): boolean {
    return this.#startOverAt !== undefined;
  }

  /** From now on, calling the agent again could repeat something. */
  markActed(): void {
    this.#hasActed = true;
  }

  /** Calls the agent again with the turn's pending parts, once no more have come for `waitMs`. */
  startOver(waitMs: number): void {
    if (!this.mayStartOver) return;
    this.#startOverAt = performance.now() + waitMs;
    this.#abort.abort();
  }

  stop(): void {
    this.#isStopped = true;
    this.#abort.abort();
  }

  async follow(source: UnpromptedTurn): Promise<void> {
    this.markActed();
    await this.#read(source(this.#controls()));
  }

  async run(agent: Agent, turn: Turn, conversation: Conversation): Promise<void> {
    try {
      await this.#read(await this.#ask(agent, turn, conversation));
    } catch (error) {
      if (this.#startOverAt === undefined) throw error;
    }
    if (this.#startOverAt === undefined) return;
    while (!this.#isStopped && performance.now() < this.#startOverAt)
      await sleep(this.#startOverAt - performance.now());
    const grown = await this.#lane.transact((draft) => this.#takePending(draft));
    if (grown) await this.run(agent, grown.turn, grown.conversation);
  }

  #controls(): TurnControls {
    return { signal: this.#abort.signal, owner: this.#observer.owner, tools: this.#observer.tools };
  }

  #takePending(draft: LaneDraft): { turn: Turn; conversation: Conversation } | undefined {
    if (this.#isStopped || !draft.running) return undefined;
    const { pending = [], ...running } = this.#observer.tally(draft, draft.running);
    const turn = { ...running, parts: [...running.parts, ...pending] };
    draft.saveTurn(turn);
    draft.afterCommit(() => {
      this.#startOverAt = undefined;
      if (!this.#isStopped) this.#abort = new AbortController();
    });
    return { turn, conversation: draft.conversationOf(turn) };
  }

  async #ask(
    { key, provider }: Agent,
    started: Turn,
    conversation: Conversation,
  ): Promise<AsyncIterable<TurnEvent>> {
    const controls = this.#controls();
    controls.signal.throwIfAborted();
    let turn = hasMaterial(started) ? await this.#withMaterial(started) : started;
    // A skill's prompt is only its arguments, so a hand-over waits for an ordinary one.
    if (conversation.handoff?.isDue && turn.kind === "prompt" && !turn.skill)
      turn = await this.#amend(turn, { recap: await recapOf(this.#lane, conversation.handoff.from) });
    controls.signal.throwIfAborted();
    const request = turnRequest(this.#lane, conversation, turn, controls);
    if (turn.kind !== "compact") return provider.run(request);
    if (!provider.compact) throw new Error(this.#lane.settings.messages.compactUnsupported(key));
    return provider.compact(request);
  }

  async #withMaterial(started: Turn): Promise<Turn> {
    const { settings } = this.#lane;
    const { messages } = settings;
    // Files are saved under their turn's id, so only once.
    this.markActed();
    const material = await fetchMaterial(settings, started, this.#abort.signal, this.#observer.notice);
    const turn = await this.#amend(started, material);
    if (!promptText(material)) throw new Error(messages.causeNothingReadable);
    if (isTooLong(material.parts)) throw new Error(messages.causePromptTooLong(LIMITS.promptCharacters));
    return turn;
  }

  async #amend(turn: Turn, fields: Partial<Turn>): Promise<Turn> {
    await this.#lane.transact((draft) => {
      if (draft.running?.id !== turn.id) return;
      // Steering may have added parts meanwhile.
      const parts = [...(fields.parts ?? turn.parts), ...draft.running.parts.slice(turn.parts.length)];
      draft.saveTurn({ ...draft.running, ...fields, parts });
    });
    return { ...turn, ...fields };
  }

  async #read(events: AsyncIterable<TurnEvent>): Promise<void> {
    for await (const event of events) {
      try {
        checkTurnEvent(event);
        const isAction = event.type === "text" || event.type === "file" || event.type === "tool-start";
        // An answer to half of the prompt is of no use.
        if (isAction && this.#startOverAt !== undefined) continue;
        if (isAction) this.markActed();
        this.#observer.event(event);
      } catch (error) {
        // The turn fails while its agent is still at work.
        this.stop();
        throw error;
      }
    }
  }
}

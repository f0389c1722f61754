import {
  type Agent,
  checkTurnEvent,
  type TurnControls,
  type TurnEvent,
  type TurnRequest,
  type UnpromptedTurn,
} from "@coffer/agent-registry";
import { isLeaseLost } from "../commit/committer.ts";
import type { Destination } from "../delivery/destination.ts";
import { Progress } from "../delivery/progress.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { deferred } from "../support/waiting.ts";
import { chosenModel, type Decision, type LaneDraft, type LaneParts, type Transactor } from "./lane-draft.ts";
import { fetchMaterial, hasMaterial } from "./material.ts";
import { OwnerRequests } from "./owner-requests.ts";
import { isTooLong, promptExcerpt, promptText } from "./prompt-text.ts";
import { TurnClock } from "./turn-clock.ts";
import { TurnOutput } from "./turn-output.ts";
import { CHECKPOINT_EVERY_MS, endTurn } from "./turn-records.ts";
import { type RequestingLane, turnRequest } from "./turn-request.ts";

/** How long an interrupted agent has to wind down before its turn is ended without it. */
const GRACE_MS = 5000;
const CHECKPOINT_AFTER_CHANGE_MS = 100;
const TOOL_LINE_CHARACTERS = 100;
const NOTICE_CHARACTERS = 1000;

export type Interruption = "stop" | "restart" | "time_limit" | "unpaired";
type Outcome = Pick<Turn, "state" | "cause">;

/** A lane, as its running turn sees it. */
export interface RunningLane extends Transactor, RequestingLane {}

/**
 * Drives one turn, from the commit that started it to the commit that holds its reply and summary.
 * The turn's record belongs to the lane: it is `draft.running` in each decision.
 */
export class TurnRun {
  readonly requests: OwnerRequests;
  readonly #parts: LaneParts;
  readonly #settings: ChannelSettings;
  readonly #lane: RunningLane;
  readonly #agent: Agent | undefined;
  readonly #output: TurnOutput;
  readonly #progress: Progress;
  readonly #clock: TurnClock;
  readonly #abort = new AbortController();
  readonly #gaveUp = deferred();
  readonly #finished = deferred();
  #interruption: Interruption | undefined;
  #ended = false;
  #graceTimer: NodeJS.Timeout | undefined;
  #checkpointTimer: NodeJS.Timeout | undefined;

  constructor(parts: LaneParts, lane: RunningLane, destination: Destination, agentKey: string) {
    this.#parts = parts;
    this.#settings = parts.settings;
    this.#lane = lane;
    this.#agent = parts.settings.agents.get(agentKey);
    this.#output = new TurnOutput(parts.settings);
    this.#progress = new Progress(parts.settings, parts.outbox, destination);
    this.#clock = new TurnClock(
      this.#agent?.turnTimeoutMs ?? GRACE_MS,
      () => void this.interrupt("time_limit"),
    );
    this.requests = new OwnerRequests(parts, lane, {
      timeoutMs: this.#agent?.approvalTimeoutMs ?? 0,
      prepareTextSoFar: () => this.#output.prepareReply(),
      waiting: (waiting) => {
        this.#progress.waiting = waiting;
        if (waiting) this.#clock.pause();
        else this.#clock.resume();
      },
    });
  }

  start(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): void {
    this.#clock.resume();
    this.#progress.start();
    void this.#run(turn, conversation, source).finally(this.#finished.resolve);
  }

  /** Resolves once the turn's end is stored. */
  interrupt(why: Interruption): Promise<void> {
    if (why === "unpaired") this.#progress.abandon();
    if (!this.#interruption && !this.#ended) {
      this.#interruption = why;
      this.#graceTimer = setTimeout(this.#gaveUp.resolve, GRACE_MS);
      this.requests.close(why);
      this.#abort.abort();
    }
    return this.#finished.promise;
  }

  async #run(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): Promise<void> {
    const regularCheckpoints = setInterval(() => this.#checkpointSoon(), CHECKPOINT_EVERY_MS);
    let outcome: Outcome = { state: "done", cause: null };
    try {
      await Promise.race([this.#drive(turn, conversation, source), this.#gaveUp.promise]);
    } catch (error) {
      outcome = { state: "error", cause: this.#explain(error, chosenModel(conversation)) };
    }
    if (this.#interruption) outcome = { state: "interrupted", cause: this.#why(this.#interruption, turn) };
    this.#ended = true;
    clearInterval(regularCheckpoints);
    clearTimeout(this.#checkpointTimer);
    clearTimeout(this.#graceTimer);
    this.#clock.stop();
    this.requests.close("turn_ended");
    // A request's denial is recorded on the running turn, so it must come before the turn's end.
    await this.requests.settled();
    await this.#finish(outcome);
    this.#progress.end();
  }

  async #drive(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): Promise<void> {
    await this.#parts.committer.confirmed();
    const controls = { signal: this.#abort.signal, owner: this.requests.owner };
    const events = source ? source(controls) : await this.#callAgent(turn, conversation, controls);
    for await (const event of events) {
      if (this.#ended) return;
      try {
        checkTurnEvent(event);
        this.#take(turn.id, event);
      } catch (error) {
        // The turn fails while its agent is still at work.
        this.#abort.abort();
        throw error;
      }
    }
  }

  async #callAgent(
    started: Turn,
    conversation: Conversation,
    controls: TurnControls,
  ): Promise<AsyncIterable<TurnEvent>> {
    const { messages } = this.#settings;
    if (!this.#agent) throw new Error(messages.causeAgentGone(started.agentKey));
    const turn = hasMaterial(started) ? await this.#withMaterial(started) : started;
    controls.signal.throwIfAborted();
    const { provider } = this.#agent;
    const request: TurnRequest = turnRequest(this.#lane, conversation, turn, controls);
    if (turn.kind !== "compact") return provider.run(request);
    if (!provider.compact) throw new Error(messages.compactUnsupported(this.#agent.key));
    return provider.compact(request);
  }

  async #withMaterial(started: Turn): Promise<Turn> {
    const { messages } = this.#settings;
    const material = await fetchMaterial(this.#settings, started, this.#abort.signal, (text) =>
      this.#notify(text),
    );
    await this.#lane.transact((draft) => {
      if (draft.running?.id === started.id) draft.saveTurn({ ...draft.running, ...material });
    });
    if (!promptText(material)) throw new Error(messages.causeNothingReadable);
    if (isTooLong(material.parts)) throw new Error(messages.causePromptTooLong(LIMITS.promptCharacters));
    return { ...started, ...material };
  }

  #take(turnId: string, event: TurnEvent): void {
    const { clean, events, name: channel } = this.#settings;
    this.#output.record(event);
    if (event.type === "notice") this.#notify(excerpt(clean(event.text), NOTICE_CHARACTERS));
    if (event.type === "tool-start") {
      const line = excerpt(
        clean(event.detail ? `${event.name}: ${event.detail}` : event.name),
        TOOL_LINE_CHARACTERS,
      );
      this.#progress.addCall(event.id, line);
      events.emit("tool-started", { channel, turnId, line });
    }
    if (event.type === "tool-end") this.#progress.endCall(event.id, event.failed === true);
    if (event.type === "tool-start" || event.type === "resume") this.#checkpointSoon();
  }

  #notify(text: string): void {
    this.#lane.later((draft) => {
      if (!draft.revoked) draft.say(text);
    });
  }

  /** Stores how far the turn has come, so that a crash leaves its counts, duration and resume state. */
  #checkpointSoon(): void {
    const save = (draft: LaneDraft): void => {
      this.#checkpointTimer = undefined;
      if (this.#ended || !draft.running) return;
      draft.saveTurn({ ...this.#output.tally(draft, draft.running), checkpointAt: Date.now() });
    };
    this.#checkpointTimer ??= setTimeout(() => this.#lane.later(save), CHECKPOINT_AFTER_CHANGE_MS);
  }

  async #finish(outcome: Outcome): Promise<void> {
    const { messages, report } = this.#settings;
    const postReply = await this.#output.prepareReply().catch((error: unknown) => () => {
      throw error;
    });
    const end = (draft: LaneDraft, turn: Turn, afterReply: boolean): void => {
      const ended = endTurn(draft, turn, afterReply);
      draft.afterCommit(() => this.#lane.history.ended(ended));
    };
    const whole: Decision = (draft) => {
      if (!draft.running) return;
      const turn = this.#output.tally(draft, draft.running);
      const replied = postReply(draft);
      if (turn.kind === "compact" && outcome.state === "done" && !replied)
        draft.say(messages.compacted, true);
      end(draft, { ...turn, reply: this.#output.reply, ...outcome }, replied);
    };
    const withoutReply: Decision = (draft) => {
      if (!draft.running) return;
      end(
        draft,
        { ...this.#output.tally(draft, draft.running), state: "error", cause: messages.causeNotStored },
        false,
      );
    };
    // If the store will not take the turn's end at all, the lane goes on. The next start reports it as cut off.
    const abandon: Decision = (draft) => {
      draft.running = undefined;
    };
    for (const decide of [whole, withoutReply, abandon]) {
      try {
        return await this.#lane.transact(decide);
      } catch (error) {
        if (isLeaseLost(error)) return;
        report("A turn's end could not be stored", error);
      }
    }
  }

  #explain(error: unknown, model: string | undefined): string {
    const { describe, messages } = this.#settings;
    const cause = excerpt(describe(error), 350);
    const blamesModel = model !== undefined && (cause.includes(model) || /model/i.test(cause));
    return blamesModel ? messages.causeWithModel(cause, model) : cause;
  }

  #why(interruption: Interruption, turn: Turn): string {
    const { messages } = this.#settings;
    if (interruption === "restart") return messages.whyRestart(promptExcerpt(turn.parts));
    if (interruption === "time_limit") return messages.whyTimeLimit(this.#agent?.turnTimeoutMs ?? 0);
    return interruption === "stop" ? messages.whyStopped : messages.whyUnpaired;
  }
}

import { type Agent, isCofferError, type TurnEvent, type UnpromptedTurn } from "@coffer/agent-registry";
import { isLeaseLost } from "../commit/committer.ts";
import type { Destination } from "../delivery/destination.ts";
import { Progress } from "../delivery/progress.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { deferred } from "../support/waiting.ts";
import { AgentCall, type RunningLane } from "./agent-call.ts";
import { hostTools } from "./host-tools.ts";
import { chosenModel, type LaneDraft, type LaneParts } from "./lane-draft.ts";
import { OwnerRequests } from "./owner-requests.ts";
import { Steering } from "./steering.ts";
import { TurnClock } from "./turn-clock.ts";
import { TurnOutput } from "./turn-output.ts";
import { CHECKPOINT_EVERY_MS, endTurn, queuePending, whyRestart } from "./turn-records.ts";

/** How long an interrupted agent has to wind down before its turn is ended without it. */
const GRACE_MS = 5000;
const CHECKPOINT_AFTER_CHANGE_MS = 100;
/** A message that is not the turn's last within this time goes to the chat by itself. */
const POST_EARLY_AFTER_MS = 1500;
const TOOL_LINE_CHARACTERS = 100;
const NOTICE_CHARACTERS = 1000;

export type Interruption = "stop" | "operator" | "restart" | "time_limit" | "unpaired" | "disabled";
type Outcome = Pick<Turn, "state" | "cause">;

/**
 * Drives one turn, from the commit that started it to the commit that holds its reply and summary.
 * The turn's record belongs to the lane: it is `draft.running` in each decision.
 */
export class TurnRun {
  readonly requests: OwnerRequests;
  readonly call: AgentCall;
  readonly steering: Steering;
  /** What the agent says that it is waiting for. */
  waitingFor: string | undefined;
  readonly #parts: LaneParts;
  readonly #settings: ChannelSettings;
  readonly #lane: RunningLane;
  readonly #turnId: string;
  readonly #agent: Agent | undefined;
  readonly #output: TurnOutput;
  readonly #progress: Progress;
  readonly #clock: TurnClock;
  readonly #gaveUp = deferred();
  readonly #finished = deferred();
  #interruption: Interruption | undefined;
  #ended = false;
  /** The chat has had a notice or a request, so an empty reply needs no explaining. */
  #hasSpokenOtherwise = false;
  #postTimer: NodeJS.Timeout | undefined;
  #graceTimer: NodeJS.Timeout | undefined;
  #checkpointTimer: NodeJS.Timeout | undefined;

  constructor(parts: LaneParts, lane: RunningLane, destination: Destination, { id, agentKey }: Turn) {
    const { settings } = lane;
    this.#parts = parts;
    this.#settings = settings;
    this.#lane = lane;
    this.#turnId = id;
    this.#agent = settings.agents.get(agentKey);
    this.#output = new TurnOutput(settings);
    this.#progress = new Progress(settings, parts.outbox, destination);
    this.#clock = new TurnClock(
      this.#agent?.turnTimeoutMs ?? GRACE_MS,
      () => void this.interrupt("time_limit"),
    );
    this.requests = new OwnerRequests({ ...parts, settings }, lane, {
      timeoutMs: this.#agent?.approvalTimeoutMs ?? 0,
      transactWithReply: (decide) => {
        this.call.markActed();
        return this.#output.transactWithReply(lane, false, decide);
      },
      waiting: (waiting) => {
        this.#hasSpokenOtherwise = true;
        this.#progress.waiting = waiting;
        if (waiting) this.#clock.pause();
        else this.#clock.resume();
      },
    });
    const owner = this.requests.ownerFor({
      settings,
      person: lane.person,
      agentKey,
      owners: () => lane.owners(),
      steer: (draft, text, by) => this.steering.steer(draft, [{ text }], by.key),
    });
    this.call = new AgentCall(lane, {
      owner,
      tools: hostTools({
        lane,
        turnId: id,
        owner,
        attach: (file) => this.#take({ type: "file", ...file }),
      }),
      event: (event) => this.#take(event),
      notice: (text) => this.#notify(text),
      tally: (draft, turn) => this.#output.tally(draft, turn),
    });
    this.steering = new Steering(lane, this.call, this.#agent?.provider);
  }

  start(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): void {
    this.#clock.resume();
    this.#progress.start();
    const release = this.#agent && this.#settings.agents.use(this.#agent, conversation.id);
    void this.#run(turn, conversation, source).finally(release).finally(this.#finished.resolve);
  }

  /** Resolves once the turn's end is stored. */
  get finished(): Promise<void> {
    return this.#finished.promise;
  }

  /** Stops the agent, and resolves like `finished`. */
  interrupt(why: Interruption): Promise<void> {
    if (why === "unpaired") this.#progress.abandon();
    if (!this.#interruption && !this.#ended) {
      this.#interruption = why;
      this.#graceTimer = setTimeout(this.#gaveUp.resolve, GRACE_MS);
      this.requests.close(why);
      this.steering.close();
      this.call.stop();
    }
    return this.#finished.promise;
  }

  async #run(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): Promise<void> {
    const regularCheckpoints = setInterval(() => this.#checkpointSoon(), CHECKPOINT_EVERY_MS);
    let outcome: Outcome = { state: "done", cause: null };
    try {
      await Promise.race([this.#drive(turn, conversation, source), this.#gaveUp.promise]);
    } catch (error) {
      outcome = { state: "error", cause: this.#explain(error, chosenModel(turn.choices ?? conversation)) };
    }
    if (this.#interruption) outcome = { state: "interrupted", cause: this.#why(this.#interruption, turn) };
    this.#ended = true;
    this.call.markActed();
    clearInterval(regularCheckpoints);
    clearTimeout(this.#checkpointTimer);
    clearTimeout(this.#postTimer);
    clearTimeout(this.#graceTimer);
    this.steering.close();
    this.#clock.stop();
    this.requests.close("turn_ended");
    // A request's denial is recorded on the running turn, so it must come before the turn's end.
    await this.requests.settled();
    await this.steering.settled();
    await this.#finish(outcome);
    this.#progress.end();
  }

  async #drive(turn: Turn, conversation: Conversation, source: UnpromptedTurn | undefined): Promise<void> {
    await this.#parts.committer.confirmed();
    if (source) return this.call.follow(source);
    if (!this.#agent) throw new Error(this.#settings.messages.causeAgentGone(turn.agentKey));
    return this.call.run(this.#agent, turn, conversation);
  }

  #take(event: TurnEvent): void {
    if (this.#ended) throw new Error("The turn has ended without this agent.");
    const { agents, clean, events, name: channel } = this.#settings;
    this.#output.record(event);
    if (event.type === "text" || event.type === "file") this.#postSoon();
    if (event.type === "status" && event.quotas && this.#agent)
      agents.saveQuotas(this.#agent.key, event.quotas);
    if (event.type === "status" && event.waitingFor !== undefined)
      this.waitingFor = event.waitingFor ? excerpt(clean(event.waitingFor), TOOL_LINE_CHARACTERS) : undefined;
    if (event.type === "notice") this.#notify(excerpt(clean(event.text), NOTICE_CHARACTERS));
    if (event.type === "tool-start") {
      const line = excerpt(
        clean(event.detail ? `${event.name}: ${event.detail}` : event.name),
        TOOL_LINE_CHARACTERS,
      );
      this.#progress.addCall(event.id, line);
      events.emit("tool-started", { channel, turnId: this.#turnId, line });
    }
    if (event.type === "tool-end") this.#progress.endCall(event.id, event.failed === true);
    if (event.type === "tool-start" || event.type === "resume") this.#checkpointSoon();
  }

  #notify(text: string): void {
    this.#hasSpokenOtherwise = true;
    this.#lane.later((draft) => {
      if (!draft.revoked) draft.say(text);
    });
  }

  #postSoon(): void {
    this.#postTimer ??= setTimeout(() => {
      this.#postTimer = undefined;
      this.#output
        .transactWithReply(this.#lane, false, (_draft, postReply) => postReply())
        .catch((error: unknown) =>
          this.#settings.report("Part of a reply could not be stored yet", error, "warn"),
        );
    }, POST_EARLY_AFTER_MS);
  }

  /** Stores how far the turn has come, so that a crash leaves its counts, duration and resume state. */
  #checkpointSoon(): void {
    const save = (draft: LaneDraft): void => {
      this.#checkpointTimer = undefined;
      if (this.#ended || !draft.running) return;
      draft.saveTurn({ ...this.#output.tally(draft, draft.running), checkpointAt: Date.now() });
    };
    // Each checkpoint writes all the steps, so a long list is written less often.
    const waitMs = CHECKPOINT_AFTER_CHANGE_MS + this.#output.stepCharacters / 100;
    this.#checkpointTimer ??= setTimeout(() => this.#lane.later(save), waitMs);
  }

  async #finish(outcome: Outcome): Promise<void> {
    const { messages, report } = this.#settings;
    const whole = (): Promise<void> =>
      this.#output.transactWithReply(this.#lane, true, (draft, postReply) => {
        const replied = postReply();
        const isSilent = outcome.state === "done" && this.#output.isEmpty && !draft.revoked;
        if (isSilent && draft.running?.kind === "compact") draft.say(messages.compacted, true);
        if (isSilent && draft.running?.kind === "prompt" && !this.#hasSpokenOtherwise)
          draft.say(messages.emptyReply, true);
        this.#end(draft, { reply: this.#output.reply, ...outcome }, replied);
      });
    const withoutReply = (): Promise<void> =>
      this.#lane.transact((draft) =>
        this.#end(draft, { state: "error", cause: messages.causeNotStored }, false),
      );
    // If the store will not take the turn's end at all, the lane goes on. The next start reports it as cut off.
    const abandon = (): Promise<void> =>
      this.#lane.transact((draft) => {
        draft.running = undefined;
      });
    for (const commit of [whole, withoutReply, abandon]) {
      try {
        return await commit();
      } catch (error) {
        if (isLeaseLost(error)) return;
        report("A turn's end could not be stored", error);
      }
    }
  }

  #end(draft: LaneDraft, result: Outcome & Partial<Turn>, afterReply: boolean): void {
    if (!draft.running) return;
    const turn = { ...this.#output.tally(draft, draft.running), ...result };
    const conversation = draft.conversationOf(turn);
    if (turn.recap && turn.state === "done" && conversation.handoff)
      draft.saveConversation({ ...conversation, handoff: { from: conversation.handoff.from } });
    const isCalledOff = this.#interruption === "stop" || this.#interruption === "unpaired";
    const wasCutShort = this.#interruption !== undefined && this.#interruption !== "time_limit";
    const ended = endTurn(draft, isCalledOff ? turn : queuePending(draft, turn), { afterReply, wasCutShort });
    draft.afterCommit(() => this.#lane.history.ended(ended));
  }

  #explain(error: unknown, model: string | undefined): string {
    const { agents, describe, messages } = this.#settings;
    const cause = excerpt(describe(error), 350);
    const other = isCofferError(error, "USAGE_LIMIT") && agents.alternativeTo(this.#agent);
    if (other) return messages.causeUsageLimit(cause, other.key);
    const blamesModel = model !== undefined && (cause.includes(model) || /model/i.test(cause));
    return blamesModel ? messages.causeWithModel(cause, model) : cause;
  }

  #why(interruption: Interruption, turn: Turn): string {
    const { messages } = this.#settings;
    switch (interruption) {
      case "restart":
        return whyRestart(messages, turn);
      case "time_limit":
        return messages.whyTimeLimit(this.#agent?.turnTimeoutMs ?? 0);
      case "stop":
        return messages.whyStopped;
      case "operator":
        return messages.whyOperator;
      case "unpaired":
        return messages.whyUnpaired;
      case "disabled":
        return messages.whyDisabled;
    }
  }
}

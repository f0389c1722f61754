import { type Agent, checkTurnEvent, type TurnEvent, type UnpromptedTurn } from "@coffer/agent-registry";
import type { Route } from "../channel/draft.ts";
import { isLeaseLost } from "../channel/journal.ts";
import type { HeldContext } from "../context.ts";
import { Progress } from "../delivery/progress.ts";
import { fetchMaterial, hasMaterial } from "../files/incoming.ts";
import { composeAgentReply } from "../files/outgoing.ts";
import { LIMITS } from "../limits.ts";
import { OwnerRequests } from "../requests/owner-requests.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { deferred } from "../support/waiting.ts";
import { chosenModel, routableAgent } from "./agents.ts";
import { Checkpoints, saveResume } from "./checkpoints.ts";
import type { Lane } from "./lane.ts";
import type { LaneDraft } from "./lane-draft.ts";
import { isTooLong, promptExcerpt, promptText } from "./prompt-text.ts";
import { TurnClock } from "./turn-clock.ts";
import { TurnOutput } from "./turn-output.ts";
import { endTurn } from "./turn-records.ts";
import { turnRequest } from "./turn-request.ts";

/** How long an interrupted agent has to wind down before its turn is ended without it. */
const GRACE_MS = 5000;
const TOOL_LINE_CHARACTERS = 100;
const NOTICE_CHARACTERS = 1000;

export type Interruption = "stop" | "restart" | "time_limit" | "unpaired";
type Outcome = Pick<Turn, "state" | "cause">;

/** One turn, from the commit that started it to the commit that holds its reply and summary. */
export class TurnRun {
  readonly requests: OwnerRequests;
  readonly #context: HeldContext;
  readonly #lane: Lane;
  readonly #conversation: Conversation;
  readonly #agent: Agent | undefined;
  readonly #output: TurnOutput;
  readonly #checkpoints: Checkpoints;
  readonly #progress: Progress;
  readonly #clock: TurnClock;
  readonly #abort = new AbortController();
  readonly #gaveUp = deferred();
  readonly #finished: Promise<void>;
  #turn: Turn;
  #interruption: Interruption | undefined;
  #ended = false;
  #graceTimer: NodeJS.Timeout | undefined;

  constructor(
    context: HeldContext,
    lane: Lane,
    route: Route,
    turn: Turn,
    conversation: Conversation,
    source: UnpromptedTurn | undefined,
  ) {
    this.#context = context;
    this.#lane = lane;
    this.#turn = turn;
    this.#conversation = conversation;
    this.#agent = routableAgent(context, turn.agentKey);
    this.#output = new TurnOutput(context);
    this.#checkpoints = new Checkpoints(lane, turn.id, this.#output);
    this.#progress = new Progress(context, route);
    this.#clock = new TurnClock(
      this.#agent?.turnTimeoutMs ?? GRACE_MS,
      () => void this.interrupt("time_limit"),
    );
    this.requests = new OwnerRequests(context, lane, {
      timeoutMs: this.#agent?.approvalTimeoutMs ?? 0,
      postTextSoFar: (draft) => this.#postText(draft),
      waiting: (waiting) => {
        this.#progress.waiting = waiting;
        if (waiting) this.#clock.pause();
        else this.#clock.resume();
      },
    });
    this.#finished = this.#run(source);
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
    return this.#finished;
  }

  async #run(source: UnpromptedTurn | undefined): Promise<void> {
    let outcome: Outcome = { state: "done", cause: null };
    try {
      await Promise.race([this.#drive(source), this.#gaveUp.promise]);
    } catch (error) {
      outcome = { state: "error", cause: this.#explain(error) };
    }
    if (this.#interruption) outcome = { state: "interrupted", cause: this.#why(this.#interruption) };
    this.#ended = true;
    clearTimeout(this.#graceTimer);
    this.#checkpoints.stop();
    this.#clock.stop();
    this.requests.close("turn_ended");
    // A request's denial is recorded on the running turn, so it must come before the turn's end.
    await this.requests.settled();
    await this.#finish(outcome);
    this.#progress.end();
  }

  async #drive(source: UnpromptedTurn | undefined): Promise<void> {
    await this.#context.journal.confirmed();
    for await (const event of await this.#events(source)) {
      if (this.#ended) return;
      try {
        checkTurnEvent(event);
        this.#take(event);
      } catch (error) {
        // The turn fails while its agent is still at work.
        this.#abort.abort();
        throw error;
      }
    }
  }

  async #events(source: UnpromptedTurn | undefined): Promise<AsyncIterable<TurnEvent>> {
    const context = this.#context;
    const { signal } = this.#abort;
    const controls = { signal, owner: this.requests.owner };
    if (source) return source(controls);
    if (!this.#agent) throw new Error(context.messages.causeAgentGone(this.#turn.agentKey));
    if (hasMaterial(this.#turn)) {
      this.#turn = await fetchMaterial(context, this.#turn, signal, (text) => this.#notify(text));
      if (!promptText(this.#turn)) throw new Error(context.messages.causeNothingReadable);
      if (isTooLong(this.#turn.parts))
        throw new Error(context.messages.causePromptTooLong(LIMITS.promptCharacters));
    }
    signal.throwIfAborted();
    const { provider } = this.#agent;
    const request = turnRequest(context, this.#lane, this.#conversation, this.#turn, controls);
    if (this.#turn.kind !== "compact") return provider.run(request);
    if (!provider.compact) throw new Error(context.messages.compactUnsupported(this.#agent.key));
    return provider.compact(request);
  }

  #take(event: TurnEvent): void {
    const { clean, events, name: channel } = this.#context;
    this.#output.record(event);
    if (event.type === "notice") this.#notify(excerpt(clean(event.text), NOTICE_CHARACTERS));
    if (event.type === "tool-start") {
      const line = excerpt(
        clean(event.detail ? `${event.name}: ${event.detail}` : event.name),
        TOOL_LINE_CHARACTERS,
      );
      this.#progress.addLine(line);
      events.emit("tool-started", { channel, turnId: this.#turn.id, line });
    }
    if (event.type === "tool-start" || event.type === "resume") this.#checkpoints.soon();
  }

  #notify(text: string): void {
    this.#lane.later((draft) => {
      if (!draft.revoked) draft.say(text);
    });
  }

  /** True if there was anything to post. A revoked owner is sent nothing more of the agent's. */
  async #postText(draft: LaneDraft): Promise<boolean> {
    const text = this.#output.takeUnposted();
    const contents = text && !draft.revoked ? await composeAgentReply(this.#context, text) : [];
    draft.post(draft.route, contents);
    return contents.length > 0;
  }

  async #finish(outcome: Outcome): Promise<void> {
    const { logger, messages, describe, name: channel } = this.#context;
    const whole = async (draft: LaneDraft): Promise<void> => {
      saveResume(draft, this.#turn, this.#output);
      const replied = await this.#postText(draft);
      const compacted = this.#turn.kind === "compact" && outcome.state === "done" && !replied;
      if (compacted) draft.say(messages.compacted, true);
      endTurn(draft, { ...this.#output.tally(this.#turn), reply: this.#output.reply, ...outcome }, replied);
    };
    const bare = (draft: LaneDraft): void =>
      endTurn(
        draft,
        { ...(draft.running ?? this.#turn), state: "error", cause: messages.causeNotStored },
        false,
      );

    for (const decide of [whole, bare]) {
      try {
        return await this.#lane.transact(decide);
      } catch (error) {
        if (isLeaseLost(error)) return;
        logger.error(
          { channel, turn: this.#turn.id, cause: describe(error) },
          "A turn's end could not be stored",
        );
      }
    }
    this.#lane.abandonRun();
  }

  #explain(error: unknown): string {
    const { describe, messages } = this.#context;
    const cause = excerpt(describe(error), 350);
    const model = chosenModel(this.#conversation);
    const blamesModel = model !== undefined && (cause.includes(model) || /model/i.test(cause));
    return blamesModel ? messages.causeWithModel(cause, model) : cause;
  }

  #why(interruption: Interruption): string {
    const { messages } = this.#context;
    if (interruption === "restart") return messages.whyRestart(promptExcerpt(this.#turn.parts));
    if (interruption === "time_limit") return messages.whyTimeLimit(this.#agent?.turnTimeoutMs ?? 0);
    return interruption === "stop" ? messages.whyStopped : messages.whyUnpaired;
  }
}

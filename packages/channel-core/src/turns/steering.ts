import type { AgentProvider } from "@coffer/agent-registry";
import type { MessageContent } from "../adapter/envelope.ts";
import { buttonFor } from "../delivery/buttons.ts";
import { composeNotice } from "../delivery/compose.ts";
import { LIMITS } from "../settings/limits.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { within } from "../support/waiting.ts";
import type { AgentCall, RunningLane } from "./agent-call.ts";
import { isLate } from "./answer-timing.ts";
import { askHook } from "./before-turn.ts";
import type { LaneDraft } from "./lane-draft.ts";
import { hasMaterial } from "./material.ts";
import { isTooLong, promptExcerpt, promptText } from "./prompt-text.ts";

const SETTLE_MS = 5000;

/**
 * Passes the owner's words to a running turn. They are stored as the turn's `pending` words first, and move
 * to its parts once the agent has them. Whatever is still pending when the turn ends runs next.
 */
export class Steering {
  readonly #lane: RunningLane;
  readonly #call: AgentCall;
  readonly #provider: AgentProvider | undefined;
  readonly #startedAt = performance.now();
  #given: Promise<unknown> | undefined;
  #isClosed = false;
  #offerTimer: NodeJS.Timeout | undefined;

  constructor(lane: RunningLane, call: AgentCall, provider: AgentProvider | undefined) {
    this.#lane = lane;
    this.#call = call;
    this.#provider = provider;
  }

  /** Files reach an agent only at the start of a turn. */
  takes(running: Turn | undefined, parts: readonly MessageContent[]): running is Turn {
    if (!running || running.kind === "compact" || this.#isClosed || !this.#provider?.steer) return false;
    const all = [...running.parts, ...(running.pending ?? []), ...parts];
    return !hasMaterial({ parts }) && all.length <= LIMITS.partsPerPrompt && !isTooLong(all);
  }

  /** False if the turn cannot take them. They are the lane's person's, unless `actor` says otherwise. */
  steer(draft: LaneDraft, parts: readonly MessageContent[], actor?: string): boolean {
    const { running } = draft;
    if (!this.takes(running, parts)) return false;
    draft.saveTurn({ ...running, pending: [...(running.pending ?? []), ...parts] });
    draft.auditIn(draft.conversationOf(running), "CHANNEL_TURN_STEERED", { turn_id: running.id }, actor);
    draft.afterCommit(() => {
      if (this.#isClosed || this.#call.isStartingOver) return;
      this.#call.markActed();
      const give = (): Promise<void> => this.#give(draft.conversationOf(running), running, parts);
      // A hook takes its own time over each message, and they must keep their order.
      const given = (draft.settings.beforeTurn && this.#given ? this.#given.then(give) : give()).catch(
        (error: unknown) => draft.settings.report("A turn could not be steered", error, "warn"),
      );
      this.#given = Promise.all([this.#given, given]);
    });
    return true;
  }

  /** Once the turn has proved long, tells the owner of each message that waits behind it. */
  offerQueued(): void {
    if (this.#offerTimer || this.#isClosed) return;
    const waitMs = this.#startedAt + LIMITS.longTurnMs - performance.now();
    this.#offerTimer = setTimeout(
      () => {
        this.#offerTimer = undefined;
        this.#lane.later((draft) => this.#offer(draft));
      },
      Math.max(waitMs, 0),
    );
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#offerTimer);
  }

  /** Resolves once it is known which words the agent took. */
  async settled(): Promise<void> {
    if (this.#given) await within(SETTLE_MS, this.#given);
  }

  async #give(conversation: Conversation, running: Turn, parts: readonly MessageContent[]): Promise<void> {
    const { id } = running;
    const typed = promptText({ parts, attachments: [] });
    const hasHook = this.#lane.settings.beforeTurn !== undefined;
    const verdict = hasHook
      ? await askHook(this.#lane, conversation, { ...running, origin: undefined }, typed)
      : { prompt: typed };
    // Words that the hook refuses stay pending, and are refused again as the next prompt, with the reason.
    if ("refusal" in verdict || (hasHook && this.#isClosed)) return;
    const isTaken = await this.#provider
      ?.steer?.(conversation.id, verdict.prompt ?? typed)
      .catch((error: unknown) => {
        this.#lane.settings.report("An agent failed to take words into its turn", error, "warn");
      });
    await this.#lane.transact((draft) => {
      if (draft.running?.id !== id) return;
      if (!isTaken) {
        // The owner has been told that the words were passed on. After the turn's end they simply run.
        if (!this.#isClosed && !draft.revoked) draft.say(draft.messages.steerQueued, true);
        return;
      }
      const { pending = [], ...turn } = draft.running;
      const rest = pending.filter((part) => !parts.includes(part));
      const isRewritten = hasHook && (verdict.prompt ?? turn.rewritten) !== undefined;
      const before = turn.rewritten ?? promptText({ parts: turn.parts, attachments: [] });
      draft.saveTurn({
        ...turn,
        ...(isRewritten && { rewritten: `${before}\n${verdict.prompt ?? typed}` }),
        parts: [...turn.parts, ...parts],
        ...(rest.length > 0 && { pending: rest }),
      });
    });
  }

  #offer(draft: LaneDraft): void {
    const { messages, running } = draft;
    if (this.#isClosed) return;
    for (const [index, turn] of draft.queue.entries()) {
      if (turn.acknowledged || turn.kind !== "prompt" || isLate(turn.sentAt, turn.createdAt)) continue;
      const button = (label: string, choice: string) =>
        buttonFor(label, { kind: "queue", target: turn.id, choice });
      const canSendNow = mayJoin(turn, running) && this.takes(running, turn.parts);
      const buttons = [
        ...(canSendNow ? button(messages.sendNowLabel, "now") : []),
        ...button(messages.dropLabel, "drop"),
      ];
      draft.saveTurn({ ...turn, acknowledged: true });
      const notice = messages.queued(index + 1, promptExcerpt(turn.parts));
      draft.post(composeNotice(draft.settings, notice, { buttons, silent: true }), { urgent: true });
    }
  }
}

/** A skill needs a turn of its own, and so does a request for a plan, on which the running turn might act. */
function mayJoin(queued: Turn, running: Turn | undefined): boolean {
  return queued.conversationId === running?.conversationId && !queued.skill && !queued.choices?.planning;
}

/** Does what a button on a queued message's acknowledgement stands for. */
export function takeQueueTap(
  draft: LaneDraft,
  steering: Steering | undefined,
  turnId: string,
  choice: string,
): void {
  const { messages } = draft;
  const turn = draft.queue.find(({ id }) => id === turnId);
  if (!turn) {
    draft.answer(messages.noLongerQueued);
  } else if (choice !== "now") {
    draft.drop(turn);
    draft.answer(messages.dropped(promptExcerpt(turn.parts)));
  } else if (mayJoin(turn, draft.running) && steering?.steer(draft, turn.parts)) {
    draft.drop(turn);
    draft.answer(messages.steered);
  } else {
    draft.putFirst(turn);
    draft.answer(messages.steerQueued);
  }
}

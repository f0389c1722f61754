import type { Destination } from "../delivery/destination.ts";
import type { Delivery } from "../delivery/outbox.ts";
import type { OutboxContent } from "../store/records.ts";
import { deferred, within } from "../support/waiting.ts";
import type { Decision, LaneDraft, LaneParts, Transactor } from "./lane-draft.ts";

/** An owner can answer before the platform has told us that the request arrived. */
const SEND_RESPONSE_WAIT_MS = 1000;

/** How the owner settled a request: the result for the agent, and a note for the chat. */
export interface Settlement<Result> {
  readonly result: Result;
  readonly note: string;
}

/** Something that an agent asks of the owner: an approval, a question or the review of a plan. */
export interface OwnerRequest<Result> {
  /** `/approve` and `/deny` answer it, and a plain yes does not. */
  readonly takesDecision?: true;
  /** What the agent is told when the owner gives no answer. */
  readonly unanswered: Result;
  /** Settles it without troubling the owner, where it can be. */
  preempt?(draft: LaneDraft): Result | undefined;
  /** Records that it is open, and returns what the chat is shown. */
  open(draft: LaneDraft): OutboxContent[];
  /** Takes a button's choice. Undefined if that is not one of this request's. */
  choose(draft: LaneDraft, choice: string): Settlement<Result> | undefined;
  /** Takes the owner's own words, if they can answer it. */
  reply?(draft: LaneDraft, words: string): Settlement<Result>;
  /** Asks someone else. It resolves with how to record their answer, or undefined if none will come. */
  settleElsewhere?(withdrawn: AbortSignal): Promise<Decision<Settlement<Result>> | undefined>;
  /** What to say to a choice that this chat may not make. */
  readonly refusal?: string;
  /** Records that it ended with no answer. */
  lapse?(draft: LaneDraft, reason: string): void;
  /** The end of what the chat is shown, which gives way to the note once it is settled. */
  readonly howToAnswer?: string;
  readonly expiryNote: string;
}

/** A request between its posting and its one settlement, which is always part of a commit. */
export class OpenRequest<Result> {
  readonly id: string;
  readonly request: OwnerRequest<Result>;
  readonly #parts: LaneParts;
  readonly #lane: Transactor;
  readonly #destination: Destination;
  readonly #timeoutMs: number | undefined;
  readonly #result = deferred<Result>();
  readonly #delivered = deferred();
  #unsent = 0;
  #shownAt: number | undefined;
  #lastPart: Delivery | undefined;
  #timer: NodeJS.Timeout | undefined;
  #settled = false;

  constructor(
    parts: LaneParts,
    lane: Transactor,
    destination: Destination,
    id: string,
    request: OwnerRequest<Result>,
    timeoutMs: number | undefined,
  ) {
    this.id = id;
    this.request = request;
    this.#parts = parts;
    this.#lane = lane;
    this.#destination = destination;
    this.#timeoutMs = timeoutMs;
  }

  get result(): Promise<Result> {
    return this.#result.promise;
  }

  get isSettled(): boolean {
    return this.#settled;
  }

  post(draft: LaneDraft): void {
    const contents = this.request.open(draft);
    this.#unsent = contents.length;
    draft.afterCommit(() => this.#parts.outbox.follow(this.id, (delivery) => this.#onDelivery(delivery)));
    draft.post(contents, { requestId: this.id });
    draft.afterCommit(() => void this.#askElsewhere().catch(() => this.lapse("no_owner")));
  }

  /** Since when all of it is in the chat, by `performance.now`. If its last part is on the way, this waits briefly. */
  async shownAt(): Promise<number | undefined> {
    if (this.#unsent === 1 && this.#parts.outbox.isSending(this.#destination.laneId, this.id))
      await within(SEND_RESPONSE_WAIT_MS, this.#delivered.promise);
    return this.#shownAt;
  }

  /** False if that is not one of its choices. */
  choose(draft: LaneDraft, choice: string, tapped: boolean): boolean {
    return !this.#settled && this.#take(draft, this.request.choose(draft, choice), tapped);
  }

  /** False if words do not answer it. */
  reply(draft: LaneDraft, words: string): boolean {
    return !this.#settled && this.#take(draft, this.request.reply?.(draft, words), false);
  }

  #take(draft: LaneDraft, settlement: Settlement<Result> | undefined, tapped: boolean): boolean {
    if (!settlement) return false;
    const showsOnButtons =
      tapped && this.#lastPart?.ref !== undefined && draft.settings.adapter.buttons?.close;
    if (!showsOnButtons) draft.say(settlement.note, true);
    draft.afterCommit(() => this.#settle(settlement.result, settlement.note));
    return true;
  }

  lapse(reason: string): void {
    const settle = (): void =>
      this.#settle(this.request.unanswered, this.#parts.settings.messages.requestClosed);
    const recorded = this.#lane.transact((draft) => {
      if (this.#settled) return;
      this.request.lapse?.(draft, reason);
      if (reason === "timeout") draft.say(this.request.expiryNote);
      draft.afterCommit(settle);
    });
    // The agent gets its refusal even where the store cannot be told.
    recorded.catch(settle);
  }

  async #askElsewhere(): Promise<void> {
    if (!this.request.settleElsewhere) return;
    const settled = new AbortController();
    void this.result.then(() => settled.abort());
    const decide = await this.request.settleElsewhere(settled.signal);
    if (decide)
      await this.#lane.transact((draft) => !this.#settled && this.#take(draft, decide(draft), false));
    else this.lapse("no_owner");
  }

  #onDelivery(delivery: Delivery): void {
    if (delivery.failure !== undefined) {
      this.lapse("undelivered");
      return;
    }
    this.#unsent--;
    if (this.#unsent > 0) return;
    this.#lastPart = delivery;
    this.#shownAt = performance.now();
    this.#delivered.resolve();
    if (this.#timeoutMs !== undefined) this.#timer = setTimeout(() => this.lapse("timeout"), this.#timeoutMs);
  }

  #settle(result: Result, note: string): void {
    if (this.#settled) return;
    this.#settled = true;
    clearTimeout(this.#timer);
    this.#parts.outbox.withdraw(this.#destination.laneId, this.id);
    this.#result.resolve(result);
    this.#closeButtons(note);
  }

  #closeButtons(note: string): void {
    const { adapter } = this.#parts.settings;
    const { buttons } = adapter;
    const { ref, content } = this.#lastPart ?? {};
    if (!buttons?.close || ref === undefined || content?.type !== "message" || !content.buttons) return;
    const { howToAnswer = "" } = this.request;
    const asked = content.text.text;
    const kept = asked.endsWith(howToAnswer) ? asked.slice(0, asked.length - howToAnswer.length) : asked;
    const noted = {
      ...content.text,
      text: kept.endsWith("\n") || !kept ? kept + note : `${kept}\n${note}`,
    };
    const text = adapter.fits(noted) && (buttons.fits?.(noted) ?? true) ? noted : content.text;
    void this.#parts.outbox.editAfterReplies(this.#destination, async (signal) =>
      buttons.close?.(this.#destination.to, ref, text, signal),
    );
  }
}

import type { Route } from "../channel/draft.ts";
import type { HeldContext } from "../context.ts";
import type { Delivery } from "../delivery/outbox.ts";
import type { OutboxContent } from "../store/records.ts";
import { deferred, within } from "../support/waiting.ts";
import type { Lane } from "../turns/lane.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import type { OwnerRequest } from "./request.ts";

/** An owner can answer before the platform has told us that the request arrived. */
const SEND_RESPONSE_WAIT_MS = 1000;

/** A request between its posting and its one settlement, which is always part of a commit. */
export class OpenRequest<Result> {
  readonly id: string;
  readonly request: OwnerRequest<Result>;
  readonly #context: HeldContext;
  readonly #lane: Lane;
  readonly #route: Route;
  readonly #timeoutMs: number;
  readonly #result = deferred<Result>();
  readonly #delivered = deferred();
  #unsent: number;
  #lastPart: Delivery | undefined;
  #timer: NodeJS.Timeout | undefined;
  #settled = false;

  /** Posts the request as part of `draft`. */
  constructor(draft: LaneDraft, id: string, request: OwnerRequest<Result>, timeoutMs: number) {
    this.id = id;
    this.request = request;
    this.#context = draft.context;
    this.#lane = draft.lane;
    this.#route = draft.route;
    this.#timeoutMs = timeoutMs;
    const contents: OutboxContent[] = request.open(draft);
    this.#unsent = contents.length;
    draft.post(this.#route, contents, { requestId: id });
    draft.afterCommit(() => this.#context.outbox.follow(id, (delivery) => this.#onDelivery(delivery)));
  }

  get result(): Promise<Result> {
    return this.#result.promise;
  }

  get isSettled(): boolean {
    return this.#settled;
  }

  /** All of it is delivered, or its last part is on the way. */
  get mayBeShown(): boolean {
    if (this.#unsent === 0) return true;
    return this.#unsent === 1 && this.#context.outbox.isSending(this.#route.laneId, this.id);
  }

  /** Whether the platform has taken all of it, with a short wait for a part that is on the way. */
  async wasDelivered(): Promise<boolean> {
    if (this.mayBeShown) await within(SEND_RESPONSE_WAIT_MS, this.#delivered.promise);
    return this.#unsent === 0;
  }

  /** False if that is no answer to it. */
  answer(draft: LaneDraft, choice: string, tapped: boolean): boolean {
    const settlement = this.#settled ? undefined : this.request.answer(draft, choice);
    if (!settlement) return false;
    const showsOnButtons =
      tapped && this.#lastPart?.ref !== undefined && this.#context.adapter.buttons?.close;
    if (!showsOnButtons) draft.say(settlement.note, true);
    draft.afterCommit(() => this.#settle(settlement.result, settlement.note));
    return true;
  }

  lapse(reason: string): void {
    const { messages } = this.#context;
    const settle = (): void => this.#settle(this.request.unanswered, messages.requestClosed);
    const recorded = this.#lane.transact((draft) => {
      if (this.#settled) return;
      this.request.lapse?.(draft, reason);
      if (reason === "timeout") draft.say(this.request.expiryNote);
      draft.afterCommit(settle);
    });
    // The agent gets its refusal even where the store cannot be told.
    recorded.catch(settle);
  }

  #onDelivery(delivery: Delivery): void {
    if (delivery.failure !== undefined) {
      this.lapse("undelivered");
    } else if (--this.#unsent === 0) {
      this.#lastPart = delivery;
      this.#delivered.resolve();
      this.#timer = setTimeout(() => this.lapse("timeout"), this.#timeoutMs);
    }
  }

  #settle(result: Result, note: string): void {
    if (this.#settled) return;
    this.#settled = true;
    clearTimeout(this.#timer);
    this.#context.outbox.withdraw(this.#route.laneId, this.id);
    this.#result.resolve(result);
    this.#closeButtons(note);
  }

  #closeButtons(note: string): void {
    const { adapter, outbox } = this.#context;
    const { buttons } = adapter;
    const { ref, content } = this.#lastPart ?? {};
    if (!buttons?.close || ref === undefined || content?.type !== "message" || !content.buttons) return;
    const { howToAnswer = "" } = this.request;
    const asked = content.text.text;
    const kept = asked.endsWith(howToAnswer) ? asked.slice(0, asked.length - howToAnswer.length) : asked;
    const noted = {
      ...content.text,
      text: kept.endsWith("\n") || !kept ? kept + note : `${kept}\n\n${note}`,
    };
    const text = adapter.fits(noted) && (buttons.fits?.(noted) ?? true) ? noted : content.text;
    void outbox.afterReplies("edit", this.#route, async (signal) =>
      buttons.close?.(this.#route.to, ref, text, signal),
    );
  }
}

import { randomBytes } from "node:crypto";
import type { Owner } from "@coffer/agent-registry";
import type { Envelope } from "../adapter/envelope.ts";
import { isLeaseLost } from "../channel/journal.ts";
import type { HeldContext } from "../context.ts";
import type { Tap } from "../intake/taps.ts";
import type { Lane } from "../turns/lane.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { approval } from "./approval.ts";
import { OpenRequest } from "./open-request.ts";
import { question } from "./question.ts";
import type { OwnerRequest } from "./request.ts";

/** What requests need of their turn. */
export interface AskingTurn {
  readonly timeoutMs: number;
  /** What the agent has said so far explains its request, so it goes first. */
  postTextSoFar(draft: LaneDraft): Promise<unknown>;
  waiting(waiting: boolean): void;
}

/** A turn's approvals and questions. One is open at a time, so that a typed answer is never ambiguous. */
export class OwnerRequests {
  readonly owner: Owner;
  readonly #context: HeldContext;
  readonly #lane: Lane;
  readonly #turn: AskingTurn;
  #tail: Promise<unknown> = Promise.resolve();
  #open: OpenRequest<unknown> | undefined;
  #closedFor: string | undefined;

  constructor(context: HeldContext, lane: Lane, turn: AskingTurn) {
    this.#context = context;
    this.#lane = lane;
    this.#turn = turn;
    this.owner = {
      approve: (request, withdrawn) => this.#enqueue((id) => approval(context, id, request), withdrawn),
      ask: (request, withdrawn) => this.#enqueue((id) => question(context, id, request), withdrawn),
    };
  }

  get isOpen(): boolean {
    return this.#open !== undefined && !this.#open.isSettled && !this.#closedFor;
  }

  get awaitsApproval(): boolean {
    return this.isOpen && this.#open?.request.kind === "approval";
  }

  /** The open request, if all of it may be on the owner's screen by now. */
  get shownId(): string | undefined {
    return this.#open?.mayBeShown ? this.#open.id : undefined;
  }

  /** A tap names its request, which proves that the request arrived. */
  takeTap(draft: LaneDraft, tap: Tap): boolean {
    return this.isOpen && this.#open?.id === tap.target && this.#open.answer(draft, tap.choice, true);
  }

  async takeTypedDecision(draft: LaneDraft, choice: string): Promise<boolean> {
    const open = await this.#answerable(draft, "approval");
    if (open && !open.answer(draft, choice, false)) draft.answer(this.#context.messages.approveUsage);
    return open !== undefined;
  }

  async takeTypedAnswer(draft: LaneDraft, { text, attachments, more }: Envelope): Promise<boolean> {
    if (!text.trim() || attachments?.length || more) return false;
    return (await this.#answerable(draft, "question"))?.answer(draft, text.trim(), false) ?? false;
  }

  /** Refuses the open request and every later one. */
  close(reason: string): void {
    if (this.#closedFor) return;
    this.#closedFor = reason;
    this.#open?.lapse(reason);
  }

  /** Resolves once every request made so far has its answer. */
  async settled(): Promise<void> {
    await this.#tail;
  }

  async #answerable(
    draft: LaneDraft,
    kind: OwnerRequest<unknown>["kind"],
  ): Promise<OpenRequest<unknown> | undefined> {
    const open = this.#open;
    if (open?.request.kind !== kind || open.id !== draft.shownRequestId) return undefined;
    return (await open.wasDelivered()) && this.isOpen ? open : undefined;
  }

  #enqueue<Result>(build: (id: string) => OwnerRequest<Result>, withdrawn?: AbortSignal): Promise<Result> {
    const id = randomBytes(12).toString("base64url");
    const request = build(id);
    const result = this.#tail
      .then(() => this.#ask(id, request, withdrawn))
      .catch((error: unknown) => {
        const { logger, describe, name: channel } = this.#context;
        if (!isLeaseLost(error))
          logger.error({ channel, cause: describe(error) }, "A request could not be stored");
        return request.unanswered;
      });
    this.#tail = result;
    return result;
  }

  async #ask<Result>(id: string, request: OwnerRequest<Result>, withdrawn?: AbortSignal): Promise<Result> {
    const posted = await this.#lane.transact(async (draft) => {
      if (this.#closedFor || withdrawn?.aborted) return { result: request.unanswered };
      const result = request.preempt?.(draft);
      if (result !== undefined) return { result };
      await this.#turn.postTextSoFar(draft);
      const open = new OpenRequest(draft, id, request, this.#turn.timeoutMs);
      draft.afterCommit(() => {
        this.#open = open as OpenRequest<unknown>;
      });
      return open;
    });
    if (!(posted instanceof OpenRequest)) return posted.result;

    const onWithdrawn = (): void => posted.lapse(this.#closedFor ?? "withdrawn");
    if (this.#closedFor || withdrawn?.aborted) onWithdrawn();
    withdrawn?.addEventListener("abort", onWithdrawn);
    this.#turn.waiting(true);
    const result = await posted.result;
    this.#turn.waiting(false);
    withdrawn?.removeEventListener("abort", onWithdrawn);
    this.#open = undefined;
    return result;
  }
}

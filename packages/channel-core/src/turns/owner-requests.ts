import { randomBytes } from "node:crypto";
import type { ApprovalRequest, Owner } from "@coffer/agent-registry";
import type { Tap } from "../delivery/buttons.ts";
import { approval, shownApproval } from "./approval.ts";
import { type Asker, escalatedApproval } from "./escalation.ts";
import type { LaneDraft, LaneParts, Transactor } from "./lane-draft.ts";
import { OpenRequest, type OwnerRequest } from "./open-request.ts";
import { planReview } from "./plan-review.ts";
import { question } from "./question.ts";

/** What requests need of their turn. */
export interface AskingTurn {
  readonly timeoutMs?: number;
  /** What the agent has said so far explains its request, so it goes first. */
  transactWithReply<Result>(decide: (draft: LaneDraft, postReply: () => void) => Result): Promise<Result>;
  waiting?(waiting: boolean): void;
}

/** A turn's approvals and questions. One is open at a time, so that a typed answer is never ambiguous. */
export class OwnerRequests {
  readonly #parts: LaneParts;
  readonly #lane: Transactor;
  readonly #turn: AskingTurn;
  #tail: Promise<unknown> = Promise.resolve();
  #latest: OpenRequest<unknown> | undefined;
  #closedFor: string | undefined;

  constructor(parts: LaneParts, lane: Transactor, turn: AskingTurn) {
    this.#parts = parts;
    this.#lane = lane;
    this.#turn = turn;
  }

  /** The owner, as the turn's agent sees them. */
  ownerFor(asker: Asker): Owner {
    const { settings, person } = asker;
    const approve = (request: ApprovalRequest, id: string): OwnerRequest<boolean> => {
      const shown = shownApproval(settings, id, request);
      const needsOwner = person.role === "member" && (request.unconfined || request.needsOwner);
      return needsOwner ? escalatedApproval(asker, shown) : approval(settings, shown);
    };
    return {
      approve: (request, withdrawn) => this.request((id) => approve(request, id), withdrawn),
      reviewPlan: (plan, withdrawn) => this.request((id) => planReview(settings, id, plan), withdrawn),
      ask: (request, withdrawn) => this.request((id) => question(settings, id, request), withdrawn),
    };
  }

  /** The request that waits for the owner. */
  get open(): OpenRequest<unknown> | undefined {
    return this.#latest?.isSettled || this.#closedFor ? undefined : this.#latest;
  }

  /** A tap names its request, which proves that the request arrived. */
  takeTap(draft: LaneDraft, tap: Tap): boolean {
    return this.open?.id === tap.target && this.open.choose(draft, tap.choice, true);
  }

  /** The open request, if the owner can see it now: the only one that a message arriving now can answer. */
  async shown(): Promise<{ open: OpenRequest<unknown>; since: number } | undefined> {
    const { open } = this;
    const since = await open?.shownAt();
    return open && since !== undefined ? { open, since } : undefined;
  }

  /** Refuses the open request and every later one. */
  close(reason: string): void {
    if (this.#closedFor) return;
    this.open?.lapse(reason);
    this.#closedFor = reason;
  }

  /** Resolves once every request made so far has its answer. */
  async settled(): Promise<void> {
    await this.#tail;
  }

  /** Never rejects. */
  request<Result>(build: (id: string) => OwnerRequest<Result>, withdrawn?: AbortSignal): Promise<Result> {
    const id = randomBytes(12).toString("base64url");
    const request = build(id);
    const result = this.#tail
      .then(() => this.#ask(id, request, withdrawn))
      .catch((error: unknown) => {
        this.#parts.settings.report("A request could not be stored", error);
        return request.unanswered;
      });
    this.#tail = result;
    return result;
  }

  async #ask<Result>(id: string, request: OwnerRequest<Result>, withdrawn?: AbortSignal): Promise<Result> {
    const posted = await this.#turn.transactWithReply((draft, postReply) => {
      if (this.#closedFor || withdrawn?.aborted) return { result: request.unanswered };
      const result = request.preempt?.(draft);
      if (result !== undefined) return { result };
      postReply();
      const open = new OpenRequest(
        this.#parts,
        this.#lane,
        draft.destination,
        id,
        request,
        this.#turn.timeoutMs,
      );
      open.post(draft);
      draft.afterCommit(() => {
        this.#latest = open as OpenRequest<unknown>;
      });
      return open;
    });
    if (!(posted instanceof OpenRequest)) return posted.result;

    const onWithdrawn = (): void => posted.lapse(this.#closedFor ?? "withdrawn");
    if (this.#closedFor || withdrawn?.aborted) onWithdrawn();
    withdrawn?.addEventListener("abort", onWithdrawn);
    this.#turn.waiting?.(true);
    const result = await posted.result;
    this.#turn.waiting?.(false);
    withdrawn?.removeEventListener("abort", onWithdrawn);
    return result;
  }
}

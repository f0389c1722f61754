import type { OutboxContent } from "../store/records.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";

/** How a request was settled. */
export interface Settlement<Result> {
  /** What the agent is told. */
  readonly result: Result;
  /** What the owner is told. */
  readonly note: string;
}

/** Something that an agent asks of the owner: an approval or a question. */
export interface OwnerRequest<Result> {
  readonly kind: "approval" | "question";
  /** What the agent is told when the owner gives no answer. */
  readonly unanswered: Result;
  /** Settles it without troubling the owner, where it can be. */
  preempt?(draft: LaneDraft): Result | undefined;
  /** Records that it is open, and returns what the chat is shown. */
  open(draft: LaneDraft): OutboxContent[];
  /** Undefined if that is no answer to this request. */
  answer(draft: LaneDraft, choice: string): Settlement<Result> | undefined;
  /** Records that it ended with no answer. */
  lapse?(draft: LaneDraft, reason: string): void;
  /** The end of what the chat is shown, which gives way to the note once it is settled. */
  readonly howToAnswer?: string;
  readonly expiryNote: string;
}

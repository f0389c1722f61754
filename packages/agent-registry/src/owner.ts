/** Something an agent may do only with the owner's consent. */
export interface ApprovalRequest {
  /** The tool's name. It is audited, so it holds nothing of the tool's input. */
  readonly tool: string;
  /** Exactly what would run or change: the whole command, or paths and diff. Shown verbatim. */
  readonly detail: string;
  /** It would run outside the agent's sandbox. The request then says that it has the operator's rights. */
  readonly unconfined?: boolean;
  /** It reaches beyond a member's own workspace, so only an owner can allow it for one. `unconfined` implies this. */
  readonly needsOwner?: boolean;
  /** The agent's own reason, if it gave one. */
  readonly reason?: string;
  /**
   * Offers "Allow for this conversation". Once granted, requests with the same `key` pass unasked,
   * so `covers` must tell the owner all that the key stands for.
   */
  readonly allowance?: { readonly key: string; readonly covers: string };
}

/** A choice that an agent leaves to the owner. */
export interface Question {
  readonly text: string;
  readonly options: readonly { readonly label: string; readonly description?: string }[];
  /** Several options may be chosen. Their labels come back joined by ", ". */
  readonly multiple?: boolean;
}

/** The owner's answer to a plan. With neither approval nor feedback, the agent should end its turn. */
export interface PlanReview {
  readonly approved: boolean;
  /** What to change in the plan, in the owner's words. */
  readonly feedback?: string;
}

/** The person in the chat. No method rejects; abort `withdrawn` to take a request back. */
export interface Owner {
  /** False when denied, withdrawn, unanswered in time, or when the turn ends first. */
  approve(request: ApprovalRequest, withdrawn?: AbortSignal): Promise<boolean>;
  /** The chosen label or the owner's own words; undefined when there was no answer. */
  ask(question: Question, withdrawn?: AbortSignal): Promise<string | undefined>;
  /** Shows a plan in Markdown. Approving it ends the conversation's plan mode. A switchboard always has it. */
  reviewPlan?(plan: string, withdrawn?: AbortSignal): Promise<PlanReview>;
}

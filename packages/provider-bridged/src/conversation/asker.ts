import type { ApprovalRequest, Language, Owner, Translated } from "@coffer/agent-registry";
import { inLanguage, type Words } from "./words.ts";

/** A request for approval, before it is put in the owner's language. */
export interface Approval extends Pick<ApprovalRequest, "tool" | "unconfined"> {
  readonly detail: Words;
  readonly reason?: Words;
  readonly allowance?: { readonly key: string; readonly covers: Translated };
}

/** The owner, as a bridge asks them. */
export interface Asker extends Required<Omit<Owner, "approve">> {
  approve(request: Approval, withdrawn?: AbortSignal): Promise<boolean>;
}

/** Asks `owner` in their language. One who cannot review plans is asked to approve them. */
export function askerOf(owner: Owner, language?: Language): Asker {
  return {
    approve: ({ detail, reason, allowance, ...rest }, withdrawn) =>
      owner.approve(
        {
          ...rest,
          detail: inLanguage(detail, language),
          ...(reason && { reason: inLanguage(reason, language) }),
          ...(allowance && { allowance: { ...allowance, covers: inLanguage(allowance.covers, language) } }),
        },
        withdrawn,
      ),
    ask: (question, withdrawn) => owner.ask(question, withdrawn),
    reviewPlan: async (plan, withdrawn) =>
      owner.reviewPlan?.(plan, withdrawn) ?? {
        approved: await owner.approve({ tool: "Plan", detail: plan }, withdrawn),
      },
  };
}

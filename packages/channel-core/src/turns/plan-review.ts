import type { PlanReview } from "@coffer/agent-registry";
import { buttonFor } from "../delivery/buttons.ts";
import { composeNotice, composeReply, takesButtons } from "../delivery/compose.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { demand } from "../support/demand.ts";
import { withoutScreenMarkup } from "../text/index.ts";
import { auditDecision } from "./approval.ts";
import type { OwnerRequest } from "./open-request.ts";
import { recordRequest } from "./steps.ts";

const TOOL = "plan";

/** A plan: shown as a reply is, then approved like any request, or revised by answering in words. */
export function planReview(settings: ChannelSettings, id: string, plan: string): OwnerRequest<PlanReview> {
  const { adapter, messages, clean } = settings;
  demand(typeof plan === "string", "A plan", "a string");
  const request = { id, tool: TOOL };
  const buttons = [
    ...buttonFor(messages.approvePlanLabel, { kind: "request", target: id, choice: "allow" }),
    ...buttonFor(messages.rejectPlanLabel, { kind: "request", target: id, choice: "deny" }),
  ];
  const howToAnswer = messages.planPrompt(takesButtons(adapter, buttons));
  return {
    takesDecision: true,
    howToAnswer,
    unanswered: { approved: false },
    expiryNote: messages.planRejected,
    open(draft) {
      if (draft.running) draft.saveTurn({ ...draft.running, openApproval: request });
      const shown = clean(withoutScreenMarkup(plan));
      recordRequest(draft, id, TOOL, shown);
      return [
        ...composeReply(adapter, shown),
        ...composeNotice(settings, howToAnswer, { buttons, silent: true }),
      ];
    },
    choose(draft, choice) {
      if (!draft.running || (choice !== "allow" && choice !== "deny")) return undefined;
      if (choice === "allow")
        draft.saveConversation({ ...draft.conversationOf(draft.running), planning: false });
      auditDecision(draft, request, choice, draft.person.role ?? "owner");
      const approved = choice === "allow";
      return { result: { approved }, note: approved ? messages.planApproved : messages.planRejected };
    },
    reply(draft, feedback) {
      auditDecision(draft, request, "deny", `${draft.person.role ?? "owner"}_revised`);
      return { result: { approved: false, feedback }, note: messages.planRevising };
    },
    lapse: (draft, reason) => auditDecision(draft, request, "deny", reason, "system"),
  };
}

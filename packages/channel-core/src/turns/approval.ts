import type { ApprovalRequest } from "@coffer/agent-registry";
import { buttonFor } from "../delivery/buttons.ts";
import { asTextFiles, composeMessages, takesButtons } from "../delivery/compose.ts";
import { lines } from "../messages/format.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent, Person } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { demand } from "../support/demand.ts";
import { digest } from "../support/digest.ts";
import { plainText } from "../text/rich-text.ts";
import type { LaneDraft } from "./lane-draft.ts";
import type { OwnerRequest, Settlement } from "./open-request.ts";
import { recordRequest, withOutcome } from "./steps.ts";

const FILE_NAME = "request.txt";
const PREVIEW_CHARACTERS = 1500;

export type Choice = "allow" | "always" | "deny";

/** An approval, made fit to show and to store. */
export interface ShownApproval {
  readonly id: string;
  readonly tool: string;
  readonly detail: string;
  readonly reason: string | undefined;
  readonly unconfined: boolean | undefined;
  readonly allowance: { readonly hash: string; readonly covers: string } | undefined;
}

export function shownApproval(
  { clean }: ChannelSettings,
  id: string,
  request: ApprovalRequest,
): ShownApproval {
  demand(
    typeof request.tool === "string" && typeof request.detail === "string",
    "An approval",
    "{ tool, detail }, both strings",
  );
  const shown = (text: string): string => clean(visible(text));
  return {
    id,
    tool: excerpt(shown(request.tool), 100),
    detail: shown(request.detail),
    reason: request.reason && excerpt(shown(request.reason), 300),
    unconfined: request.unconfined,
    // The key may hold a command, which belongs in neither the conversation's record nor the audit log.
    allowance: request.allowance && {
      hash: digest(request.allowance.key),
      covers: excerpt(shown(request.allowance.covers), 500),
    },
  };
}

/** An approval: shown verbatim, and audited however it is decided. With `only`, the chat has just those choices. */
export function approval(
  settings: ChannelSettings,
  shown: ShownApproval,
  only?: { readonly choices: Choice[]; readonly note: string },
): OwnerRequest<boolean> {
  const { id, tool, detail, allowance } = shown;
  const choices = only?.choices ?? choicesFor(shown);
  const howToAnswer = only?.note ?? howToAnswerFor(settings, shown);
  return {
    takesDecision: true,
    howToAnswer,
    unanswered: false,
    expiryNote: settings.messages.approvalExpired,
    preempt(draft) {
      const conversation = draft.running && draft.conversationOf(draft.running);
      if (!allowance || !conversation?.allowances.includes(allowance.hash)) return undefined;
      recordRequest(draft, id, tool, detail);
      auditDecision(draft, shown, "allow", "standing_allowance", "system");
      return true;
    },
    open(draft) {
      if (draft.running) draft.saveTurn({ ...draft.running, openApproval: { id, tool } });
      recordRequest(draft, id, tool, detail);
      const heading = settings.messages.approvalHeading(draft.running?.agentKey ?? "", tool);
      return presentApproval(settings, shown, { heading, howToAnswer, choices });
    },
    choose(draft, typed) {
      const choice = choices.find((one) => one === typed);
      return choice && decideApproval(draft, shown, choice);
    },
    lapse: (draft, reason) => auditDecision(draft, shown, "deny", reason, "system"),
  };
}

export function choicesFor({ allowance }: ShownApproval): Choice[] {
  return allowance ? ["allow", "always", "deny"] : ["allow", "deny"];
}

/** Buttons need no explaining, except for what an allowance covers. */
export function howToAnswerFor({ adapter, messages }: ChannelSettings, shown: ShownApproval): string {
  const covers = shown.allowance?.covers;
  if (!takesButtons(adapter, choicesFor(shown))) return messages.approvalFooter(covers);
  return covers ? messages.approvalCovers(covers) : "";
}

export function noteFor({ messages }: ChannelSettings, { allowance }: ShownApproval, choice: Choice): string {
  if (choice === "always" && allowance) return messages.allowedAlways(allowance.covers);
  return choice === "deny" ? messages.denied : messages.allowed;
}

/** Records a person's choice on the running turn: the lane's own person's, or that of the owner `by`. */
export function decideApproval(
  draft: LaneDraft,
  shown: ShownApproval,
  choice: Choice,
  by?: Person,
): Settlement<boolean> {
  if (choice === "always" && shown.allowance && draft.running) {
    const conversation = draft.conversationOf(draft.running);
    draft.saveConversation({
      ...conversation,
      allowances: [...conversation.allowances, shown.allowance.hash],
    });
  }
  const role = (by ?? draft.person).role ?? "owner";
  auditDecision(
    draft,
    shown,
    choice === "deny" ? "deny" : "allow",
    choice === "always" ? `${role}_for_conversation` : role,
    by,
  );
  return { result: choice !== "deny", note: noteFor(draft.settings, shown, choice) };
}

/** Records how the running turn's request was decided, and by whom if not by the lane's person. */
export function auditDecision(
  draft: LaneDraft,
  { id, tool, unconfined }: Pick<ShownApproval, "id" | "tool"> & Partial<ShownApproval>,
  decision: "allow" | "deny",
  reason: string,
  by: Person | "system" = draft.person,
): void {
  const turn = draft.running;
  if (!turn) return;
  const actor = by === "system" ? by : by.key;
  draft.saveTurn({ ...withOutcome(turn, id, decision, actor), openApproval: null });
  const other = by !== "system" &&
    by.key !== draft.person.key && { decider_id: by.senderId, decider_name: by.name };
  const details = {
    turn_id: turn.id,
    request_id: id,
    tool,
    decision,
    reason,
    ...(unconfined && { unconfined }),
    ...other,
  };
  draft.auditIn(draft.conversationOf(turn), "CHANNEL_APPROVAL_DECIDED", details, actor);
}

export function presentApproval(
  { messages, adapter }: ChannelSettings,
  { id, detail, reason, unconfined }: ShownApproval,
  { heading, howToAnswer, choices }: { heading: string; howToAnswer: string; choices: readonly Choice[] },
): OutboxContent[] {
  const labels = { allow: messages.allowLabel, always: messages.allowAlwaysLabel, deny: messages.denyLabel };
  const buttons = choices.flatMap((choice) =>
    buttonFor(labels[choice], { kind: "request", target: id, choice }),
  );
  const files =
    detail.length > LIMITS.inlineApprovalCharacters ? asTextFiles(adapter, FILE_NAME, detail) : [];
  const shown = files.length > 0 ? `${detail.slice(0, PREVIEW_CHARACTERS).toWellFormed()}…` : detail;
  const ending = lines(
    files.length > 0 && messages.continuesInFile(FILE_NAME),
    reason,
    unconfined && messages.approvalUnconfined,
    howToAnswer,
  );
  const start = heading.length + 1;
  const body = {
    text: `${heading}\n${shown}`,
    spans: shown ? [{ type: "pre" as const, start, end: start + shown.length }] : [],
  };
  const whole = composeMessages(adapter, { ...body, text: lines(body.text, ending) }, { buttons });
  if (whole.length === 1) return [...files, ...whole];
  // A message with buttons may hold far less than an ordinary one.
  return [
    ...files,
    ...composeMessages(adapter, body),
    ...composeMessages(adapter, plainText(ending || messages.approvalFooter(undefined)), { buttons }),
  ];
}

/** Spells out characters that could hide or reorder part of a command. */
function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`,
  );
}

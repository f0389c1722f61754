import type { ApprovalRequest } from "@coffer/agent-registry";
import type { Button } from "../adapter/capabilities.ts";
import { buttonFor } from "../delivery/buttons.ts";
import { asTextFiles, composeMessages, takesButtons } from "../delivery/compose.ts";
import { lines } from "../messages/format.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { demand } from "../support/demand.ts";
import { digest } from "../support/digest.ts";
import { plainText } from "../text/rich-text.ts";
import type { LaneDraft } from "./lane-draft.ts";
import type { OwnerRequest } from "./open-request.ts";

const FILE_NAME = "request.txt";
const PREVIEW_CHARACTERS = 1500;

/** An approval: shown verbatim, and audited however it is decided. */
export function approval(
  settings: ChannelSettings,
  id: string,
  request: ApprovalRequest,
): OwnerRequest<boolean> {
  const { messages, clean } = settings;
  demand(
    typeof request.tool === "string" && typeof request.detail === "string",
    "An approval",
    "{ tool, detail }, both strings",
  );
  const shown = (text: string): string => clean(visible(text));
  const tool = excerpt(shown(request.tool), 100);
  const allowance = request.allowance && {
    // The key may hold a command, which belongs in neither the conversation's record nor the audit log.
    hash: digest(request.allowance.key),
    covers: excerpt(shown(request.allowance.covers), 500),
  };

  const audited = { id, tool, unconfined: request.unconfined };
  const decide = (draft: LaneDraft, decision: "allow" | "deny", reason: string, actor?: string): void =>
    auditDecision(draft, audited, decision, reason, actor);
  const button = (label: string, choice: string) => buttonFor(label, { kind: "request", target: id, choice });
  const buttons = [
    ...button(messages.allowLabel, "allow"),
    ...(allowance ? button(messages.allowAlwaysLabel, "always") : []),
    ...button(messages.denyLabel, "deny"),
  ];
  const covers = allowance ? messages.approvalCovers(allowance.covers) : "";
  // Buttons need no explaining.
  const howToAnswer = takesButtons(settings.adapter, buttons)
    ? covers
    : messages.approvalFooter(allowance?.covers);
  return {
    takesDecision: true,
    howToAnswer,
    unanswered: false,
    expiryNote: messages.approvalExpired,
    preempt(draft) {
      const conversation = draft.running && draft.conversationOf(draft.running);
      if (!allowance || !conversation?.allowances.includes(allowance.hash)) return undefined;
      decide(draft, "allow", "standing_allowance", "system");
      return true;
    },
    open(draft) {
      if (draft.running) draft.saveTurn({ ...draft.running, openApproval: { id, tool } });
      const heading = messages.approvalHeading(draft.running?.agentKey ?? "", tool);
      const reason = request.reason && excerpt(shown(request.reason), 300);
      const footer = lines(reason, request.unconfined && messages.approvalUnconfined, howToAnswer);
      return present(settings, { heading, detail: shown(request.detail), footer }, buttons);
    },
    choose(draft, choice) {
      if (choice === "always" && allowance && draft.running) {
        const conversation = draft.conversationOf(draft.running);
        draft.saveConversation({ ...conversation, allowances: [...conversation.allowances, allowance.hash] });
        decide(draft, "allow", "owner_for_conversation");
        return { result: true, note: messages.allowedAlways(allowance.covers) };
      }
      if (choice !== "allow" && choice !== "deny") return undefined;
      decide(draft, choice, "owner");
      return choice === "allow"
        ? { result: true, note: messages.allowed }
        : { result: false, note: messages.denied };
    },
    lapse: (draft, reason) => decide(draft, "deny", reason, "system"),
  };
}

/** Records how the running turn's request was decided. */
export function auditDecision(
  draft: LaneDraft,
  { id, tool, unconfined }: { id: string; tool: string; unconfined?: boolean },
  decision: "allow" | "deny",
  reason: string,
  actor?: string,
): void {
  const turn = draft.running;
  if (!turn) return;
  if (turn.openApproval) draft.saveTurn({ ...turn, openApproval: null });
  const details = {
    turn_id: turn.id,
    request_id: id,
    tool,
    decision,
    reason,
    ...(unconfined && { unconfined }),
  };
  draft.auditIn(draft.conversationOf(turn), "CHANNEL_APPROVAL_DECIDED", details, actor);
}

function present(
  settings: ChannelSettings,
  { heading, detail, footer }: { heading: string; detail: string; footer: string },
  buttons: readonly Button[],
): OutboxContent[] {
  const { messages, adapter } = settings;
  const files =
    detail.length > LIMITS.inlineApprovalCharacters ? asTextFiles(adapter, FILE_NAME, detail) : [];
  const shown = files.length > 0 ? `${detail.slice(0, PREVIEW_CHARACTERS).toWellFormed()}…` : detail;
  const ending = lines(files.length > 0 && messages.continuesInFile(FILE_NAME), footer);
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

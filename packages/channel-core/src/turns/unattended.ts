import type { Agent } from "@coffer/agent-registry";
import type { Schedule, Turn } from "../store/records.ts";
import { type LaneDraft, newTurn } from "./lane-draft.ts";
import { promptExcerpt } from "./prompt-text.ts";

/** A turn that nobody typed. */
export type UnattendedTurn = Pick<Turn, "parts" | "origin"> & Partial<Pick<Turn, "id" | "choices">>;

/** The lane beside the owner's own that a source's turns run in, one at a time. */
export function sideOf(origin: NonNullable<Turn["origin"]>): string {
  if (origin.type === "schedule") return `schedule-${origin.scheduleId}`;
  return origin.type === "trigger" ? `trigger-${origin.name}` : "api";
}

/** Queues it in a conversation of its own, which a reply to its answer continues. */
export function queueUnattended(
  draft: LaneDraft,
  agent: Pick<Agent, "key">,
  { choices, ...fields }: UnattendedTurn,
): void {
  const conversation = { ...draft.openConversation(agent), ...choices, title: promptExcerpt(fields.parts) };
  draft.saveConversation(conversation);
  draft.saveTurn(newTurn(conversation, { ...fields, acknowledged: true }));
}

export function queueScheduled(
  draft: LaneDraft,
  { id, prompt, agentKey, choices, when }: Schedule,
  dueAt?: number,
): void {
  const origin = { type: "schedule", scheduleId: id, when, dueAt } as const;
  queueUnattended(draft, { key: agentKey }, { parts: [{ text: prompt }], origin, choices });
}

import type { Agent } from "@coffer/agent-registry";
import type { Envelope, MessageContent } from "../adapter/envelope.ts";
import { LIMITS } from "../settings/limits.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { isTooLong, promptExcerpt } from "../turns/prompt-text.ts";

/** Whether a message is the next part of an album or paste: the one at the end of the queue, or a refused one. */
export function continuesPrompt(draft: LaneDraft, envelope: Envelope): boolean {
  if (draft.refusesRest) return draft.gatherMs > 0 && !envelope.attachments?.length;
  const last = draft.queue.at(-1);
  const more = last?.parts.at(-1)?.more;
  if (!last || !more || last.conversationId !== draft.active?.id) return false;
  if (last.parts.length >= LIMITS.partsPerPrompt) return false;
  if (more.group && envelope.more?.group) return more.group === envelope.more.group;
  return draft.gatherMs > 0;
}

/**
 * Queues a prompt in the conversation that is active now, which is opened with `agent` if need be, or says
 * why it was not taken. True if it is a new turn.
 */
export function takePrompt(
  draft: LaneDraft,
  envelope: Envelope,
  agent: Agent | "continuation" | undefined,
): boolean {
  const { messages } = draft;
  const { text, attachments, quotes, more, unreadable } = envelope;
  if (unreadable) draft.answer(messages.unreadable(unreadable));
  // What a voice note replies to is no prompt without the voice note.
  if (!text.trim() && !attachments?.length && (unreadable || !quotes?.length)) {
    if (!unreadable && envelope.addressed) draft.answer(messages.bareMention);
    return false;
  }

  const part: MessageContent = {
    text,
    ...(attachments && { attachments }),
    ...(quotes && { quotes }),
    ...(more && { more }),
  };
  const isContinuation = agent === "continuation";
  if (isContinuation && draft.refusesRest) {
    draft.gatherMs = more?.waitMs ?? 0;
    if (!more) draft.answer(messages.restNotTaken);
    return false;
  }
  const isTaken = isContinuation ? extendTurn(draft, part) : queueTurn(draft, part, agent);
  if (isTaken) {
    draft.gatherMs = more?.waitMs ?? 0;
    draft.refusesRest = false;
  } else refuseRestOfPaste(draft, envelope);
  return isTaken && !isContinuation;
}

/** A picture makes sense without the rest of its album, but the end of a text must not run without its start. */
export function refuseRestOfPaste(draft: LaneDraft, { more, attachments }: Envelope): void {
  if (!more || more.group || attachments?.length) return;
  draft.gatherMs = more.waitMs;
  draft.refusesRest = true;
}

/** False, with a notice to the owner, if the part cannot be taken. */
function queueTurn(draft: LaneDraft, part: MessageContent, agent: Agent | undefined): boolean {
  if (isTooLong([part])) return refuse(draft, draft.messages.promptTooLong(LIMITS.promptCharacters));
  if (!agent) return refuse(draft, draft.messages.noAgents);
  const conversation = draft.ensureConversation(agent);
  if (!draft.enqueue(conversation, "prompt", [part])) return false;
  if (conversation.title === null) draft.saveConversation({ ...conversation, title: promptExcerpt([part]) });
  return true;
}

/** Adds the part to the last turn in the queue. If that makes it too long, the whole turn is dropped. */
function extendTurn(draft: LaneDraft, part: MessageContent): boolean {
  const begun = draft.queue.at(-1);
  if (!begun) return false;
  const parts = [...begun.parts, part];
  if (isTooLong(parts)) {
    draft.drop(begun);
    return refuse(draft, draft.messages.promptTooLong(LIMITS.promptCharacters));
  }
  draft.saveTurn({ ...begun, parts });
  return true;
}

function refuse(draft: LaneDraft, notice: string): false {
  draft.gatherMs = 0;
  draft.answer(notice);
  return false;
}

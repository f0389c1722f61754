import type { Envelope, MessageContent } from "../adapter/envelope.ts";
import { LIMITS } from "../limits.ts";
import type { Turn } from "../store/records.ts";
import { ensureConversation } from "../turns/conversations.ts";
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

/** Queues a prompt in the conversation that is active now, or says why it was not taken. */
export async function takePrompt(
  draft: LaneDraft,
  envelope: Envelope,
  isContinuation: boolean,
): Promise<void> {
  const { messages } = draft.context;
  const { text, attachments, quotes, more, unreadable } = envelope;
  if (unreadable) draft.answer(messages.unreadable(unreadable));
  // What a voice note replies to is no prompt without the voice note.
  if (!text.trim() && !attachments?.length && (unreadable || !quotes?.length)) {
    if (!unreadable && envelope.addressed) draft.answer(messages.bareMention);
    return;
  }

  const part: MessageContent = {
    text,
    ...(attachments && { attachments }),
    ...(quotes && { quotes }),
    ...(more && { more }),
  };
  if (isContinuation && draft.refusesRest) {
    draft.gatherMs = more?.waitMs ?? 0;
    if (!more) draft.answer(messages.restNotTaken);
  } else if (await queuePart(draft, part, isContinuation ? draft.queue.at(-1) : undefined)) {
    draft.gatherMs = more?.waitMs ?? 0;
    draft.refusesRest = false;
  } else refuseRestOfPaste(draft, envelope);
}

/** A picture makes sense without the rest of its album, but the end of a text must not run without its start. */
export function refuseRestOfPaste(draft: LaneDraft, { more, attachments }: Envelope): void {
  if (!more || more.group || attachments?.length) return;
  draft.gatherMs = more.waitMs;
  draft.refusesRest = true;
}

/** Adds the part to the turn that is `begun`, or to a new one. False, with a word to the owner, if it cannot. */
async function queuePart(draft: LaneDraft, part: MessageContent, begun: Turn | undefined): Promise<boolean> {
  const { messages } = draft.context;
  const parts = [...(begun?.parts ?? []), part];
  if (isTooLong(parts)) {
    if (begun) draft.saveTurn({ ...begun, state: "dropped", endedAt: Date.now() });
    draft.gatherMs = 0;
    draft.answer(messages.promptTooLong(LIMITS.promptCharacters));
    return false;
  }
  if (begun) {
    draft.saveTurn({ ...begun, parts });
    return true;
  }
  const conversation = await ensureConversation(draft);
  if (!conversation || !draft.enqueue(conversation, "prompt", parts)) return false;
  if (conversation.title === null) draft.saveConversation({ ...conversation, title: promptExcerpt(parts) });
  if (draft.requests?.awaitsApproval) draft.answer(messages.approvalWaiting);
  return true;
}

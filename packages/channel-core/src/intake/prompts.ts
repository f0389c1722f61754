import type { Envelope, MessageContent } from "../adapter/envelope.ts";
import { LIMITS } from "../limits.ts";
import { ensureConversation } from "../turns/conversations.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { promptExcerpt, promptText } from "../turns/prompt-text.ts";

/** Whether a message is the next part of the album or paste that waits at the end of the queue. */
export function continuesPrompt(draft: LaneDraft, envelope: Envelope): boolean {
  const last = draft.queue.at(-1);
  const more = last?.parts.at(-1)?.more;
  if (!last || !more || last.conversationId !== draft.active?.id) return false;
  if (last.parts.length >= LIMITS.partsPerPrompt) return false;
  if (more.group && envelope.more?.group) return more.group === envelope.more.group;
  return Date.now() < draft.gatherUntil;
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
  if (!text.trim() && !attachments?.length && !quotes?.length) return;
  // What a voice note replies to is no prompt without the voice note.
  if (unreadable && !text.trim() && !attachments?.length) return;

  const part: MessageContent = {
    text,
    ...(attachments && { attachments }),
    ...(quotes && { quotes }),
    ...(more && { more }),
  };
  const begun = isContinuation ? draft.queue.at(-1) : undefined;
  const parts = [...(begun?.parts ?? []), part];
  if (promptText({ parts, attachments: [] }).length > LIMITS.promptCharacters) {
    if (begun) draft.saveTurn({ ...begun, state: "dropped", endedAt: Date.now() });
    draft.answer(messages.promptTooLong(LIMITS.promptCharacters));
    return;
  }

  if (begun) draft.saveTurn({ ...begun, parts });
  else {
    const conversation = await ensureConversation(draft);
    if (!conversation || !draft.enqueue(conversation, "prompt", parts)) return;
    if (conversation.title === null) draft.saveConversation({ ...conversation, title: promptExcerpt(parts) });
    if (draft.requests?.awaitsApproval) draft.answer(messages.approvalWaiting);
  }
  draft.gatherUntil = more ? Date.now() + more.waitMs : 0;
}

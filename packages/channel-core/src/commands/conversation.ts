import { routableAgent } from "../turns/agents.ts";
import { openPreferredConversation } from "../turns/conversations.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { bareWord } from "./parse-command.ts";
import { picker } from "./picker.ts";

const HISTORY_ROWS = 15;

export async function newCommand(draft: LaneDraft): Promise<void> {
  const conversation = await openPreferredConversation(draft, draft.peer.preferredAgent);
  if (conversation) draft.answer(draft.context.messages.conversationOpened(conversation.agentKey));
}

export async function historyCommand(draft: LaneDraft): Promise<void> {
  const { journal, store, messages } = draft.context;
  const query = { laneId: draft.lane.id, limit: HISTORY_ROWS };
  const conversations = await journal.patiently(() => store.conversations(query));
  if (conversations.length === 0) return draft.answer(messages.noHistory);
  const rows = conversations.map(({ id, number, agentKey, title, createdAt }) => ({
    number,
    agent: agentKey,
    title,
    day: new Date(createdAt).toLocaleDateString("sv"),
    active: id === draft.active?.id,
  }));
  const choices = rows
    .filter((row) => !row.active)
    .map((row) => ({ label: `${row.number}. ${row.title ?? row.agent}`, argument: `${row.number}` }));
  draft.answer(messages.history(rows.toReversed()), picker(draft, "resume", choices));
}

export async function resumeCommand(draft: LaneDraft, argument: string): Promise<void> {
  const { journal, store, messages } = draft.context;
  const [, digits] = /^#?(\d{1,9})$/.exec(bareWord(argument)) ?? [];
  const query = { laneId: draft.lane.id, number: Number(digits), limit: 1 };
  const [conversation] = digits ? await journal.patiently(() => store.conversations(query)) : [];
  if (!conversation) return draft.answer(messages.resumeUnknown);
  if (!routableAgent(draft.context, conversation.agentKey)) {
    return draft.answer(messages.resumeAgentGone(conversation.agentKey));
  }
  draft.activate(conversation);
  draft.answer(messages.resumed(conversation.number, conversation.agentKey, conversation.title));
}

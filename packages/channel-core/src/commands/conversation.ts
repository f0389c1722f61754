import type { Decision } from "../turns/lane-draft.ts";
import { answer, type Invocation } from "./command.ts";
import { listNumber } from "./parse.ts";

const HISTORY_ROWS = 15;

export async function newCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.preferredAgent();
  if (!agent) return answer(messages.noAgents);
  return (draft) => {
    draft.sayIfGone(draft.peer.preferredAgent, agent);
    draft.openConversation(agent);
    draft.answer(messages.conversationOpened(agent.key));
  };
}

export async function historyCommand({ lane, picker }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const conversations = await lane.read((store) =>
    store.conversations({ laneId: lane.id, limit: HISTORY_ROWS }),
  );
  if (conversations.length === 0) return answer(messages.noHistory);
  const active = await lane.activeConversation();
  const rows = conversations.map(({ id, number, agentKey, title, createdAt }) => ({
    number,
    agent: agentKey,
    title,
    day: new Date(createdAt).toLocaleDateString("sv", { timeZone: lane.person.timeZone }),
    active: id === active?.id,
  }));
  const choices = rows
    .filter((row) => !row.active)
    .map((row) => ({ label: `${row.number}. ${row.title ?? row.agent}`, argument: `${row.number}` }));
  return answer(messages.history(rows.toReversed()), picker("resume", choices));
}

export async function resumeCommand({ lane, argument }: Invocation): Promise<Decision> {
  const { agents, messages } = lane.settings;
  const number = listNumber(argument);
  if (number === undefined) return answer(messages.resumeUnknown);
  const [conversation] = await lane.read((store) =>
    store.conversations({ laneId: lane.id, number, limit: 1 }),
  );
  if (!conversation) return answer(messages.resumeUnknown);
  if (!agents.get(conversation.agentKey)) return answer(messages.resumeAgentGone(conversation.agentKey));
  return (draft) => {
    draft.activate(conversation);
    draft.answer(messages.resumed(conversation.number, conversation.agentKey, conversation.title));
  };
}

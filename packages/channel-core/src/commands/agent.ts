import { excerpt } from "../support/clean.ts";
import { currentAgent, routableAgent, surveyAgents, unavailability } from "../turns/agents.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { bareWord } from "./parse-command.ts";
import { picker } from "./picker.ts";

/** `/agent`: structural, so a switch opens a conversation, and sticky on the peer. */
export async function agentCommand(draft: LaneDraft, argument: string): Promise<void> {
  if (!argument) return listAgents(draft);
  const { context } = draft;
  const { messages } = context;
  const validKeys = async (): Promise<string[]> =>
    (await surveyAgents(context)).filter((one) => one.available).map((one) => one.key);

  const agent =
    routableAgent(context, argument) ??
    context.agents.routable().find(({ key }) => asSpoken(key) === asSpoken(argument));
  if (!agent) return draft.answer(messages.agentUnknown(excerpt(argument, 40), await validKeys()));
  const problem = await unavailability(context, agent);
  if (problem) return draft.answer(messages.agentUnavailable(agent.key, problem, await validKeys()));

  const from = draft.active?.agentKey ?? null;
  const kept = routableAgent(context, from) === agent ? draft.active : undefined;
  const conversation = kept ?? draft.openConversation(agent);
  if (!kept || draft.peer.preferredAgent !== agent.key) {
    draft.updatePeer({ preferredAgent: agent.key });
    draft.auditIn(conversation, "CHANNEL_AGENT_SWITCHED", { previous_agent_key: from });
  }
  draft.answer(kept ? messages.agentKept(agent.key) : messages.agentSwitched(agent.key));
}

/** An underscore is two layers deep on a phone's keyboard. */
function asSpoken(key: string): string {
  return bareWord(key).replace(/[\s_-]+/g, " ");
}

async function listAgents(draft: LaneDraft): Promise<void> {
  const { context } = draft;
  const [agents, current] = await Promise.all([surveyAgents(context), currentAgent(draft)]);
  if (!current) return draft.answer(context.messages.noAgents);
  const rows = agents.map(({ key, reason }) => ({ key, current: key === current.key, problem: reason }));
  const choices = agents.filter((one) => one.available).map(({ key }) => ({ label: key, argument: key }));
  draft.answer(context.messages.agentList(rows), picker(draft, "agent", choices));
}

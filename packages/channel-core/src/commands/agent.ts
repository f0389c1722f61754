import type { Agent } from "@coffer/agent-registry";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

/** `/agent`: structural, so a switch opens a conversation, and sticky on the peer. */
export async function agentCommand(invocation: Invocation): Promise<Decision> {
  const { lane, argument } = invocation;
  if (!argument) return listAgents(invocation);
  const { agents, messages } = lane.settings;
  const validKeys = async (): Promise<string[]> =>
    (await survey(lane, agents.all())).filter((row) => !row.problem).map((row) => row.key);

  const agent = agents.get(argument) ?? agents.all().find(({ key }) => asSpoken(key) === asSpoken(argument));
  if (!agent) return answer(messages.agentUnknown(excerpt(argument, 40), await validKeys()));
  const [status] = await survey(lane, [agent]);
  if (status?.problem) return answer(messages.agentUnavailable(agent.key, status.problem, await validKeys()));

  return (draft) => {
    const from = draft.active?.agentKey ?? null;
    const kept = agents.get(from) === agent ? draft.active : undefined;
    const conversation = kept ?? draft.openConversation(agent);
    if (!kept || draft.peer.preferredAgent !== agent.key) {
      draft.updatePeer({ preferredAgent: agent.key });
      draft.auditIn(conversation, "CHANNEL_AGENT_SWITCHED", { previous_agent_key: from });
    }
    draft.answer(kept ? messages.agentKept(agent.key) : messages.agentSwitched(agent.key));
  };
}

/** An underscore is two layers deep on a phone's keyboard. */
function asSpoken(key: string): string {
  return bareWord(key).replace(/[\s_-]+/g, " ");
}

async function listAgents({ lane, picker }: Invocation): Promise<Decision> {
  const { agents, messages } = lane.settings;
  const statuses = await survey(lane, agents.all());
  const current = await lane.currentAgent();
  if (!current) return answer(messages.noAgents);
  const rows = statuses.map((status) => ({ ...status, current: status.key === current.key }));
  const choices = rows.filter((row) => !row.problem).map(({ key }) => ({ label: key, argument: key }));
  return answer(messages.agentList(rows), picker("agent", choices));
}

/** Why each of these agents cannot take a turn, if it cannot. */
async function survey(lane: Lane, asked: readonly Agent[]): Promise<{ key: string; problem?: string }[]> {
  const { agents, messages } = lane.settings;
  const answers = await lane.arrivals.waitFor(Promise.all(asked.map((agent) => agents.availability(agent))));
  return asked.map(({ key }, index) => {
    const availability = answers?.[index];
    if (availability?.available) return { key };
    return { key, problem: availability?.reason ?? messages.agentSilent };
  });
}

import type { Agent } from "@coffer/agent-registry";
import type { Conversation } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision, LaneDraft } from "../turns/lane-draft.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

/** `/agent`: structural, so a switch opens a conversation, and sticky on the peer. */
export function agentCommand(invocation: Invocation): Promise<Decision> {
  if (!invocation.argument) return listAgents(invocation);
  return withNamedAgent(invocation, (draft, agent) => {
    const isKept = draft.active?.agentKey === agent.key;
    if (!isKept) switchTo(draft, agent);
    else if (draft.active && draft.peer.preferredAgent !== agent.key) stick(draft, draft.active, agent.key);
    draft.answer(isKept ? draft.messages.agentKept(agent.key) : draft.messages.agentSwitched(agent.key));
  });
}

/** `/handoff`: a switch whose new conversation starts out knowing the old one. */
export async function handoffCommand(invocation: Invocation): Promise<Decision> {
  const { lane, argument, picker } = invocation;
  if (!argument) {
    const keys = await availableKeys(lane);
    const choices = keys.map((key) => ({ label: key, argument: key }));
    const buttons = picker("handoff", choices);
    const hasButtons = keys.length > 0 && buttons.length === keys.length;
    return answer(lane.settings.messages.handoffUsage(keys, hasButtons), buttons);
  }
  return withNamedAgent(invocation, (draft, agent) => {
    const from = draft.active?.id;
    const wasPlanning = draft.active?.planning;
    const planning = wasPlanning && agent.provider.plans;
    const conversation = switchTo(draft, agent);
    if (from) draft.saveConversation({ ...conversation, planning, handoff: { from, isDue: true } });
    draft.answer(from ? draft.messages.handedOff(agent.key) : draft.messages.agentSwitched(agent.key));
    if (wasPlanning && !planning) draft.answer(draft.messages.planOff);
  });
}

async function withNamedAgent(
  { lane, argument }: Invocation,
  decide: (draft: LaneDraft, agent: Agent) => void,
): Promise<Decision> {
  const { agents, messages } = lane.settings;
  const agent = agents.get(argument) ?? agents.all().find(({ key }) => asSpoken(key) === asSpoken(argument));
  if (!agent) return answer(messages.agentUnknown(excerpt(argument, 40), await availableKeys(lane)));
  const [status] = await survey(lane, [agent]);
  if (status?.problem)
    return answer(messages.agentUnavailable(agent.key, status.problem, await availableKeys(lane)));
  return (draft) => decide(draft, agent);
}

function switchTo(draft: LaneDraft, agent: Agent): Conversation {
  const previousKey = draft.active?.agentKey ?? null;
  const conversation = draft.openConversation(agent);
  stick(draft, conversation, previousKey);
  return conversation;
}

function stick(draft: LaneDraft, conversation: Conversation, previousKey: string | null): void {
  draft.updatePeer({ preferredAgent: conversation.agentKey });
  draft.auditIn(conversation, "CHANNEL_AGENT_SWITCHED", { previous_agent_key: previousKey });
}

async function availableKeys(lane: Lane): Promise<string[]> {
  const statuses = await survey(lane, lane.settings.agents.all());
  return statuses.filter((status) => !status.problem).map(({ key }) => key);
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
  const { agents, messages, language } = lane.settings;
  const answers = await lane.arrivals.waitFor(
    Promise.all(asked.map((agent) => agents.availability(agent, language))),
  );
  return asked.map(({ key }, index) => {
    const availability = answers?.[index];
    if (availability?.available) return { key };
    return { key, problem: availability?.reason ?? messages.agentSilent };
  });
}

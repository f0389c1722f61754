import type { Conversation } from "../store/records.ts";
import { defaultAgent, routableAgent } from "./agents.ts";
import type { LaneDraft } from "./lane-draft.ts";

/** The active conversation, opened now if there is none or its agent has left the registry. */
export async function ensureConversation(draft: LaneDraft): Promise<Conversation | undefined> {
  const { active, context, peer } = draft;
  if (active && routableAgent(context, active.agentKey)) return active;
  return openPreferredConversation(draft, active?.agentKey ?? peer.preferredAgent);
}

/** Opens a conversation with the sticky agent, else the default, and says so if that is not `expected`. */
export async function openPreferredConversation(
  draft: LaneDraft,
  expected: string | null,
): Promise<Conversation | undefined> {
  const { context, peer } = draft;
  const agent = routableAgent(context, peer.preferredAgent) ?? (await defaultAgent(context));
  if (!agent) {
    draft.answer(context.messages.noAgents);
    return undefined;
  }
  if (expected && !routableAgent(context, expected))
    draft.answer(context.messages.agentGone(expected, agent.key));
  return draft.openConversation(agent);
}

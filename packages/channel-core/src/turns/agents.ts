import type { Agent } from "@coffer/agent-registry";
import type { ChannelContext, Services } from "../context.ts";
import type { Conversation } from "../store/records.ts";
import { within } from "../support/waiting.ts";
import type { AgentStatus } from "../switchboard-types.ts";
import type { LaneDraft } from "./lane-draft.ts";

/** How long a command waits for an agent to say whether it is there, or what models it has. */
export const AGENT_PATIENCE_MS = 10_000;

export function routableAgent({ agents }: Services, key: string | null | undefined): Agent | undefined {
  const agent = key ? agents.get(key) : undefined;
  return agent?.role === "routable" ? agent : undefined;
}

/** Why an agent cannot take a turn, if it cannot. */
export async function unavailability(services: Services, agent: Agent): Promise<string | undefined> {
  const availability = await within(AGENT_PATIENCE_MS, services.agents.availability(agent.key));
  if (!availability) return services.messages.agentSilent;
  return availability.available ? undefined : services.clean(availability.reason);
}

export function surveyAgents(services: Services): Promise<AgentStatus[]> {
  return Promise.all(
    services.agents.routable().map(async (agent) => {
      const reason = await unavailability(services, agent);
      return {
        key: agent.key,
        available: reason === undefined,
        reason,
        defaultModel: agent.provider.models?.default,
      };
    }),
  );
}

/** The channel's `defaultAgent`, else the first that is available, else the first, whose turn will say why not. */
export async function defaultAgent(context: ChannelContext): Promise<Agent | undefined> {
  const named = routableAgent(context, context.defaultAgent);
  if (named) return named;
  const agents = context.agents.routable();
  if (agents.length > 1) {
    for (const agent of agents) if ((await unavailability(context, agent)) === undefined) return agent;
  }
  return agents[0];
}

/** The agent that the lane's next prompt would reach. */
export async function currentAgent({ context, active, peer }: LaneDraft): Promise<Agent | undefined> {
  return (
    routableAgent(context, active?.agentKey) ??
    routableAgent(context, peer.preferredAgent) ??
    defaultAgent(context)
  );
}

export function chosenModel(conversation: Conversation): string | undefined {
  return conversation.modelId ?? conversation.agentConfig.model;
}

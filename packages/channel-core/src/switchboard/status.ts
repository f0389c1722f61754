import { namedPeers } from "../commit/roster.ts";
import type { Channel } from "../hosting/channel.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { AgentStatus, ChannelStatus } from "./types.ts";

export function agentStatuses(
  { agents, clean }: Pick<ChannelSettings, "agents" | "clean">,
  patienceMs: number | undefined,
): Promise<AgentStatus[]> {
  return Promise.all(
    agents.all().map(async (agent) => {
      const availability = await (patienceMs === undefined
        ? agents.availability(agent)
        : agents.recentAvailability(agent, patienceMs));
      return {
        key: agent.key,
        available: availability?.available ?? false,
        reason: availability?.available
          ? undefined
          : clean(availability?.reason ?? "it did not answer in time"),
        defaultModel: agent.provider.models?.default,
        details: availability?.details,
        lastFailure: agents.lastFailure(agent.key),
      };
    }),
  );
}

export async function channelStatus(
  { settings, election }: Channel,
  agents: readonly AgentStatus[],
): Promise<ChannelStatus> {
  const { store, name } = settings;
  const [summary, peers] = await Promise.all([store.summary(name), namedPeers(settings)]);
  const health = summary.enabled ? election.health : { name, state: "disabled" as const };
  const agent =
    settings.agents.get(settings.defaultAgent) ?? agents.find(({ available }) => available) ?? agents[0];
  return { ...health, ...summary, defaultAgent: agent?.key ?? null, peers };
}

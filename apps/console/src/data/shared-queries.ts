import type { Agent, Channel, HistoryNames, Schedule } from "@coffer/admin-api/client";
import { type Query, useLiveQuery } from "./query.ts";
import { api } from "./session.ts";

/** Loaded without the agents, so that a slow agent does not delay it. */
export function useChannels(): Query<Channel[]> {
  return useLiveQuery(["channels"], async () => (await api.status({ agents: false })).channels, {
    on: ["health", "audit"],
    pollMs: 2000,
  });
}

export function useAgents(): Query<Agent[]> {
  return useLiveQuery(["agents"], async () => (await api.status()).agents, {
    on: ["turn_ended"],
    restMs: 1000,
  });
}

export function useSchedules(): Query<Schedule[]> {
  return useLiveQuery(["schedules"], () => api.schedules(), { on: ["audit"], restMs: 1000, pollMs: 5000 });
}

/** Every channel, agent and person that history knows, also those that have left the config. */
export function useNames(): Query<HistoryNames> {
  return useLiveQuery(["names"], () => api.historyNames(), { on: ["paired", "turn_ended"], restMs: 5000 });
}

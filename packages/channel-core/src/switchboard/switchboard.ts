import { checkKeys } from "@coffer/agent-registry";
import type { Channel } from "../hosting/channel.ts";
import { answerWebhook, textResponse } from "../hosting/webhook.ts";
import { within } from "../support/waiting.ts";
import { Configuration } from "./configuration.ts";
import { admit, cancelCodes, notify, openCodes, pair, setEnabled, unpair } from "./operator.ts";
import { forget, listPeople } from "./people.ts";
import { prompt, turnEnded } from "./prompt.ts";
import { addSchedule, changeSchedule, listSchedules } from "./schedules.ts";
import { agentStatuses, channelStatus } from "./status.ts";
import { stopTurn } from "./stop-turn.ts";
import { adopt, sessionOf } from "./terminal.ts";
import type { Switchboard, SwitchboardOptions } from "./types.ts";

/**
 * Makes a switchboard. Nothing runs until `start`.
 *
 * ```ts
 * const switchboard = createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { home: { adapter } },
 * });
 * await switchboard.start();
 * console.log((await switchboard.pair("home")).code);
 * ```
 */
export function createSwitchboard(options: SwitchboardOptions): Switchboard {
  const configuration = new Configuration(options);
  const { shared } = configuration;
  const { store, events } = shared;
  const named = (name: string): Channel => configuration.named(name);

  return {
    store,
    start: () => configuration.start(),
    stop: () => configuration.stop(),
    reconfigure: (changes) => configuration.change(changes),
    drain: (until, { timeoutMs } = {}) => drain(configuration.channels, until, timeoutMs),
    async pair(name, given = {}) {
      checkKeys(given, "pair's options", ["add"]);
      return pair(named(name), { add: given.add ?? false });
    },
    invite: async (name) => pair(named(name), { invites: true }),
    people: async (name) => listPeople(named(name)),
    forget: async (name, who) => forget(named(name), who),
    codes: async (name) => openCodes(named(name)),
    cancelCodes: async (name, id) => cancelCodes(named(name), id),
    async admit(name, owner) {
      checkKeys(owner, "admit's owner", ["chatId", "senderId", "chatKind", "role"]);
      return admit(named(name), owner);
    },
    unpair: async (name, filter = {}) => unpair(named(name), filter),
    enable: async (name) => setEnabled(named(name), true),
    disable: async (name) => setEnabled(named(name), false),
    async notify(name, text, given = {}) {
      checkKeys(given, "notify's options", ["to", "all"]);
      return notify(named(name), text, given);
    },
    prompt: async (name, text, given = {}) => prompt(named(name), text, given),
    turnEnded: (turnId, signal) => turnEnded(shared, turnId, signal),
    stopTurn: (turnId) => stopTurn(store, named, turnId),
    schedule: async (name, given) => addSchedule(named(name), given),
    schedules: async (name) => listSchedules(named(name)),
    changeSchedule: async (name, id, action) => changeSchedule(named(name), id, action),
    trigger: async (name, request) =>
      configuration.trigger(name)?.answer(request) ?? textResponse(404, "There is no such trigger."),
    session: async (conversationId) => sessionOf(configuration, conversationId),
    adopt: async (name, given) => adopt(named(name), given),
    webhook: (name, request) => answerWebhook(configuration.receiving(name), request),
    health: () => configuration.channels.map(({ election }) => election.health),
    async status(given = {}) {
      checkKeys(given, "status's options", ["patienceMs", "agents"]);
      const { patienceMs, agents: asksAgents = true } = given;
      const statuses = asksAgents ? await agentStatuses(shared, patienceMs) : [];
      return {
        channels: await Promise.all(
          configuration.channels.map((channel) => channelStatus(channel, statuses)),
        ),
        agents: statuses,
      };
    },
    on: (name, listener) => events.on(name, listener),
  };
}

async function drain(
  channels: readonly Channel[],
  until: AbortSignal,
  timeoutMs: number | undefined,
): Promise<number> {
  const finished = Promise.all(channels.map((channel) => channel.finishTurns(until)));
  await (timeoutMs === undefined ? finished : within(timeoutMs, finished));
  return channels.reduce((count, { election }) => count + (election.active?.runningTurns ?? 0), 0);
}

import { CofferError, checkKeys } from "@coffer/agent-registry";
import { CommandTable } from "../commands/table.ts";
import { Channel } from "../hosting/channel.ts";
import { answerWebhook, textResponse } from "../hosting/webhook.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { channelSettings, sharedSettings } from "./build-settings.ts";
import { checkOptions } from "./check-options.ts";
import { admit, cancelCodes, notify, openCodes, pair, setEnabled, unpair } from "./operator.ts";
import { listPeople } from "./people.ts";
import { agentNamed, prompt, turnEnded } from "./prompt.ts";
import { findRepositories, linkRepositories } from "./repositories.ts";
import { addSchedule, changeSchedule, listSchedules } from "./schedules.ts";
import { agentStatuses, channelStatus } from "./status.ts";
import { adopt, sessionOf } from "./terminal.ts";
import { Trigger } from "./triggers.ts";
import type { Switchboard, SwitchboardOptions } from "./types.ts";

/** Makes a switchboard. Nothing runs until `start`. */
export function createSwitchboard(options: SwitchboardOptions): Switchboard {
  checkOptions(options);
  const { store, commands = {} } = options;
  const repositories = findRepositories(options.repositories ?? []);
  const shared = sharedSettings(options, [...repositories.values()]);
  const { agents, events, workspace } = shared;
  // Mistakes in `commands` are refused even where there is no channel.
  new CommandTable(commands);

  const channels = new Map<string, Channel>();
  for (const [name, channel] of Object.entries(options.channels)) {
    const table = new CommandTable(commands, channel.adapter.commandPrefix);
    channels.set(name, new Channel(channelSettings(shared, options, name, channel), table));
  }
  const all = [...channels.values()];

  function named(name: string): Channel {
    const channel = channels.get(name);
    if (channel) return channel;
    const known = [...channels.keys()].join(", ") || "none";
    throw new CofferError("UNKNOWN_CHANNEL", `There is no channel "${name}". The channels are: ${known}.`);
  }

  const triggers = new Map(
    Object.entries(options.triggers ?? {}).map(([name, trigger]) => [
      name.toLowerCase(),
      new Trigger(name, trigger, named(trigger.channel)),
    ]),
  );

  return {
    store,
    async start() {
      for (const { settings } of all) checkDefaultAgent(settings);
      for (const key of all.flatMap(({ settings }) => settings.members.agents ?? [])) agentNamed(shared, key);
      for (const { agent } of Object.values(options.triggers ?? {}))
        if (agent !== undefined) agentNamed(shared, agent);
      await linkRepositories(workspace, repositories);
      await Promise.all(all.map((channel) => channel.start()));
    },
    async stop() {
      await Promise.all(all.map(({ election }) => election.stop()));
      await agents.close();
    },
    async pair(name, given = {}) {
      checkKeys(given, "pair's options", ["add"]);
      return pair(named(name), { add: given.add ?? false });
    },
    invite: async (name) => pair(named(name), { invites: true }),
    people: async (name) => listPeople(named(name)),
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
      checkKeys(given, "notify's options", ["to"]);
      return notify(named(name), text, given.to);
    },
    prompt: async (name, text, given = {}) => prompt(named(name), text, given),
    turnEnded: (turnId, signal) => turnEnded(shared, turnId, signal),
    schedule: async (name, given) => addSchedule(named(name), given),
    schedules: async (name) => listSchedules(named(name)),
    changeSchedule: async (name, id, action) => changeSchedule(named(name), id, action),
    trigger: async (name, request) =>
      triggers.get(name.toLowerCase())?.answer(request) ?? textResponse(404, "There is no such trigger."),
    session: async (conversationId) => sessionOf(store, channels, conversationId),
    adopt: async (name, options) => adopt(named(name), options),
    webhook: (name, request) => answerWebhook(channels.get(name), request),
    health: () => all.map(({ election }) => election.health),
    async status(given = {}) {
      checkKeys(given, "status's options", ["patienceMs", "agents"]);
      const { patienceMs, agents: asksAgents = true } = given;
      const statuses = asksAgents ? await agentStatuses(shared, patienceMs) : [];
      return {
        channels: await Promise.all(all.map((channel) => channelStatus(channel, statuses))),
        agents: statuses,
      };
    },
    on: (name, listener) => events.on(name, listener),
  };
}

function checkDefaultAgent({ name, agents, defaultAgent }: ChannelSettings): void {
  if (defaultAgent === undefined || agents.get(defaultAgent)) return;
  const keys = agents.all().map(({ key }) => key);
  throw new CofferError(
    "UNKNOWN_AGENT",
    `The default agent of ${name}, "${defaultAgent}", is not a routable agent. Choose from: ${keys.join(", ") || "none"}.`,
  );
}

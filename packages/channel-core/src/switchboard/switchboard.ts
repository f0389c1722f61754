import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  type AgentRegistry,
  CofferError,
  createRegistry,
  errorMessage,
  silentLogger,
} from "@coffer/agent-registry";
import { CommandTable } from "../commands/table.ts";
import { isLeaseLost } from "../commit/committer.ts";
import { Channel } from "../hosting/channel.ts";
import { answerWebhook } from "../hosting/webhook.ts";
import { defaultMessages, type Messages } from "../messages/english.ts";
import { reword } from "../messages/reword.ts";
import { Agents } from "../settings/agents.ts";
import { Emitter } from "../settings/events.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { redactor, storable, withoutTerminalCodes } from "../support/clean.ts";
import { checkOptions } from "./check-options.ts";
import { admit, cancelCodes, notify, openCodes, pair, setEnabled, unpair } from "./operator.ts";
import { findRepositories, linkRepositories } from "./repositories.ts";
import { agentStatuses, channelStatus } from "./status.ts";
import type { Switchboard, SwitchboardOptions } from "./types.ts";

/** Makes a switchboard. Nothing runs until `start`. */
export function createSwitchboard(options: SwitchboardOptions): Switchboard {
  checkOptions(options);
  const { store, commands = {}, logger = silentLogger } = options;
  const redact = redactor(options.secrets ?? []);
  const clean = (text: string): string => redact(storable(text));
  const describe = (error: unknown): string => clean(withoutTerminalCodes(errorMessage(error)));
  const events = new Emitter((error) => logger.error({ cause: describe(error) }, "An event listener failed"));
  const agents = new Agents(isRegistry(options.agents) ? options.agents : createRegistry(options.agents));
  const workspace = resolve(options.workspace ?? join(homedir(), ".coffer", "workspace"));
  const repositories = findRepositories(options.repositories ?? []);

  function messagesWith(prefix = "/"): Messages {
    const spell = (name: string): string =>
      prefix + (typeof commands[name] === "string" ? commands[name] : name);
    return reword(defaultMessages(spell, prefix), options.messages ?? {}, (key, error) =>
      logger.error(
        { key, cause: describe(error) },
        "A reworded message failed, so the standard one was used",
      ),
    );
  }
  const messages = messagesWith();
  // Mistakes in `commands` are refused even where there is no channel.
  new CommandTable(messages, commands);

  const channels = new Map<string, Channel>();
  for (const [name, { adapter, defaultAgent, pacing = true }] of Object.entries(options.channels)) {
    const settings: ChannelSettings = {
      name,
      adapter,
      defaultAgent,
      pacing,
      store,
      agents,
      workspace,
      spool: resolve(options.spool ?? join(workspace, ".outbox")),
      repositories: [...repositories.values()],
      messages: messagesWith(adapter.commandPrefix),
      logger,
      events,
      clean,
      describe,
      redact,
      report(what, error, level = "error") {
        // Whatever is under way fails like this when the channel is let go.
        if (!isLeaseLost(error)) logger[level]({ channel: name, cause: describe(error) }, what);
      },
    };
    channels.set(
      name,
      new Channel(settings, new CommandTable(settings.messages, commands, adapter.commandPrefix)),
    );
  }
  const all = [...channels.values()];

  function named(name: string): Channel {
    const channel = channels.get(name);
    if (channel) return channel;
    const known = [...channels.keys()].join(", ") || "none";
    throw new CofferError("UNKNOWN_CHANNEL", `There is no channel "${name}". The channels are: ${known}.`);
  }

  return {
    store,
    async start() {
      for (const { settings } of all) checkDefaultAgent(settings);
      await linkRepositories(workspace, repositories);
      await Promise.all(all.map((channel) => channel.start()));
    },
    async stop() {
      await Promise.all(all.map(({ election }) => election.stop()));
      await agents.close();
    },
    pair: async (name, { add = false } = {}) => pair(named(name), add),
    codes: async (name) => openCodes(named(name)),
    cancelCodes: async (name, id) => cancelCodes(named(name), id),
    admit: async (name, owner) => admit(named(name), owner),
    unpair: async (name, filter = {}) => unpair(named(name), filter),
    enable: async (name) => setEnabled(named(name), true),
    disable: async (name) => setEnabled(named(name), false),
    notify: async (name, text, { to } = {}) => notify(named(name), text, to),
    webhook: (name, request) => answerWebhook(channels.get(name), request),
    health: () => all.map(({ election }) => election.health),
    async status({ patienceMs } = {}) {
      const statuses = await agentStatuses({ agents, messages, clean }, patienceMs);
      return {
        channels: await Promise.all(all.map((channel) => channelStatus(channel, statuses))),
        agents: statuses,
      };
    },
    on: (name, listener) => events.on(name, listener),
  };
}

function isRegistry(agents: SwitchboardOptions["agents"]): agents is AgentRegistry {
  return typeof agents.routable === "function" && typeof agents.register === "function";
}

function checkDefaultAgent({ name, agents, defaultAgent }: ChannelSettings): void {
  if (defaultAgent === undefined || agents.get(defaultAgent)) return;
  const keys = agents.all().map(({ key }) => key);
  throw new CofferError(
    "UNKNOWN_AGENT",
    `The default agent of ${name}, "${defaultAgent}", is not a routable agent. Choose from: ${keys.join(", ") || "none"}.`,
  );
}

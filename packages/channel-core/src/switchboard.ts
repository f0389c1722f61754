import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  type AgentRegistry,
  CofferError,
  createRegistry,
  errorMessage,
  silentLogger,
} from "@coffer/agent-registry";
import { Channel } from "./channel/channel.ts";
import { admit, notify, pair, setEnabled, unpair } from "./channel/operator.ts";
import { answerWebhook } from "./channel/webhook.ts";
import { checkOptions } from "./check-options.ts";
import { CommandTable, commandSpelling } from "./commands/table.ts";
import type { Services } from "./context.ts";
import { defaultMessages } from "./messages.ts";
import { reword } from "./reword.ts";
import { redactor, storable } from "./support/clean.ts";
import { Emitter } from "./support/emitter.ts";
import type { ChannelStatus, Switchboard, SwitchboardOptions } from "./switchboard-types.ts";
import { defaultAgent, routableAgent, surveyAgents } from "./turns/agents.ts";

/** Makes a switchboard. Nothing runs until `start`. */
export function createSwitchboard(options: SwitchboardOptions): Switchboard {
  checkOptions(options);
  const services = createServices(options);
  const channels = new Map<string, Channel>();
  for (const [name, { adapter, defaultAgent, pacing = true }] of Object.entries(options.channels)) {
    channels.set(name, new Channel({ ...services, name, adapter, defaultAgent, pacing }));
  }
  const all = [...channels.values()];

  function named(name: string): Channel {
    const channel = channels.get(name);
    if (channel) return channel;
    const known = [...channels.keys()].join(", ") || "none";
    throw new CofferError("UNKNOWN_CHANNEL", `There is no channel "${name}". The channels are: ${known}.`);
  }

  return {
    store: services.store,
    async start() {
      for (const channel of all) checkDefaultAgent(channel);
      await Promise.all(all.map(({ tenure }) => tenure.start()));
    },
    async stop() {
      await Promise.all(all.map(({ tenure }) => tenure.stop()));
      await services.agents.close();
    },
    pair: async (name, { add = false } = {}) => pair(named(name), add),
    admit: async (name, owner) => admit(named(name), owner),
    unpair: async (name, filter = {}) => unpair(named(name), filter),
    enable: async (name) => setEnabled(named(name), true),
    disable: async (name) => setEnabled(named(name), false),
    notify: async (name, text, { to } = {}) => notify(named(name), text, to),
    webhook: (name, request) => answerWebhook(channels.get(name), request),
    health: () => all.map(({ tenure }) => tenure.health),
    async status() {
      const [statuses, agents] = await Promise.all([Promise.all(all.map(statusOf)), surveyAgents(services)]);
      return { channels: statuses, agents };
    },
    on: (name, listener) => services.events.on(name, listener),
  };
}

function createServices(options: SwitchboardOptions): Services {
  const { store, agents, commands = {}, logger = silentLogger } = options;
  const redact = redactor(options.secrets ?? []);
  const clean = (text: string): string => redact(storable(text));
  const describe = (error: unknown): string => clean(errorMessage(error));
  const messages = reword(defaultMessages(commandSpelling(commands)), options.messages ?? {}, (key, error) =>
    logger.error({ key, cause: describe(error) }, "A reworded message failed, so the standard one was used"),
  );
  return {
    store,
    agents: isRegistry(agents) ? agents : createRegistry(agents),
    workspace: resolve(options.workspace ?? join(homedir(), ".coffer", "workspace")),
    commands: new CommandTable(messages, commands),
    messages,
    logger,
    events: new Emitter((error) => logger.error({ cause: describe(error) }, "An event listener failed")),
    clean,
    redact,
    describe,
  };
}

function isRegistry(agents: SwitchboardOptions["agents"]): agents is AgentRegistry {
  return typeof agents.routable === "function" && typeof agents.register === "function";
}

function checkDefaultAgent({ context }: Channel): void {
  if (context.defaultAgent === undefined || routableAgent(context, context.defaultAgent)) return;
  const keys = context.agents.routable().map(({ key }) => key);
  throw new CofferError(
    "UNKNOWN_AGENT",
    `The default agent of ${context.name}, "${context.defaultAgent}", is not a routable agent. Choose from: ${keys.join(", ") || "none"}.`,
  );
}

async function statusOf({ context, tenure }: Channel): Promise<ChannelStatus> {
  const { store, name } = context;
  const [summary, peers, agent] = await Promise.all([
    store.summary(name),
    store.peers(name),
    defaultAgent(context),
  ]);
  const health = summary.enabled ? tenure.health : { name, state: "disabled" as const };
  return { ...health, ...summary, defaultAgent: agent?.key ?? null, peers };
}

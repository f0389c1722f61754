import { CofferError, checkKeys } from "@coffer/agent-registry";
import { CommandTable } from "../commands/table.ts";
import { Channel } from "../hosting/channel.ts";
import { Agents } from "../settings/agents.ts";
import { Serial } from "../support/serial.ts";
import { sharedAbortController } from "../support/waiting.ts";
import { type LiveSettings, liveSettings, registryOf, SharedSettings } from "./build-settings.ts";
import { checkOptions } from "./check-options.ts";
import { agentNamed } from "./prompt.ts";
import { findRepositories, linkRepositories, unlinkRepositories } from "./repositories.ts";
import { Trigger } from "./triggers.ts";
import type { Reconfiguration, SwitchboardOptions } from "./types.ts";

const RECONFIGURABLE = ["agents", "channels", "triggers", "repositories", "transcriber", "secrets"] as const;

interface Entry extends Pick<LiveSettings, "update"> {
  readonly channel: Channel;
}

/** A switchboard's channels and triggers, and how they change while it runs. */
export class Configuration {
  readonly shared: SharedSettings;
  readonly #changes = new Serial();
  /** Channels that have been removed, and whose last turns are still running. */
  readonly #leaving = new Map<Channel, Promise<void>>();
  #options: SwitchboardOptions;
  #repositories: ReadonlyMap<string, string>;
  #entries = new Map<string, Entry>();
  #triggers = new Map<string, Trigger>();
  #running: AbortController | undefined;

  constructor(options: SwitchboardOptions) {
    checkOptions(options);
    // Mistakes in `commands` are refused even where there is no channel.
    new CommandTable(options.commands ?? {});
    this.#options = options;
    this.#repositories = findRepositories(options.repositories ?? []);
    this.shared = new SharedSettings(options, [...this.#repositories.values()]);
    this.#build();
  }

  get channels(): Channel[] {
    return [...this.#entries.values()].map(({ channel }) => channel);
  }

  find(name: string): Channel | undefined {
    return this.#entries.get(name)?.channel;
  }

  /** A removed channel takes its platform's events until its last turn has ended. */
  receiving(name: string): Channel | undefined {
    return this.find(name) ?? [...this.#leaving.keys()].find(({ settings }) => settings.name === name);
  }

  named(name: string): Channel {
    const channel = this.find(name);
    if (!channel) throw unknownChannel(name, this.#options);
    return channel;
  }

  trigger(name: string): Trigger | undefined {
    return this.#triggers.get(name.toLowerCase());
  }

  async start(): Promise<void> {
    checkAgentKeys(this.#options, this.shared.agents);
    await linkRepositories(this.shared.workspace, this.#repositories);
    this.#running ??= sharedAbortController();
    await Promise.all(this.channels.map((channel) => channel.start()));
  }

  async stop(): Promise<void> {
    this.#running?.abort();
    this.#running = undefined;
    await Promise.all([...this.channels.map(({ election }) => election.stop()), ...this.#leaving.values()]);
    await this.shared.agents.close();
  }

  /** Whatever can be wrong with the changes is found before the first is made. */
  change(changes: Reconfiguration): Promise<void> {
    return this.#changes.run("", async () => {
      checkKeys(changes, "reconfigure's argument", RECONFIGURABLE);
      const options = { ...this.#options, ...changes };
      checkOptions(options);
      const registry = changes.agents && registryOf(changes.agents);
      checkAgentKeys(options, registry ? new Agents(registry) : this.shared.agents);
      for (const { channel } of Object.values(options.triggers ?? {}))
        if (!Object.hasOwn(options.channels, channel)) throw unknownChannel(channel, options);
      const repositories = findRepositories(options.repositories ?? []);
      await linkRepositories(this.shared.workspace, repositories);

      const unlisted = [...this.#repositories].filter(([name]) => !repositories.has(name));
      this.#options = options;
      this.#repositories = repositories;
      if (registry) this.shared.agents.replace(registry);
      this.shared.update(options, [...repositories.values()]);
      const applied = this.#build();
      await Promise.all([applied, unlinkRepositories(this.shared.workspace, new Map(unlisted))]);
    });
  }

  /** Makes the channels and triggers match the options at once. It resolves when running ones have caught up. */
  #build(): Promise<unknown> {
    const options = this.#options;
    const before = this.#entries;
    const work: Promise<void>[] = [];
    this.#entries = new Map();
    for (const [name, given] of Object.entries(options.channels)) {
      const { commandPrefix } = given.adapter;
      const known = before.get(name);
      // An adapter with another prefix is for another platform, so nothing of the old channel carries over.
      if (known && known.channel.settings.adapter.commandPrefix === commandPrefix) {
        const hasNewAdapter = known.channel.settings.adapter !== given.adapter;
        known.update(given);
        work.push(known.channel.settingsChanged(hasNewAdapter));
        this.#entries.set(name, known);
        before.delete(name);
        continue;
      }
      const { settings, update } = liveSettings(this.shared, options, name, given);
      const channel = new Channel(settings, new CommandTable(options.commands ?? {}, commandPrefix));
      this.#entries.set(name, { channel, update });
      if (this.#running) work.push(channel.start());
    }
    for (const { channel } of before.values()) this.#retire(channel);
    const triggers = Object.entries(options.triggers ?? {});
    this.#triggers = new Map(
      triggers.map(([name, trigger]) => [
        name.toLowerCase(),
        new Trigger(name, trigger, this.named(trigger.channel)),
      ]),
    );
    return Promise.all(work);
  }

  /** It still takes messages until its turns have ended, since they may be waiting for an approval. */
  #retire(channel: Channel): void {
    if (!this.#running) return;
    const left = channel
      .finishTurns(this.#running.signal)
      .then(() => channel.election.stop())
      .finally(() => this.#leaving.delete(channel));
    this.#leaving.set(channel, left);
  }
}

function unknownChannel(name: string, { channels }: SwitchboardOptions): CofferError {
  const known = Object.keys(channels).join(", ") || "none";
  return new CofferError(
    "UNKNOWN_CHANNEL",
    `There is no channel "${name}". The channels are: ${known}. If another instance serves it, ask that instance.`,
  );
}

function checkAgentKeys({ channels, triggers = {} }: SwitchboardOptions, agents: Agents): void {
  for (const [name, { defaultAgent, members }] of Object.entries(channels)) {
    for (const key of members?.agents ?? []) agentNamed({ agents }, key);
    if (defaultAgent === undefined || agents.get(defaultAgent)) continue;
    const keys = agents.all().map(({ key }) => key);
    throw new CofferError(
      "UNKNOWN_AGENT",
      `The default agent of ${name}, "${defaultAgent}", is not a routable agent. Choose from: ${keys.join(", ") || "none"}.`,
    );
  }
  for (const { agent } of Object.values(triggers)) if (agent !== undefined) agentNamed({ agents }, agent);
}

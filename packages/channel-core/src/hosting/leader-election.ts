import type { AdapterHost } from "../adapter/host.ts";
import type { CommandTable } from "../commands/table.ts";
import { storedLanguageOf } from "../commit/roster.ts";
import type { ChannelHealth } from "../settings/events.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { Serial } from "../support/serial.ts";
import { deferred, pause, sharedAbortController, within } from "../support/waiting.ts";
import { ActiveChannel } from "./active-channel.ts";

const ACQUIRE_EVERY_MS = 1000;
const STOP_MS = 7800;

type Health = Omit<ChannelHealth, "name">;

/** This instance's claim to a channel: it leads when it can, and stands by when it cannot. */
export class LeaderElection {
  readonly #settings: ChannelSettings;
  readonly #commands: CommandTable;
  readonly #host: AdapterHost;
  readonly #borrowing = new Serial();
  #active: ActiveChannel | undefined;
  #running: { readonly abort: AbortController; readonly ended: Promise<void> } | undefined;
  /** The channel's health while this instance does not lead it. */
  #inactive: Health = { state: "stopped" };
  #told: Health = this.#inactive;

  constructor(settings: ChannelSettings, commands: CommandTable, host: AdapterHost) {
    this.#settings = settings;
    this.#commands = commands;
    this.#host = host;
  }

  get isStarted(): boolean {
    return this.#running !== undefined;
  }

  /** The channel at work, while this instance leads it and takes its messages. */
  get serving(): ActiveChannel | undefined {
    return this.#active?.isServing ? this.#active : undefined;
  }

  /** The same, while it starts and stops too. */
  get active(): ActiveChannel | undefined {
    return this.#active;
  }

  get health(): ChannelHealth {
    return { name: this.#settings.name, ...(this.#active?.health ?? this.#inactive) };
  }

  /** Resolves after the first attempt to lead, with a signal that `stop` aborts. Undefined if already started. */
  async start(): Promise<AbortSignal | undefined> {
    if (this.#running) return undefined;
    const abort = sharedAbortController();
    const attempted = deferred();
    this.#inactive = { state: "starting" };
    this.#running = { abort, ended: this.#contend(abort.signal, attempted.resolve) };
    await attempted.promise;
    return abort.signal;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    if (!running) return;
    running.abort.abort();
    await within(STOP_MS, running.ended);
    this.#running = undefined;
    this.#setInactive({ state: "stopped" });
  }

  /** Takes the channel just long enough to do the operator's jobs in its inbox. False if it has a leader. */
  borrow(): Promise<boolean> {
    return this.#borrowing.run("", async () => {
      const active = await this.#acquire(undefined);
      try {
        await active?.start();
      } finally {
        await active?.stop();
      }
      return active !== undefined;
    });
  }

  async #contend(signal: AbortSignal, attempted: () => void): Promise<void> {
    const stopped = new Promise<undefined>((resolve) =>
      signal.addEventListener("abort", () => resolve(undefined)),
    );
    while (!signal.aborted) {
      try {
        this.#active = await this.#acquire(this.#host);
        this.#setInactive({ state: "standby" });
        if (this.#active && !signal.aborted) {
          await Promise.race([this.#active.start(), stopped]);
          attempted();
          const problem = await Promise.race([this.#active.whenLost, stopped]);
          if (problem) this.#inactive = { state: "retrying", problem };
        }
      } catch (error) {
        this.#inactive = { state: "retrying", problem: this.#settings.describe(error) };
      }
      await this.#active?.stop();
      this.#active = undefined;
      if (!signal.aborted) this.#tellHealth();
      attempted();
      await pause(ACQUIRE_EVERY_MS, signal);
    }
  }

  async #acquire(host: AdapterHost | undefined): Promise<ActiveChannel | undefined> {
    let active: ActiveChannel | undefined;
    const lease = await this.#settings.store.acquire(this.#settings.name, {
      suspended: () => active?.suspended(),
      resumed: () => active?.resumed(),
      lost: (reason) => active?.lost(reason),
      inboxChanged: () => active?.inboxChanged(),
      languageOf: (peer) => storedLanguageOf(this.#settings, peer),
    });
    if (lease)
      active = new ActiveChannel(this.#settings, this.#commands, lease, host, () => this.#tellHealth());
    return active;
  }

  #setInactive(health: Health): void {
    this.#inactive = health;
    this.#tellHealth();
  }

  #tellHealth(): void {
    const { health } = this;
    if (health.state === this.#told.state && health.problem === this.#told.problem) return;
    this.#told = health;
    const { logger, events } = this.#settings;
    const level = health.state === "failed" ? "error" : health.problem ? "warn" : "info";
    logger[level](
      { channel: health.name, state: health.state },
      health.problem ?? `Channel ${health.name}: ${health.state}`,
    );
    events.emit("health", health);
  }
}

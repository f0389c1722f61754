import type { AdapterHost } from "../adapter/channel-adapter.ts";
import type { ChannelContext } from "../context.ts";
import { Serial } from "../support/serial.ts";
import { deferred, pause, sharedAbortController, within } from "../support/waiting.ts";
import type { ChannelHealth } from "../switchboard-types.ts";
import { attachedHost } from "./attached-host.ts";
import { Holder } from "./holder.ts";

const ACQUIRE_EVERY_MS = 1000;
const STOP_MS = 7800;

/** This instance's claim to a channel: it holds it when it can, and stands by when it cannot. */
export class Tenure {
  holder: Holder | undefined;
  readonly #context: ChannelContext;
  readonly #host: AdapterHost;
  readonly #borrowing = new Serial();
  #running: { readonly abort: AbortController; readonly ended: Promise<void> } | undefined;
  #unheld: Omit<ChannelHealth, "name"> = { state: "stopped" };
  #told: Omit<ChannelHealth, "name"> = this.#unheld;

  constructor(context: ChannelContext, host: AdapterHost) {
    this.#context = context;
    this.#host = host;
  }

  get isStarted(): boolean {
    return this.#running !== undefined;
  }

  get health(): ChannelHealth {
    return { name: this.#context.name, ...(this.holder?.health ?? this.#unheld) };
  }

  /** Resolves after the first attempt to take the channel. */
  async start(): Promise<void> {
    if (this.#running) return;
    const abort = sharedAbortController();
    const attempted = deferred();
    this.#unheld = { state: "starting" };
    this.#running = { abort, ended: this.#contend(abort.signal, attempted.resolve) };
    await attempted.promise;
    this.#context.adapter.attach?.(attachedHost(this.#host, abort.signal), abort.signal);
  }

  async stop(): Promise<void> {
    const running = this.#running;
    if (!running) return;
    running.abort.abort();
    await within(STOP_MS, running.ended);
    this.#running = undefined;
    this.#setUnheld({ state: "stopped" });
  }

  /** Takes the channel just long enough to do the operator's work in its inbox. False if someone holds it. */
  borrow(): Promise<boolean> {
    return this.#borrowing.run("", async () => {
      const holder = await this.#acquire(undefined);
      try {
        await holder?.start();
      } finally {
        await holder?.stop();
      }
      return holder !== undefined;
    });
  }

  async #contend(signal: AbortSignal, attempted: () => void): Promise<void> {
    const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
    while (!signal.aborted) {
      try {
        this.holder = await this.#acquire(this.#host);
        this.#setUnheld({ state: "standby" });
        if (this.holder && !signal.aborted) {
          await Promise.race([this.holder.start(), stopped]);
          attempted();
          await Promise.race([this.holder.whenLost, stopped]);
        }
      } catch (error) {
        this.#unheld = { state: "retrying", problem: this.#context.describe(error) };
      }
      await this.holder?.stop();
      this.holder = undefined;
      if (!signal.aborted) this.#tellHealth();
      attempted();
      await pause(ACQUIRE_EVERY_MS, signal);
    }
  }

  async #acquire(host: AdapterHost | undefined): Promise<Holder | undefined> {
    let holder: Holder | undefined;
    const lease = await this.#context.store.acquire(this.#context.name, {
      suspended: () => holder?.suspended(),
      resumed: () => holder?.resumed(),
      lost: () => holder?.lost(),
      inboxChanged: () => holder?.inboxChanged(),
    });
    if (lease) holder = new Holder(this.#context, lease, host, () => this.#tellHealth());
    return holder;
  }

  #setUnheld(health: Omit<ChannelHealth, "name">): void {
    this.#unheld = health;
    this.#tellHealth();
  }

  #tellHealth(): void {
    const { health } = this;
    if (health.state === this.#told.state && health.problem === this.#told.problem) return;
    this.#told = health;
    const { logger, events } = this.#context;
    const level = health.state === "failed" ? "error" : health.problem ? "warn" : "info";
    logger[level](
      { channel: health.name, state: health.state },
      health.problem ?? `Channel ${health.name}: ${health.state}`,
    );
    events.emit("health", health);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { AdapterHost } from "@coffer/channel-core";

const MAX_HELD = 1000;
const RETRY_MS = 1000;

/** Stores one event through a host. */
export type StoreEvent = (host: AdapterHost) => Promise<void>;

/**
 * SeaTalk gives an event up after a few tries. So one that could not be stored is also held here, and offered
 * again until the database is back. It is still not acknowledged, and the core drops whichever copy comes second.
 */
export class HeldEvents {
  /** Oldest first. */
  readonly #held: StoreEvent[] = [];
  #attached: { readonly host: AdapterHost; readonly signal: AbortSignal } | undefined;

  /** Takes the host that outlasts an outage, which the one given to `listen` does not. */
  attach(host: AdapterHost, signal: AbortSignal): void {
    this.#attached = { host, signal };
  }

  hold(store: StoreEvent): void {
    if (!this.#attached || this.#held.length >= MAX_HELD) return;
    this.#held.push(store);
    if (this.#held.length === 1) void this.#drain(this.#attached.host, this.#attached.signal);
  }

  async #drain(host: AdapterHost, signal: AbortSignal): Promise<void> {
    for (let next = this.#held[0]; next && !signal.aborted; next = this.#held[0]) {
      try {
        await next(host);
        this.#held.shift();
      } catch {
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
    this.#held.length = 0;
  }
}

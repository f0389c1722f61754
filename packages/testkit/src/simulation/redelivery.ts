import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { FaultQueue } from "./fault-queue.ts";

/** A way for events to reach the bot. */
export interface Transport<Parcel> {
  /** Resolves once the bot has first connected, or given its URL. */
  readonly ready: Promise<unknown>;
  /** One try. True if it was acknowledged in time. */
  attempt(parcel: Parcel, retry: number): Promise<boolean>;
  cutConnections(): void;
}

/** Delivery on a platform that tries each event again, on its own clock, until it is acknowledged. */
export class Redelivery<Parcel extends { acknowledged?: boolean }> {
  pending = 0;
  readonly #faults: FaultQueue;
  readonly #transport: Transport<Parcel>;
  readonly #closing = new AbortController();

  constructor(faults: FaultQueue, transport: Transport<Parcel>) {
    this.#faults = faults;
    this.#transport = transport;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Tries at once, and again after each of the delays. */
  async deliver(parcel: Parcel, delaysMs: readonly number[]): Promise<void> {
    const { signal } = this.#closing;
    this.pending++;
    await this.#transport.ready;
    for (let retry = 0; !signal.aborted; retry++) {
      const fault = this.#faults.take("receive");
      const isSent = !fault || fault.kind === "lost-response";
      const isTaken = isSent && (await this.#transport.attempt(parcel, retry)) && !fault;
      parcel.acknowledged ||= isTaken;
      if (isTaken || retry >= delaysMs.length) break;
      await sleep(delaysMs[retry], undefined, { signal }).catch(() => {});
    }
    this.pending--;
  }

  close(): void {
    this.#closing.abort();
    this.#transport.cutConnections();
  }
}

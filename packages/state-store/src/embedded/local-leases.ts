import type { Lease, LeaseObserver } from "@coffer/channel-core";
import { ChannelLease } from "../channel-lease.ts";
import type { Leases, Query } from "../engine.ts";

/** The lock on the directory keeps other processes out, so a map is enough to share channels within this one. */
export class LocalLeases implements Leases {
  readonly #leases = new Map<string, ChannelLease>();
  readonly #query: Query;

  constructor(query: Query) {
    this.#query = query;
  }

  async acquire(channel: string, observer: LeaseObserver): Promise<Lease | undefined> {
    if (this.#leases.has(channel)) return undefined;
    const lease = new ChannelLease(channel, observer, this.#query, {
      isCertain: () => true,
      unlock: async () => void this.#leases.delete(channel),
    });
    this.#leases.set(channel, lease);
    try {
      await this.#query(lease.claim());
      return lease;
    } catch (error) {
      await lease.release();
      throw error;
    }
  }

  submitted(channel: string): void {
    this.#leases.get(channel)?.inboxChanged();
  }

  held(): Iterable<ChannelLease> {
    return this.#leases.values();
  }

  async close(): Promise<void> {
    for (const lease of this.#leases.values()) await lease.release();
  }
}

import { randomUUID } from "node:crypto";
import type { Change, Lease, LeaseObserver, Store } from "@coffer/channel-core";

/** A new channel, with its lease. */
export interface HeldChannel {
  readonly channel: string;
  readonly lease: Lease;
  /** The names of the observer's methods, as they were called. */
  readonly heard: readonly string[];
  commit(...changes: Change[]): Promise<void>;
}

export interface RuleContext extends HeldChannel {
  readonly store: Store;
  /** Takes a channel, a new one unless it is named. It is released when the test ends. */
  hold(channel?: string): Promise<HeldChannel>;
}

export type Rule = (context: RuleContext) => Promise<void>;

export function observerOf(heard: string[]): LeaseObserver {
  return {
    suspended: () => heard.push("suspended"),
    resumed: () => heard.push("resumed"),
    lost: () => heard.push("lost"),
    inboxChanged: () => heard.push("inboxChanged"),
  };
}

export async function checkRule(store: Store, rule: Rule): Promise<void> {
  const leases: Lease[] = [];
  async function hold(channel = `channel-${randomUUID()}`): Promise<HeldChannel> {
    const heard: string[] = [];
    const lease = await store.acquire(channel, observerOf(heard));
    if (!lease) throw new Error("acquire gave no lease for a channel that nobody holds");
    leases.push(lease);
    return { channel, lease, heard, commit: (...changes) => lease.commit(randomUUID(), changes) };
  }
  try {
    await rule({ store, hold, ...(await hold()) });
  } finally {
    for (const lease of leases) await lease.release();
  }
}

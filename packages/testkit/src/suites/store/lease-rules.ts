import { randomUUID } from "node:crypto";
import { expect, vi } from "vitest";
import { observerOf, type Rule } from "./rule.ts";
import {
  AWKWARD,
  added,
  auditEvent,
  audited,
  conversation,
  entry,
  received,
  savedTurn,
  turn,
} from "./samples.ts";

export const leaseRules: Readonly<Record<string, Rule>> = {
  "a channel has one holder until it is released": async ({ store, channel, lease, hold }) => {
    expect(await store.acquire(channel, observerOf([]))).toBeUndefined();
    await lease.confirmed();
    await lease.release();
    await (await hold(channel)).lease.confirmed();
  },

  "of several takers at once, exactly one gets the channel": async ({ store, channel, lease }) => {
    await lease.release();
    const leases = await Promise.all([1, 2, 3, 4].map(() => store.acquire(channel, observerOf([]))));
    for (const taken of leases) await taken?.release();
    expect(leases.filter(Boolean)).toHaveLength(1);
  },

  "a released lease can neither commit nor be confirmed": async ({ store, channel, lease, commit }) => {
    await lease.release();
    await expect(commit(received("1"))).rejects.toMatchObject({ code: "LEASE_LOST" });
    await expect(lease.confirmed()).rejects.toMatchObject({ code: "LEASE_LOST" });
    expect(await store.wasReceived(channel, "1")).toBe(false);
  },

  "releasing twice does not take the channel from its next holder": async ({
    store,
    channel,
    lease,
    hold,
  }) => {
    await lease.release();
    const next = await hold(channel);
    await lease.release();
    expect(await store.acquire(channel, observerOf([]))).toBeUndefined();
    await next.commit(received("1"));
  },

  "a commit that is repeated with its id succeeds and changes nothing": async ({ store, channel, lease }) => {
    const id = randomUUID();
    const changes = [received("1"), audited(auditEvent(channel))];
    await lease.commit(id, changes);
    await lease.commit(id, changes);
    expect(await store.auditTrail(channel, 10)).toHaveLength(1);
  },

  "a refused commit stores none of its changes, and the next one works": async ({
    store,
    channel,
    commit,
  }) => {
    await commit(received("1"));
    const changes = [savedTurn(turn(conversation(channel))), added(entry()), audited(auditEvent(channel))];
    await expect(commit(received("2"), ...changes, received("1"))).rejects.toMatchObject({
      code: "DUPLICATE_EVENT",
    });
    expect(await store.turns({ channel, limit: 10 })).toEqual([]);
    expect(await store.usage({ channel })).toEqual([]);
    expect(await store.outbox(channel)).toEqual([]);
    expect(await store.auditTrail(channel, 10)).toEqual([]);
    await commit(received("2"), ...changes);
    expect(await store.outbox(channel)).toHaveLength(1);
  },

  "an event that is twice in one commit is a duplicate": async ({ store, channel, commit }) => {
    await expect(commit(received("1"), received("1"))).rejects.toMatchObject({ code: "DUPLICATE_EVENT" });
    expect(await store.wasReceived(channel, "1")).toBe(false);
  },

  "an event is known in its own channel only": async ({ store, channel, commit, hold }) => {
    const other = await hold();
    await commit(received(AWKWARD), received("NULL"));
    expect(await store.wasReceived(channel, AWKWARD)).toBe(true);
    expect(await store.wasReceived(channel, "NULL")).toBe(true);
    expect(await store.wasReceived(other.channel, AWKWARD)).toBe(false);
    await other.commit(received(AWKWARD));
  },

  "submitted work wakes the present holder, and no former one": async ({
    store,
    channel,
    lease,
    heard,
    hold,
  }) => {
    await lease.release();
    const next = await hold(channel);
    await store.submit(channel, { id: "1", payload: null });
    await vi.waitFor(() => expect(next.heard).toContain("inboxChanged"), { timeout: 10_000, interval: 5 });
    expect(heard).toEqual([]);
  },

  "the inbox keeps work in order, each id once, until it is handled": async ({
    store,
    channel,
    lease,
    hold,
  }) => {
    await lease.release();
    const items = [
      { id: "c", payload: { text: AWKWARD } },
      { id: "a", payload: null },
      { id: "b", payload: [1, "2"] },
    ];
    for (const item of [...items, { id: "c", payload: "again" }]) await store.submit(channel, item);
    expect(await store.inbox(channel, 2)).toEqual(items.slice(0, 2));
    await (await hold()).commit({ type: "inbox-handled", id: "a" });
    await (await hold(channel)).commit({ type: "inbox-handled", id: "c" });
    expect(await store.inbox(channel, 10)).toEqual(items.slice(1));
  },
};

import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import type { Rule } from "./rule.ts";
import { AWKWARD, added, auditEvent, audited, DAY, entry, NOON, peer, received, settled } from "./samples.ts";

export const channelRules: Readonly<Record<string, Rule>> = {
  "an unknown channel is enabled and empty": async ({ store }) => {
    const empty = { enabled: true, queued: 0, running: 0, unsent: 0, undelivered: 0 };
    expect(await store.summary(randomUUID())).toEqual(empty);
  },

  "a channel stays disabled for its next holder": async ({ store, channel, lease, commit, hold }) => {
    await commit({ type: "channel-enabled", enabled: true }, { type: "channel-enabled", enabled: false });
    await lease.release();
    await (await hold(channel)).commit(received("1"));
    expect((await store.summary(channel)).enabled).toBe(false);
  },

  "a pairing code is kept until it is removed": async ({ store, channel, commit }) => {
    const code = (hash: string) => ({ hash, expiresAt: NOON, add: hash === "b" });
    await commit({ type: "code-added", code: code("a") }, { type: "code-added", code: code("b") });
    await commit(
      { type: "code-removed", hash: "a" },
      { type: "code-added", code: code("c") },
      { type: "code-removed", hash: "c" },
    );
    expect(await store.codes(channel)).toEqual([code("b")]);
  },

  "peers are listed oldest first, and an update keeps a peer's place": async ({ store, channel, commit }) => {
    const [first, second, third] = [peer(), peer({ chatId: "-7", senderId: null }), peer({ pairedAt: 0 })];
    await commit(...[first, second, third].map((one) => ({ type: "peer-added" as const, peer: one })));
    const moved = { ...first, chatId: "-7", preferredAgent: "codex", activeAt: NOON };
    await commit({ type: "peer-updated", peer: moved });
    expect(await store.peers(channel)).toEqual([moved, second, third]);
    expect(await store.peers(channel, "-7")).toEqual([moved, second]);
  },

  "an update does not bring back a peer that was removed": async ({ store, channel, commit }) => {
    const owner = peer();
    await commit({ type: "peer-added", peer: owner });
    await commit({ type: "peer-removed", id: owner.id }, { type: "peer-updated", peer: owner });
    await commit({ type: "peer-updated", peer: owner });
    expect(await store.peers(channel)).toEqual([]);
  },

  "a lease cannot touch another channel's peers or outbox": async ({ store, channel, commit, hold }) => {
    const [owner, waiting] = [peer(), entry()];
    await commit({ type: "peer-added", peer: owner }, added(waiting));
    const other = await hold();
    await other.commit({ type: "peer-updated", peer: { ...owner, senderId: "9001" } }, settled(waiting));
    await other.commit({ type: "peer-removed", id: owner.id }, settled(waiting, "refused"));
    expect(await store.peers(channel)).toEqual([owner]);
    expect(await store.outbox(channel)).toEqual([waiting]);
  },

  "the outbox keeps entries in the order of adding until they are settled": async ({
    store,
    channel,
    commit,
  }) => {
    const [sent, late, early, refused] = [
      entry(),
      entry({ requestId: "r" }),
      entry({ createdAt: 0 }),
      entry(),
    ];
    await commit(added(sent), added(late));
    await commit(added(early), added(refused), settled(sent), settled(refused, AWKWARD));
    expect(await store.outbox(channel)).toEqual([late, early]);
    expect(await store.summary(channel)).toMatchObject({ unsent: 2, undelivered: 1 });
  },

  "an entry is settled once": async ({ store, channel, commit }) => {
    const [sent, refused] = [entry(), entry()];
    await commit(added(sent), added(refused), settled(sent), settled(sent, "late"), settled(refused, ""));
    await commit(settled(refused), settled(sent, "later"));
    expect(await store.summary(channel)).toMatchObject({ unsent: 0, undelivered: 1 });
  },

  "pruning forgets old events and undelivered entries, and nothing else": async (context) => {
    const { store, channel, commit } = context;
    const other = await context.hold();
    const now = Date.now();
    const [old, recent, waiting] = [
      entry({ createdAt: 0 }),
      entry({ createdAt: now }),
      entry({ createdAt: 0 }),
    ];
    await commit(received("1"), added(old), added(recent), added(waiting), audited(auditEvent(channel)));
    await commit(settled(old, "refused"), settled(recent, "refused"));
    await other.commit(received("1"));

    await store.prune(channel, now - DAY);
    expect(await store.wasReceived(channel, "1")).toBe(true);
    expect(await store.summary(channel)).toMatchObject({ unsent: 1, undelivered: 1 });

    await store.prune(channel, now + DAY);
    expect(await store.wasReceived(channel, "1")).toBe(false);
    expect(await store.wasReceived(other.channel, "1")).toBe(true);
    expect(await store.summary(channel)).toMatchObject({ unsent: 1, undelivered: 0 });
    expect(await store.auditTrail(channel, 10)).toHaveLength(1);
  },

  "the audit trail is the channel's newest events, oldest first": async ({
    store,
    channel,
    commit,
    hold,
  }) => {
    const events = [1, 2, 3].map((n) => auditEvent(channel, { n, text: AWKWARD, yes: true, none: null }));
    await commit(...events.map(audited));
    const other = await hold();
    await other.commit(audited(auditEvent(other.channel)));
    expect(await store.auditTrail(channel, 2)).toEqual(events.slice(1));
  },
};

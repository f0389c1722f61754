import { CofferError } from "@coffer/agent-registry";
import { forget, pairings, peerIdsOf, turns } from "./memory-history.ts";
import { copyOf, MemoryState } from "./memory-state.ts";
import type { LeaseObserver, Store } from "./store.ts";

/** A store that needs no database and forgets everything when the process ends. */
export function memoryStore(): Store {
  const state = new MemoryState();
  const holders = new Map<string, { readonly observer: LeaseObserver }>();

  return {
    async acquire(channel, observer) {
      if (holders.has(channel)) return undefined;
      const holder = { observer };
      holders.set(channel, holder);
      let lastCommitId: string | undefined;
      const holds = (): boolean => holders.get(channel) === holder;
      const assertHeld = (): void => {
        if (!holds()) throw new CofferError("LEASE_LOST", `Channel "${channel}" has been released.`);
      };
      return {
        async commit(id, changes) {
          assertHeld();
          if (id === lastCommitId) return;
          state.commit(channel, changes);
          lastCommitId = id;
        },
        async confirmed() {
          assertHeld();
        },
        async release() {
          if (holds()) holders.delete(channel);
        },
      };
    },

    async submit(channel, item) {
      const { inbox } = state.channel(channel);
      if (!inbox.has(item.id)) inbox.set(item.id, copyOf(item));
      queueMicrotask(() => holders.get(channel)?.observer.inboxChanged());
    },

    async prune(channel, before) {
      const { events, undelivered, records } = state.channel(channel);
      for (const times of [events, undelivered]) {
        for (const [id, at] of times) if (at < before) times.delete(id);
      }
      const now = Date.now();
      for (const ofKind of records.values()) {
        for (const { key, expiresAt = Infinity } of ofKind.values()) if (expiresAt <= now) ofKind.delete(key);
      }
    },

    async inbox(channel, limit, skip) {
      const skipped = new Set(skip);
      return [...state.channel(channel).inbox.values()].filter(({ id }) => !skipped.has(id)).slice(0, limit);
    },

    async records(channel, kind, { key, prefix = "" } = {}) {
      const ofKind = state.channel(channel).records.get(kind);
      const candidates = key === undefined ? [...(ofKind?.values() ?? [])] : [ofKind?.get(key)];
      return candidates
        .flatMap((record) => (record?.key.startsWith(prefix) ? [copyOf(record)] : []))
        .sort((a, b) => Buffer.compare(Buffer.from(a.key), Buffer.from(b.key)));
    },

    async summary(channel) {
      const { enabled, openTurns, outbox, undelivered } = state.channel(channel);
      const queued = [...openTurns.values()].filter((turn) => turn.state === "queued").length;
      const running = openTurns.size - queued;
      return { enabled, queued, running, unsent: outbox.size, undelivered: undelivered.size };
    },

    async lane(laneId) {
      const lane = state.lanes.get(laneId);
      const conversation = lane && state.conversations.get(lane.activeConversationId);
      return lane && conversation && { lane, conversation };
    },

    peers: async (channel, chatId) =>
      [...state.channel(channel).peers.values()].filter((peer) => peer.chatId === (chatId ?? peer.chatId)),
    codes: async (channel) => [...state.channel(channel).codes.values()],
    wasReceived: async (channel, eventId) => state.channel(channel).events.has(eventId),
    openTurns: async (channel) => [...state.channel(channel).openTurns.values()],
    outbox: async (channel) => [...state.channel(channel).outbox.values()],
    conversation: async (id) => state.conversations.get(id),
    conversations: async (query) =>
      state.conversations.page(query, ({ number }) => number === (query.number ?? number)),
    turns: async (query) => turns(state, query),
    usage: async (query) => state.usage.report(query, peerIdsOf(state, query)),
    pairings: async (query = {}) => pairings(state, query),
    forget: async (channel, person) => forget(state, channel, person),
    auditTrail: async (channel, limit) => (limit > 0 ? state.channel(channel).audit.slice(-limit) : []),
  };
}

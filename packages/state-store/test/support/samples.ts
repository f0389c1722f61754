import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { Change, Store, Turn } from "@coffer/channel-core";
import type { PostgresStore } from "@coffer/state-store";

const AT = Date.parse("2027-01-05T12:00:00.123Z");
const TEXT = `'"\\\r\n\u2028 é 漢字 😀`;

export const uuid = (n: number) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;

export async function tryHold(store: Store, channel: string) {
  const heard: string[] = [];
  const lease = await store.acquire(channel, {
    suspended: () => heard.push("suspended"),
    resumed: () => heard.push("resumed"),
    lost: () => heard.push("lost"),
    inboxChanged: () => heard.push("inboxChanged"),
  });
  return lease && { lease, heard, commit: (...changes: Change[]) => lease.commit(randomUUID(), changes) };
}

export async function hold(store: Store, channel: string) {
  const held = await tryHold(store, channel);
  if (!held) throw new Error(`${channel} is held by another`);
  return held;
}

export const received = (eventId: string): Change => ({ type: "event-received", eventId });

export const audited = (channel: string, n = 0): Change => ({
  type: "audited",
  event: {
    at: AT + n,
    eventType: "CHANNEL_TURN_STARTED",
    actor: "sender:4242",
    resource: `channel:${channel}`,
    details: { turn_id: uuid(n), model: TEXT, agent_key: "echo" },
  },
});

export const added = (n: number, text = TEXT): Change => ({
  type: "outbox-added",
  entry: {
    id: uuid(n),
    laneId: uuid(1),
    to: { chatId: "4242", chatKind: "private" },
    content: { type: "message", text: { text, spans: [] } },
    urgent: false,
    createdAt: AT,
  },
});

export const savedTurn = (n: number, fields?: Partial<Turn>): Change => ({
  type: "turn-saved",
  turn: {
    id: uuid(n),
    channel: "home",
    laneId: uuid(1),
    conversationId: uuid(2),
    agentKey: "echo",
    kind: "prompt",
    state: "done",
    parts: [{ text: TEXT }],
    attachments: [],
    model: "small",
    reply: TEXT,
    cause: null,
    tools: 1,
    inputTokens: 10,
    outputTokens: 2,
    retried: false,
    openApproval: null,
    createdAt: AT,
    startedAt: AT,
    endedAt: AT,
    ...fields,
  },
});

export const peer = (n: number, chatId = "4242") => ({
  id: uuid(n),
  chatId,
  chatKind: "private" as const,
  senderId: "4242",
  senderName: TEXT,
  preferredAgent: null,
  pairedAt: AT,
  activeAt: null,
});

/** Puts a record of every kind into the channel `home`. The fixtures hold what this wrote. */
export async function fill(store: Store) {
  await store.submit("home", { id: "waiting", payload: { text: TEXT } });
  const { lease, commit } = await hold(store, "home");
  await commit(
    received("1"),
    { type: "channel-enabled", enabled: false },
    { type: "code-added", code: { hash: "abc", expiresAt: AT, add: true } },
    { type: "peer-added", peer: peer(9, "-7") },
    { type: "peer-added", peer: peer(1) },
    { type: "lane-saved", lane: { id: uuid(1), activeConversationId: uuid(2), conversationCount: 1 } },
    {
      type: "conversation-saved",
      conversation: {
        id: uuid(2),
        channel: "home",
        laneId: uuid(1),
        number: 1,
        agentKey: "echo",
        title: TEXT,
        modelId: null,
        agentConfig: { model: "small" },
        resume: { session: TEXT },
        allowances: ["abc"],
        createdAt: AT,
      },
    },
    savedTurn(5, { state: "error", retried: true, model: null }),
    savedTurn(4, { state: "running", endedAt: null }),
    savedTurn(3),
    added(8),
    added(7),
    added(6),
    { type: "outbox-settled", id: uuid(7), failure: "refused" },
    audited("home", 1),
    audited("home", 2),
  );
  await lease.release();
}

/** All that can be read about a channel. */
export async function contents(store: Store, channel = "home") {
  return {
    summary: await store.summary(channel),
    received: await store.wasReceived(channel, "1"),
    inbox: await store.inbox(channel, 100),
    codes: await store.codes(channel),
    peers: await store.peers(channel),
    lane: await store.lane(uuid(1)),
    conversations: await store.conversations({ channel, limit: 100 }),
    turns: await store.turns({ channel, limit: 100 }),
    openTurns: await store.openTurns(channel),
    outbox: await store.outbox(channel),
    usage: await store.usage({ channel, byDay: true }),
    audit: await store.auditTrail(channel, 100),
  };
}

export const backupOf = (store: PostgresStore) => buffer(store.backup());

/** In pieces small enough to split lines and characters. */
export async function* chunked(file: string | Uint8Array) {
  const bytes = Buffer.from(file);
  for (let at = 0; at < bytes.length; at += 61) yield bytes.subarray(at, at + 61);
}

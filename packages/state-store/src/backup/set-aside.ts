import { randomUUID } from "node:crypto";
import type { Change, InboxItem, Lease, OutboxEntry, Peer, Store } from "@coffer/channel-core";

/** The keyed record that a restore leaves in each channel whose waiting work may have been done since. */
export const RESTORED = { kind: "restore", key: "pending" } as const;

/** The value of that record. */
export type Restored = {
  readonly takenAt: string;
  /** The inbox's items at the restore. Later ones are new work. */
  readonly inbox: string[];
};

/** Jobs that say something or let someone in. Any other is harmless to repeat, or is not known here. */
const UNREPEATABLE = ["message", "notify", "issue-code", "redeem", "admit"];
const CAUSE =
  "It was waiting when a backup was taken, and may have been done before that backup was restored.";
const LISTED_PROMPTS = 10;
const EXCERPT_CHARACTERS = 60;

interface Job {
  readonly type?: string;
  readonly peerId?: string;
  readonly envelope?: { readonly text?: string; readonly threadId?: string };
}

/** What one lane is told about. */
interface Held {
  readonly prompts: string[];
  readonly messages: string[];
  replies: number;
}

/**
 * Keeps a channel's first holder after a restore from repeating work. Queued prompts end as interrupted, so
 * that `/retry` runs them, replies count as undelivered, pairing codes are void, and each chat is told.
 */
export async function setAsideRestoredWork(
  store: Pick<Store, "records" | "peers" | "codes" | "openTurns" | "outbox" | "inbox">,
  channel: string,
  lease: Lease,
): Promise<void> {
  const [record] = await store.records(channel, RESTORED.kind, { key: RESTORED.key });
  if (!record) return;
  const { takenAt, inbox } = record.value as Restored;
  const changes: Change[] = [
    { type: "record-removed", ...RESTORED },
    // For the core: a platform's history from before this time may have been answered, and is not read again.
    { type: "record-saved", record: { kind: RESTORED.kind, key: "latest", value: Date.now() } },
  ];
  const lanes = new Map<string, Held>();
  const heldIn = (laneId: string): Held => {
    const held = lanes.get(laneId) ?? { prompts: [], messages: [], replies: 0 };
    lanes.set(laneId, held);
    return held;
  };

  for (const { hash } of await store.codes(channel)) changes.push({ type: "code-removed", hash });
  // A running turn is left to the core, which never starts one again.
  for (const turn of await store.openTurns(channel)) {
    if (turn.state !== "queued") continue;
    changes.push({
      type: "turn-saved",
      turn: { ...turn, state: "interrupted", cause: CAUSE, endedAt: Date.now() },
    });
    if (turn.kind === "prompt") heldIn(turn.laneId).prompts.push(turn.parts[0]?.text ?? "");
  }
  for (const { id, laneId, requestId } of await store.outbox(channel)) {
    if (requestId !== undefined) continue;
    changes.push({ type: "outbox-settled", id, failure: CAUSE });
    heldIn(laneId).replies++;
  }
  const restoredIds = new Set(inbox);
  for (const item of await store.inbox(channel, inbox.length)) {
    const { type = "", peerId, envelope } = jobOf(item);
    if (!restoredIds.has(item.id) || !UNREPEATABLE.includes(type)) continue;
    changes.push({ type: "inbox-handled", id: item.id });
    if (!peerId) continue;
    const held = heldIn(envelope?.threadId ? `${peerId}/${envelope.threadId}` : peerId);
    if (envelope) held.messages.push(envelope.text ?? "");
    else held.replies++;
  }

  const peers = new Map((await store.peers(channel)).map((peer) => [peer.id, peer]));
  for (const [laneId, held] of lanes) {
    const peer = peers.get(laneId.split("/", 1)[0] ?? "");
    if (peer) changes.push({ type: "outbox-added", entry: notice(peer, laneId, describe(held, takenAt)) });
  }
  await lease.commit(randomUUID(), changes);
}

function jobOf({ payload }: InboxItem): Job {
  return Object(payload);
}

function notice({ id, chatId, chatKind }: Peer, laneId: string, text: string): OutboxEntry {
  const threadId = laneId.slice(id.length + 1) || undefined;
  return {
    id: randomUUID(),
    laneId,
    to: { chatId, chatKind, threadId },
    content: { type: "message", text: { text, spans: [] } },
    urgent: false,
    createdAt: Date.now(),
  };
}

function describe({ prompts, messages, replies }: Held, takenAt: string): string {
  const time = takenAt.slice(0, 16).replace("T", " ");
  return [
    `Coffer was restored from a backup of ${time} UTC. What was waiting then may have been done since, so it is not repeated.`,
    prompts.length > 0 && `Each /retry runs one of these prompts, the last first:\n${list(prompts)}`,
    messages.length > 0 && `Send these again if they got no answer:\n${list(messages)}`,
    replies > 0 && `Messages to you that were not sent again: ${replies}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(texts: readonly string[]): string {
  const lines = texts.slice(0, LISTED_PROMPTS).map((text) => {
    const characters = [...text.trim().replaceAll(/\s+/g, " ")];
    const cut = characters.length > EXCERPT_CHARACTERS ? "…" : "";
    return `• ${characters.slice(0, EXCERPT_CHARACTERS).join("") || "(no text)"}${cut}`;
  });
  if (texts.length > lines.length) lines.push(`• and ${texts.length - lines.length} more`);
  return lines.join("\n");
}

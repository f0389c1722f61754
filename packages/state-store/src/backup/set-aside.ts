import { randomUUID } from "node:crypto";
import type {
  Change,
  InboxItem,
  Lease,
  LeaseObserver,
  OutboxEntry,
  Peer,
  Store,
  Translated,
} from "@coffer/channel-core";
import { splitLaneId } from "@coffer/channel-core/store";

/** The keyed record that a restore leaves in each channel whose waiting work may have been done since. */
export const RESTORED = { kind: "restore", key: "pending" } as const;

/** The value of that record. */
export type Restored = {
  readonly takenAt: string;
  /** The inbox's items at the restore. Later ones are new work. */
  readonly inbox: string[];
};

/** Jobs that say something or let someone in. Any other is harmless to repeat, or is not known here. */
const UNREPEATABLE = ["message", "notify", "prompt", "schedule", "issue-code", "redeem", "admit"];
const CAUSE =
  "It was waiting when a backup was taken, and may have been done before that backup was restored.";
const LISTED_PROMPTS = 10;
const EXCERPT_CHARACTERS = 60;

const ENGLISH = {
  restored: (time: string): string =>
    `Coffer was restored from a backup of ${time} UTC. What was waiting then may have been done since, so it is not repeated.`,
  prompts: "Each /retry runs one of these prompts, the last first:",
  messages: "Send these again if they got no answer:",
  replies: (amount: number): string => `Messages to you that were not sent again: ${amount}.`,
  noText: "(no text)",
  more: (amount: number): string => `and ${amount} more`,
};
type Words = typeof ENGLISH;

const WORDS: Translated<Words> = {
  en: ENGLISH,
  zh: {
    restored: (time) =>
      `Coffer 已从 ${time} UTC 的备份恢复。当时还在等待的内容可能已经处理过，因此不会重复执行。`,
    prompts: "每发送一次 /retry 就会运行下面的一条，从最后一条开始：",
    messages: "下面的消息如果没有得到回应，请再发一次：",
    replies: (amount) => `有 ${amount} 条发给你的消息没有重新发送。`,
    noText: "（没有文字）",
    more: (amount) => `还有 ${amount} 条`,
  },
};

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
  observer: LeaseObserver,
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
    const peer = peers.get(splitLaneId(laneId).peerId);
    if (!peer) continue;
    const words = WORDS[(await observer.languageOf?.(peer)) ?? "en"];
    changes.push({ type: "outbox-added", entry: notice(peer, laneId, describe(words, held, takenAt)) });
  }
  await lease.commit(randomUUID(), changes);
}

function jobOf({ payload }: InboxItem): Job {
  return Object(payload);
}

function notice({ chatId, chatKind }: Peer, laneId: string, text: string): OutboxEntry {
  const { threadId } = splitLaneId(laneId);
  return {
    id: randomUUID(),
    laneId,
    to: { chatId, chatKind, threadId },
    content: { type: "message", text: { text, spans: [] } },
    urgent: false,
    createdAt: Date.now(),
  };
}

function describe(words: Words, { prompts, messages, replies }: Held, takenAt: string): string {
  const time = takenAt.slice(0, 16).replace("T", " ");
  return [
    words.restored(time),
    prompts.length > 0 && `${words.prompts}\n${list(words, prompts)}`,
    messages.length > 0 && `${words.messages}\n${list(words, messages)}`,
    replies > 0 && words.replies(replies),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(words: Words, texts: readonly string[]): string {
  const lines = texts.slice(0, LISTED_PROMPTS).map((text) => {
    const characters = [...text.trim().replaceAll(/\s+/g, " ")];
    const cut = characters.length > EXCERPT_CHARACTERS ? "…" : "";
    return `• ${characters.slice(0, EXCERPT_CHARACTERS).join("") || words.noText}${cut}`;
  });
  if (texts.length > lines.length) lines.push(`• ${words.more(texts.length - lines.length)}`);
  return lines.join("\n");
}

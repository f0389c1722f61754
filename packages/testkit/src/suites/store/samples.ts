import { randomUUID } from "node:crypto";
import type { AuditEvent, Change, Conversation, OutboxEntry, Peer, Turn } from "@coffer/channel-core";

/** Text that tends to come back altered from SQL, JSON, arrays or a wrong encoding. */
export const AWKWARD = `'"\\ {a,b} NULL $1 %s; -- \r\n\t\u001b\u2028 é 漢字 👩‍👩‍👧 `;

export const NOON = Date.parse("2027-01-05T12:00:00.123Z");
export const DAY = 86_400_000;

export function peer(fields?: Partial<Peer>): Peer {
  return {
    id: randomUUID(),
    chatId: "4242",
    chatKind: "private",
    senderId: "4242",
    senderName: AWKWARD,
    preferredAgent: null,
    pairedAt: NOON,
    activeAt: null,
    ...fields,
  };
}

export function conversation(channel: string, fields?: Partial<Conversation>): Conversation {
  return {
    id: randomUUID(),
    channel,
    laneId: randomUUID(),
    number: 1,
    agentKey: "echo",
    title: AWKWARD,
    modelId: null,
    agentConfig: {},
    resume: null,
    allowances: [],
    createdAt: NOON,
    ...fields,
  };
}

/** A turn that is done, unless the fields say otherwise. */
export function turn(within: Conversation, fields?: Partial<Turn>): Turn {
  return {
    id: randomUUID(),
    channel: within.channel,
    laneId: within.laneId,
    conversationId: within.id,
    agentKey: within.agentKey,
    kind: "prompt",
    state: "done",
    parts: [{ text: AWKWARD }],
    attachments: [],
    model: null,
    reply: AWKWARD,
    cause: null,
    tools: 0,
    inputTokens: 10,
    outputTokens: 1,
    retried: false,
    openApproval: null,
    createdAt: NOON,
    startedAt: NOON,
    endedAt: NOON,
    ...fields,
  };
}

export const queued = (of: Turn): Turn => ({ ...of, state: "queued", startedAt: null, endedAt: null });
export const running = (of: Turn): Turn => ({ ...of, state: "running", endedAt: null });

export function entry(fields?: Partial<OutboxEntry>): OutboxEntry {
  return {
    id: randomUUID(),
    laneId: randomUUID(),
    to: { chatId: "4242", chatKind: "private" },
    content: { type: "message", text: { text: AWKWARD, spans: [{ type: "bold", start: 0, end: 2 }] } },
    urgent: false,
    createdAt: NOON,
    ...fields,
  };
}

export function auditEvent(channel: string, details: AuditEvent["details"] = {}): AuditEvent {
  return {
    at: NOON,
    eventType: "CHANNEL_TURN_STARTED",
    actor: "sender:4242",
    resource: `channel:${channel}`,
    details,
  };
}

export const received = (eventId: string): Change => ({ type: "event-received", eventId });
export const audited = (event: AuditEvent): Change => ({ type: "audited", event });
export const savedTurn = (turn: Turn): Change => ({ type: "turn-saved", turn });
export const savedConversation = (conversation: Conversation): Change => ({
  type: "conversation-saved",
  conversation,
});
export const added = (entry: OutboxEntry): Change => ({ type: "outbox-added", entry });
export const settled = ({ id }: OutboxEntry, failure?: string): Change => ({
  type: "outbox-settled",
  id,
  failure,
});

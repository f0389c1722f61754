import type {
  AuditEvent,
  Conversation,
  KeyedRecord,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
} from "./records.ts";

/** One step of a commit. The steps take effect as if in order, and all of them or none. */
export type Change =
  /** Remembers an event. If it is already known, or twice in the commit, that fails with `DUPLICATE_EVENT`. */
  | { readonly type: "event-received"; readonly eventId: string }
  | { readonly type: "inbox-handled"; readonly id: string }
  | { readonly type: "channel-enabled"; readonly enabled: boolean }
  | { readonly type: "code-added"; readonly code: PairingCode }
  | { readonly type: "code-removed"; readonly hash: string }
  | { readonly type: "peer-added"; readonly peer: Peer }
  /** Does nothing to a peer that has been removed. */
  | { readonly type: "peer-updated"; readonly peer: Peer }
  /** Its conversations and turns stay in history. */
  | { readonly type: "peer-removed"; readonly id: string }
  | { readonly type: "lane-saved"; readonly lane: Lane }
  | { readonly type: "conversation-saved"; readonly conversation: Conversation }
  /** Once a turn has ended, only `retried` changes. */
  | { readonly type: "turn-saved"; readonly turn: Turn }
  | { readonly type: "outbox-added"; readonly entry: OutboxEntry }
  /** Sent, or no longer wanted. With `failure` it is kept on record as undelivered. */
  | { readonly type: "outbox-settled"; readonly id: string; readonly failure?: string }
  /** Replaces the channel's record of the same kind and key. */
  | { readonly type: "record-saved"; readonly record: KeyedRecord }
  | { readonly type: "record-removed"; readonly kind: string; readonly key: string }
  | { readonly type: "audited"; readonly event: AuditEvent };

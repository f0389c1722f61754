import type {
  AuditEvent,
  Change,
  Conversation,
  KeyedRecord,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
} from "@coffer/channel-core";

/**
 * What a list of changes comes to, with each record once, so that SQL can apply it kind by kind.
 * A map keeps a record's first position and its last value.
 */
export class NetEffect {
  enabled: boolean | null = null;
  readonly events: string[] = [];
  readonly handled: string[] = [];
  /** Removals are applied before additions. */
  readonly codesRemoved: string[] = [];
  readonly codes = new Map<string, PairingCode>();
  readonly peersRemoved: string[] = [];
  readonly peersAdded = new Map<string, Peer>();
  readonly peersUpdated = new Map<string, Peer>();
  readonly lanes = new Map<string, Lane>();
  readonly conversations = new Map<string, Conversation>();
  readonly turns = new Map<string, Turn>();
  /** Entries are added before any is settled. */
  readonly outbox = new Map<string, OutboxEntry>();
  readonly sent = new Set<string>();
  readonly undelivered = new Map<string, string>();
  readonly recordsRemoved = new Map<string, Pick<KeyedRecord, "kind" | "key">>();
  readonly records = new Map<string, KeyedRecord>();
  readonly audit: AuditEvent[] = [];

  constructor(changes: readonly Change[]) {
    for (const change of changes) this.#add(change);
  }

  #add(change: Change): void {
    switch (change.type) {
      case "event-received":
        this.events.push(change.eventId);
        break;
      case "inbox-handled":
        this.handled.push(change.id);
        break;
      case "channel-enabled":
        this.enabled = change.enabled;
        break;
      case "code-added":
        this.codes.set(change.code.hash, change.code);
        break;
      case "code-removed":
        this.codes.delete(change.hash);
        this.codesRemoved.push(change.hash);
        break;
      case "peer-added":
        this.peersUpdated.delete(change.peer.id);
        this.peersAdded.set(change.peer.id, change.peer);
        break;
      case "peer-updated":
        this.peersUpdated.set(change.peer.id, change.peer);
        break;
      case "peer-removed":
        this.peersAdded.delete(change.id);
        this.peersRemoved.push(change.id);
        break;
      case "lane-saved":
        this.lanes.set(change.lane.id, change.lane);
        break;
      case "conversation-saved":
        this.conversations.set(change.conversation.id, change.conversation);
        break;
      case "turn-saved": {
        const { turn } = change;
        const earlier = this.turns.get(turn.id);
        this.turns.set(
          turn.id,
          earlier && !isOpen(earlier.state) ? { ...earlier, retried: turn.retried } : turn,
        );
        break;
      }
      case "outbox-added":
        this.sent.delete(change.entry.id);
        this.undelivered.delete(change.entry.id);
        this.outbox.set(change.entry.id, change.entry);
        break;
      case "outbox-settled":
        if (this.sent.has(change.id) || this.undelivered.has(change.id)) break;
        if (change.failure === undefined) this.sent.add(change.id);
        else this.undelivered.set(change.id, change.failure);
        break;
      case "record-saved":
        this.records.set(recordId(change.record), change.record);
        break;
      case "record-removed":
        this.records.delete(recordId(change));
        this.recordsRemoved.set(recordId(change), { kind: change.kind, key: change.key });
        break;
      case "audited":
        this.audit.push(change.event);
        break;
      default:
        change satisfies never;
    }
  }
}

function recordId({ kind, key }: Pick<KeyedRecord, "kind" | "key">): string {
  return JSON.stringify([kind, key]);
}

export function isOpen(state: Turn["state"]): boolean {
  return state === "queued" || state === "running";
}

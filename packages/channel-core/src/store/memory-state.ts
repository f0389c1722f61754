import { CofferError } from "@coffer/agent-registry";
import type { Change } from "./change.ts";
import { MemoryLog } from "./memory-log.ts";
import { MemoryUsage } from "./memory-usage.ts";
import type {
  AuditEvent,
  Conversation,
  InboxItem,
  KeyedRecord,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
} from "./records.ts";

class ChannelState {
  enabled = true;
  /** When each event was received. */
  readonly events = new Map<string, number>();
  readonly inbox = new Map<string, InboxItem>();
  readonly codes = new Map<string, PairingCode>();
  readonly peers = new Map<string, Peer>();
  readonly openTurns = new Map<string, Turn>();
  readonly outbox = new Map<string, OutboxEntry>();
  /** When each undelivered entry was made. */
  readonly undelivered = new Map<string, number>();
  /** By kind, then by key. */
  readonly records = new Map<string, Map<string, KeyedRecord>>();
  readonly audit: AuditEvent[] = [];
}

/** The records of `memoryStore`, and what each change does to them. */
export class MemoryState {
  readonly lanes = new Map<string, Lane>();
  readonly conversations = new MemoryLog<Conversation, "laneId" | "channel">(["laneId", "channel"]);
  readonly turns = new MemoryLog<Turn, "id" | "conversationId" | "laneId" | "channel">([
    "id",
    "conversationId",
    "laneId",
    "channel",
  ]);
  readonly usage = new MemoryUsage();
  /** Every peer that there has been, as it last was. */
  readonly everPaired = new Map<string, { readonly channel: string; readonly peer: Peer }>();
  readonly #channels = new Map<string, ChannelState>();

  channel(name: string): ChannelState {
    const channel = this.#channels.get(name) ?? new ChannelState();
    this.#channels.set(name, channel);
    return channel;
  }

  /** Whatever can refuse a commit runs before its first change is applied. */
  commit(name: string, changes: readonly Change[]): void {
    const channel = this.channel(name);
    const stored = copyOf(changes);
    const received = new Set<string>();
    for (const change of stored) {
      if (change.type !== "event-received") continue;
      if (channel.events.has(change.eventId) || received.has(change.eventId)) {
        throw new CofferError("DUPLICATE_EVENT", `Channel "${name}" has already received this event.`);
      }
      received.add(change.eventId);
    }
    for (const change of stored) {
      this.#apply(channel, change);
      if ("peer" in change && channel.peers.has(change.peer.id)) {
        this.everPaired.set(change.peer.id, { channel: name, peer: change.peer });
      }
    }
  }

  #apply(channel: ChannelState, change: Change): void {
    switch (change.type) {
      case "event-received":
        channel.events.set(change.eventId, Date.now());
        break;
      case "inbox-handled":
        channel.inbox.delete(change.id);
        break;
      case "channel-enabled":
        channel.enabled = change.enabled;
        break;
      case "code-added":
        channel.codes.set(change.code.hash, change.code);
        break;
      case "code-removed":
        channel.codes.delete(change.hash);
        break;
      case "peer-added":
        channel.peers.set(change.peer.id, change.peer);
        break;
      case "peer-updated":
        if (channel.peers.has(change.peer.id)) channel.peers.set(change.peer.id, change.peer);
        break;
      case "peer-removed":
        channel.peers.delete(change.id);
        break;
      case "lane-saved":
        this.lanes.set(change.lane.id, change.lane);
        break;
      case "conversation-saved":
        this.conversations.save(change.conversation);
        break;
      case "turn-saved":
        this.#saveTurn(channel, change.turn);
        break;
      case "outbox-added":
        channel.outbox.set(change.entry.id, change.entry);
        break;
      case "outbox-settled": {
        const entry = channel.outbox.get(change.id);
        channel.outbox.delete(change.id);
        if (entry && change.failure !== undefined) channel.undelivered.set(entry.id, entry.createdAt);
        break;
      }
      case "record-saved": {
        const { record } = change;
        const ofKind = channel.records.get(record.kind) ?? new Map<string, KeyedRecord>();
        channel.records.set(record.kind, ofKind.set(record.key, record));
        break;
      }
      case "record-removed":
        channel.records.get(change.kind)?.delete(change.key);
        break;
      case "audited":
        channel.audit.push(change.event);
        break;
      default:
        change satisfies never;
    }
  }

  #saveTurn(channel: ChannelState, turn: Turn): void {
    const known = this.turns.get(turn.id);
    if (known && !isOpen(known)) {
      this.turns.save({ ...known, retried: turn.retried });
      return;
    }
    this.turns.save(turn);
    if (isOpen(turn)) {
      channel.openTurns.set(turn.id, turn);
    } else {
      channel.openTurns.delete(turn.id);
      this.usage.count(turn);
    }
  }
}

function isOpen(turn: Turn): boolean {
  return turn.state === "queued" || turn.state === "running";
}

/** What a database would give back: plain JSON that shares nothing with the writer's objects. */
export function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

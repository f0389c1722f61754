import type { Language } from "@coffer/agent-registry";
import type { Change } from "./change.ts";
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
  TurnState,
} from "./records.ts";

/** What a lease tells its holder. None of these is called after `release`. */
export interface LeaseObserver {
  /** The heartbeat is failing: the holder stops listening until `resumed` or `lost`. */
  suspended(): void;
  /** Nobody else held the channel meanwhile. */
  resumed(): void;
  /** The lease is over for good. With no `reason`, another instance has held the channel. */
  lost(reason?: string): void;
  /** The inbox may have something new. */
  inboxChanged(): void;
  /** The language for what the store itself tells a person, as after a restore. English if left out. */
  languageOf?(peer: Peer): Promise<Language>;
}

/** The sole right to write one channel. */
export interface Lease {
  /**
   * Stores all of the changes durably, or none. The core has one commit in flight at a time. It fails with
   * - `STORE_UNAVAILABLE` when the outcome is unknown. The core then repeats the call with the same `id`,
   *   and if the first did succeed the repeat changes nothing and succeeds;
   * - `LEASE_LOST` when another instance has held the channel since this lease began;
   * - `DUPLICATE_EVENT`, or any other error, when these changes will never be accepted.
   */
  commit(id: string, changes: readonly Change[]): Promise<void>;
  /**
   * Resolves at once while the lease is known to hold, and waits while it is in doubt, as after a freeze.
   * Rejects with `LEASE_LOST` once it is lost or released.
   */
  confirmed(): Promise<void>;
  release(): Promise<void>;
}

/** A channel's settings and the size of its backlog. An unknown channel is enabled and empty. */
export interface ChannelSummary {
  readonly enabled: boolean;
  readonly queued: number;
  readonly running: number;
  /** Outbox entries that wait to be sent. */
  readonly unsent: number;
  readonly undelivered: number;
}

/** A page of records, newest first. `before` is the id of the last one on the page before. */
export interface Page {
  readonly limit: number;
  readonly before?: string;
  /**
   * Takes the records that come next after the one with this id, where a page otherwise ends at the newest.
   * The nil UUID stands before the first record.
   */
  readonly after?: string;
}

/** Filters for `Store.conversations`. */
export interface ConversationQuery extends Page {
  readonly channel?: string;
  readonly laneId?: string;
  readonly number?: number;
}

/** Filters for `Store.turns`. */
export interface TurnQuery extends Page {
  /** One turn. A string that is no turn's id matches nothing. */
  readonly id?: string;
  /** Any of these turns. */
  readonly ids?: readonly string[];
  readonly channel?: string;
  readonly laneId?: string;
  readonly conversationId?: string;
  readonly states?: readonly TurnState[];
  readonly retried?: boolean;
  /** A person's key. It covers all of their pairings, past ones too. */
  readonly person?: string;
  /** What the prompt or the reply contains, compared as `foldText` gives it. */
  readonly text?: string;
  /** Created at this time or later. */
  readonly since?: number;
  /** Created before this time. */
  readonly until?: number;
  /** Only turns that are the last of their conversation, which lists conversations by their latest activity. */
  readonly latest?: boolean;
}

/** Filters for `Store.pairings`. */
export interface PersonQuery {
  readonly channel?: string;
  /** A person's key. */
  readonly person?: string;
}

/** Whose a peer is or was. */
export interface PairingRecord {
  readonly peerId: string;
  readonly channel: string;
  /** The person's key. */
  readonly person: string;
  /** From the person's record, or else as it was on the peer. */
  readonly name: string | null;
}

/** How much of a history was deleted. */
export interface Forgotten {
  readonly turns: number;
  readonly conversations: number;
}

/** Filters for `Store.records`. */
export interface RecordQuery {
  readonly key?: string;
  /** What the key begins with. */
  readonly prefix?: string;
}

/** Filters for `Store.usage`. */
export interface UsageQuery {
  readonly channel?: string;
  /** All of that peer's lanes. */
  readonly peerId?: string;
  /** A person's key. It covers all of their pairings, past ones too. */
  readonly person?: string;
  /** The first UTC day to count, as `2027-01-05`. */
  readonly sinceDay?: string;
  /** One row for each UTC day on which turns ended. */
  readonly byDay?: boolean;
}

/** Totals of the turns that started and ended, sorted by day, agent and model. */
export interface UsageRow {
  readonly day?: string;
  readonly agentKey: string;
  readonly model: string | null;
  readonly turns: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** In US dollars. Left out if none of the turns reported a cost. */
  readonly costUsd?: number;
}

/**
 * Keeps what the core decides. Records are ordered by when they were first committed.
 * Any call fails with `STORE_UNAVAILABLE` when trying again later may help.
 */
export interface Store {
  /**
   * Takes the channel if nobody holds it, and never waits for a holder.
   * It fails with `SCHEMA_TOO_NEW` once a later release has migrated the store.
   */
  acquire(channel: string, observer: LeaseObserver): Promise<Lease | undefined>;
  /** Leaves work for the holder, durably, and wakes it. An id that is already waiting is left as it is. */
  submit(channel: string, item: InboxItem): Promise<void>;
  /** Forgets received events and undelivered entries from before that time, and records that have expired by now. */
  prune(channel: string, before: number): Promise<void>;
  /**
   * Deletes a person's words: the turns, conversations, lanes and outbox entries of every peer that they have been,
   * the inbox items and keyed records whose `peerId` or `laneId` is theirs, and the keyed records marked with their key.
   * Their peers, their `person` record, usage totals and audit events stay. The channel's holder must first drop
   * what it has of these in memory. It fails with `PERSON_BUSY` while they have an open turn, and can be repeated.
   */
  forget(channel: string, person: string): Promise<Forgotten>;

  summary(channel: string): Promise<ChannelSummary>;
  /** Oldest first. */
  peers(channel: string, chatId?: string): Promise<Peer[]>;
  /** Every peer that there has been, sorted by id. */
  pairings(query?: PersonQuery): Promise<PairingRecord[]>;
  codes(channel: string): Promise<PairingCode[]>;
  /** Oldest first, leaving out the items whose ids are in `skip`. */
  inbox(channel: string, limit: number, skip?: readonly string[]): Promise<InboxItem[]>;
  /** The channel's records of one kind, sorted by the UTF-8 bytes of their keys. */
  records(channel: string, kind: string, query?: RecordQuery): Promise<KeyedRecord[]>;
  wasReceived(channel: string, eventId: string): Promise<boolean>;
  /** Queued and running turns, oldest first. */
  openTurns(channel: string): Promise<Turn[]>;
  /** Entries that wait to be sent, oldest first. */
  outbox(channel: string): Promise<OutboxEntry[]>;
  /** A lane with its active conversation. */
  lane(laneId: string): Promise<{ readonly lane: Lane; readonly conversation: Conversation } | undefined>;
  /** Undefined for any string that is not a conversation's id. */
  conversation(id: string): Promise<Conversation | undefined>;
  conversations(query: ConversationQuery): Promise<Conversation[]>;
  turns(query: TurnQuery): Promise<Turn[]>;
  usage(query: UsageQuery): Promise<UsageRow[]>;
  /** The channel's newest audit events, oldest first. */
  auditTrail(channel: string, limit: number): Promise<AuditEvent[]>;
}

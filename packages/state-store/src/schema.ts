import type { SchemaHistory } from "@coffer/audit-store";
import type {
  Conversation,
  InboxItem,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
  TurnState,
} from "@coffer/channel-core";
import { COMMIT_FUNCTION } from "./commit-function.ts";

interface Ordered<Record> {
  id: string;
  seq: number;
  channel: string;
  record: Record;
}

interface TurnRow extends Ordered<Omit<Turn, "retried">> {
  lane_id: string;
  conversation_id: string;
  state: TurnState;
  retried: boolean;
}

/** The columns that are read through Kysely. */
export interface Tables {
  "coffer.channels": { name: string; enabled: boolean };
  "coffer.received_events": { channel: string; event_id: string };
  "coffer.inbox": Ordered<InboxItem>;
  "coffer.pairing_codes": Omit<Ordered<PairingCode>, "id">;
  "coffer.peers": Ordered<Peer> & { chat_id: string };
  "coffer.lanes": { id: string; conversation_id: string; record: Lane };
  "coffer.conversations": Ordered<Conversation> & { lane_id: string; number: number };
  "coffer.open_turns": TurnRow;
  "coffer.turns": TurnRow;
  "coffer.outbox": Ordered<OutboxEntry> & { failure: string | null };
  "coffer.daily_usage": {
    peer_id: string;
    day: string;
    channel: string;
    agent_key: string;
    model: string | null;
    turns: number;
    input_tokens: number;
    output_tokens: number;
  };
}

const KEY = 'text collate "C" not null';
const SEQ = "seq bigint not null default nextval('coffer.seq')";
const TURN_COLUMNS = `id uuid primary key, seq bigint not null, channel ${KEY}, lane_id ${KEY},
  conversation_id uuid not null, state text not null, retried boolean not null, record json not null`;

/**
 * A row keeps its record whole, in `record`, beside the columns that it is found by.
 * `seq` is the order of first commit. Tables that stay small have no index but their key.
 */
export const stateSchema: SchemaHistory = {
  name: "state",
  versions: [
    [
      "create sequence coffer.seq",
      `create table coffer.channels (
        name ${KEY} primary key, enabled boolean not null default true,
        epoch uuid, last_commit bigint not null default 0)`,
      `create table coffer.received_events (
        channel ${KEY}, event_id ${KEY}, received_at timestamptz not null, primary key (channel, event_id))`,
      `create table coffer.inbox (
        id ${KEY}, channel ${KEY}, ${SEQ}, record json not null, primary key (id, channel))`,
      "create index inbox_by_channel on coffer.inbox (channel, seq)",
      `create table coffer.pairing_codes (
        hash ${KEY}, channel ${KEY}, ${SEQ}, record json not null, primary key (hash, channel))`,
      `create table coffer.peers (
        id uuid primary key, ${SEQ}, channel ${KEY}, chat_id ${KEY}, record json not null)`,
      "create index peers_by_chat on coffer.peers (channel, chat_id)",
      `create table coffer.lanes (id ${KEY} primary key, conversation_id uuid not null, record json not null)`,
      `create table coffer.conversations (
        id uuid primary key, ${SEQ}, channel ${KEY}, lane_id ${KEY}, number integer not null, record json not null)`,
      "create index conversations_by_channel on coffer.conversations (channel, seq)",
      "create index conversations_by_lane on coffer.conversations (lane_id, seq)",

      // A turn moves over when it ends, so the large table and its indexes are written once for each turn.
      `create table coffer.open_turns (${TURN_COLUMNS})`,
      `create table coffer.ended_turns (${TURN_COLUMNS})`,
      "create index turns_by_channel on coffer.ended_turns (channel, seq)",
      "create index turns_by_lane on coffer.ended_turns (lane_id, seq)",
      "create index turns_by_conversation on coffer.ended_turns (conversation_id, seq)",
      "create index failures_by_channel on coffer.ended_turns (channel, seq) where state <> 'done' or retried",
      "create index failures_by_lane on coffer.ended_turns (lane_id, seq) where state <> 'done' or retried",
      `create view coffer.turns as
        select *, true as is_open from coffer.open_turns union all select *, false from coffer.ended_turns`,

      // An entry with a failure is undelivered. One that was sent is deleted.
      `create table coffer.outbox (
        id uuid primary key, ${SEQ}, channel ${KEY}, created_at timestamptz not null, failure text,
        record json not null)`,

      // An empty peer_id is the whole channel. A model's name is any text, so the key holds its hash.
      `create table coffer.daily_usage (
        peer_id ${KEY}, day date not null, channel ${KEY}, agent_key ${KEY}, model text collate "C",
        model_hash bytea not null, turns bigint not null, input_tokens numeric not null,
        output_tokens numeric not null, primary key (peer_id, day, channel, agent_key, model_hash))`,

      COMMIT_FUNCTION,
    ],
  ],
};

import type {
  Conversation,
  InboxItem,
  KeyedRecord,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
  TurnState,
} from "@coffer/channel-core";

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
  "coffer.channels": { name: string; enabled: boolean; epoch: string | null };
  "coffer.received_events": { channel: string; event_id: string; received_at: string };
  "coffer.inbox": Ordered<InboxItem>;
  "coffer.pairing_codes": Omit<Ordered<PairingCode>, "id">;
  "coffer.peers": Ordered<Peer> & { chat_id: string };
  "coffer.pairings": { peer_id: string; channel: string; person: string; name: string | null };
  "coffer.search_segments": {
    id: number;
    start: number;
    span: number;
    /** Some of its turns have been deleted. */
    stale: boolean;
    summary: {
      /** The places of the turns that had not ended. */
      readonly open: readonly number[];
      /** For each small span, when its first and its last turn were created. */
      readonly periods: readonly (readonly [number, number] | null)[];
    } | null;
  };
  "coffer.lanes": { id: string; conversation_id: string; record: Lane };
  "coffer.conversations": Ordered<Conversation> & { lane_id: string; number: number };
  "coffer.open_turns": TurnRow;
  "coffer.ended_turns": TurnRow;
  "coffer.turns": TurnRow & { is_open: boolean };
  "coffer.outbox": Ordered<OutboxEntry> & { created_at: string; failure: string | null };
  "coffer.records": {
    channel: string;
    kind: string;
    key: string;
    expires_at: number | null;
    record: KeyedRecord;
  };
  "coffer.daily_usage": {
    peer_id: string;
    day: string;
    channel: string;
    agent_key: string;
    model: string | null;
    turns: number;
    input_tokens: number;
    output_tokens: number;
    cost_usd: number | null;
  };
}

export const FORMAT = "coffer-backup";
export const VERSION = 2;

const TURN = "id, seq, channel, lane_id, conversation_id, state, retried, record";

/** What a backup holds. A change here is a new version, and the old one has to go on loading. */
export const TABLES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    channels: "name, enabled",
    received_events: "channel, event_id, received_at",
    inbox: "id, channel, seq, record",
    pairing_codes: "code_hash, channel, seq, record",
    // Before the peers, each of which adds its own row if there is none.
    pairings: "peer_id, channel, person, name",
    peers: "id, seq, channel, chat_id, record",
    lanes: "id, conversation_id, record",
    conversations: "id, seq, channel, lane_id, number, record",
    open_turns: TURN,
    ended_turns: TURN,
    outbox: "id, seq, channel, created_at, failure, record",
    records: "channel, kind, key, expires_at, record",
    daily_usage:
      "peer_id, day, channel, agent_key, model, model_hash, turns, input_tokens, output_tokens, cost_usd",
    audit: "id, at, event_type, actor, resource, details_json, hash",
    audit_heads: "resource, id, hash",
  }),
);

export function rowLine(table: string, rowJson: string): string {
  // JSON can hold a line break only as white space.
  return `["${table}",${rowJson.replaceAll(/[\r\n]/g, " ")}]`;
}

/** The row stays text: parsing it and writing it again could alter what the audit chain has hashed. */
export function parseRowLine(line: string): { readonly table: string; readonly rowJson: string } | undefined {
  const [, table, rowJson] = /^\["(\w+)",(\{.*\})\]$/s.exec(line) ?? [];
  return table && rowJson && TABLES.has(table) ? { table, rowJson } : undefined;
}

/** The last line. The hash covers every line before it, each with its line feed. */
export function closingLine(rows: number, sha256: string): string {
  return JSON.stringify({ rows, sha256 });
}

/** A row of an earlier version as today's tables take it. The record inside it is upgraded when it is read. */
export function upgradeRow(table: string, rowJson: string): string {
  return table === "pairing_codes" ? rowJson.replace(/^\{"hash":/, '{"code_hash":') : rowJson;
}

import { auditBatch } from "@coffer/audit-store";
import { type Change, CofferError, type Peer, type Turn } from "@coffer/channel-core";
import { usageOfTurn } from "@coffer/channel-core/store";
import { DURABLY, type Statement } from "./engine.ts";
import { isOpen, NetEffect } from "./net-effect.ts";
import { SCHEMA_VERSION } from "./schema/history.ts";

/** How every commit's statement begins, and so how one is recognised among a server's sessions. */
export const COMMIT_PREFIX = "select coffer.commit(";

const TEXT = `${COMMIT_PREFIX}$1, $2, $3, $4, $5, $6), ${DURABLY}`;

/** How `JSON.stringify` writes NUL and half of a surrogate pair: an escape whose backslash is not itself escaped. */
const UNSTORABLE = /\\(?=u(?:0000|d[89a-f]))(?<=(?:^|[^\\])(?:\\\\)*\\)/;

/** Which commit this is. Numbers rise within an epoch, and the database applies each at most once. */
export interface Fence {
  readonly channel: string;
  readonly epoch: string;
  readonly number: number;
}

export function commitStatement(fence: Fence, changes: readonly Change[]): Statement {
  const net = new NetEffect(changes);
  const turns = [...net.turns.values()];
  const peerColumns = ({ id, chatId }: Peer): object => ({ id, chat_id: chatId });
  // JSON as it is written here has no line break, so each record is one line.
  const lines: string[] = [];
  const lineOf = (record: object): number => lines.push(asText(record));

  /** The columns that each record is found by, and its line. */
  const rows = <Item extends object>(items: ReadonlyMap<string, Item>, columns: (item: Item) => object) =>
    list(items.values())?.map((item) => ({ ...columns(item), line: lineOf(item) }));

  function turnRow({ retried, ...turn }: Turn): object {
    const { id, laneId, conversationId, state } = turn;
    return { id, lane_id: laneId, conversation_id: conversationId, state, retried, line: lineOf(turn) };
  }

  const commit = JSON.stringify({
    version: SCHEMA_VERSION,
    now: new Date(),
    enabled: net.enabled ?? undefined,
    events: list(net.events),
    handled: list(net.handled),
    codes_removed: list(net.codesRemoved),
    codes: rows(net.codes, ({ hash }) => ({ hash })),
    peers_removed: list(net.peersRemoved),
    peers_added: rows(net.peersAdded, peerColumns),
    peers_updated: rows(net.peersUpdated, peerColumns),
    lanes: rows(net.lanes, ({ id, activeConversationId }) => ({ id, conversation_id: activeConversationId })),
    conversations: rows(net.conversations, ({ id, laneId, number }) => ({ id, lane_id: laneId, number })),
    usage: list(turns.flatMap(usageRows)),
    [keyFor(turns)]: list(turns.map(turnRow)),
    outbox: rows(net.outbox, ({ id, createdAt }) => ({ id, created_at: createdAt })),
    sent: list(net.sent),
    undelivered: net.undelivered.size > 0 ? Object.fromEntries(net.undelivered) : undefined,
    records_removed: list(net.recordsRemoved.values()),
    records: rows(net.records, ({ kind, key, expiresAt }) => ({ kind, key, expires_at: expiresAt })),
  });
  const audit = net.audit.length > 0 ? auditBatch(net.audit) : null;
  const values = [fence.channel, fence.epoch, fence.number, commit, lines.join("\n"), audit];
  return { name: "coffer.commit", text: TEXT, values };
}

/** The function has a cheaper statement for turns that are all open, or have all ended. */
function keyFor(turns: readonly Turn[]): string {
  const open = turns.filter(({ state }) => isOpen(state)).length;
  if (open === 0) return "ended_turns";
  return open === turns.length ? "open_turns" : "turns";
}

/** An empty list is left out, so that the function skips its statement. */
function list<Item>(items: Iterable<Item>): Item[] | undefined {
  const all = [...items];
  return all.length > 0 ? all : undefined;
}

/** Postgres would store such escapes, and then fail on them in a restore or a search. */
function asText(record: object): string {
  const text = JSON.stringify(record);
  if (!text.includes("\\u") || !UNSTORABLE.test(text)) return text;
  throw new CofferError(
    "STORE_REFUSED",
    "The database cannot store text with NUL or half of a surrogate pair.",
  );
}

function usageRows(turn: Turn): object[] {
  if (isOpen(turn.state)) return [];
  return usageOfTurn(turn).map((row) => ({ ...row, turn_id: turn.id, lane_id: turn.laneId }));
}

import { auditBatch } from "@coffer/audit-store";
import { type Change, type OutboxEntry, type Turn, usageOfTurn } from "@coffer/channel-core";
import { DURABLY, type Statement } from "./engine.ts";
import { isOpen, NetEffect } from "./net-effect.ts";
import { SCHEMA_VERSION } from "./schema/history.ts";

/** How every commit's statement begins, and so how one is recognised among a server's sessions. */
export const COMMIT_PREFIX = "select coffer.commit(";

const TEXT = `${COMMIT_PREFIX}$1), ${DURABLY}`;

/** Which commit this is. Numbers rise within an epoch, and the database applies each at most once. */
export interface Fence {
  readonly channel: string;
  readonly epoch: string;
  readonly number: number;
}

export function commitStatement(fence: Fence, changes: readonly Change[]): Statement {
  const net = new NetEffect(changes);
  const members = JSON.stringify({
    ...fence,
    version: SCHEMA_VERSION,
    now: new Date(),
    enabled: net.enabled,
    events: list(net.events),
    handled: list(net.handled),
    codes_removed: list(net.codesRemoved),
    codes: list(net.codes.values()),
    peers_removed: list(net.peersRemoved),
    peers_added: list(net.peersAdded.values()),
    peers_updated: list(net.peersUpdated.values()),
    lanes: list(net.lanes.values()),
    conversations: list(net.conversations.values()),
    turns: list(net.turns.values())?.map(turnRow),
    sent: list(net.sent),
    undelivered: net.undelivered.size > 0 ? Object.fromEntries(net.undelivered) : undefined,
    outbox: list(net.outbox.values())?.map(outboxRow),
    records_removed: list(net.recordsRemoved.values()),
    records: list(net.records.values()),
  });
  // The audit batch is JSON text already, and that text is what the chain hashes.
  const commit = net.audit.length > 0 ? `${members.slice(0, -1)},"audit":${auditBatch(net.audit)}}` : members;
  return { name: "coffer.commit", text: TEXT, values: [commit] };
}

/** An empty list is left out, so that the function skips its statement. */
function list<Item>(items: Iterable<Item>): Item[] | undefined {
  const all = [...items];
  return all.length > 0 ? all : undefined;
}

function turnRow({ retried, ...turn }: Turn): object {
  const { id, laneId, conversationId, state } = turn;
  const usage = isOpen(state) ? undefined : usageOfTurn(turn);
  return { id, lane_id: laneId, conversation_id: conversationId, state, retried, record: turn, usage };
}

function outboxRow(entry: OutboxEntry): object {
  return { id: entry.id, created_at: entry.createdAt, record: entry };
}

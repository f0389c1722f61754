import { auditBatch } from "@coffer/audit-store";
import type { Change, OutboxEntry, Turn } from "@coffer/channel-core";
import { DURABLY, type Statement } from "./engine.ts";
import { isOpen, NetEffect } from "./net-effect.ts";

/** How every commit's statement begins, and so how one is recognised among a server's sessions. */
export const COMMIT_PREFIX = "select coffer.commit(";

const TEXT = `${COMMIT_PREFIX}$1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19), ${DURABLY}`;

/** Which commit this is. Numbers rise within an epoch, and the database applies each at most once. */
export interface Fence {
  readonly channel: string;
  readonly epoch: string;
  readonly number: number;
}

export function commitStatement({ channel, epoch, number }: Fence, changes: readonly Change[]): Statement {
  const net = new NetEffect(changes);
  const values = [
    channel,
    epoch,
    number,
    new Date().toISOString(),
    net.enabled,
    list(net.events),
    list(net.handled),
    list(net.codesRemoved),
    json(net.codes),
    list(net.peersRemoved),
    json(net.peersAdded),
    json(net.peersUpdated),
    json(net.lanes),
    json(net.conversations),
    json(net.turns, turnRow),
    list([...net.sent]),
    net.undelivered.size > 0 ? JSON.stringify(Object.fromEntries(net.undelivered)) : null,
    json(net.outbox, outboxRow),
    net.audit.length > 0 ? auditBatch(net.audit) : null,
  ];
  return { name: "coffer.commit", text: TEXT, values };
}

function list(items: readonly string[]): readonly string[] | null {
  return items.length > 0 ? items : null;
}

function json<Item>(items: ReadonlyMap<string, Item>, toRow = (item: Item): unknown => item): string | null {
  return items.size > 0 ? JSON.stringify(Array.from(items.values(), toRow)) : null;
}

function turnRow({ retried, ...turn }: Turn): object {
  const usage =
    isOpen(turn.state) || turn.startedAt === null || turn.endedAt === null
      ? undefined
      : {
          day: new Date(turn.endedAt).toISOString().slice(0, 10),
          agent_key: turn.agentKey,
          model: turn.model,
          input_tokens: turn.inputTokens || 0,
          output_tokens: turn.outputTokens || 0,
        };
  const { id, laneId, conversationId, state } = turn;
  return { id, lane_id: laneId, conversation_id: conversationId, state, retried, record: turn, ...usage };
}

function outboxRow(entry: OutboxEntry): object {
  return { id: entry.id, created_at: entry.createdAt, record: entry };
}

import type { Page, Turn, TurnQuery } from "@coffer/channel-core";
import { expressionBuilder, type Kysely, type SqlBool, sql } from "kysely";
import { historyPage, UUID } from "./history-page.ts";
import { isOpen } from "./net-effect.ts";
import { PEER_OF_LANE } from "./pairings.ts";
import type { Tables } from "./schema/tables.ts";
import { upgrade } from "./schema/upgrade.ts";

/** The filters of a query that SQL applies. A person is given as their peers. */
export type TurnFilter = Omit<TurnQuery, keyof Page | "text" | "person"> & {
  readonly peerIds?: readonly string[];
};

/** Values of `seq`, from the first up to but without the second. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

interface Among extends Page {
  readonly rising: boolean;
  readonly range?: Range;
  readonly seqs?: readonly number[];
}

/** The first turns that match, going up or down the history. */
export async function readTurns(
  db: Kysely<Tables>,
  { id, ids, channel, laneId, conversationId, states, retried, peerIds, since, until, latest }: TurnFilter,
  { range, seqs, ...page }: Among,
): Promise<{ seq: number; turn: Turn }[]> {
  const eb = expressionBuilder<Tables, "coffer.turns">();
  const createdAt = sql<number>`(record ->> 'createdAt')::float8`;
  const search = {
    keys: {
      id: ids?.filter((one) => UUID.test(one) && one === (id ?? one)) ?? id,
      conversation_id: conversationId,
      lane_id: laneId,
      channel,
    },
    filters: [
      states !== undefined && eb("state", "in", states),
      retried !== undefined && eb("retried", "=", retried),
      peerIds !== undefined && sql<SqlBool>`${PEER_OF_LANE} = any(${peerIds}::text[])`,
      since !== undefined && eb(createdAt, ">=", since),
      until !== undefined && eb(createdAt, "<", until),
      latest === true &&
        sql<SqlBool>`not exists (select from coffer.turns later
          where later.conversation_id = turns.conversation_id and later.seq > turns.seq)`,
    ],
    hints: [
      range !== undefined && eb("seq", ">=", range.from).and("seq", "<", range.to),
      seqs !== undefined && sql<SqlBool>`seq = any(${seqs}::bigint[])`,
      states?.every(isOpen) === true && eb.ref("is_open"),
      (retried === true || states?.includes("done") === false) &&
        eb.or([eb("state", "<>", sql.lit("done")), eb.ref("retried")]),
    ],
  };
  const rows = await historyPage(db, "coffer.turns", search, page).execute();
  return rows.map((row) => ({ seq: row.seq, turn: toTurn(row) }));
}

export function toTurn({ record, retried }: Pick<Tables["coffer.turns"], "record" | "retried">): Turn {
  return { ...upgrade("turn", record), retried };
}

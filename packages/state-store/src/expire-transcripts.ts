import type { Forgotten } from "@coffer/channel-core";
import { type Kysely, sql } from "kysely";
import type { Tables } from "./schema/tables.ts";
import { deleteTurns } from "./search/segments.ts";

/** Short statements, so that none meets its deadline or holds up the embedded database. */
const BATCH = 500;

/**
 * Deletes the turns that ended before that time, and then the conversations that have none left.
 * A paired chat's current conversation stays, with all that its agent needs to go on.
 */
export async function expireTranscripts(db: Kysely<Tables>, before: number): Promise<Forgotten> {
  const expired = { turns: 0, conversations: 0 };

  /** Goes up a channel's history, for as long as it finds records that were made before that time. */
  async function* oldIds(
    table: "coffer.ended_turns" | "coffer.conversations",
    channel: string,
  ): AsyncGenerator<string[]> {
    for (let after = 0; ; ) {
      const rows = await db
        .selectFrom(table)
        .select([
          "id",
          "seq",
          sql<boolean>`coalesce(record ->> 'endedAt', record ->> 'createdAt')::float8 < ${before}`.as(
            "isOld",
          ),
        ])
        .where("channel", "=", channel)
        .where("seq", ">", after)
        .orderBy("seq")
        .limit(BATCH)
        .execute();
      const ids = rows.filter(({ isOld }) => isOld).map(({ id }) => id);
      if (ids.length === 0) return;
      yield ids;
      after = rows.at(-1)?.seq ?? after;
    }
  }

  for (const { name } of await db.selectFrom("coffer.channels").select("name").execute()) {
    for await (const ids of oldIds("coffer.ended_turns", name)) expired.turns += await deleteTurns(db, ids);
    for await (const ids of oldIds("coffer.conversations", name)) {
      // Scalar subqueries, which the planner can answer in one way only: by a key.
      const { rows } = await sql`
        with gone as (
          delete from coffer.conversations old where id = any(${ids}::uuid[])
            and (select true from coffer.turns where conversation_id = old.id limit 1) is null
            and ((select conversation_id from coffer.lanes where id = old.lane_id) is distinct from id
              or split_part(lane_id, '/', 1) not in (select id::text from coffer.peers))
          returning id, lane_id
        ), lanes as (
          delete from coffer.lanes
          where id = any(array(select lane_id from gone)) and conversation_id in (select id from gone)
        ) select id from gone`.execute(db);
      expired.conversations += rows.length;
    }
  }
  return expired;
}

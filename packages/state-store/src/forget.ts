import type { Forgotten } from "@coffer/channel-core";
import { personBusy } from "@coffer/channel-core/store";
import { type Kysely, type RawBuilder, sql } from "kysely";
import { DURABLY } from "./engine.ts";
import { PEER_OF_LANE, readPairings } from "./pairings.ts";
import type { Tables } from "./schema/tables.ts";
import { deleteTurns } from "./search/segments.ts";

/** Short statements, so that none meets its deadline or holds up the embedded database. */
const BATCH = 1000;

/**
 * Deletes a person's words. If it is cut short, a second call finishes the work.
 * Their open turns make it fail, unless `evenIfBusy` says that nothing is running them.
 */
export async function forget(
  db: Kysely<Tables>,
  channel: string,
  person: string,
  evenIfBusy = false,
): Promise<Forgotten> {
  const peerIds = (await readPairings(db, { channel, person })).map(({ peerId }) => peerId);
  const isTheirs = (peerId: RawBuilder<string>) => sql<boolean>`${peerId} = any(${peerIds}::text[])`;
  const inTheirLane = isTheirs(PEER_OF_LANE);
  const namesTheirPeer = (field: "payload" | "value") =>
    isTheirs(
      sql.raw(`split_part(coalesce(record #>> '{${field},peerId}', record #>> '{${field},laneId}'), '/', 1)`),
    );

  if (evenIfBusy) await db.deleteFrom("coffer.open_turns").where(inTheirLane).execute();
  if (await db.selectFrom("coffer.open_turns").select("id").where(inTheirLane).executeTakeFirst()) {
    throw personBusy();
  }

  // Lanes go first, so that none is ever left with a conversation that is gone.
  await db.deleteFrom("coffer.lanes").where(isTheirs(sql`split_part(id, '/', 1)`)).execute();
  const forgotten = { turns: 0, conversations: 0 };
  for (const peerId of peerIds) {
    const next = (table: "coffer.ended_turns" | "coffer.conversations") =>
      db
        .selectFrom(table)
        .select("id")
        // "0" is the character after "/", so this is the peer's own lane and all of its threads.
        .where("lane_id", ">=", peerId)
        .where("lane_id", "<", `${peerId}0`)
        .where(PEER_OF_LANE, "=", peerId)
        .orderBy("lane_id")
        .limit(BATCH);
    for (let count = BATCH; count === BATCH; forgotten.turns += count) {
      const ids = (await next("coffer.ended_turns").execute()).map(({ id }) => id);
      count = await deleteTurns(db, ids);
    }
    for (let count = BATCH; count === BATCH; forgotten.conversations += count) {
      const batch = sql<boolean>`id = any(array${next("coffer.conversations")})`;
      count = (await db.deleteFrom("coffer.conversations").where(batch).returning("id").execute()).length;
    }
  }

  // A segment that is being built may have read their turns just before those went.
  await sql`with
    entries as (delete from coffer.outbox
      where channel = ${channel} and ${isTheirs(sql`split_part(record ->> 'laneId', '/', 1)`)}),
    items as (delete from coffer.inbox where channel = ${channel} and ${namesTheirPeer("payload")}),
    keyed as (delete from coffer.records
      where channel = ${channel} and kind <> 'person' and (record ->> 'person' = ${person} or ${namesTheirPeer("value")})),
    segments as (update coffer.search_segments set stale = true where summary is null)
    select ${sql.raw(DURABLY)}`.execute(db);
  return forgotten;
}

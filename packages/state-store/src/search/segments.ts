import { type Kysely, sql } from "kysely";
import type { Tables } from "../schema/tables.ts";

// The search index is made of segments. Each covers a range of `seq`, is written once, and says for each term
// which turns of that range have it. Turns that no segment covers yet are read directly, so none is missed.

/** The newest turns are indexed in small segments, which a large one replaces when its range is full. */
export const SMALL_SPAN = 2048;
export const LARGE_SPAN = 65_536;

export type Segment = Pick<Tables["coffer.search_segments"], "id" | "start" | "span" | "stale"> &
  NonNullable<Tables["coffer.search_segments"]["summary"]>;

/** The segments that are complete, in rising order and without overlap. */
export async function readSegments(db: Kysely<Tables>): Promise<Segment[]> {
  const rows = await db
    .selectFrom("coffer.search_segments")
    .selectAll()
    .orderBy("start")
    .orderBy("span", "desc")
    .orderBy("id", "desc")
    .execute();
  const segments: Segment[] = [];
  let covered = 0;
  for (const { summary, ...segment } of rows) {
    if (!summary || segment.start < covered) continue;
    segments.push({ ...segment, ...summary });
    covered = segment.start + segment.span;
  }
  return segments;
}

/** Deletes ended turns, has the segments that know them built again, and gives their number. */
export async function deleteTurns(db: Kysely<Tables>, ids: readonly string[]): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    with gone as (delete from coffer.ended_turns where id = any(${ids}::uuid[]) returning seq),
      marked as (update coffer.search_segments set stale = true
        where not stale and exists (select from gone where seq >= start and seq < start + span))
    select count(*) from gone`.execute(db);
  return rows[0]?.count ?? 0;
}

const TERMS_PER_DELETE = 4096;

/** Drops the segments that another has replaced, and the terms of those and of any that was given up. */
export async function sweepSegments(db: Kysely<Tables>): Promise<void> {
  await sql`delete from coffer.search_segments old where exists (
    select from coffer.search_segments new
    where new.summary is not null and (new.span, new.id) > (old.span, old.id)
      and old.start >= new.start and old.start < new.start + new.span)`.execute(db);
  // It hops through the key from one segment to the next.
  const { rows } = await sql<{ id: number }>`
    with recursive used (id) as (
      select min(segment) from coffer.search_terms
      union all
      select (select min(segment) from coffer.search_terms where segment > id) from used where id is not null)
    select id from used
    where id is not null and not exists (select from coffer.search_segments kept where kept.id = used.id)`.execute(
    db,
  );
  for (const { id } of rows) {
    for (let last: number | null = -1; last !== null; ) {
      const batch: { rows: { last: number | null }[] } = await sql<{ last: number | null }>`
        with gone as (delete from coffer.search_terms where ctid = any(array(
          select ctid from coffer.search_terms where segment = ${id} and term > ${last}
          order by term limit ${TERMS_PER_DELETE})) returning term)
        select max(term) as last from gone`.execute(db);
      last = batch.rows[0]?.last ?? null;
    }
  }
}

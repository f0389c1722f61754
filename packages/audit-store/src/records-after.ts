import type { Kysely } from "kysely";
import { awaitWriters } from "./await-writers.ts";
import {
  type AuditFilter,
  type AuditRecord,
  type AuditRow,
  type AuditTables,
  rowColumns,
  toRecord,
} from "./records.ts";

const IDS_PER_PAGE = 2000;

/** The matching records with a higher id than `after`, in the order of their ids. None can turn up later. */
export async function* recordsAfter(
  db: Kysely<AuditTables>,
  after: number,
  { type, channel, agent, sender, since, until, before = Infinity, limit }: AuditFilter,
): AsyncGenerator<AuditRecord> {
  const { first, last } = await db
    .selectFrom("coffer.audit")
    .select(({ cast, fn }) => [
      cast<string | null>(fn.min("id"), "text").as("first"),
      cast<string | null>(fn.max("id"), "text").as("last"),
    ])
    .executeTakeFirstOrThrow();
  const end = Math.min(Number(last), before - 1);
  if (end <= after) return;
  await awaitWriters(db, "coffer.audit_id_seq");

  let left = limit || Infinity;
  // The first page reaches back to `after`, for a record that was still being written when `first` was read.
  let to = Math.max(after, Number(first));
  for (let from = after; from < end; from = to) {
    to = Math.min(to + IDS_PER_PAGE, end);
    // The limit keeps the filters out of this part, and so the planner on the primary key.
    const stretch = db
      .selectFrom("coffer.audit")
      .selectAll()
      .where("id", ">", from)
      .where("id", "<=", to)
      .limit(to - from);
    let page = db.selectFrom(stretch.as("audit")).select(rowColumns()).orderBy("audit.id");
    if (type !== undefined) page = page.where("event_type", "=", type);
    if (channel !== undefined) page = page.where("resource", "=", `channel:${channel}`);
    if (agent !== undefined) page = page.where("agent_key", "=", agent);
    if (sender !== undefined) page = page.where("sender_id", "=", sender);
    if (since !== undefined) page = page.where("at", ">=", since.toISOString());
    if (until !== undefined) page = page.where("at", "<", until.toISOString());
    const rows = await page
      .limit(Math.min(left, to - from))
      .$castTo<AuditRow>()
      .execute();
    yield* rows.map(toRecord);
    left -= rows.length;
    if (left === 0) return;
  }
}

import { type Expression, expressionBuilder, type Kysely, type SqlBool, sql } from "kysely";
import type { Tables } from "./schema/tables.ts";

/** Short statements, so that none meets its deadline or holds up the embedded database. */
const BATCH = 5000;

type Pruned = "coffer.received_events" | "coffer.outbox" | "coffer.records";

export async function prune(db: Kysely<Tables>, channel: string, before: number): Promise<void> {
  const eb = expressionBuilder<Tables, Pruned>();
  const time = new Date(before).toISOString();

  async function deleteAll(table: Pruned, condition: Expression<SqlBool>): Promise<void> {
    const batch = db
      .selectFrom(table)
      .select(sql`ctid`.as("row"))
      .where("channel", "is not distinct from", channel)
      .where(condition)
      .limit(BATCH);
    const deletion = db.deleteFrom(table).where(sql<SqlBool>`ctid = any(array${batch})`).returning("channel");
    for (let count = BATCH; count === BATCH; ) count = (await deletion.execute()).length;
  }

  await deleteAll("coffer.received_events", eb("received_at", "<", time));
  await deleteAll("coffer.outbox", eb("created_at", "<", time).and("failure", "is not", null));
  await deleteAll("coffer.records", eb("expires_at", "<=", Date.now()));
}

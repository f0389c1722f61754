import { type Kysely, sql } from "kysely";
import { auditError } from "./audit-error.ts";

/** How one part of the schema `coffer` came to be. */
export interface SchemaHistory {
  readonly name: string;
  /** The statements that lead to each version, from 1. A released version is never edited. */
  readonly versions: readonly (readonly string[])[];
}

/**
 * Brings the schema `coffer` up to date, in one transaction and under a lock.
 * It fails with `SCHEMA_TOO_NEW` if a later release has been there.
 */
export async function migrate<Tables>(
  database: Kysely<Tables>,
  histories: readonly SchemaHistory[],
): Promise<void> {
  const db = database.withoutPlugins();
  if ((await pendingSteps(db, histories)).length === 0) return;
  await db
    .transaction()
    .setIsolationLevel("read committed")
    .execute(async (transaction) => {
      const run = (statement: string) => sql.raw(statement).execute(transaction);
      // A process that freezes here must not keep the others from starting.
      await run("set local idle_in_transaction_session_timeout = '10s'");
      await run("set local statement_timeout = 0");
      await run("set local lock_timeout = 0");
      await run("select pg_advisory_xact_lock(hashtextextended('coffer:migrations', 0))");
      // `if not exists` would need the right to create schemas, even when this one was made beforehand.
      const schema = await run("select 1 from pg_namespace where nspname = 'coffer'");
      if (schema.rows.length === 0) await run("create schema coffer");
      await run(`create table if not exists coffer.migrations (
        name text, version integer, applied_at timestamptz not null default now(), primary key (name, version))`);
      for (const { name, version, statements } of await pendingSteps(transaction, histories)) {
        for (const statement of statements) await run(statement);
        await sql`insert into coffer.migrations values (${name}, ${version})`.execute(transaction);
      }
    });
}

async function pendingSteps<Tables>(db: Kysely<Tables>, histories: readonly SchemaHistory[]) {
  const table = await sql`select 1 where to_regclass('coffer.migrations') is not null`.execute(db);
  const latest = sql<{ name: string; version: string }>`
    select name, max(version)::text as version from coffer.migrations group by name`;
  const applied = table.rows.length === 0 ? [] : (await latest.execute(db)).rows;
  return histories.flatMap(({ name, versions }) => {
    const current = Number(applied.find((row) => row.name === name)?.version ?? 0);
    if (current > versions.length) {
      throw auditError(
        "SCHEMA_TOO_NEW",
        `A newer Coffer has used this database: its ${name} tables are at version ${current}, and this ` +
          `release knows up to ${versions.length}. Upgrade Coffer, or restore a backup into an empty database.`,
      );
    }
    return versions.map((statements, index) => ({ name, version: index + 1, statements })).slice(current);
  });
}

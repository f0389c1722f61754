import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { auditError } from "./audit-error.ts";

/** How one part of the schema `coffer` came to be. */
export interface SchemaHistory {
  readonly name: string;
  /** The statements that lead to each version, from 1. A released version is never edited. */
  readonly versions: readonly (readonly string[])[];
  /** Statements such as `create or replace function`, run after the versions whenever either has changed. */
  readonly repeatable?: readonly string[];
}

interface Ledger {
  "coffer.migrations": { name: string; version: number };
}

interface Step {
  readonly name: string;
  readonly version: number;
  readonly statements: readonly string[];
  /** How the names begin of the ledger's rows that this step outdates. */
  readonly replaces?: string;
}

/**
 * Brings the schema `coffer` up to date, in one transaction and under a lock.
 * `onProgress` is called before each step of an upgrade, and not while a new database is set up.
 * It fails with `SCHEMA_TOO_NEW` if a later release has been there.
 */
export async function migrate<Tables>(
  database: Kysely<Tables>,
  histories: readonly SchemaHistory[],
  onProgress?: (progress: {
    readonly step: number;
    readonly steps: number;
    readonly description: string;
  }) => void,
): Promise<void> {
  const db = database.withoutPlugins() as unknown as Kysely<Ledger>;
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
      const steps = await pendingSteps(transaction, histories);
      const isUpgrade = (await run("select 1 from coffer.migrations limit 1")).rows.length > 0;
      for (const [index, { name, version, statements, replaces }] of steps.entries()) {
        const description = replaces ? "functions" : `version ${version} of the ${name} tables`;
        if (isUpgrade) onProgress?.({ step: index + 1, steps: steps.length, description });
        for (const statement of statements) await run(statement);
        if (replaces)
          await transaction.deleteFrom("coffer.migrations").where("name", "^@", replaces).execute();
        await transaction.insertInto("coffer.migrations").values({ name, version }).execute();
      }
    });
}

async function pendingSteps(db: Kysely<Ledger>, histories: readonly SchemaHistory[]): Promise<Step[]> {
  const table = await sql`select 1 where to_regclass('coffer.migrations') is not null`.execute(db);
  const ledger = db.selectFrom("coffer.migrations").select(["name", "version"]);
  const applied = table.rows.length === 0 ? [] : await ledger.execute();
  return histories.flatMap(({ name, versions, repeatable }) => {
    const current = Math.max(
      0,
      ...applied.filter((row) => row.name === name).map((row) => Number(row.version)),
    );
    if (current > versions.length) {
      throw auditError(
        "SCHEMA_TOO_NEW",
        `A newer Coffer has used this database: its ${name} tables are at version ${current}, and this ` +
          `release knows up to ${versions.length}. Upgrade Coffer, or restore a backup into an empty database.`,
      );
    }
    const steps = versions
      .map((statements, index) => ({ name, version: index + 1, statements }))
      .slice(current);
    if (!repeatable) return steps;
    const prefix = `${name}/repeatable/`;
    const installed = prefix + createHash("sha256").update(repeatable.join("\n")).digest("hex");
    if (steps.length === 0 && applied.some((row) => row.name === installed)) return [];
    return [
      ...steps,
      { name: installed, version: versions.length, statements: repeatable, replaces: prefix },
    ];
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { type Kysely, sql } from "kysely";
import { auditError } from "./audit-error.ts";

const PATIENCE_MS = 10_000;
const LONGEST_PAUSE_MS = 100;

/**
 * Waits for the transactions that have drawn a number from a sequence to end. Numbers are drawn in one order
 * and committed in another, so only after this is every number that had been drawn either visible or void.
 * Writers are not held up: drawing takes a shared lock on the sequence, and this only watches those locks.
 */
export async function awaitWriters<Tables>(database: Kysely<Tables>, sequence: string): Promise<void> {
  const writers = async (): Promise<string[]> => {
    const { rows } = await sql<{ writer: string }>`select virtualtransaction as writer from pg_locks
      where relation = ${sequence}::text::regclass and mode = 'RowExclusiveLock'
        and database = (select oid from pg_database where datname = current_database())
        and pid is distinct from pg_backend_pid()`.execute(database);
    return rows.map(({ writer }) => writer);
  };
  const deadline = performance.now() + PATIENCE_MS;
  let awaited = await writers();
  for (let pause = 1; awaited.length > 0; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    if (performance.now() > deadline) {
      throw auditError(
        "STORE_UNAVAILABLE",
        `A transaction has been writing to the database for over ${PATIENCE_MS / 1000} s, and what follows it cannot be read in order yet. Try again.`,
      );
    }
    await sleep(pause);
    const remaining = await writers();
    awaited = awaited.filter((writer) => remaining.includes(writer));
  }
}

import { errorMessage, type Logger } from "@coffer/channel-core";
import type { Query } from "../engine.ts";

const CHECK_EVERY_MS = 2000;
const WAL_BYTES_PER_ROUND = 16 * 1024 * 1024;

/**
 * PGlite has no background processes, so nothing else would reuse dead rows or trim the write-ahead log.
 * A round is due each time that the log crosses a mark, which also holds across many short runs.
 * Returns what stops it, after a last round if one is due.
 */
export async function startMaintenance(query: Query, logger: Logger): Promise<() => Promise<void>> {
  const readMark = async (): Promise<number | undefined> => {
    const text = `select div(pg_current_wal_insert_lsn() - '0/0', ${WAL_BYTES_PER_ROUND})::bigint as mark`;
    return (await query<{ mark: number }>({ text }))[0]?.mark;
  };
  let lastMark = await readMark();
  let running: Promise<void> | undefined;

  async function runIfDue(): Promise<void> {
    try {
      if ((await readMark()) === lastMark) return;
      await query({ text: "vacuum" });
      await query({ text: "checkpoint" });
      lastMark = await readMark();
    } catch (error) {
      logger.warn({ cause: errorMessage(error) }, "maintenance of the embedded database failed");
    } finally {
      running = undefined;
    }
  }

  const check = (): Promise<void> => {
    running ??= runIfDue();
    return running;
  };
  const timer = setInterval(check, CHECK_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return check();
  };
}

const TABLES_WITH_WORDS = [
  "ended_turns",
  "open_turns",
  "conversations",
  "outbox",
  "inbox",
  "records",
  "search_segments",
];

/** Rewrites the tables that hold people's words, and starts the log anew, so that no file keeps a deleted row. */
export async function scrub(query: Query, logger: Logger): Promise<void> {
  try {
    for (const table of TABLES_WITH_WORDS) await query({ text: `vacuum full coffer.${table}` });
    // A file of the log that waits for reuse keeps what it held, so each is used up and then removed.
    const files = await query({ text: "select name from pg_ls_waldir()" });
    await query({ text: "set wal_recycle = off" });
    for (const _file of files) {
      await query({ text: "select pg_switch_wal()" });
      await query({ text: "checkpoint" });
    }
    await query({ text: "reset wal_recycle" });
  } catch (error) {
    // The rows are gone all the same, and a full disk must not keep that from being recorded.
    logger.warn({ cause: errorMessage(error) }, "erased rows are still in the embedded database's files");
  }
}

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

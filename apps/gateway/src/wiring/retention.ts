import { errorMessage, type Logger } from "@coffer/channel-core";
import type { PostgresStore } from "@coffer/state-store";
import type { Config } from "../config/load-config.ts";

const HOUR_MS = 3_600_000;
const SHORTEST_INTERVAL_MS = 1000;

/** Expires old transcripts and audit records, now and then hourly. Returns what stops it. */
export function startRetention(
  store: PostgresStore,
  { transcripts, audit }: Config["retention"],
  logger: Logger,
): () => void {
  if (transcripts === undefined && audit === undefined) return () => {};
  // With a period of less than an hour, nothing should stay much over twice as long.
  const interval = Math.max(
    SHORTEST_INTERVAL_MS,
    Math.min(HOUR_MS, transcripts ?? HOUR_MS, audit ?? HOUR_MS),
  );
  const ago = (ms: number): Date => new Date(Math.max(0, Date.now() - ms));
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  async function expire(): Promise<void> {
    try {
      const history = transcripts === undefined ? undefined : await store.expireTranscripts(ago(transcripts));
      const records = audit === undefined ? 0 : await store.audit.expire(ago(audit));
      if (history?.turns || history?.conversations || records)
        logger.info({ ...history, records }, "Old records expired");
    } catch (error) {
      if (!stopped) logger.warn({ cause: errorMessage(error) }, "Could not expire old records");
    }
    if (!stopped) timer = setTimeout(expire, interval).unref();
  }

  void expire();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

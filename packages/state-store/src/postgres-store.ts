import { type AuditLog, auditLog, auditSchema, migrate } from "@coffer/audit-store";
import {
  type AuditEventType,
  type Forgotten,
  type Logger,
  type Store,
  silentLogger,
} from "@coffer/channel-core";
import { writeBackup } from "./backup/backup.ts";
import { type RestoreCounts, type RestoreOptions, restoreBackup } from "./backup/restore.ts";
import { setAsideRestoredWork } from "./backup/set-aside.ts";
import { createDatabase } from "./database.ts";
import { DURABLY, type Engine, INBOX_TOPIC, type Leases } from "./engine.ts";
import { openingError, runningError, storeClosed } from "./errors.ts";
import { expireTranscripts } from "./expire-transcripts.ts";
import { forget } from "./forget.ts";
import { prune } from "./prune.ts";
import { createReads } from "./reads.ts";
import { stateSchema } from "./schema/history.ts";
import { Indexer } from "./search/indexer.ts";

/** The store contract on Postgres, with what an operator needs besides. Its first use opens it. */
export interface PostgresStore extends Store {
  /**
   * Opens the database and migrates it. After a failure, the next call tries again. It fails with
   * - `STORE_UNAVAILABLE` when trying again later may help;
   * - `STORE_MISCONFIGURED` for a wrong URL, password, database, privilege, pooler or directory;
   * - `DATA_DIRECTORY_LOCKED` while another store has the embedded database open;
   * - `SCHEMA_TOO_NEW` when a later release has used the database.
   */
  ready(): Promise<void>;
  /** Rejects unless the database answers and takes commits. */
  ping(): Promise<void>;
  readonly audit: AuditLog;
  /**
   * Deletes the turns that ended before that time, and the conversations that then have none left.
   * A paired chat's current conversation stays and can go on. Usage totals do not change.
   */
  expireTranscripts(before: Date): Promise<Forgotten>;
  /**
   * Brings the search index up to date. A store does so by itself, in the background, once it has held a channel.
   * Searches find the same turns either way, but are slow over many that are not indexed.
   */
  indexTurns(): Promise<void>;
  /** Everything, as it stood at one moment, while writers carry on. */
  backup(): AsyncIterable<Uint8Array>;
  /**
   * Loads all of a backup or none of it. Whoever holds a channel loses it, and so reads it afresh.
   * It fails with `DATABASE_NOT_EMPTY`, `BACKUP_DAMAGED` or `BACKUP_TOO_NEW`.
   */
  restore(source: AsyncIterable<Uint8Array>, options?: RestoreOptions): Promise<RestoreCounts>;
  /** Gives up its leases and closes what it opened. Later calls fail with `STORE_CLOSED`. */
  close(): Promise<void>;
}

const MIGRATION_TIMEOUT_MS = 600_000;

export function createStore(openEngine: () => Promise<Engine>, logger: Logger = silentLogger): PostgresStore {
  let opening: Promise<{ readonly engine: Engine; readonly leases: Leases }> | undefined;
  let closing: Promise<void> | undefined;

  function open(): NonNullable<typeof opening> {
    if (closing) return Promise.reject(storeClosed());
    opening ??= prepare(openEngine, logger).then(
      (engine) => ({ engine, leases: engine.leases(query) }),
      (error) => {
        opening = undefined;
        throw openingError(error);
      },
    );
    return opening;
  }

  const { query, db } = createDatabase(async () => (await open()).engine.connect(), runningError);
  const audit = auditLog(db);
  const reads = createReads(db);
  const indexer = new Indexer(db, logger);

  return {
    ...reads,
    audit,

    async ready() {
      await open();
    },

    async ping() {
      await query({ text: "select 1" });
      // A database on a full disk still answers reads.
      const { engine, leases } = await open();
      engine.checkRoom?.();
      for (const { stalledBy } of leases.held()) if (stalledBy) throw stalledBy;
    },

    async acquire(channel, observer) {
      const lease = await (await open()).leases.acquire(channel, observer);
      if (!lease) return undefined;
      try {
        await setAsideRestoredWork(reads, channel, lease, observer);
        indexer.start();
        return lease;
      } catch (error) {
        await lease.release();
        throw error;
      }
    },

    async submit(channel, item) {
      const { leases } = await open();
      // Reading the id out of the JSON refuses NUL and lone surrogates, on which a restore would fail.
      await query({
        text: `with item as (
            insert into coffer.inbox (channel, id, record) values ($1, $2::json ->> 'id', $2) on conflict do nothing
          ) select pg_notify('${INBOX_TOPIC}', $1), ${DURABLY}`,
        values: [channel, JSON.stringify(item)],
      });
      leases.submitted?.(channel);
    },

    prune: (channel, before) => prune(db, channel, before),

    async forget(channel, person) {
      const forgotten = await forget(db, channel, person);
      await indexer.catchUp();
      await (await open()).engine.scrub?.();
      return forgotten;
    },

    async expireTranscripts(before) {
      const expired = await expireTranscripts(db, before.getTime());
      await indexer.catchUp();
      return expired;
    },

    indexTurns: () => indexer.catchUp(),

    async auditTrail(channel, limit) {
      const newest = limit > 0 ? await audit.query({ channel, limit }) : [];
      return newest
        .sort((a, b) => a.id - b.id)
        .map(({ at, event_type, actor, resource, details }) => ({
          at: Date.parse(at),
          eventType: event_type as AuditEventType,
          actor,
          resource,
          details,
        }));
    },

    async *backup() {
      yield* writeBackup((await open()).engine);
    },

    async restore(source, options = {}) {
      const { engine, leases } = await open();
      const counts = await restoreBackup(engine, source, options);
      for (const lease of leases.held()) lease.lose("A backup has been restored.");
      return counts;
    },

    close() {
      indexer.stop();
      closing ??= (async () => (await opening?.catch(() => undefined))?.engine.close())();
      return closing;
    },
  };
}

async function prepare(openEngine: () => Promise<Engine>, logger: Logger): Promise<Engine> {
  const engine = await openEngine();
  try {
    const { db } = createDatabase(engine.connect, openingError, MIGRATION_TIMEOUT_MS);
    await migrate(db, [auditSchema, stateSchema], ({ step, steps, description }) =>
      logger.info({ step, steps }, `Migrating the database, step ${step} of ${steps}: ${description}`),
    );
    return engine;
  } catch (error) {
    await engine.close();
    throw error;
  }
}

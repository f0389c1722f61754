import { auditLog } from "@coffer/audit-store";
import { CofferError } from "@coffer/channel-core";
import { type Kysely, sql } from "kysely";
import { createDatabase } from "../database.ts";
import { DURABLY, type Engine } from "../engine.ts";
import { runningError } from "../errors.ts";
import { forget } from "../forget.ts";
import { RECOVER_PAIRINGS } from "../pairings.ts";
import type { Tables } from "../schema/tables.ts";
import { TABLES } from "./format.ts";
import { damaged, type Header, readBackup } from "./read-backup.ts";
import { RESTORED, type Restored } from "./set-aside.ts";

/** Options for `PostgresStore.restore`. */
export interface RestoreOptions {
  /**
   * True says that nothing has run since the backup, so the prompts and replies that wait in it are run and
   * sent. Otherwise they are set aside, and their chats are told. A function gets the time of the backup.
   */
  readonly resume?: boolean | ((takenAt: Date) => boolean | undefined);
  /** The ids of peers that have been unpaired. Those that the backup holds are unpaired again. */
  readonly unpaired?: readonly string[];
  /** People whose words were erased, and when. A backup from before then is loaded without those words. */
  readonly forgotten?: readonly { readonly channel: string; readonly person: string; readonly at: number }[];
}

/** What a restore loaded. */
export interface RestoreCounts {
  readonly rows: number;
  /** The rows of each table that had any. */
  readonly tables: Readonly<Record<string, number>>;
  /** Whether the work that waits in the backup goes on. */
  readonly resumed: boolean;
}

type Db = Kysely<Tables>;

/** A row in any of these is someone's work. The others fill up as soon as a gateway opens the database. */
const HISTORY = ["audit", "peers", "conversations", "open_turns", "ended_turns"];
const ORDERED = ["inbox", "pairing_codes", "peers", "conversations", "turns", "outbox"];
const TIMEOUT_MS = 600_000;

export async function restoreBackup(
  engine: Engine,
  source: AsyncIterable<Uint8Array>,
  { resume, unpaired = [], forgotten = [] }: RestoreOptions,
): Promise<RestoreCounts> {
  const { db } = createDatabase(engine.connectAside, explain, TIMEOUT_MS);
  return db.connection().execute(async (connection) => {
    try {
      await sql`begin`.execute(connection);
      await sql.raw(`select ${DURABLY}`).execute(connection);
      await makeRoom(connection);
      const { header, tables } = await load(connection, source);
      if (header.version === 1) for (const text of RECOVER_PAIRINGS) await sql.raw(text).execute(connection);
      await unpairAgain(connection, unpaired);
      const asked = typeof resume === "function" ? resume(header.takenAt) : resume;
      const resumed = asked ?? (await wasMadeForAMove(connection, header));
      for (const { channel, person, at } of forgotten) {
        if (at >= header.takenAt.getTime()) await forget(connection, channel, person, true);
      }
      if (!resumed) await markRestored(connection, header);
      await sql`commit`.execute(connection);
      return { rows: Object.values(tables).reduce((sum, rows) => sum + rows, 0), tables, resumed };
    } catch (error) {
      // Not Kysely's transaction, where a rollback that fails would hide the cause.
      await sql`rollback`.execute(connection).catch(() => {});
      throw error;
    }
  });
}

function explain(error: unknown): CofferError {
  const explained = runningError(error);
  return explained.code === "STORE_REFUSED"
    ? damaged(`The backup is damaged. ${explained.message}`)
    : explained;
}

/** A table of the backup, for a statement that names none of its columns. */
function tableOf(name: string): keyof Tables {
  return `coffer.${name}` as keyof Tables;
}

async function makeRoom(db: Db): Promise<void> {
  const refuseIfUsed = async (): Promise<void> => {
    const probe = db.selectNoFrom((eb) =>
      eb.or(HISTORY.map((table) => eb.exists(eb.selectFrom(tableOf(table)).selectAll()))).as("used"),
    );
    if (!(await probe.executeTakeFirstOrThrow()).used) return;
    throw new CofferError(
      "DATABASE_NOT_EMPTY",
      "The database already holds owners, conversations or audit records, so nothing was restored. " +
        "Restore into a new database or an empty data directory, before a gateway first starts on it.",
    );
  };
  const tables = [...TABLES.keys()];
  // First without the lock, so that a mistaken restore does not hold up a working gateway.
  await refuseIfUsed();
  await sql.raw(`lock ${tables.map(tableOf).join(", ")} in exclusive mode`).execute(db);
  await refuseIfUsed();
  // The epochs go with the channels, so that no earlier lease can write.
  for (const table of [...tables, "search_segments"]) {
    if (!HISTORY.includes(table)) await db.deleteFrom(tableOf(table)).execute();
  }
}

async function load(
  db: Db,
  source: AsyncIterable<Uint8Array>,
): Promise<{ header: Header; tables: Record<string, number> }> {
  const tables: Record<string, number> = {};
  let header: Header | undefined;
  const batches = readBackup(source, (first) => {
    header = first;
  });
  for await (const { table, rows } of batches) {
    const [target, columns] = [sql.raw(tableOf(table)), sql.raw(TABLES.get(table) ?? "")];
    await sql`insert into ${target} (${columns})
      select ${columns} from json_populate_recordset(null::${target}, ${`[${rows.join()}]`})`.execute(db);
    tables[table] = (tables[table] ?? 0) + rows.length;
  }
  const highest = ORDERED.map((table) => `(select max(seq) from coffer.${table})`);
  await sql`select setval('coffer.seq', greatest(${sql.raw(highest.join(", "))})),
    setval('coffer.audit_id_seq', greatest(
      (select max(id) from coffer.audit), (select max(id) from coffer.audit_heads)))`.execute(db);
  // A file that has been read to its end has had a first line.
  return { header: header as Header, tables };
}

async function unpairAgain(db: Db, peerIds: readonly string[]): Promise<void> {
  const removed = await db
    .deleteFrom("coffer.peers")
    .where((eb) => eb(eb.cast("id", "text"), "=", eb.fn.any(eb.val(peerIds))))
    .returning(["channel", "record"])
    .execute();
  await auditLog(db).append(
    removed.map(({ channel, record }) => ({
      at: Date.now(),
      eventType: "CHANNEL_UNPAIRED",
      actor: "system",
      resource: `channel:${channel}`,
      details: { chat_id: record.chatId, sender_id: record.senderId, reason: "restore" },
    })),
  );
}

/**
 * Format 1 was written under the promise that its waiting work goes on. That is kept for a gateway that had
 * been stopped. One with a running turn was still at work, and so went on to its queue.
 */
async function wasMadeForAMove(db: Db, { version }: Header): Promise<boolean> {
  if (version > 1) return false;
  const running = db.selectFrom("coffer.open_turns").select("id").where("state", "=", "running").limit(1);
  return (await running.executeTakeFirst()) === undefined;
}

/** Only a channel's holder may write to it, so the first one does the setting aside. */
async function markRestored(db: Db, { takenAt }: Header): Promise<void> {
  const items = await db.selectFrom("coffer.inbox").select(["channel", "id"]).execute();
  const channels = await db.selectFrom("coffer.channels").select("name").execute();
  for (const channel of new Set([
    ...channels.map(({ name }) => name),
    ...items.map((item) => item.channel),
  ])) {
    const inbox = items.filter((item) => item.channel === channel).map(({ id }) => id);
    const value: Restored = { takenAt: takenAt.toISOString(), inbox };
    const record = sql<never>`${JSON.stringify({ ...RESTORED, value })}`;
    await db
      .insertInto("coffer.records")
      .values({ channel, ...RESTORED, record })
      .onConflict((conflict) => conflict.columns(["channel", "kind", "key"]).doUpdateSet({ record }))
      .execute();
  }
}

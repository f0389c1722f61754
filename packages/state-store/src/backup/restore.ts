import { CofferError } from "@coffer/channel-core";
import { DURABLY, type Engine, type Query } from "../engine.ts";
import { runningError } from "../errors.ts";
import { TABLES } from "./format.ts";
import { damaged, readBackup } from "./read-backup.ts";

/** What a restore loaded. */
export interface RestoreCounts {
  readonly rows: number;
  /** The rows of each table that had any. */
  readonly tables: Readonly<Record<string, number>>;
}

/** A row in any of these is someone's work. The others fill up as soon as a gateway opens the database. */
const HISTORY = ["audit", "peers", "conversations", "open_turns", "ended_turns"];
const ORDERED = ["inbox", "pairing_codes", "peers", "conversations", "turns", "outbox"];
const TIMEOUT_MS = 600_000;

export async function restoreBackup(
  engine: Engine,
  source: AsyncIterable<Uint8Array>,
): Promise<RestoreCounts> {
  const fail = (error: unknown): never => {
    const explained = runningError(error);
    throw explained.code === "STORE_REFUSED"
      ? damaged(`The backup is damaged. ${explained.message}`)
      : explained;
  };
  const connection = await engine.connectAside().catch(fail);
  const query: Query = <Row>(statement: Parameters<Query>[0]) =>
    connection.query<Row>({ ...statement, timeoutMs: TIMEOUT_MS }).catch(fail);
  try {
    await query({ text: `begin; select ${DURABLY}` });
    await makeRoom(query);
    const counts = await load(query, source);
    await query({ text: "commit" });
    return counts;
  } catch (error) {
    await connection.query({ text: "rollback" }).catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

async function makeRoom(query: Query): Promise<void> {
  const refuseIfUsed = async (): Promise<void> => {
    const probes = HISTORY.map((table) => `exists (select from coffer.${table})`);
    if ((await query({ text: `select 1 where ${probes.join(" or ")}` })).length === 0) return;
    throw new CofferError(
      "DATABASE_NOT_EMPTY",
      "The database already holds owners, conversations or audit records, so nothing was restored. " +
        "Restore into a new database or an empty data directory, before a gateway first starts on it.",
    );
  };
  const tables = [...TABLES.keys()];
  // First without the lock, so that a mistaken restore does not hold up a working gateway.
  await refuseIfUsed();
  await query({ text: `lock ${tables.map((table) => `coffer.${table}`).join(", ")} in exclusive mode` });
  await refuseIfUsed();
  // The epochs go with the channels, so that no earlier lease can write.
  for (const table of tables) {
    if (!HISTORY.includes(table)) await query({ text: `delete from coffer.${table}` });
  }
}

async function load(query: Query, source: AsyncIterable<Uint8Array>): Promise<RestoreCounts> {
  const tables: Record<string, number> = {};
  for await (const { table, rows } of readBackup(source)) {
    const columns = TABLES.get(table);
    await query({
      text: `insert into coffer.${table} (${columns})
        select ${columns} from json_populate_recordset(null::coffer.${table}, $1)`,
      values: [`[${rows.join()}]`],
    });
    tables[table] = (tables[table] ?? 0) + rows.length;
  }
  const highest = ORDERED.map((table) => `(select max(seq) from coffer.${table})`);
  await query({
    text: `select setval('coffer.seq', greatest(${highest.join(", ")})),
      setval('coffer.audit_id_seq', greatest(
        (select max(id) from coffer.audit), (select max(id) from coffer.audit_heads)))`,
  });
  return { rows: Object.values(tables).reduce((sum, rows) => sum + rows, 0), tables };
}

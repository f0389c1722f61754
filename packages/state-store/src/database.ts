import type { CofferError } from "@coffer/channel-core";
import { Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import type { Connection, Query, Statement } from "./engine.ts";
import type { Tables } from "./schema/tables.ts";

/** Both ways to reach the database, over one source of connections and with the store's own errors. */
export interface Database {
  readonly query: Query;
  readonly db: Kysely<Tables>;
}

export function createDatabase(
  connect: () => Promise<Connection>,
  explain: (error: unknown) => CofferError,
  timeoutMs?: number,
): Database {
  const fail = (error: unknown): never => {
    throw explain(error);
  };

  async function query<Row>(statement: Statement): Promise<Row[]> {
    const connection = await connect().catch(fail);
    try {
      return await connection.query<Row>(statement).catch(fail);
    } finally {
      connection.release();
    }
  }

  async function client(): Promise<PostgresPoolClient> {
    const connection = await connect().catch(fail);
    const run = async (text: string, values: readonly unknown[]) => ({
      rows: await connection.query({ text, values, timeoutMs }).catch(fail),
    });
    // Kysely's type also has an overload for cursors, and row counts. Neither is used here.
    return { query: run as PostgresPoolClient["query"], release: () => connection.release() };
  }

  const pool = { connect: client, end: async () => {}, options: {} };
  return { query, db: new Kysely({ dialect: new PostgresDialect({ pool }) }) };
}

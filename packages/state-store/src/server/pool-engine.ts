import { errorMessage, type Logger } from "@coffer/channel-core";
import type pg from "pg";
import { withDeadline } from "../deadline.ts";
import type { Connection, Engine, Statement } from "../engine.ts";
import { checkServer } from "./check-server.ts";
import { clientConnection, hangUp } from "./client-connection.ts";
import { ServerLeases } from "./server-leases.ts";
import { sessionSettings } from "./session-settings.ts";

export interface PoolSettings {
  readonly leaseTimeoutMs: number;
  readonly connectTimeoutMs: number;
  readonly queryTimeoutMs: number;
  readonly logger: Logger;
}

/** A server, reached through a pool and through single connections that are made with the pool's settings. */
export async function poolEngine(pool: pg.Pool, settings: PoolSettings): Promise<Engine> {
  const { leaseTimeoutMs, connectTimeoutMs, queryTimeoutMs, logger } = settings;
  const aside = new Set<pg.Client>();
  let leases: ServerLeases | undefined;

  function newClient(): pg.Client {
    const { Client } = pool as pg.Pool & { Client: typeof pg.Client };
    return new Client(pool.options).on("error", () => {});
  }

  async function connect(): Promise<Connection> {
    const connecting = pool.connect();
    const client = await withDeadline(connecting, connectTimeoutMs).catch((error) => {
      connecting.then((late) => late.release()).catch(() => {});
      throw error;
    });
    return clientConnection(client, queryTimeoutMs, (broken) => client.release(broken));
  }

  async function connectAside(...first: Statement[]): Promise<Connection & { readonly client: pg.Client }> {
    const client = newClient();
    const connection = clientConnection(client, queryTimeoutMs, () => {
      aside.delete(client);
      hangUp(client);
    });
    aside.add(client);
    try {
      await withDeadline(client.connect(), connectTimeoutMs);
      for (const statement of first) await connection.query(statement);
      return { ...connection, client };
    } catch (error) {
      connection.release();
      throw error;
    }
  }

  // Before anything is set on a session that a pooler could hand to another program.
  await checkServer(connectAside);

  // Without a listener, a server that restarts while a connection is idle would end the process.
  const onIdleError = (error: Error): void =>
    logger.debug({ cause: errorMessage(error) }, "an idle database connection failed");
  pool.on("error", onIdleError);

  return {
    connect,
    connectAside: () => connectAside(sessionSettings()),
    openCursors(selects) {
      const cursors = Array.from(
        selects,
        ([name, select]) => `declare ${name} no scroll cursor for ${select}`,
      );
      const text = `begin isolation level repeatable read read only; ${cursors.join(";")}`;
      return connectAside(sessionSettings(), { text });
    },
    leases(query) {
      leases = new ServerLeases({ newClient, query, timeoutMs: leaseTimeoutMs, logger });
      return leases;
    },
    async close() {
      await leases?.close();
      for (const client of aside) hangUp(client);
      pool.off("error", onIdleError);
    },
  };
}

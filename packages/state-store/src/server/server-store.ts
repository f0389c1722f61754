import { CofferError, errorMessage, type Logger, silentLogger } from "@coffer/channel-core";
import type pg from "pg";
import { withDeadline } from "../deadline.ts";
import type { Connection, Engine } from "../engine.ts";
import { createStore, type PostgresStore } from "../postgres-store.ts";
import { clientConnection, hangUp } from "./client-connection.ts";
import { ServerLeases } from "./server-leases.ts";

/** Options for `postgresStore` and `serverStore`. */
export interface ServerStoreOptions {
  /** How long a holder that is frozen or cut off keeps its channels. 10,000 unless set. */
  readonly leaseTimeoutMs?: number;
  /** How long a call waits for a connection before it fails with `STORE_UNAVAILABLE`. 5,000 unless set. */
  readonly connectTimeoutMs?: number;
  /** The same for the answer to a statement. 15,000 unless set. */
  readonly queryTimeoutMs?: number;
  readonly logger?: Logger;
}

const CONNECT_TIMEOUT_MS = 5000;
const DRAIN_MS = 1000;

/**
 * Keeps Coffer's state in the schema `coffer`, through a pool that stays yours. The pool may be as small as
 * one: locks, backups and restores use connections of their own, made with the pool's settings.
 */
export function postgresStore(pool: pg.Pool, options: ServerStoreOptions = {}): PostgresStore {
  return createStore(async () => poolEngine(pool, options));
}

/** Keeps Coffer's state on the Postgres server at a URL, through a pool that `close` ends. */
export function serverStore(url: string, options: ServerStoreOptions = {}): PostgresStore {
  return createStore(async () => {
    const { Pool } = (await import("pg")).default;
    const pool = new Pool({
      connectionString: checked(url.trim()),
      connectionTimeoutMillis: options.connectTimeoutMs ?? CONNECT_TIMEOUT_MS,
      // The first message after a quiet hour should not wait for a new connection.
      min: 1,
      keepAlive: true,
      keepAliveInitialDelayMillis: 60_000,
      fallback_application_name: "coffer",
    });
    const clients = new Set<pg.PoolClient>();
    pool.on("connect", (client) => clients.add(client));
    pool.on("remove", (client) => clients.delete(client));
    pool.on("error", () => {});
    const engine = poolEngine(pool, options);
    return {
      ...engine,
      async close() {
        await engine.close();
        await withDeadline(pool.end(), DRAIN_MS).catch(() => {});
        for (const client of clients) hangUp(client);
      },
    };
  });
}

/** Where a password has a bare `/`, `?` or `#`, pg takes parts of it for a host or a name, and quotes them. */
function checked(url: string): string {
  const afterHost = /^postgres(?:ql)?:\/\/[^/?#]*(.*)$/i.exec(url)?.[1];
  // There, an @ is at home only in the value of a parameter.
  if (afterHost !== undefined && !/^[^?]*(\?[^=]*)?@/.test(afterHost)) return url;
  throw new CofferError(
    "STORE_MISCONFIGURED",
    "The database URL is not of the form postgres://user:password@host:5432/database. " +
      "In the password, write / as %2F, ? as %3F and # as %23.",
  );
}

function poolEngine(pool: pg.Pool, options: ServerStoreOptions): Engine {
  const {
    leaseTimeoutMs = 10_000,
    connectTimeoutMs = CONNECT_TIMEOUT_MS,
    queryTimeoutMs = 15_000,
    logger = silentLogger,
  } = options;
  const aside = new Set<pg.Client>();
  let leases: ServerLeases | undefined;

  // Without a listener, a server that restarts while a connection is idle would end the process.
  const onIdleError = (error: Error): void =>
    logger.debug({ cause: errorMessage(error) }, "an idle database connection failed");
  pool.on("error", onIdleError);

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

  async function connectAside(): Promise<Connection> {
    const client = newClient();
    const release = (): void => {
      aside.delete(client);
      hangUp(client);
    };
    aside.add(client);
    await withDeadline(client.connect(), connectTimeoutMs).catch((error) => {
      release();
      throw error;
    });
    return clientConnection(client, queryTimeoutMs, release);
  }

  return {
    connect,
    connectAside,
    async openCursors(selects) {
      const connection = await connectAside();
      const cursors = Array.from(
        selects,
        ([name, select]) => `declare ${name} no scroll cursor for ${select}`,
      );
      try {
        await connection.query({
          text: `begin isolation level repeatable read read only; ${cursors.join(";")}`,
        });
        return connection;
      } catch (error) {
        connection.release();
        throw error;
      }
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

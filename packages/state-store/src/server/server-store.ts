import { CofferError, checkKeys, type Logger, silentLogger } from "@coffer/channel-core";
import type pg from "pg";
import { withDeadline } from "../deadline.ts";
import { createStore, type PostgresStore } from "../postgres-store.ts";
import { hangUp, runOn } from "./client-connection.ts";
import { type PoolSettings, poolEngine } from "./pool-engine.ts";
import { sessionSettings } from "./session-settings.ts";
import { tlsClients } from "./tls-client.ts";

const OPTION_KEYS = [
  "leaseTimeoutMs",
  "connectTimeoutMs",
  "queryTimeoutMs",
  "environment",
  "logger",
] as const;

/** Options for `postgresStore` and `serverStore`. */
export interface ServerStoreOptions {
  /** How long a holder that is frozen or cut off keeps its channels. 10,000 unless set. */
  readonly leaseTimeoutMs?: number;
  /** How long a call waits for a connection before it fails with `STORE_UNAVAILABLE`. 5,000 unless set. */
  readonly connectTimeoutMs?: number;
  /** The same for the answer to a statement. 15,000 unless set. */
  readonly queryTimeoutMs?: number;
  /** For `serverStore`: where `PGSSLMODE` and libpq's other TLS variables are read. Usually `process.env`. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly logger?: Logger;
}

const DRAIN_MS = 1000;

/**
 * Keeps Coffer's state in the schema `coffer`, through a pool that stays yours. The pool may be as small as
 * one: locks, backups and restores use connections of their own, made with the pool's settings.
 *
 * ```ts
 * const store = postgresStore(new pg.Pool({ connectionString }));
 * ```
 */
export function postgresStore(pool: pg.Pool, options: ServerStoreOptions = {}): PostgresStore {
  checkKeys(options, "postgresStore's options", OPTION_KEYS);
  if (typeof pool?.connect !== "function") {
    throw new CofferError("INVALID_OPTION", "postgresStore takes a pg.Pool. For a URL, use serverStore.");
  }
  return createStore(() => poolEngine(pool, withDefaults(options)), options.logger);
}

/**
 * Keeps Coffer's state on the Postgres server at a URL, through a pool that `close` ends.
 *
 * ```ts
 * const store = serverStore("postgres://coffer@localhost/coffer");
 * ```
 */
export function serverStore(url: string, options: ServerStoreOptions = {}): PostgresStore {
  checkKeys(options, "serverStore's options", OPTION_KEYS);
  return createStore(async () => {
    const { Pool, Client: BaseClient } = (await import("pg")).default;
    const { tlsSettings } = await import("./tls-settings.ts");
    // pg sees PGSSLMODE by itself, and takes any mode with TLS for the strictest. That must not be weakened.
    const environment = options.environment ?? {
      PGSSLMODE: new BaseClient().ssl ? "verify-full" : undefined,
    };
    const tls = tlsSettings(checked(url.trim()), environment);
    const { Client, firstContact } = tlsClients(BaseClient, tls);
    const settings = withDefaults(options);
    const { connectTimeoutMs, queryTimeoutMs } = settings;
    const clients = new Set<pg.Client>();
    const pool = new Pool({
      Client,
      connectionString: tls.url,
      connectionTimeoutMillis: connectTimeoutMs,
      // The first message after a quiet hour should not wait for a new connection.
      min: 1,
      keepAlive: true,
      keepAliveInitialDelayMillis: 60_000,
      fallback_application_name: "coffer",
      async onConnect(base) {
        const client = base as pg.Client;
        clients.add(client.once("end", () => clients.delete(client)));
        // A statement that was given up would go on waiting for its lock, and each retry would add another.
        await runOn(client, sessionSettings({ lock_timeout: Math.ceil(queryTimeoutMs) }), connectTimeoutMs);
      },
    });
    pool.on("error", () => {});
    const engine = await firstContact(() => poolEngine(pool, settings));
    return {
      ...engine,
      async close() {
        await engine.close();
        await withDeadline(pool.end(), DRAIN_MS).catch(() => {});
        for (const client of clients) hangUp(client);
      },
    };
  }, options.logger);
}

/** Where a password has a bare `/`, `?` or `#`, pg takes parts of it for a host or a name, and quotes them. */
function checked(url: string): string {
  const afterHost = /^postgres(?:ql)?:\/\/[^/?#]*(.*)$/i.exec(url)?.[1];
  if (/^[^/]*\/\/(?:[^/?#]*@)?[^/?#@]*,[^/?#@]*(?:[/?][^@]*)?$/.test(url)) {
    throw new CofferError(
      "STORE_MISCONFIGURED",
      "The database URL lists several hosts. Give one name that always leads to the primary server.",
    );
  }
  // There, an @ is at home only in the value of a parameter.
  if (afterHost !== undefined && !/^[^?]*(\?[^=]*)?@/.test(afterHost)) return url;
  throw new CofferError(
    "STORE_MISCONFIGURED",
    "The database URL is not of the form postgres://user:password@host:5432/database. " +
      "In the password, write / as %2F, ? as %3F and # as %23.",
  );
}

function withDefaults(options: ServerStoreOptions): PoolSettings {
  const {
    leaseTimeoutMs = 10_000,
    connectTimeoutMs = 5000,
    queryTimeoutMs = 15_000,
    logger = silentLogger,
  } = options;
  return { leaseTimeoutMs, connectTimeoutMs, queryTimeoutMs, logger };
}

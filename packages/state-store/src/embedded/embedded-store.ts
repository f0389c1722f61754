import { statfsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import {
  CofferError,
  checkKeys,
  errorMessage,
  isCofferError,
  type Logger,
  silentLogger,
} from "@coffer/channel-core";
import { withDeadline } from "../deadline.ts";
import type { Connection, Engine, Statement } from "../engine.ts";
import { storeClosed } from "../errors.ts";
import { createStore, type PostgresStore } from "../postgres-store.ts";
import { ensureCluster, lockCluster, lockDirectory } from "./data-directory.ts";
import { LocalLeases } from "./local-leases.ts";
import { scrub, startMaintenance } from "./maintenance.ts";
import { PGliteBackend } from "./pglite-backend.ts";

/** Options for `embeddedStore`. */
export interface EmbeddedStoreOptions {
  /**
   * Turns off V8's optimising compiler for WebAssembly, which saves much memory and start-up time.
   * It holds for the whole process, so it is for an application to choose.
   */
  readonly leanWasm?: boolean;
  readonly logger?: Logger;
}

const DRAIN_MS = 1000;
/** With less than this free, the next commit may be the one that fails. */
const LEAST_FREE_BYTES = 1024 * 1024;

/**
 * Keeps Coffer's state in a directory, on a Postgres that runs inside this process.
 *
 * ```ts
 * const switchboard = createSwitchboard({ store: embeddedStore("data"), agents, channels });
 * ```
 */
export function embeddedStore(directory: string, options: EmbeddedStoreOptions = {}): PostgresStore {
  checkKeys(options, "embeddedStore's options", ["leanWasm", "logger"]);
  const path = resolve(directory);
  return createStore(async () => {
    if (options.leanWasm) {
      setFlagsFromString("--no-wasm-tier-up");
      setFlagsFromString("--no-wasm-dynamic-tiering");
    }
    const locks: (() => void)[] = [];
    const unlock = (): void => {
      for (const release of locks.splice(0)) release();
    };
    try {
      locks.push(lockDirectory(path));
      const folder = await ensureCluster(path);
      locks.push(lockCluster(path));
      return await embeddedEngine(folder, unlock, options.logger ?? silentLogger);
    } catch (error) {
      unlock();
      if (isCofferError(error)) throw error;
      throw new CofferError(
        "STORE_MISCONFIGURED",
        `Cannot open the database in ${path}: ${errorMessage(error)}. Check that the directory is writable ` +
          "and that its disk has room. If it is damaged, move it away and restore a backup.",
      );
    }
  }, options.logger);
}

async function embeddedEngine(folder: string, unlock: () => void, logger: Logger): Promise<Engine> {
  let backend = await PGliteBackend.start(folder);
  let queue = Promise.resolve();
  let running: Promise<unknown> = Promise.resolve();
  let leases: LocalLeases | undefined;
  let closed = false;

  async function execute<Row>(statement: Statement): Promise<Row[]> {
    // PGlite never waits for I/O, so a loop of statements would keep every socket and timer waiting.
    await setImmediate();
    if (closed) throw storeClosed();
    if (backend.crashed) backend = await PGliteBackend.start(folder);
    return backend.run<Row>(statement);
  }

  function run<Row>(statement: Statement): Promise<Row[]> {
    const result = execute<Row>(statement);
    running = result;
    return result;
  }

  /** There is one connection, which callers get in turn. */
  function connect(): Promise<Connection> {
    return new Promise((grant) => {
      queue = queue.then(() => new Promise((release) => grant({ query: run, release })));
    });
  }

  async function query<Row>(statement: Statement): Promise<Row[]> {
    const connection = await connect();
    return connection.query<Row>(statement).finally(connection.release);
  }

  const stopMaintenance = await startMaintenance(query, logger);

  return {
    connect,
    connectAside: connect,
    // A held cursor copies its rows aside at once, which frees the one connection for commits.
    async openCursors(selects) {
      const cursors = Array.from(
        selects,
        ([name, select]) => `declare ${name} cursor with hold for ${select}`,
      );
      await query({ text: cursors.join(";") });
      const closing = Array.from(selects.keys(), (name) => `close ${name}`).join(";");
      return { query, release: () => void query({ text: closing }).catch(() => {}) };
    },
    scrub: () => scrub(query, logger),
    checkRoom() {
      const { bavail, bsize, blocks } = statfsSync(folder);
      // A file system that does not know its size reports no blocks at all.
      if (blocks === 0 || bavail * bsize >= LEAST_FREE_BYTES) return;
      throw new CofferError("STORE_UNAVAILABLE", `The disk that holds ${folder} is full. Make room on it.`);
    },
    leases(commitQuery) {
      leases = new LocalLeases(commitQuery);
      return leases;
    },
    async close() {
      await leases?.close();
      // Statements that are waiting get their turn, but a restore whose source has stalled is given up.
      const drained = stopMaintenance().then(() => queue);
      await withDeadline(drained, DRAIN_MS).catch(() => {});
      closed = true;
      await running.catch(() => {});
      await backend.close().finally(unlock);
    },
  };
}

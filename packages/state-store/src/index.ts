/**
 * Keeps a switchboard's state in Postgres, either on a server or inside this process.
 *
 * @example
 * ```ts
 * import { embeddedStore, serverStore } from "@coffer/state-store";
 *
 * const url = process.env.DATABASE_URL;
 * const store = url ? serverStore(url) : embeddedStore("data");
 * console.log(await store.usage({ byDay: true }));
 * await store.close();
 * ```
 *
 * @module
 */
export type { RestoreOptions } from "./backup/restore.ts";
export { type EmbeddedStoreOptions, embeddedStore } from "./embedded/embedded-store.ts";
export type { PostgresStore } from "./postgres-store.ts";
export { postgresStore, type ServerStoreOptions, serverStore } from "./server/server-store.ts";

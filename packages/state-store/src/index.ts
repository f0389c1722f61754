export type { RestoreOptions } from "./backup/restore.ts";
export { type EmbeddedStoreOptions, embeddedStore } from "./embedded/embedded-store.ts";
export type { PostgresStore } from "./postgres-store.ts";
export { postgresStore, type ServerStoreOptions, serverStore } from "./server/server-store.ts";

/**
 * A real Postgres for tests, and a TCP proxy that breaks connections to it on demand.
 *
 * @example
 * ```ts
 * import { serverStore } from "@coffer/state-store";
 * import { startTestPostgres } from "@coffer/testkit/postgres";
 *
 * const postgres = await startTestPostgres();
 * const store = serverStore(await postgres.createDatabase());
 * await store.close();
 * await postgres.close();
 * ```
 *
 * @module
 */
export { startTcpProxy, type TcpProxy } from "./tcp-proxy.ts";
export { hasTestPostgres, startTestPostgres, type TestPostgres } from "./test-postgres.ts";

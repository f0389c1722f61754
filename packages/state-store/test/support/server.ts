import type { PostgresStore } from "@coffer/state-store";
import { startTcpProxy } from "@coffer/testkit/postgres";
import pg from "pg";
import { onTestFinished } from "vitest";

export function closedAfter(store: PostgresStore) {
  onTestFinished(() => store.close());
  return store;
}

export function poolFor(connectionString: string, config?: pg.PoolConfig) {
  // An ended pool's connections can still be closing when the server stops.
  const pool = new pg.Pool({ connectionString, ...config }).on("error", () => {});
  onTestFinished(() => pool.end());
  return pool;
}

export async function clientFor(url: string) {
  const client = new pg.Client(url).on("error", () => {});
  onTestFinished(() => client.end());
  await client.connect();
  return client;
}

export async function proxyFor(url: string) {
  const proxy = await startTcpProxy(url);
  onTestFinished(() => proxy.close());
  return proxy;
}

import { startTcpProxy, startTestPostgres } from "@coffer/testkit/postgres";
import pg from "pg";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

async function ask(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

describe("startTestPostgres", () => {
  it("keeps fsync on, and its data across a stop", async () => {
    await ask(postgres.url, "create table kept as select current_setting('fsync') as fsync");
    await postgres.stop();
    await expect(ask(postgres.url, "select 1")).rejects.toThrow();
    await postgres.start();
    expect(await ask(postgres.url, "table kept")).toEqual([{ fsync: "on" }]);
    await expect(ask(await postgres.createDatabase(), "table kept")).rejects.toThrow("does not exist");
  });

  it("touches only its own databases on a server that it is given", async () => {
    const guest = await startTestPostgres({ COFFER_TEST_DATABASE_URL: postgres.url });
    await guest.stop();
    await expect(ask(guest.url, "select 1")).rejects.toThrow("not currently accepting connections");
    await ask(postgres.url, "select 1");
    await guest.start();
    await ask(guest.url, "select 1");
    await guest.close();
    await expect(ask(guest.url, "select 1")).rejects.toThrow("does not exist");
  });
});

describe("startTcpProxy", () => {
  it("counts and delays round trips", async () => {
    const proxy = await startTcpProxy(postgres.url);
    onTestFinished(() => proxy.close());
    const client = new pg.Client(proxy.url);
    await client.connect();
    proxy.delay(40);
    const [trips, start] = [proxy.roundTrips, performance.now()];
    await client.query("select 1");
    await client.query("select repeat('x', 1000000)");
    expect(performance.now() - start).toBeGreaterThanOrEqual(80);
    expect(proxy.roundTrips - trips).toBe(2);
    await client.end();
    await expect.poll(() => proxy.connections).toBe(0);
  });
});

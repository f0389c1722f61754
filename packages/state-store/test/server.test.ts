import { randomBytes } from "node:crypto";
import { type Change, memoryStore } from "@coffer/channel-core";
import { postgresStore, serverStore } from "@coffer/state-store";
import { describeStore } from "@coffer/testkit";
import { startTestPostgres } from "@coffer/testkit/postgres";
import * as fc from "fast-check";
import type pg from "pg";
import { afterAll, describe, expect, it, vi } from "vitest";
import {
  added,
  audited,
  backupOf,
  contents,
  fill,
  hold,
  peer,
  received,
  savedTurn,
  uuid,
} from "./support/samples.ts";
import { closedAfter, poolFor, proxyFor } from "./support/server.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

describeStore("serverStore", () => serverStore(postgres.url));

describe("a commit", () => {
  it("has the same effect as in memory, whatever its changes and their order", async () => {
    const [store, model] = [closedAfter(serverStore(await postgres.createDatabase())), memoryStore()];
    const kinds: ((n: number, flag: boolean, channel: string) => Change)[] = [
      (n, add) => ({ type: "code-added", code: { hash: `${n}`, expiresAt: 0, add } }),
      (n) => ({ type: "code-removed", hash: `${n}` }),
      (n, flag) => ({ type: "peer-added", peer: peer(n, `added ${flag}`) }),
      (n, flag) => ({ type: "peer-updated", peer: peer(n, `updated ${flag}`) }),
      (n) => ({ type: "peer-removed", id: uuid(n) }),
      (n, retried, channel) => savedTurn(n, { channel, retried, state: "running", endedAt: null }),
      (n, retried, channel) => savedTurn(n, { channel, retried, state: retried ? "error" : "done" }),
      (n, flag) => ({ type: "outbox-settled", id: uuid(n), failure: flag ? "refused" : undefined }),
      (_n, _flag, channel) => audited(channel),
    ];
    const step = fc.tuple(fc.constantFrom(...kinds), fc.nat(2), fc.boolean());
    let base = 0;
    const property = fc.asyncProperty(
      fc.array(fc.array(step, { maxLength: 12 }), { maxLength: 4 }),
      async (commits) => {
        base += 10;
        const channel = `channel-${base}`;
        for (const each of [store, model]) {
          const { lease, commit } = await hold(each, channel);
          for (const [index, steps] of commits.entries()) {
            await commit(
              added(base + index),
              ...steps.map(([make, n, flag]) => make(base + n, flag, channel)),
            );
          }
          await lease.release();
        }
        expect(await contents(store, channel)).toEqual(await contents(model, channel));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("takes one round trip", async () => {
    const proxy = await proxyFor(postgres.url);
    const { commit } = await hold(
      closedAfter(serverStore(proxy.url, { leaseTimeoutMs: 3_600_000 })),
      "trips",
    );
    const before = proxy.roundTrips;
    await commit(received("1"), savedTurn(1, { channel: "trips" }), added(1), audited("trips"));
    expect(proxy.roundTrips - before).toBe(1);
  });

  it("is applied once when its answer is lost", async () => {
    const proxy = await proxyFor(postgres.url);
    const direct = closedAfter(serverStore(postgres.url));
    const { lease } = await hold(closedAfter(serverStore(proxy.url)), "answer");
    const changes = [received("1"), audited("answer")];
    proxy.blackHole("responses");
    const first = expect(lease.commit("a", changes)).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    await expect.poll(() => direct.wasReceived("answer", "1")).toBe(true);
    proxy.cut();
    proxy.heal();
    await first;
    await lease.commit("a", changes);
    expect(await direct.auditTrail("answer", 10)).toHaveLength(1);
  });

  it("changes nothing when it arrives after its own repeat and a later commit", async () => {
    const pool = poolFor(postgres.url, { max: 1 });
    const sent: pg.QueryConfig[] = [];
    pool.on("connect", (client) => {
      const query = client.query.bind(client);
      Object.assign(client, { query: (...args: [pg.QueryConfig]) => sent.push(args[0]) && query(...args) });
    });
    const store = closedAfter(postgresStore(pool));
    const { commit } = await hold(store, "late");
    await commit(audited("late"));
    const late = sent.at(-1) ?? expect.unreachable();
    await commit(audited("late"));
    await pool.query(late);
    expect(late.name).toBe("coffer.commit");
    expect(await store.auditTrail("late", 10)).toHaveLength(2);
  });

  it("that Postgres refuses fails for good, without quoting its text, and the next one works", async () => {
    const { commit } = await hold(closedAfter(serverStore(postgres.url)), "refused");
    const error = await commit(received("1"), added(2, "private\u0000words")).catch((error) => error);
    expect(error.code).toBe("STORE_REFUSED");
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain("private");
    await commit(received("1"));
  });

  it.each([
    ["has run out of transaction ids", { code: "54000", routine: "GetNewTransactionId" }, "can be reached"],
    ["has a full queue of notifications", { code: "54000", routine: "PreCommit_Notify" }, "can be reached"],
    ["has a full disk", { code: "53100" }, "Make room"],
  ])("is worth repeating when the server %s", async (_, fields, remedy) => {
    const pool = poolFor(postgres.url, { max: 1 });
    const { commit } = await hold(closedAfter(postgresStore(pool)), "limit");
    const error = Object.assign(new Error("not now"), { severity: "ERROR", ...fields });
    pool.once("acquire", (client) => vi.spyOn(client, "query").mockRejectedValueOnce(error));
    await expect(commit(received("1"))).rejects.toMatchObject({
      code: "STORE_UNAVAILABLE",
      message: expect.stringContaining(remedy),
    });
  });

  it("fails for good when a key is too long for its index", async () => {
    const { commit } = await hold(closedAfter(serverStore(postgres.url)), "long");
    await expect(commit(received(randomBytes(3000).toString("hex")))).rejects.toMatchObject({
      code: "STORE_REFUSED",
    });
  });

  it("reads no table whole, with plans made while the tables were empty", async () => {
    const url = await postgres.createDatabase();
    const pool = poolFor(url, { max: 1 });
    const store = closedAfter(postgresStore(pool));
    const { commit } = await hold(store, "home");
    await pool.query("vacuum analyze");
    const oneTurn = async (n: number) => {
      await commit(received(`${n}`), savedTurn(n, { state: "running", endedAt: null }), audited("home"));
      await commit(savedTurn(n), added(n));
      await commit({ type: "outbox-settled", id: uuid(n) });
    };
    for (let n = 0; n < 10; n++) await oneTurn(n);
    const backlog = Array.from({ length: 1000 }, (_, n) => 100 + n);
    await commit(...backlog.flatMap((n) => [added(n), savedTurn(n, { state: n % 2 ? "queued" : "done" })]));

    await pool.query("begin");
    const rowsRead = async () => {
      const { rows } = await pool.query(`select sum(pg_stat_get_xact_tuples_returned(oid))::integer as read
        from pg_class where relnamespace = 'coffer'::regnamespace`);
      return rows[0].read;
    };
    const before = await rowsRead();
    await oneTurn(50);
    const read = (await rowsRead()) - before;
    await pool.query("rollback");
    expect(read).toBeGreaterThan(0);
    expect(read).toBeLessThan(200);
  });
});

describe("on an embedder's pool", () => {
  it("refuses a URL in the pool's place", () => {
    expect(() => postgresStore(postgres.url)).toThrow("For a URL, use serverStore.");
  });

  it("works with one connection and the embedder's own type parsers, and leaves no trace", async () => {
    const types = { getTypeParser: () => (text: string) => `theirs:${text}` } as pg.CustomTypesConfig;
    const pool = poolFor(await postgres.createDatabase(), { max: 1, types });
    await pool.query("create table peers (name text); insert into peers values ('mine')");
    const session = async () =>
      (await pool.query("select pg_backend_pid(), name, setting from pg_settings where source <> 'default'"))
        .rows;
    const before = await session();

    const [store, model] = [postgresStore(pool), memoryStore()];
    await Promise.all([fill(store), fill(model)]);
    await hold(store, "home");
    expect(await contents(store)).toEqual(await contents(model));
    expect((await backupOf(store)).length).toBeGreaterThan(1000);
    await store.close();

    expect(await session()).toEqual(before);
    expect((await pool.query("table peers")).rows).toEqual([{ name: "theirs:mine" }]);
    await expect(store.ping()).rejects.toMatchObject({ code: "STORE_CLOSED" });
  });

  it("keeps no connection of its own once its leases are released", async () => {
    const proxy = await proxyFor(postgres.url);
    const store = postgresStore(poolFor(proxy.url, { max: 1, idleTimeoutMillis: 0 }));
    const { lease } = await hold(store, "brief");
    await expect.poll(() => proxy.connections).toBe(2);
    await lease.release();
    await expect.poll(() => proxy.connections).toBe(1);
  });
});

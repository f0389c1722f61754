import { auditSchema, migrate } from "@coffer/audit-store";
import { silentLogger } from "@coffer/channel-core";
import { serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { Kysely, PostgresDialect } from "kysely";
import { afterAll, describe, expect, it } from "vitest";
import { stateSchema } from "../src/schema/history.ts";
import { VERSION_1 } from "../src/schema/version-1.ts";
import { hold, received, savedTurn, uuid } from "./support/samples.ts";
import { clientFor, closedAfter, poolFor } from "./support/server.ts";
import { startWriter } from "./support/start-writer.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

// The statements with which version 1 takes a channel, commits and backs up.
const CLAIM = `insert into coffer.channels (name, epoch) values ('home', '${uuid(1)}')
  on conflict (name) do update set epoch = excluded.epoch, last_commit = 0`;
const COMMIT = `select coffer.commit('home', '${uuid(1)}', 1, now(), null, '{old}'${", null".repeat(13)})`;
const BACKUP = "select hash, channel, seq, record from coffer.pairing_codes";

const WAITING =
  "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";

async function databaseAt(history: typeof stateSchema) {
  const url = await postgres.createDatabase();
  const pool = poolFor(url);
  const db = new Kysely({ dialect: new PostgresDialect({ pool }) });
  await migrate(db, [auditSchema, history]);
  return { url, pool, db };
}

const atVersion1 = () => databaseAt({ name: "state", versions: [VERSION_1] });

it("does not speak of migrating when it sets up a new database", async () => {
  const told: unknown[] = [];
  const logger = { ...silentLogger, info: (_: object, message?: string) => void told.push(message) };
  await closedAfter(serverStore(await postgres.createDatabase(), { logger })).ready();
  expect(told).toEqual([]);
});

describe("the migration from version 1", () => {
  it("tells its steps, and shuts out an instance of version 1 with the reason", async () => {
    const { url, pool } = await atVersion1();
    await pool.query(`${CLAIM}; ${COMMIT}`);
    const told: unknown[] = [];
    const logger = { ...silentLogger, info: (_: object, message?: string) => void told.push(message) };
    const store = closedAfter(serverStore(url, { logger }));
    expect(await store.wasReceived("home", "old")).toBe(true);
    expect(told).toEqual([
      expect.stringMatching(/step 1 of 2: version 2/),
      expect.stringMatching(/step 2 of 2/),
    ]);

    await expect(pool.query(COMMIT)).rejects.toMatchObject({ code: "CF001" });
    await expect(pool.query(CLAIM)).rejects.toThrow(/newer Coffer.*version 2.*Upgrade/);
    await expect(pool.query(BACKUP)).rejects.toThrow();
    await (await hold(store, "home")).commit(received("new"));
  });

  it("recovers whose turns they were, from the audit log where the person has been unpaired", async () => {
    const { url, pool } = await atVersion1();
    await pool.query(CLAIM);
    const at = Date.parse("2026-03-01T12:00:00Z");
    const stayed = { id: uuid(10), chatId: "ann", senderId: "ann", senderName: "Ann" };
    await pool.query(
      "insert into coffer.peers (id, channel, chat_id, record) values ($1, 'home', 'ann', $2)",
      [stayed.id, stayed],
    );
    // All three began in the same instant, so only the turn's id tells whose record is whose.
    for (const [n, sender] of ["ann", "bob", "cy"].entries()) {
      const [laneId, conversationId, id] = [`${uuid(10 + n)}/thread`, uuid(20 + n), uuid(30 + n)];
      const { turn } = savedTurn(30 + n, { id, laneId, conversationId, startedAt: at });
      await pool.query(
        "insert into coffer.conversations (id, channel, lane_id, number, record) values ($1, 'home', $2, 1, '{}')",
        [conversationId, laneId],
      );
      await pool.query(
        "insert into coffer.ended_turns values ($1, nextval('coffer.seq'), 'home', $2, $3, 'done', false, $4)",
        [id, laneId, conversationId, turn],
      );
      const started = { at: new Date(at), event_type: "CHANNEL_TURN_STARTED", resource: "channel:home" };
      await pool.query("select coffer.append_audit($1)", [
        JSON.stringify([{ ...started, actor: `sender:${sender}`, details_json: { turn_id: id } }]),
      ]);
    }

    const store = closedAfter(serverStore(url));
    expect(await store.pairings({})).toEqual([
      { peerId: uuid(10), channel: "home", person: "sender:ann", name: "Ann" },
      { peerId: uuid(11), channel: "home", person: "sender:bob", name: null },
      { peerId: uuid(12), channel: "home", person: "sender:cy", name: null },
    ]);
    expect(await store.forget("home", "sender:bob")).toEqual({ turns: 1, conversations: 1 });
    expect(await store.turns({ limit: 5 })).toMatchObject([{ id: uuid(32) }, { id: uuid(30) }]);
  });

  it("waits for a backup without holding up commits", async () => {
    const { url, pool } = await atVersion1();
    const backup = await clientFor(url);
    await backup.query(`begin; ${BACKUP}`);
    const ready = closedAfter(serverStore(url)).ready();
    await expect.poll(async () => (await pool.query(WAITING)).rowCount).toBe(1);
    await pool.query(`${CLAIM}; ${COMMIT}`);
    await backup.query("commit");
    await ready;
  });

  it("leaves version 1 at work when it is killed half way, and succeeds the next time", async () => {
    const { url, pool } = await atVersion1();
    await pool.query(CLAIM);
    // The last thing that a step does is to note itself.
    const obstacle = await clientFor(url);
    await obstacle.query("begin; lock coffer.migrations in exclusive mode");
    const writer = startWriter(url, "10000");
    await expect.poll(async () => (await pool.query(WAITING)).rowCount, { timeout: 30_000 }).toBe(1);
    await writer.kill();
    await obstacle.query("commit");
    await pool.query(COMMIT);
    expect(await closedAfter(serverStore(url)).wasReceived("home", "old")).toBe(true);
  });
});

describe("a later migration", () => {
  it("makes an instance let go of its channels and say why, even if its commit function is gone", async () => {
    const { url, db } = await databaseAt(stateSchema);
    const store = closedAfter(serverStore(url, { leaseTimeoutMs: 2000 }));
    const reasons: unknown[] = [];
    const observer = {
      suspended() {},
      resumed() {},
      inboxChanged() {},
      lost: (why?: string) => reasons.push(why),
    };
    const lease = await store.acquire("home", observer);
    await migrate(db, [
      {
        name: "state",
        versions: [
          ...stateSchema.versions,
          ["drop function coffer.commit(text, uuid, bigint, jsonb, text, json)"],
        ],
      },
    ]);

    await expect.poll(() => reasons).toEqual([expect.stringMatching(/newer Coffer.*Upgrade/)]);
    await expect(lease?.commit("1", [received("1")])).rejects.toMatchObject({ code: "LEASE_LOST" });
    await expect(store.acquire("home", observer)).rejects.toMatchObject({ code: "SCHEMA_TOO_NEW" });
  });

  it("installs functions again when they have changed, and only then", async () => {
    const answering = (n: number) => ({
      name: "other",
      versions: [],
      repeatable: [`create or replace function coffer.answer() returns integer return ${n}`],
    });
    const { db, pool } = await databaseAt(answering(1));
    let steps = 0;
    for (const n of [1, 2, 2, 1]) {
      await migrate(db, [answering(n)], () => steps++);
      expect((await pool.query("select coffer.answer()")).rows).toEqual([{ answer: n }]);
    }
    expect(steps).toBe(2);
  });
});

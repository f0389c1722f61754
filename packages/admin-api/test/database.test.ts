import { setImmediate } from "node:timers/promises";
import { serverStore } from "@coffer/state-store";
import { startTcpProxy, startTestPostgres } from "@coffer/testkit/postgres";
import pg from "pg";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { createAdminClient } from "../src/client/index.ts";
import { collect, refusal, startApi, TOKEN } from "./fixture.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

/** The API on a database of its own, behind a network that can be cut. */
async function startOnPostgres(options = {}) {
  const database = await postgres.createDatabase();
  const network = await startTcpProxy(database);
  const store = serverStore(network.url);
  onTestFinished(async () => {
    await store.close();
    await network.close();
  });
  const api = await startApi({ store, ...options });
  onTestFinished(() => network.heal());
  return { ...api, store, network, database };
}

const entries = (count, at = Date.now()) =>
  Array.from({ length: count }, (_, index) => ({
    at,
    eventType: "CHANNEL_NOTIFIED",
    actor: "operator",
    resource: "channel:home",
    details: { index },
  }));

it.each(["Asia/Tokyo", "America/Los_Angeles", "UTC"])(
  "counts usage since a local moment in %s",
  async (zone) => {
    vi.stubEnv("TZ", zone);
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(2027, 0, 4, 23, 30), shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const { client, converse } = await startOnPostgres();
    await converse("yesterday");
    for (const hour of [1, 22]) {
      vi.setSystemTime(new Date(2027, 0, 5, hour));
      await converse("today");
    }
    for (const [since, turns] of Object.entries({ yesterday: 3, today: 2, "2027-01-05": 2, "2h": 1 })) {
      expect(await client.usage({ since })).toEqual([
        { agent_key: "echo", model: "small", turns, input_tokens: 100 * turns, output_tokens: 20 * turns },
      ]);
    }
    expect(await client.usage({ since: "7d", by: "day" })).toEqual(await client.usage({ by: "day" }));
    expect(await client.usage({ since: "today", channel: "console" })).toEqual([]);
  },
);

describe("the audit log", () => {
  it("says who drove which agent, by every filter", async () => {
    const { client, converse, store } = await startOnPostgres();
    expect(await client.audit()).toEqual([]);
    await store.audit.append(entries(1, new Date(2020, 0, 5, 23, 30).getTime()));
    await converse("hello");
    const types = async (query) => (await client.audit(query)).map((record) => record.event_type);
    const turn = ["CHANNEL_TURN_STARTED", "CHANNEL_TURN_ENDED"];
    expect(await types({ since: "2h", channel: "home" })).toEqual(["CHANNEL_PAIRED", ...turn]);
    expect(await types({ agent: "echo" })).toEqual(turn);
    expect(await types({ limit: 2, sender: "" })).toEqual(turn);
    expect(await types({ until: "2020-01-05" })).toEqual(["CHANNEL_NOTIFIED"]);
    expect(await types({ sender: "9001" })).toEqual([]);
    const [started] = await client.audit({ type: " channel_turn_started " });
    expect(started).toMatchObject({ actor: "sender:4242", details: { channel: "home", agent_key: "echo" } });
    expect(await types({ before: started.id, limit: 1 })).toEqual(["CHANNEL_PAIRED"]);
  });

  it("finds names as people type them, as do the other reports", async () => {
    const { client, converse } = await startOnPostgres();
    await converse("hello");
    for (const channel of ["Home", "channel:home"]) {
      expect(await client.audit({ channel, agent: "ECHO" })).toHaveLength(2);
      for (const report of ["conversations", "turns", "usage"])
        expect(await client[report]({ channel }), report).toHaveLength(1);
    }
    expect(await client.audit({ channel: "removed" })).toEqual([]);
    await expect(client.audit({ since: "1h", until: "2h" })).rejects.toMatchObject({ code: "INVALID_TIME" });
  });

  it("gives the newest 100 or everything as JSON, and everything as CSV", async () => {
    const { client, store } = await startOnPostgres();
    await store.audit.append(entries(2500));
    const indexes = (records) => records.map(({ details }) => details.index);
    const all = Array.from({ length: 2500 }, (_, index) => index);
    expect(indexes(await client.audit())).toEqual(all.slice(-100));
    expect(indexes(JSON.parse(await collect(client.exportAudit("json", { limit: 0 }))))).toEqual(all);
    const csv = String(await collect(client.exportAudit("csv")));
    expect(csv.trim().split("\n")).toHaveLength(2501);
  });

  it("is read only as fast as it is taken, and fails aloud when the database goes", async () => {
    const { app, store, network } = await startOnPostgres();
    await store.audit.append(entries(5000));
    const inProcess = createAdminClient({ url: "http://localhost", token: TOKEN, fetch: app.fetch });
    const download = await inProcess.exportAudit("json", { limit: 0 });
    network.refuse();
    await expect(collect(download)).rejects.toMatchObject({ code: "CUT_SHORT" });
    await expect(inProcess.audit()).rejects.toMatchObject({ code: "STORE_UNAVAILABLE", status: 503 });
  });

  it("finds a cut tail, given earlier heads", async () => {
    const { client, store, database } = await startOnPostgres();
    await store.audit.append(entries(3));
    const { heads, ...sound } = await client.verifyAudit();
    expect(sound).toEqual({ ok: true, records: 3, transcripts: 0, problem: null });
    const sql = new pg.Client(database);
    await sql.connect();
    await sql.query(`
      alter table coffer.audit disable trigger user;
      delete from coffer.audit where id = 3;
      update coffer.audit_heads set id = 2, hash = (select hash from coffer.audit where id = 2)`);
    await sql.end();
    expect(await client.verifyAudit()).toMatchObject({ ok: true, records: 2 });
    expect(await client.verifyAudit(heads)).toMatchObject({
      ok: false,
      problem: { resource: "channel:home" },
    });
  });
});

it.each([
  [1, 10],
  [1, 100_000],
  [3, 100_000],
  [100, 10_000],
])("cuts the connection when a download fails after %i chunks of %i bytes", async (chunks, bytes) => {
  async function* backup() {
    for (let count = 0; count < chunks; count++) yield await setImmediate(new Uint8Array(bytes));
    throw new Error("The disk failed.");
  }
  // The server reports a broken body there.
  const stderr = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => stderr.mockRestore());
  const { client, logged } = await startApi({ database: { backup } });
  await expect(collect(client.backup())).rejects.toThrow();
  expect(logged).toEqual(["The disk failed."]);
});

it("moves everything by backup and restore, and refuses a part or a used database", async () => {
  const source = await startOnPostgres();
  await source.converse("remember this");
  const backup = await collect(source.client.backup());
  const { client } = await startOnPostgres({ start: false });
  await expect(client.restore(new Blob([backup.subarray(0, -20)]))).rejects.toMatchObject({
    code: "BACKUP_DAMAGED",
    status: 400,
  });
  await client.restore(new Blob([backup]).stream());
  expect(await client.turns()).toEqual(await source.client.turns());
  expect(await client.verifyAudit()).toEqual(await source.client.verifyAudit());
  await expect(client.restore(new Blob([backup]).stream())).rejects.toMatchObject({
    code: "DATABASE_NOT_EMPTY",
    status: 409,
  });
});

it("is alive always, and ready only when started and the database answers", async () => {
  const { url, call, switchboard, network } = await startOnPostgres({ start: false });
  const probe = async (path) => (await fetch(url + path)).status;
  expect(await probe("/readyz")).toBe(503);
  await switchboard.start();
  await expect.poll(() => probe("/readyz")).toBe(200);

  network.blackHole();
  const [health, readiness, metrics] = await Promise.all([
    probe("/healthz"),
    probe("/readyz"),
    call("/metrics"),
  ]);
  expect([health, readiness]).toEqual([200, 503]);
  expect(await metrics.text()).toContain("coffer_database_up 0");
  network.refuse();
  expect(await refusal(call("/api/turns"))).toEqual([503, "STORE_UNAVAILABLE"]);
  network.heal();
  await expect.poll(() => probe("/readyz")).toBe(200);
});

describe("history by text and by person", () => {
  const person = { channel: "home", key: "sender:4242", sender_id: "4242" };
  const prompts = (turns) => turns.map(({ prompt }) => prompt);

  it("searches, pages both ways, and lists conversations by activity, after the person has left too", async () => {
    const { client, converse, call } = await startOnPostgres();
    await converse("Deploy it", "部署服务器", "deploy again");
    await client.unpair("home");
    await converse("something else");

    const found = await client.turns({ q: "DEPLOY", sender: "4242", channel: "HOME", since: "1h" });
    expect(found).toMatchObject([{ prompt: "Deploy it", person }, { prompt: "deploy again" }]);
    expect(prompts(await client.turns({ q: "署" }))).toEqual(["部署服务器"]);
    for (const query of [{ sender: "7" }, { until: "1h" }])
      expect(await client.turns({ q: "deploy", ...query })).toEqual([]);
    const [{ id, conversation_id }] = found;
    expect(prompts(await client.transcript(conversation_id, { after: id, limit: 1 }))).toEqual([
      "部署服务器",
    ]);
    expect(await client.turn(id)).toEqual(found[0]);
    expect(await refusal(call("/api/turns/nobody"))).toEqual([404, "NO_SUCH_TURN"]);

    const [earlier, later] = await client.conversations({ order: "activity" });
    expect(earlier).toMatchObject({ id: conversation_id, person, last_turn: { id: found[1].id } });
    for (const before of [later.id, later.last_turn.id]) {
      expect(await client.conversations({ sender: "4242", before })).toEqual([earlier]);
    }
    expect(await client.historyNames()).toMatchObject({
      channels: ["console", "home"],
      agents: ["echo"],
      people: [person],
    });
    for (const since of [undefined, "1h"]) {
      expect(await client.usage({ by: "person", since })).toMatchObject([
        { person, turns: 4, input_tokens: 400 },
      ]);
      expect(await client.usage({ sender: "7", since })).toEqual([]);
    }
  });

  it("names the person in a record whose details do not", async () => {
    const { client, store } = await startOnPostgres({ start: false });
    const lease = await store.acquire("home", { suspended() {}, resumed() {}, lost() {}, inboxChanged() {} });
    const peer = { id: crypto.randomUUID(), chatId: "7", senderId: "7", senderName: "Annie" };
    await lease.commit("1", [
      { type: "peer-added", peer },
      { type: "record-saved", record: { kind: "person", key: "sender:7", value: { name: "Ann" } } },
    ]);
    const after = 0;
    const [entry] = entries(1);
    await store.audit.append([{ ...entry, actor: "sender:7" }, entry]);
    expect(await client.audit({ after })).toMatchObject([{ sender_name: "Ann" }, { sender_name: null }]);
    expect(`${await collect(client.exportAudit("csv", { after, limit: 1 }))}`).toMatch(/,7,Ann\n$/);
  });

  it("shows a turn's steps, and finds a transcript whose steps were changed", async () => {
    const { client, converse, database } = await startOnPostgres();
    await converse("one", "two");
    const [turn] = await client.turns();
    expect(turn.steps).toMatchObject([{ type: "tool", name: "Read", detail: "notes.md" }]);
    expect(await client.verifyAudit()).toMatchObject({ ok: true, transcripts: 2 });

    const sql = new pg.Client(database);
    await sql.connect();
    onTestFinished(() => sql.end());
    const change =
      "update coffer.ended_turns set record = replace(record::text, 'notes.md', 'other.md')::json";
    await sql.query(`${change} where id = $1`, [turn.id]);
    expect(await client.verifyAudit()).toMatchObject({
      ok: false,
      problem: { message: expect.stringContaining(turn.id) },
    });
  });
});

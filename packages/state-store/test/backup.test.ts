import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { memoryStore } from "@coffer/channel-core";
import { serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { afterAll, describe, expect, it } from "vitest";
import {
  added,
  audited,
  backupOf,
  chunked,
  contents,
  fill,
  hold,
  received,
  savedTurn,
  uuid,
} from "./support/samples.ts";
import { closedAfter, poolFor } from "./support/server.ts";

const FIXTURE = readFileSync(new URL("fixtures/backup-v1.jsonl", import.meta.url), "utf8");

const postgres = await startTestPostgres();
const untouched = serverStore(postgres.url);
afterAll(async () => {
  await untouched.close();
  await postgres.close();
});

const model = memoryStore();
await fill(model);
const expected = await contents(model);

async function emptyStore() {
  return closedAfter(serverStore(await postgres.createDatabase()));
}

describe("backup and restore", () => {
  it("loads the first version of the format, and new records follow the restored ones", async () => {
    const store = await emptyStore();
    expect(await store.restore(chunked(FIXTURE))).toMatchObject({ tables: { peers: 2, audit: 2 } });
    expect(await contents(store)).toEqual(expected);

    await (await hold(store, "home")).commit(added(20), savedTurn(21), audited("home"));
    expect((await store.outbox("home")).at(-1)?.id).toBe(uuid(20));
    expect(await store.turns({ limit: 1 })).toMatchObject([{ id: uuid(21) }]);
    expect(await store.audit.verify()).toMatchObject({ ok: true, records: 3 });
  });

  it("loads a file that an editor has given a BOM, CRLF and empty lines", async () => {
    const store = await emptyStore();
    await store.restore(chunked(`\ufeff${FIXTURE.replaceAll("\n", "\r\n\r\n")}`));
    expect(await contents(store)).toEqual(expected);
  });

  it("holds one moment, while commits go on", async () => {
    const [source, target] = [await emptyStore(), await emptyStore()];
    await fill(source);
    const { commit } = await hold(source, "home");
    const chunks = [];
    for await (const chunk of source.backup()) {
      const n = 100 + chunks.push(chunk);
      await commit(savedTurn(n), added(n), audited("home", n));
    }
    await target.restore(chunked(Buffer.concat(chunks)));
    expect(await contents(target)).toEqual(expected);
    expect((await target.audit.verify()).ok).toBe(true);
  });

  it("covers every column but those that are derived or belong to a running instance", async () => {
    const source = await emptyStore();
    await fill(source);
    const record = { kind: "note", key: "a", value: 1 };
    await (await hold(source, "home")).commit({ type: "record-saved", record });
    const lines = `${await backupOf(source)}`.trimEnd().split("\n").slice(1, -1);
    const saved = lines.flatMap((line) => {
      const [table, row] = JSON.parse(line);
      return Object.keys(row).map((column) => `${table}.${column}`);
    });
    await untouched.ready();
    const { rows } = await poolFor(postgres.url).query(`
      select table_name || '.' || column_name as name from information_schema.columns
      where table_schema = 'coffer' and table_name not like 'search%' and table_name not in ('migrations', 'turns') and is_generated = 'NEVER'`);
    expect(new Set([...saved, "channels.epoch", "channels.last_commit"])).toEqual(
      new Set(rows.map((row) => row.name)),
    );
  });

  it("carries keyed records, of whatever kind", async () => {
    const [source, target] = [await emptyStore(), await emptyStore()];
    const record = { kind: "a kind of tomorrow", key: "a", value: { list: [1] }, expiresAt: 5 };
    await (await hold(source, "home")).commit({ type: "record-saved", record });
    await target.restore(chunked(await backupOf(source)));
    expect(await target.records("home", record.kind)).toEqual([record]);
    await target.prune("home", 0);
    expect(await target.records("home", record.kind)).toEqual([]);
  });

  it("sets aside what a working gateway had waiting, once, and keeps what came after the restore", async () => {
    const store = await emptyStore();
    expect(await store.restore(chunked(FIXTURE))).toMatchObject({ resumed: false });
    await store.submit("home", { id: "later", payload: { type: "notify", peerId: uuid(1) } });
    await (await hold(store, "home")).lease.release();
    await hold(store, "home");
    expect(await store.codes("home")).toEqual([]);
    expect(await store.inbox("home", 10)).toMatchObject([{ id: "waiting" }, { id: "later" }]);
    expect(await store.summary("home")).toMatchObject({ unsent: 1, undelivered: 3 });
    expect(JSON.stringify(await store.outbox("home"))).toMatch(/restored from a backup.*not sent again: 2/);
  });

  it("sets aside an operator's prompt and schedule jobs, and keeps a job that is harmless to repeat", async () => {
    const [source, target] = [await emptyStore(), await emptyStore()];
    await fill(source);
    const jobs = [{ type: "prompt" }, { type: "schedule", action: "run" }, { type: "unpair" }];
    for (const payload of jobs) await source.submit("home", { id: payload.type, payload });
    await target.restore(chunked(await backupOf(source)));
    const waiting = async () => (await target.inbox("home", 10)).map(({ id }) => id);
    expect(await waiting()).toEqual(["waiting", "prompt", "schedule", "unpair"]);
    await hold(target, "home");
    expect(await waiting()).toEqual(["waiting", "unpair"]);
  });

  it("holds few large rows in memory at a time", async () => {
    const [source, target] = [await emptyStore(), await emptyStore()];
    const { commit } = await hold(source, "home");
    const reply = "long ".repeat(200_000);
    await commit(...Array.from({ length: 10 }, (_, n) => savedTurn(n, { reply })));
    const chunks = await Readable.from(source.backup()).toArray();
    expect(Math.max(...chunks.map((chunk) => chunk.length))).toBeLessThan(6_000_000);
    expect(await target.restore(Readable.from(chunks))).toMatchObject({ tables: { ended_turns: 10 } });
  });

  it.each(["\u0000", "\ud800"])("never meets a row that it could not load again: %j", async (text) => {
    await expect(untouched.submit("odd", { id: "1", payload: { text } })).rejects.toMatchObject({
      code: "STORE_REFUSED",
    });
    const { commit } = await hold(await emptyStore(), "home");
    for (const reply of [text, `\\${text}`]) {
      await expect(commit(savedTurn(1, { reply }))).rejects.toMatchObject({ code: "STORE_REFUSED" });
    }
    await commit(savedTurn(1, { reply: JSON.stringify(text) }));
  });

  it("takes a database that gateways have only opened, and makes them read it afresh", async () => {
    const url = await postgres.createDatabase();
    const [store, other] = [closedAfter(serverStore(url)), closedAfter(serverStore(url))];
    const [near, far] = [await hold(store, "work"), await hold(other, "home")];
    await far.commit(received("1"));
    await store.restore(chunked(FIXTURE));
    expect(near.heard).toEqual(["lost"]);
    await expect.poll(() => far.heard).toEqual(["lost"]);
    expect(await contents(store)).toEqual(expected);
  });

  it("refuses a database with history in it", async () => {
    const store = await emptyStore();
    const { commit } = await hold(store, "work");
    await commit(audited("work"));
    await expect(store.restore(chunked(FIXTURE))).rejects.toMatchObject({ code: "DATABASE_NOT_EMPTY" });
    await commit(audited("work"));
  });

  const lines = FIXTURE.trimEnd().split("\n");
  it.each([
    ["empty", "", /empty/],
    ["not a backup", "channels:\n", /not a Coffer backup/],
    ["compressed", gzipSync(FIXTURE), /unpack/],
    ["one endless line", "x".repeat(10_000), /too long/],
    ["cut at the end of a line", lines.slice(0, -1).join("\n"), /cut short/],
    ["cut within a line", FIXTURE.slice(0, FIXTURE.length / 2), /cut short/],
    ["short of a line", lines.toSpliced(3, 1).join("\n"), /damaged/],
    ["changed by a letter", FIXTURE.replace("refused", "refuses"), /damaged/],
    ["no longer JSON", FIXTURE.replace('"enabled":', '"enabled"'), /damaged/],
    ["about another table", FIXTURE.replace('["peers"', '["migrations"'), /damaged/],
    ["followed by more", FIXTURE + FIXTURE, /damaged/],
    ["from a later release", FIXTURE.replace('"version":1', '"version":3'), /version 3.*Upgrade/],
  ])("refuses a file that is %s, and stores none of it", async (_, file, message) => {
    await expect(untouched.restore(chunked(file))).rejects.toThrow(message);
    expect(await contents(untouched)).toEqual(await contents(memoryStore()));
  });
});

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { auditSchema, migrate } from "@coffer/audit-store";
import { memoryStore } from "@coffer/channel-core";
import { embeddedStore } from "@coffer/state-store";
import { describeStore } from "@coffer/testkit";
import { PGlite } from "@electric-sql/pglite";
import { Kysely, PGliteDialect } from "kysely";
import { afterAll, afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { stateSchema } from "../src/schema/history.ts";
import {
  added,
  audited,
  chunked,
  contents,
  fill,
  hold,
  received,
  savedTurn,
  uuid,
} from "./support/samples.ts";
import { startWriter } from "./support/start-writer.ts";

const root = fs.mkdtempSync(join(tmpdir(), "coffer-embedded-"));
afterAll(() => fs.rmSync(root, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

const fixture = (name: string) => fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const firstRelease = brotliDecompressSync(fixture("data-directory-v1.tar.br"));

const model = memoryStore();
await fill(model);
const expected = await contents(model);

/** A data directory as the first release left it after `fill`. Unpacking is quicker than making one, too. */
function filledDirectory() {
  const directory = fs.mkdtempSync(join(root, "data-"));
  execFileSync("tar", ["-xf", "-", "-C", directory], { input: firstRelease });
  return directory;
}

function open(directory: string) {
  const store = embeddedStore(directory, { leanWasm: true });
  onTestFinished(() => store.close());
  return store;
}

describeStore("embeddedStore", () => embeddedStore(filledDirectory(), { leanWasm: true }));

describe("the data directory", () => {
  it("of the first release opens whole, and admits one store at a time", async () => {
    const directory = filledDirectory();
    const [store, second] = [open(directory), open(directory)];
    expect(await contents(store)).toEqual(expected);
    expect(await store.audit.verify()).toMatchObject({ ok: true, records: 2 });
    await expect(second.ready()).rejects.toMatchObject({ code: "DATA_DIRECTORY_LOCKED" });
    await store.close();
    await second.ping();
  });

  it("of the first release is migrated to the very schema that a new one gets", async () => {
    const pglite = await PGlite.create(join(filledDirectory(), "pglite-0.6"));
    onTestFinished(() => pglite.close());
    const migrateAndDrop = async () => {
      await migrate(new Kysely({ dialect: new PGliteDialect({ pglite }) }), [auditSchema, stateSchema]);
      const { rows } = await pglite.query(`
        select concat_ws(' ', table_name, column_name, udt_name, collation_name, is_nullable, column_default,
          generation_expression) from information_schema.columns where table_schema = 'coffer'
        union select indexdef from pg_indexes where schemaname = 'coffer'
        union select definition from pg_views where schemaname = 'coffer'
        union select pg_get_triggerdef(oid) from pg_trigger
        union select pg_get_functiondef(oid) from pg_proc where pronamespace = 'coffer'::regnamespace
        order by 1`);
      await pglite.exec("drop schema coffer cascade");
      return rows;
    };
    const [migrated, fresh] = [await migrateAndDrop(), await migrateAndDrop()];
    expect(migrated).toEqual(fresh);
  });

  it("is locked against other processes, and keeps every acknowledged commit through kill -9", async () => {
    const directory = filledDirectory();
    const writer = startWriter(directory);
    await expect.poll(() => writer.committed().length, { timeout: 60_000 }).toBeGreaterThan(50);
    const store = open(directory);
    await expect(store.ready()).rejects.toMatchObject({ code: "DATA_DIRECTORY_LOCKED" });
    fs.rmSync(join(directory, "lock"));
    await expect(store.ready()).rejects.toMatchObject({ code: "DATA_DIRECTORY_LOCKED" });
    await writer.kill();
    for (const id of writer.committed()) expect(await store.wasReceived("home", id)).toBe(true);
  });

  it("opens after a kill during its very first start, and takes a backup from a server", async () => {
    const directory = join(root, "new", "data");
    const writer = startWriter(directory);
    await expect.poll(() => fs.readdirSync(directory).length, { timeout: 60_000 }).toBe(2);
    await writer.kill();
    // As if the kill had come while the files were being written.
    const draft = fs.readdirSync(directory).find((name) => name !== "lock") ?? "";
    fs.writeFileSync(join(directory, draft, "PG_VERSION"), "19\n");

    const store = open(directory);
    await expect(store.restore(chunked(fixture("backup-v1.jsonl").subarray(0, -20)))).rejects.toThrow(
      "cut short",
    );
    await store.restore(chunked(fixture("backup-v1.jsonl")));
    expect(await contents(store)).toEqual(expected);
    expect(fs.readdirSync(directory)).toEqual(["lock", "pglite-0.6"]);
    expect(fs.statSync(directory).mode & 0o777).toBe(0o700);
  });

  it("is named for the exact version of PGlite that is depended on", () => {
    const { version } = JSON.parse(
      fs.readFileSync(new URL("../node_modules/@electric-sql/pglite/package.json", import.meta.url), "utf8"),
    );
    const workspace = fs.readFileSync(new URL("../../../pnpm-workspace.yaml", import.meta.url), "utf8");
    expect(workspace).toContain(`"@electric-sql/pglite": ${version}`);
    expect(version).toMatch(/^0\.6\./);
  });

  it.each([
    ["pglite-0.7", "SCHEMA_TOO_NEW", /newer/],
    ["pglite-0.10", "SCHEMA_TOO_NEW", /newer/],
    ["pglite-0.6", "STORE_MISCONFIGURED", /damaged/],
    ["pglite-0.5", "STORE_MISCONFIGURED", /older.*coffer backup/],
  ])("is left alone when it holds a %s that cannot be opened", async (name, code, message) => {
    const directory = fs.mkdtempSync(join(root, "odd-"));
    fs.mkdirSync(join(directory, name));
    await expect(open(directory).ready()).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect(fs.readdirSync(directory, { recursive: true })).toEqual(["lock", name]);
  });
});

describe("the embedded database", () => {
  it("syncs each commit to disk, and recovers by itself once a failing disk works again", async () => {
    const store = open(filledDirectory());
    const { lease, commit } = await hold(store, "home");
    const fsync = vi.spyOn(fs, "fsyncSync");
    await commit(received("synced"));
    expect(fsync).toHaveBeenCalled();

    fsync.mockImplementation(() => {
      throw Object.assign(new Error("disk full"), { code: "ENOSPC" });
    });
    const attempt = () => lease.commit("a", [received("2"), audited("home")]);
    await expect(attempt()).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    await expect(attempt()).rejects.toThrow(/No space left/);
    fsync.mockRestore();
    await attempt();
    expect(await store.audit.verify()).toMatchObject({ ok: true, records: 3 });
  });

  it("is not ready while its disk is full, although it answers reads", async () => {
    const store = open(filledDirectory());
    const { lease } = await hold(store, "home");
    const { writeSync, fstatSync } = fs;
    // As on a real disk, what a file already has can be overwritten, and no file can grow.
    const write = vi.spyOn(fs, "writeSync").mockImplementation(((
      ...args: [number, Buffer, number, number, number]
    ) => {
      const [fd, , , length, position] = args;
      if (position + length > fstatSync(fd).size) throw Object.assign(new Error("full"), { code: "ENOSPC" });
      return writeSync(...args);
    }) as typeof writeSync);
    const attempt = () =>
      lease.commit("a", [added(100, randomBytes(300_000).toString("hex")), audited("home")]);
    await expect(attempt()).rejects.toThrow(/No space left.*Make room/);
    expect(await store.peers("home")).toHaveLength(2);
    await expect(store.ping()).rejects.toThrow(/Make room/);
    write.mockRestore();
    await attempt();
    await store.ping();
    expect(await store.audit.verify()).toMatchObject({ ok: true, records: 3 });
  });

  // Here, because it is a newer Postgres than most machines have as a server.
  it("gives audit records their ids in the order in which they were appended", async () => {
    const { audit } = open(filledDirectory());
    const resources = ["c", "a", "b", "a"];
    const event = { at: 0, eventType: "ORDERED", actor: "operator", details: {} };
    await audit.append(resources.map((resource) => ({ ...event, resource })));
    expect((await audit.query({ type: "ORDERED" })).map((record) => record.resource)).toEqual(resources);
  });

  it("gives back the room of what has been deleted", async () => {
    const directory = filledDirectory();
    const { commit } = await hold(open(directory), "home");
    const megabytes = (folder: string) =>
      Number.parseInt(
        execFileSync("du", ["-sm", join(directory, "pglite-0.6", folder)], { encoding: "utf8" }),
        10,
      );
    const before = megabytes("base");
    const text = randomBytes(1_500_000).toString("base64");
    for (let n = 100; n < 150; n++) await commit(added(n, text), { type: "outbox-settled", id: uuid(n) });
    await expect.poll(() => megabytes("base"), { interval: 200 }).toBeLessThan(before + 20);
    await expect.poll(() => megabytes("pg_wal"), { interval: 200 }).toBeLessThan(100);
  });

  it("is backed up at one moment while commits go on", async () => {
    const store = open(filledDirectory());
    const { commit } = await hold(store, "home");
    const chunks = [];
    for await (const chunk of store.backup()) {
      const n = 100 + chunks.push(chunk);
      await commit(savedTurn(n), audited("home", n));
    }
    // The same rows as a server wrote for the same records, but for the time at which the event came in,
    // and for what later schemas added.
    const rows = (file: Buffer) =>
      `${file}`.split("\n").filter((line) => /^\["(?!received_events|pairings)/.test(line));
    const written = rows(Buffer.concat(chunks)).map((line) =>
      line.replace('"code_hash"', '"hash"').replace(',"cost_usd":null', ""),
    );
    expect(written.sort()).toEqual(rows(fixture("backup-v1.jsonl")).sort());
  });
});

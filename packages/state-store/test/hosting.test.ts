import { randomUUID } from "node:crypto";
import { isCofferError, memoryStore } from "@coffer/channel-core";
import { postgresStore, serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import pg from "pg";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import {
  audited,
  backupOf,
  chunked,
  contents,
  fill,
  hold,
  received,
  savedTurn,
  tryHold,
} from "./support/samples.ts";
import { clientFor, closedAfter, poolFor, proxyFor } from "./support/server.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

describe("opening", () => {
  const altered = (change: (url: URL) => unknown) => {
    const url = new URL(postgres.url);
    change(url);
    return url.href;
  };

  it.each([
    ["a missing database", altered((url) => Object.assign(url, { pathname: "nowhere" })), /nowhere.*Create/],
    [
      "a wrong user",
      altered((url) => Object.assign(url, { username: "x", password: "hunter2" })),
      /password/,
    ],
    ["another kind of URL", "mysql://owner:hunter2@127.0.0.1:1/coffer", /postgres:\/\/user/],
    ["a bare / in the password", "postgres://127.0.0.1:1/hunter2@127.0.0.1:1/coffer", /%2F/],
    ["a bare ? in the password", "postgres://127.0.0.1:1?hunter2@127.0.0.1:1/coffer", /%3F/],
    [
      "a port that is no number",
      "postgres://owner:hunter2@127.0.0.1:port/coffer",
      /Correct the database URL/,
    ],
  ])("names the remedy for %s, and never the password", async (_, url, remedy) => {
    const error = await closedAfter(serverStore(url))
      .ready()
      .catch((error) => error);
    expect(error).toMatchObject({ code: "STORE_MISCONFIGURED", message: expect.stringMatching(remedy) });
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain("hunter2");
  });

  it("needs no more rights than a schema of its own", async () => {
    const url = new URL(await postgres.createDatabase());
    const admin = poolFor(url.href);
    const role = `role_${randomUUID().slice(0, 8)}`;
    await admin.query(`create role ${role} login password 'secret'`);
    onTestFinished(async () => void (await admin.query(`drop owned by ${role} cascade; drop role ${role}`)));
    const store = closedAfter(serverStore(Object.assign(url, { username: role, password: "secret" }).href));
    await expect(store.ready()).rejects.toThrow(/permission denied.*Grant/);

    await admin.query(`create schema coffer authorization ${role}`);
    await fill(store);
    expect(await store.peers("home")).toHaveLength(2);
  });

  it("refuses a database that is not in UTF-8", async () => {
    const admin = poolFor(postgres.url);
    const name = `latin_${randomUUID().slice(0, 8)}`;
    await admin.query(`create database ${name} template template0 encoding 'LATIN1' locale 'C'`);
    onTestFinished(async () => void (await admin.query(`drop database ${name} with (force)`)));
    const store = closedAfter(serverStore(altered((url) => Object.assign(url, { pathname: name }))));
    await expect(store.ready()).rejects.toThrow(/LATIN1.*ENCODING 'UTF8'/);
  });

  it("fails for now while the server is away or silent, and works once it is back", async () => {
    const proxy = await proxyFor(postgres.url);
    const store = closedAfter(serverStore(` ${proxy.url}\n`, { connectTimeoutMs: 500, queryTimeoutMs: 500 }));
    const answers = () => expect.poll(() => store.ping()).toBeUndefined();
    for (const fault of [proxy.refuse, proxy.blackHole, proxy.refuse]) {
      fault();
      await expect(store.ping()).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
      proxy.heal();
      await answers();
    }
  });

  it("lets several instances migrate together, and refuses a later release's schema", async () => {
    const url = await postgres.createDatabase();
    await Promise.all([1, 2, 3].map(() => closedAfter(serverStore(url)).ready()));
    await poolFor(url).query("insert into coffer.migrations values ('state', 99)");
    await expect(serverStore(url).ready()).rejects.toSatisfy((error) =>
      isCofferError(error, "SCHEMA_TOO_NEW"),
    );
  });
});

describe("a server's own settings", () => {
  /** The URL of a database whose sessions begin with these settings. */
  function withSettings(database: string, ...settings: string[]) {
    const url = new URL(database);
    url.searchParams.set("options", settings.map((setting) => `-c ${setting}`).join(" "));
    return url.href;
  }

  it("cannot make a write return before it is on disk, even through an embedder's pool", async () => {
    const pool = poolFor(withSettings(await postgres.createDatabase(), "synchronous_commit=off"), { max: 1 });
    const store = closedAfter(postgresStore(pool));
    const empty = await backupOf(store);
    await pool.query(`create table seen (setting text);
      create function note() returns trigger language plpgsql as $$
      begin insert into seen values (current_setting('synchronous_commit')); return null; end $$;
      create constraint trigger noted after insert on coffer.received_events
        initially deferred for each row execute function note();
      create constraint trigger noted after insert or delete on coffer.inbox
        initially deferred for each row execute function note()`);

    await store.submit("home", { id: "1", payload: null });
    await (await hold(store, "home")).commit(received("1"));
    await store.restore(chunked(empty));
    expect((await pool.query("table seen")).rows.map((row) => row.setting)).toEqual(["on", "on", "on"]);
    expect((await pool.query("show synchronous_commit")).rows).toEqual([{ synchronous_commit: "off" }]);
  });

  it("cannot make channels fail one another's commits", async () => {
    const store = closedAfter(
      serverStore(withSettings(postgres.url, "default_transaction_isolation=serializable")),
    );
    const channels = ["a", "b", "c"].map(async (channel, index) => {
      const { commit } = await hold(store, channel);
      for (let n = 0; n < 30; n++) await commit(savedTurn(index * 100 + n, { channel }), audited(channel));
    });
    await Promise.all(channels);
    expect(await store.audit.verify()).toMatchObject({ ok: true, records: 90 });
  });

  it("change nothing that is stored, backed up or restored", async () => {
    const odd = async (zone: string) =>
      closedAfter(
        serverStore(
          withSettings(
            await postgres.createDatabase(),
            ...[`timezone=${zone}`, "datestyle=SQL,DMY", "bytea_output=escape", "search_path=nowhere"],
          ),
        ),
      );
    const [source, target, model] = [
      await odd("Pacific/Kiritimati"),
      await odd("America/St_Johns"),
      memoryStore(),
    ];
    await Promise.all([fill(source), fill(model)]);
    await target.restore(chunked(await backupOf(source)));
    expect(await contents(target)).toEqual(await contents(model));
    expect((await target.audit.verify()).ok).toBe(true);
  });

  it("put no time limit on a migration or a backup that has to wait", async () => {
    const url = await postgres.createDatabase();
    const limits = ["statement_timeout=400", "lock_timeout=400", "idle_in_transaction_session_timeout=400"];
    const store = closedAfter(postgresStore(poolFor(withSettings(url, ...limits))));
    const other = await clientFor(url);
    const outlasts = (state: string) =>
      expect
        .poll(async () => {
          const { rowCount } = await other.query(`select from pg_stat_activity
            where datname = current_database() and ${state} and now() - state_change > '500 ms'`);
          return rowCount;
        })
        .toBe(1);

    await other.query("select pg_advisory_lock(hashtextextended('coffer:migrations', 0))");
    const released = outlasts("wait_event = 'advisory'").then(() => other.query("discard all"));
    await Promise.all([expect.poll(() => store.ready()).toBeUndefined(), released]);
    const chunks = [];
    for await (const chunk of store.backup()) {
      if (chunks.push(chunk) === 1) await outlasts("state = 'idle in transaction'");
    }
    expect(`${chunks.at(-1)}`).toContain("sha256");
  });
});

describe("a locked table", () => {
  it("does not fill the server with statements that nobody waits for", async () => {
    const store = closedAfter(serverStore(postgres.url, { queryTimeoutMs: 300 }));
    await expect.poll(() => store.ping()).toBeUndefined();
    const other = await clientFor(postgres.url);
    await other.query("begin; lock coffer.peers");
    await expect(store.peers("home")).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    const waiting = "select from pg_locks where relation = 'coffer.peers'::regclass and not granted";
    await expect.poll(async () => (await other.query(waiting)).rowCount).toBe(0);
  });
});

describe("behind a pooler", () => {
  /** Like a pooler, it tells clients an invented process id, and picks the session for each statement. */
  function pooled(pick: (own: pg.Client) => pg.Client) {
    class Client extends pg.Client {
      constructor(config?: pg.ClientConfig) {
        super(config);
        const query = (...args: unknown[]) => Reflect.apply(pg.Client.prototype.query, pick(this), args);
        this.on("connect", () => Object.assign(this, { processID: -1, query }));
      }
    }
    return closedAfter(postgresStore(poolFor(postgres.url, { Client } as pg.PoolConfig)));
  }

  it("a channel has one holder in session mode", async () => {
    const [first, second] = [pooled((own) => own), pooled((own) => own)];
    await hold(first, "pooled");
    expect(await tryHold(second, "pooled")).toBeUndefined();
  });

  it.each([1, 2])("transaction mode is refused, with %i server sessions in turn", async (count) => {
    const sessions = await Promise.all(Array.from({ length: count }, () => clientFor(postgres.url)));
    let turn = 0;
    const store = pooled(() => sessions[turn++ % count] ?? expect.unreachable());
    await expect(tryHold(store, "pooled")).rejects.toMatchObject({
      code: "STORE_MISCONFIGURED",
      message: expect.stringContaining("session mode"),
    });
  });
});

import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import {
  type AuditEntry,
  type AuditFilter,
  type AuditRecord,
  auditLog,
  auditSchema,
  migrate,
} from "@coffer/audit-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { CamelCasePlugin, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { afterAll, beforeEach, describe, expect, it } from "vitest";

const START = Date.parse("2027-01-05T12:00:00Z");

const postgres = await startTestPostgres();
const pool = new pg.Pool({ connectionString: postgres.url, options: "-c timezone=Asia/Kolkata" });
// An ended pool's connections can still be closing when the server stops.
pool.on("error", () => {});
const db = new Kysely<object>({ dialect: new PostgresDialect({ pool }), plugins: [new CamelCasePlugin()] });
const log = auditLog(db);

beforeEach(async () => {
  await pool.query("drop schema if exists coffer cascade");
  await migrate(db, [auditSchema]);
});
afterAll(async () => {
  await db.destroy();
  await postgres.close();
});

const entry = (fields?: Partial<AuditEntry>): AuditEntry => ({
  at: START,
  eventType: "STARTED",
  actor: "operator",
  resource: "channel:home",
  details: {},
  ...fields,
});
const entries = (count: number, fields: (n: number) => Partial<AuditEntry> = () => ({})) =>
  Array.from({ length: count }, (_, index) => entry(fields(index + 1)));
const ids = (records: AuditRecord[]) => records.map((record) => record.id);
const streamed = async (filter: AuditFilter) => ids(await Readable.from(log.stream(filter)).toArray());
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const tamper = (statement: string) =>
  pool.query(`alter table coffer.audit disable trigger user; ${statement}`);

describe("appending", () => {
  it("gives records that can be checked from their JSON alone", async () => {
    const awkward = `"\\'%s\n\u0001\u007f\u2028é😀`;
    const details = { z_last: awkward, a: 1e21, 7: 0.1, none: null };
    await log.append([entry({ details, actor: awkward }), entry({ resource: "channel:work" }), entry()]);

    const records = await log.query();
    expect(records[0]).toEqual({
      id: 1,
      at: "2027-01-05T12:00:00.000Z",
      event_type: "STARTED",
      actor: awkward,
      resource: "channel:home",
      details,
      hash: expect.any(String),
    });
    const heads = new Map<string, string>();
    for (const { id, at, event_type, actor, resource, details, hash } of records) {
      const hashed = JSON.stringify([
        heads.get(resource) ?? "",
        id,
        at,
        event_type,
        actor,
        resource,
        details,
      ]);
      expect(hash).toBe(createHash("sha256").update(hashed).digest("hex"));
      heads.set(resource, hash);
    }
    expect(await log.verify()).toMatchObject({ ok: true, records: 3, heads: [{ id: 3 }, { id: 2 }] });
  });

  it("is undone with the caller's transaction", async () => {
    const work = db.transaction().execute(async (transaction) => {
      await auditLog(transaction).append([entry()]);
      await sql`select 1 / 0`.execute(transaction);
    });
    await expect(work).rejects.toThrow("division by zero");
    await log.append([entry({ actor: "system" })]);
    await log.append([]);
    expect(await log.query()).toMatchObject([{ actor: "system" }]);
    expect((await log.verify()).ok).toBe(true);
  });

  it("keeps chains whole under concurrent writers, and verifies while they write", async () => {
    const writers = range(1, 4).map(async (writer) => {
      for (let round = 0; round < 10; round++) {
        await log.append(entries(100, (n) => ({ resource: `channel:${writer % 2}-${(n + writer) % 3}` })));
      }
    });
    let writing = true;
    const written = Promise.all(writers).finally(() => {
      writing = false;
    });
    while (writing) expect((await log.verify()).firstBad).toBeUndefined();
    await written;
    expect(await log.verify()).toMatchObject({ ok: true, records: 4000 });
  });

  it.each(["update coffer.audit set actor = 'x'", "delete from coffer.audit", "truncate coffer.audit"])(
    "is all that the table allows: %s",
    async (statement) => {
      await log.append([entry()]);
      await expect(pool.query(statement)).rejects.toThrow("append-only");
    },
  );
});

describe("reading", () => {
  it.each<[AuditFilter, number[]]>([
    [{}, [1, 2, 3, 4, 5]],
    [{ limit: 2 }, [4, 5]],
    [{ limit: 1 }, [5]],
    [{ limit: 0, before: 4 }, [1, 2, 3]],
    [{ limit: 2, before: 4 }, [2, 3]],
    [{ type: "ENDED" }, [2, 4]],
    [{ type: "' or true --" }, []],
    [{ channel: "work" }, [3, 4]],
    [{ channel: "home", limit: 2, before: 5 }, [1, 2]],
    [{ agent: "codex" }, [1, 2]],
    [{ sender: "4242" }, [1, 3]],
    [{ sender: "4242", channel: "work", type: "STARTED", agent: "builtin" }, [3]],
    [{ channel: "work", agent: "codex" }, []],
    [{ since: new Date(START + 1), until: new Date(START + 3) }, [2, 3]],
    [{ type: "ENDED", since: new Date(START + 2) }, [4]],
  ])("filters by %j", async (filter, expected) => {
    await log.append([
      entry({ details: { agent_key: "codex", sender_id: "4242" } }),
      entry({ at: START + 1, eventType: "ENDED", actor: "agent:codex" }),
      entry({
        at: START + 2,
        resource: "channel:work",
        actor: "sender:4242",
        details: { agent_key: "builtin" },
      }),
      entry({ at: START + 3, resource: "channel:work", eventType: "ENDED", details: { sender_id: null } }),
      entry({ at: START + 3 }),
    ]);
    expect(ids(await log.query(filter))).toEqual(expected);
    expect(await streamed(filter)).toEqual(expected);
  });

  it("streams across pages, and leaves out what is appended meanwhile", async () => {
    await log.append(entries(4500, (n) => ({ eventType: `T${n % 3}` })));
    expect(await streamed({ channel: "home", limit: 4100 })).toEqual(range(401, 4500));
    const seen = [];
    for await (const { id } of log.stream()) {
      if (seen.push(id) === 1) await log.append([entry()]);
    }
    expect(seen).toEqual(range(1, 4500));
  });
});

describe("verify", () => {
  const forged = (id: number, resource: string) =>
    `insert into coffer.audit select ${id}, at, event_type, actor, '${resource}', details_json, hash
     from coffer.audit where id = 1`;
  const refiled = (column: string) =>
    `alter table coffer.audit alter ${column} drop expression;
     update coffer.audit set ${column} = 'another' where id = 2`;

  it.each([
    ["a changed actor", "update coffer.audit set actor = 'system' where id = 2", 2],
    ["a changed time", "update coffer.audit set at = at + '1 ms' where id = 2", 2],
    [
      "a time moved to the same day BC",
      "update coffer.audit set at = '2027-01-05 12:00Z BC' where id = 2",
      2,
    ],
    ["a record hidden from the filter by agent", refiled("agent_key"), 2],
    ["a record hidden from the filter by sender", refiled("sender_id"), 2],
    ["changed details", `update coffer.audit set details_json = '{"n":7}' where id = 2`, 2],
    ["a removed record", "delete from coffer.audit where id = 2", 3],
    ["a removed first record", "delete from coffer.audit where id = 1", 2],
    ["a removed last record", "delete from coffer.audit where id = 3", 3],
    ["an emptied table", "truncate coffer.audit", 3],
    ["a record inserted before the first", forged(-1, "channel:home"), -1],
    ["a record inserted after the last", forged(99, "channel:home"), 99],
    ["a record inserted for a new resource", forged(99, "channel:new"), 99],
  ])("finds %s", async (_, statement, id) => {
    await log.append(entries(3, (n) => ({ details: { n } })));
    await tamper(statement);
    expect(await log.verify()).toMatchObject({
      ok: false,
      firstBad: { id, reason: expect.stringContaining(`Record ${id}`) },
    });
  });

  it("finds a tail that was cut with care, given an earlier head", async () => {
    await log.append(entries(3));
    const { heads } = await log.verify();
    await log.append(entries(1));
    expect((await log.verify({ heads })).ok).toBe(true);

    await tamper(`delete from coffer.audit where id > 2;
      update coffer.audit_heads set id = 2, hash = (select hash from coffer.audit where id = 2)`);
    await log.append(entries(2));
    expect((await log.verify()).ok).toBe(true);
    expect(await log.verify({ heads })).toMatchObject({ ok: false, firstBad: { id: 3 } });
  });
});

describe("migrate", () => {
  const notes = (...versions: string[][]) => [{ name: "notes", versions }];
  const first = ["create table coffer.notes (a integer)"];

  it("runs each version once, however many start together", async () => {
    await pool.query("drop schema coffer cascade");
    await Promise.all(range(1, 4).map(() => migrate(db, notes(first))));
    await Promise.all(
      range(1, 4).map(() => migrate(db, notes(first, ["insert into coffer.notes values (1)"]))),
    );
    expect((await pool.query("table coffer.notes")).rows).toEqual([{ a: 1 }]);
  });

  it("leaves nothing of a migration that fails", async () => {
    await expect(migrate(db, notes(first, ["select 1 / 0"]))).rejects.toThrow("division by zero");
    await migrate(db, notes(first));
  });

  it("refuses a schema from a later release", async () => {
    await migrate(db, notes(first, []));
    await expect(migrate(db, notes(first))).rejects.toMatchObject({ code: "SCHEMA_TOO_NEW" });
  });
});

describe("records after an id", () => {
  it("come in the order of their ids, the first so many, whatever their times", async () => {
    await log.append(
      entries(4500, (n) => ({ at: START - n, eventType: n % 1500 === 0 ? "RARE" : "STARTED" })),
    );
    expect(await streamed({ after: 0 })).toEqual(range(1, 4500));
    expect(ids(await log.query({ after: 1999, limit: 3 }))).toEqual([2000, 2001, 2002]);
    expect(await streamed({ after: 1500, type: "RARE" })).toEqual([3000, 4500]);
    expect(await streamed({ after: 4500 })).toEqual([]);
  });

  it("wait for a lower id that is committed later", async () => {
    const slow = await db.startTransaction().execute();
    await auditLog(slow).append([entry({ resource: "channel:slow" })]);
    await log.append([entry()]);
    const read = streamed({ after: 0 });
    const watching = "select from pg_stat_activity where query like 'select virtualtransaction%'";
    await expect.poll(async () => (await pool.query(watching)).rowCount).toBeGreaterThan(0);
    await slow.commit().execute();
    expect(await read).toEqual([1, 2]);
  });

  it("have no gap or repeat while several writers commit at once", async () => {
    const writers = range(1, 6).map(async (writer) => {
      for (let n = 0; n < 50; n++) await log.append(entries(2, () => ({ resource: `channel:${writer}` })));
    });
    const seen: number[] = [];
    let isWriting = true;
    const written = Promise.all(writers).finally(() => {
      isWriting = false;
    });
    while (isWriting) seen.push(...(await streamed({ after: seen.at(-1) ?? 0 })));
    await written;
    expect([...seen, ...(await streamed({ after: seen.at(-1) ?? 0 }))]).toEqual(range(1, 600));
  });
});

describe("expiry", () => {
  const LONG_AGO = Date.parse("2020-01-01T00:00:00Z");
  const fill = (count: number) =>
    log.append(entries(count, (n) => ({ at: LONG_AGO + n, resource: `channel:${n <= 2 ? "gone" : n % 2}` })));

  it("leaves chains that verify from their checkpoints, with earlier heads too", async () => {
    await fill(5000);
    const { heads } = await log.verify();
    expect(await log.expire(new Date(LONG_AGO + 4501))).toBe(4500);
    expect(await log.expire(new Date(LONG_AGO + 4501))).toBe(0);
    await log.append([entry({ resource: "channel:gone" })]);
    expect(await streamed({ until: new Date(LONG_AGO + 9999) })).toEqual(range(4501, 5000));
    expect(await log.verify({ heads })).toMatchObject({
      ok: true,
      checkpoints: [{ id: 4500 }, { id: 4499 }, { resource: "channel:gone", id: 2 }],
    });
    await expect(pool.query("delete from coffer.audit")).rejects.toThrow(/append-only/);
  });

  it("still shows a record that was removed after the checkpoint", async () => {
    await fill(10);
    await log.expire(new Date(LONG_AGO + 5));
    await tamper("delete from coffer.audit where id = 5");
    expect(await log.verify()).toMatchObject({ ok: false, firstBad: { id: 7 } });
  });

  it("raises no alarm in a check that is under way", async () => {
    await fill(5000);
    let expiring: Promise<number> | undefined;
    const onProgress = () => {
      expiring ??= log.expire(new Date(LONG_AGO + 4900));
    };
    expect(await log.verify({ onProgress })).toMatchObject({ ok: true });
    expect(await expiring).toBe(4899);
  });
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore, silentLogger } from "@coffer/channel-core";
import { embeddedStore, serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { LARGE_SPAN, SMALL_SPAN } from "../src/search/segments.ts";
import { backupOf, chunked, hold, uuid } from "./support/samples.ts";
import { clientFor, closedAfter, poolFor } from "./support/server.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

const START = Date.parse("2026-01-01T00:00:00Z");
const HOUR = 3_600_000;
const WORDS = "the Deploy failed retry ｆｉｘ 部署 服务器 数据库 错误 了 😀 ΟΔΟΣ naïve x9 a of".split(" ");
const PEOPLE = ["ann", "bob", "cy"];

let seed = 1;
function below(limit: number) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const pick = (items) => items[below(items.length)];
const sentence = () => Array.from({ length: 1 + below(5) }, () => pick(WORDS)).join(pick([" ", ""]));

const laneOf = (n: number) => uuid(900_000 + (n % PEOPLE.length));
const turn = (n: number, fields = {}) => ({
  id: uuid(n),
  channel: "home",
  laneId: laneOf(n),
  conversationId: uuid(800_000 + Math.floor(n / 60) * 3 + (n % 3)),
  agentKey: "echo",
  kind: "prompt",
  state: n % 50 === 0 ? "error" : "done",
  parts: [{ text: sentence() }],
  attachments: [],
  model: null,
  reply: `${sentence()} #${n}.${n % 3 === 0 ? " 秘密" : ""}`,
  cause: null,
  tools: 0,
  inputTokens: 1,
  outputTokens: 1,
  retried: false,
  openApproval: null,
  createdAt: START + n * HOUR,
  startedAt: START + n * HOUR,
  endedAt: START + n * HOUR,
  ...fields,
});
const saved = (turn) => ({ type: "turn-saved", turn });
const turns = (first: number, count: number) =>
  Array.from({ length: count }, (_, n) => saved(turn(first + n)));
const paired = PEOPLE.map((senderId, n) => ({
  type: "peer-added",
  peer: {
    id: laneOf(n),
    chatId: senderId,
    chatKind: "private",
    senderId,
    senderName: null,
    preferredAgent: null,
    pairedAt: START,
    activeAt: null,
  },
}));

/** A store and the in-memory one, which has no index, given the same commits. */
async function withModel(store) {
  const model = memoryStore();
  const holders = [await hold(store, "home"), await hold(model, "home")];
  async function commit(changes) {
    for (const holder of holders) await holder.commit(...changes);
  }
  async function expectSame(query) {
    const ids = async (from) => (await from.turns(query)).map(({ id }) => id);
    const expected = await ids(model);
    expect(await ids(store), JSON.stringify(query)).toEqual(expected);
    return expected.length;
  }
  async function expectSameAtRandom(rounds: number, total: number) {
    let found = 0;
    const sometimes = (value) => (below(4) === 0 ? value : undefined);
    for (let round = 0; round < rounds; round++) {
      const characters = [...sentence()];
      const from = below(characters.length);
      found += await expectSame({
        limit: pick([1, 7, 200]),
        text: pick([undefined, `#${below(total)}.`, characters.slice(from, from + 1 + below(20)).join("")]),
        channel: sometimes("home"),
        person: sometimes(`sender:${pick(PEOPLE)}`),
        states: sometimes(["error"]),
        latest: sometimes(true),
        since: sometimes(START + below(total) * HOUR),
        until: sometimes(START + below(total) * HOUR),
        before: sometimes(uuid(below(total))),
        after: sometimes(uuid(below(total))),
      });
    }
    expect(found).toBeGreaterThan(rounds);
  }
  await commit(paired);
  return { model, commit, expectSame, expectSameAtRandom };
}

async function onServer(options = {}) {
  const url = await postgres.createDatabase();
  const store = closedAfter(serverStore(url, options));
  const pool = poolFor(url);
  const skip = (count: number) => pool.query(`select setval('coffer.seq', nextval('coffer.seq') + ${count})`);
  const count = async (from: string) =>
    Number((await pool.query(`select count(*) from coffer.${from}`)).rows[0].count);
  return { url, store, pool, skip, count, ...(await withModel(store)) };
}

describe("the search index", () => {
  it("finds what reading every turn finds, through small segments, large ones and none", async () => {
    const { store, commit, skip, count, expectSame, expectSameAtRandom } = await onServer();
    const late = turn(0, { state: "running", endedAt: null, reply: "" });
    await commit([saved(late), ...turns(1, 4499)]);
    await store.indexTurns();
    expect(await count("search_segments")).toBe(2);
    await commit([saved({ ...late, state: "done", endedAt: START, reply: "at long last" })]);
    expect(await expectSame({ text: "long la", limit: 5 })).toBe(1);
    await expectSameAtRandom(60, 4500);

    await skip(LARGE_SPAN - 5000);
    await commit(turns(4500, 3000));
    await store.indexTurns();
    expect(await count("search_segments")).toBe(2);
    expect(await count("search_terms where segment not in (select id from coffer.search_segments)")).toBe(0);
    await expectSameAtRandom(120, 7500);
  });

  it("reads few turns for common words in an order that no turn has", async () => {
    const { store, pool, commit } = await onServer();
    const reply =
      "the server returns what a user of the app and the agent said of other things, whether a thing is a method, 我的是的了 了的 的的";
    await commit(Array.from({ length: SMALL_SPAN + 10 }, (_, n) => saved(turn(n, { reply }))));
    await store.indexTurns();
    // The index does not know of this change, so only a search that reads these turns anyway can find them.
    const absent = [
      "returns the server",
      "the the and the",
      "of of",
      "a a",
      "a a a",
      "a the",
      "thethe",
      "的的了的",
    ];
    await pool.query("update coffer.ended_turns set record = (record::jsonb || $1)::json", [
      { reply: absent.join(", ") },
    ]);
    for (const text of absent) {
      const read = await store.turns({ text, limit: SMALL_SPAN });
      expect(read.length, text).toBeLessThan(SMALL_SPAN / 20);
    }
  });

  it("finds the same on the embedded database", { timeout: 120_000 }, async () => {
    const directory = mkdtempSync(join(tmpdir(), "coffer-search-"));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const store = closedAfter(embeddedStore(directory));
    const { model, commit, expectSameAtRandom } = await withModel(store);
    await commit(turns(0, SMALL_SPAN + 100));
    await store.indexTurns();
    await expectSameAtRandom(20, SMALL_SPAN);
    expect(await store.forget("home", "sender:ann")).toEqual(await model.forget("home", "sender:ann"));
    expect(await store.expireTranscripts(new Date(START + 3 * HOUR))).toMatchObject({ turns: 2 });
  });

  it("waits for a turn that another instance is still committing", async () => {
    const { url, store, pool, skip, commit } = await onServer();
    const slow = await clientFor(url);
    const { id, laneId, conversationId, ...rest } = turn(1, { reply: "slow to commit" });
    await slow.query("begin");
    await slow.query(
      "insert into coffer.ended_turns values ($1, nextval('coffer.seq'), 'home', $2, $3, 'done', false, $4)",
      [id, laneId, conversationId, { id, laneId, conversationId, ...rest }],
    );
    await skip(SMALL_SPAN);
    await commit(turns(2, 1));
    const indexed = store.indexTurns();
    const watching = "select from pg_stat_activity where query like 'select virtualtransaction%'";
    await expect.poll(async () => (await pool.query(watching)).rowCount).toBeGreaterThan(0);
    await slow.query("commit");
    await indexed;
    expect(await store.turns({ text: "slow to", limit: 5 })).toMatchObject([{ id }]);
  });

  it("tells its progress over a long history, and goes on after a stop half way", async () => {
    const { url, store, commit, skip, count, pool } = await onServer();
    for (let n = 0; n < 4; n++) await commit(turns(n * 10, 10)).then(() => skip(LARGE_SPAN));
    await store.indexTurns();
    await store.close();
    // What a kill leaves: one segment half written, and the older ones not begun.
    await pool.query(`delete from coffer.search_segments where start < ${2 * LARGE_SPAN};
      update coffer.search_segments set summary = null where start = ${2 * LARGE_SPAN}`);

    const told: unknown[] = [];
    const next = closedAfter(
      serverStore(url, { logger: { ...silentLogger, info: ({ percent }) => told.push(percent) } }),
    );
    expect(await next.turns({ text: "#", limit: 100 })).toHaveLength(40);
    await hold(next, "home");
    await expect.poll(() => told.at(-1), { timeout: 20_000 }).toBe(100);
    expect(told[0]).toBe(0);
    expect(await count("search_segments")).toBe(4);
    expect(await next.turns({ text: "#", limit: 100 })).toHaveLength(40);
  });
});

describe("erasure", () => {
  it("takes a person's words out of the index, and out of an older backup as it is restored", async () => {
    const { store, model, commit, count, expectSameAtRandom } = await onServer();
    await commit(turns(0, SMALL_SPAN + 100));
    await store.indexTurns();
    const theirs = `search_terms where term = ${"秘".charCodeAt(0)}`;
    expect(await count(theirs)).toBe(1);
    const backup = await backupOf(store);

    expect(await store.forget("home", "sender:ann")).toEqual(await model.forget("home", "sender:ann"));
    expect(await count(theirs)).toBe(0);
    expect(await backupOf(store)).not.toContain("秘密");
    await expectSameAtRandom(20, SMALL_SPAN);

    const restored = closedAfter(serverStore(await postgres.createDatabase()));
    const forgotten = [
      { channel: "home", person: "sender:ann", at: Date.now() },
      { channel: "home", person: "sender:bob", at: 0 },
    ];
    await restored.restore(chunked(backup), { forgotten });
    expect(await restored.turns({ limit: 5000 })).toEqual(await model.turns({ limit: 5000 }));
  });
});

describe("expiry", () => {
  it("deletes old transcripts, but neither a current conversation nor usage", async () => {
    const { store, commit } = await onServer();
    const conversation = (n: number, lane: number) => ({
      id: uuid(800_000 + n),
      channel: "home",
      laneId: laneOf(lane),
      number: n,
      agentKey: "echo",
      title: "old",
      modelId: null,
      agentConfig: {},
      resume: { session: n },
      allowances: [],
      createdAt: START,
    });
    const [current, past, ofUnpaired, inUse] = [
      conversation(0, 0),
      conversation(3, 0),
      conversation(1, 1),
      conversation(6, 0),
    ];
    await commit([
      ...[current, past, ofUnpaired, inUse].map((one) => ({ type: "conversation-saved", conversation: one })),
      ...[current, ofUnpaired].map(({ id, laneId }) => ({
        type: "lane-saved",
        lane: { id: laneId, activeConversationId: id, conversationCount: 1 },
      })),
      { type: "peer-removed", id: ofUnpaired.laneId },
      saved(turn(9000, { conversationId: inUse.id, createdAt: START, endedAt: Date.now() })),
      ...turns(0, 2400),
    ]);
    await store.indexTurns();
    const usage = await store.usage({ byDay: true });

    expect(await store.expireTranscripts(new Date(START + 1200 * HOUR))).toEqual({
      turns: 1200,
      conversations: 2,
    });
    expect(await store.turns({ text: "#", limit: 5000 })).toHaveLength(1201);
    expect(await store.conversations({ limit: 10 })).toEqual([inUse, current]);
    expect(await store.lane(current.laneId)).toMatchObject({ conversation: current });
    expect(await store.lane(ofUnpaired.laneId)).toBeUndefined();
    expect(await store.usage({ byDay: true })).toEqual(usage);
  });
});

import type { Change, KeyedRecord, RecordQuery } from "@coffer/channel-core";
import { expect } from "vitest";
import type { Rule } from "./rule.ts";
import { AWKWARD, DAY } from "./samples.ts";

const record = (key: string, fields?: Partial<KeyedRecord>): KeyedRecord => ({
  kind: "note",
  key,
  value: 1,
  ...fields,
});
const saved = (record: KeyedRecord): Change => ({ type: "record-saved", record });
const removed = (key: string): Change => ({ type: "record-removed", kind: "note", key });

export const recordRules: Readonly<Record<string, Rule>> = {
  "a keyed record is kept until it is replaced or removed": async ({ store, channel, commit }) => {
    await commit(...["a", "b", "c"].map((key) => saved(record(key))));
    const [a, b] = [record("a", { value: { text: AWKWARD, list: [1.5] } }), record("b", { value: null })];
    await commit(saved(a), removed("b"), saved(b), saved(record("c")), removed("c"), removed("never"));
    expect(await store.records(channel, "note")).toEqual([a, b]);
  },

  "keyed records belong to one channel and one kind": async ({ store, channel, commit, hold }) => {
    const person = record("a", { kind: "person" });
    await commit(saved(record("a")), saved(person), removed("a"), saved(record("b")));
    await (await hold()).commit(saved({ ...person, value: 2 }), removed("b"));
    expect(await store.records(channel, "person")).toEqual([person]);
    expect(await store.records(channel, "note")).toEqual([record("b")]);
  },

  "keyed records are sorted by key, and found by key or prefix": async ({ store, channel, commit }) => {
    const keys = ["", AWKWARD, "B", "a", "a%", "a\\", "a_", "ab", "\uff21", "😀"];
    await commit(...keys.toReversed().map((key) => saved(record(key))));
    const found = async (query?: RecordQuery): Promise<string[]> =>
      (await store.records(channel, "note", query)).map(({ key }) => key);
    expect(await found()).toEqual(keys);
    expect(await found({ prefix: "a" })).toEqual(["a", "a%", "a\\", "a_", "ab"]);
    for (const prefix of ["a%", "a\\", "a_", AWKWARD]) expect(await found({ prefix })).toEqual([prefix]);
    for (const key of ["", "a"]) expect(await found({ key })).toEqual([key]);
    expect(await found({ key: "A" })).toEqual([]);
  },

  "pruning drops the keyed records that have expired by now": async ({ store, channel, commit }) => {
    const now = Date.now();
    const kept = [record("later", { expiresAt: now + DAY }), record("never"), record("renewed")];
    await commit(saved(record("past", { expiresAt: now - 1 })), saved(record("renewed", { expiresAt: 0 })));
    await commit(...kept.map(saved));
    await store.prune(channel, now - 7 * DAY);
    expect(await store.records(channel, "note")).toEqual(kept);
  },

  "the inbox is read past the items that are skipped, which stay": async ({ store, channel }) => {
    const items = [AWKWARD, "2", "3", "4"].map((id) => ({ id, payload: null }));
    for (const item of items) await store.submit(channel, item);
    expect(await store.inbox(channel, 1, [AWKWARD, "2", "gone"])).toEqual([items[2]]);
    expect(await store.inbox(channel, 10)).toEqual(items);
  },
};

import { randomUUID } from "node:crypto";
import { type Change, type Lease, memoryStore, type Store } from "@coffer/channel-core";
import { describeStore } from "@coffer/testkit";
import { describe, expect, it } from "vitest";
import { historyRules } from "../src/suites/store/history-rules.ts";
import { leaseRules } from "../src/suites/store/lease-rules.ts";
import { checkRule } from "../src/suites/store/rule.ts";

describeStore("memoryStore", memoryStore);

function committingWith(
  commit: (lease: Lease, id: string, changes: readonly Change[]) => Promise<void>,
): Store {
  const store = memoryStore();
  return {
    ...store,
    async acquire(channel, observer) {
      const lease = await store.acquire(channel, observer);
      return lease && { ...lease, commit: (id, changes) => commit(lease, id, changes) };
    },
  };
}

describe("the store suite catches a store that", () => {
  it.each([
    {
      fault: "applies changes one by one",
      rule: "a refused commit stores none of its changes, and the next one works",
      store: committingWith(async (lease, id, changes) => {
        for (const [index, change] of changes.entries()) await lease.commit(`${id}-${index}`, [change]);
      }),
    },
    {
      fault: "ignores the commit's id",
      rule: "a commit that is repeated with its id succeeds and changes nothing",
      store: committingWith((lease, _id, changes) => lease.commit(randomUUID(), changes)),
    },
    {
      fault: "reorders changes",
      rule: "a turn keeps the place of its first saving, whenever it ends",
      store: committingWith((lease, id, changes) => lease.commit(id, changes.toReversed())),
    },
  ])("$fault", async ({ rule, store }) => {
    const check = { ...leaseRules, ...historyRules }[rule] ?? expect.unreachable();
    await checkRule(memoryStore(), check);
    await expect(checkRule(store, check)).rejects.toThrow();
  });
});

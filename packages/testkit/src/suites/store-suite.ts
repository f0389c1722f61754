import type { Store } from "@coffer/channel-core";
import { afterAll, beforeAll, describe, it } from "vitest";
import { channelRules } from "./store/channel-rules.ts";
import { historyRules } from "./store/history-rules.ts";
import { leaseRules } from "./store/lease-rules.ts";
import { peopleRules } from "./store/people-rules.ts";
import { recordRules } from "./store/record-rules.ts";
import { checkRule } from "./store/rule.ts";

type StoreUnderTest = Store & { close?(): unknown };

/**
 * Holds a store to the contract, with a test for each rule. Call it at the top of a vitest file.
 * The factory is called once, and each test works in channels of its own. If the store has `close`,
 * that is called after the last test.
 *
 * ```ts
 * describeStore("my store", () => myStore());
 * ```
 */
export function describeStore(name: string, factory: () => StoreUnderTest | Promise<StoreUnderTest>): void {
  describe(`${name} keeps the store contract`, () => {
    let store: StoreUnderTest;
    beforeAll(async () => {
      store = await factory();
    });
    afterAll(async () => {
      await store?.close?.();
    });
    for (const [title, rule] of Object.entries({
      ...leaseRules,
      ...channelRules,
      ...recordRules,
      ...historyRules,
      ...peopleRules,
    })) {
      it(title, () => checkRule(store, rule));
    }
  });
}

import { describe, it } from "vitest";
import { checkRule, rulesFor } from "./adapter/rules.ts";
import type { AdapterFactory } from "./adapter/subject.ts";

const WAIT_MS = 20_000;

/**
 * Holds an adapter to the contract, as one vitest suite with a test for each rule that applies to it.
 * `factory` is called for every test, and once while tests are collected, to see what the adapter and its
 * platform can do. That is before any `beforeAll`, so start a shared server with a top-level `await`.
 *
 * ```ts
 * describeAdapter("my platform", async () => ({ adapter: myAdapter(), platform, people: { owner, stranger } }));
 * ```
 */
export function describeAdapter(name: string, factory: AdapterFactory): void {
  describe(`${name} keeps the adapter contract`, { timeout: 4 * WAIT_MS, concurrent: false }, async () => {
    for (const rule of await rulesFor(factory)) it(rule.name, () => checkRule(rule, factory, WAIT_MS));
  });
}

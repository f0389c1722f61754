import { expect } from "vitest";
import { Bench, type Rule } from "./bench.ts";
import { capabilityRules } from "./capability-rules.ts";
import { detailRules } from "./detail-rules.ts";
import { receivingRules } from "./receiving-rules.ts";
import { sendingRules } from "./sending-rules.ts";
import type { AdapterFactory } from "./subject.ts";

/** The rules that the factory's adapter and platform can be held to. */
export async function rulesFor(factory: AdapterFactory): Promise<Rule[]> {
  const subject = await factory();
  await subject.platform.close?.();
  for (const method of ["listen", "send", "fits"] as const) {
    expect(subject.adapter?.[method], `the factory's adapter must have a ${method} method`).toBeTypeOf(
      "function",
    );
  }
  return [...receivingRules, ...sendingRules, ...capabilityRules, ...detailRules].filter(
    (rule) => !rule.when || rule.when(subject),
  );
}

/** Checks one rule on a fresh, listening adapter. `patienceMs` bounds each wait. */
export async function checkRule(rule: Rule, factory: AdapterFactory, patienceMs: number): Promise<void> {
  const bench = new Bench(await factory(), patienceMs);
  try {
    await bench.listen();
    await rule.check(bench);
    const violations = await bench.subject.platform.violations?.();
    expect(violations ?? [], "the adapter broke the platform's rules").toEqual([]);
  } finally {
    await bench.close();
  }
}

import { afterAll, afterEach, beforeAll, describe, it } from "vitest";
import { type AgentBehaviour, scriptedBehaviour, suiteScript } from "./provider/agent-behaviour.ts";
import { type Bench, openBench, type ProviderFactory } from "./provider/bench.ts";
import { type Capabilities, capabilityRules } from "./provider/capability-rules.ts";
import { providerRules } from "./provider/rules.ts";

const PATIENCE_MS = 30_000;

/**
 * Holds a provider to the contract, as one vitest suite. An agent that uses the scripted model which
 * `factory` is given needs nothing more, but must accept the model `SCRIPTED_MODELS.other`. Any other agent
 * says in `behaviour` how it is made to do things. An agent on the scripted model may name `capabilities`,
 * such as steering, to be held to their rules too.
 */
export function describeProvider(
  name: string,
  factory: ProviderFactory,
  behaviour?: AgentBehaviour,
  capabilities: Capabilities = {},
): void {
  describe(`${name} keeps the provider contract`, { timeout: 3 * PATIENCE_MS, concurrent: false }, () => {
    let bench: Bench;
    beforeAll(async () => {
      bench = await openBench(factory, PATIENCE_MS);
    }, PATIENCE_MS);
    // A turn left hanging by a broken rule must not break the next.
    afterEach(() => {
      bench.model.release();
      bench.model.script = suiteScript;
    });
    afterAll(() => bench?.close(), PATIENCE_MS);

    const rules = {
      ...providerRules(behaviour ?? scriptedBehaviour(() => bench.model.hanging)),
      ...capabilityRules(capabilities),
    };
    for (const [rule, check] of Object.entries(rules)) it(rule, () => check(bench));
  });
}

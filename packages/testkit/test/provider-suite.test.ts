import { spawn } from "node:child_process";
import { once } from "node:events";
import { textAgent } from "@coffer/agent-registry";
import { describe, expect, it, onTestFinished } from "vitest";
import { openBench } from "../src/suites/provider/bench.ts";
import { providerRules } from "../src/suites/provider/rules.ts";
import { describeProvider } from "../src/suites/provider-suite.ts";

/** An agent with a back end of its own, which keeps the contract but for the one `fault` it is given. */
function parrot(fault?: string) {
  const waiting = new Set<() => void>();
  const behaviour = {
    repeat: (text) => text,
    recall: "recall",
    fail: { prompt: "fail", cause: "out of crackers" },
    hang: { prompt: "hang", running: () => waiting.size },
    models: { prompt: "model", other: "macaw", unknown: "dodo" },
    usage: { inputTokens: 7, outputTokens: 3 },
    commands: ["/clear"],
  };

  function hang(signal) {
    return new Promise<void>((resolve) => {
      const stop = () => {
        waiting.delete(stop);
        resolve();
      };
      if (signal.aborted && fault !== "misses an early abort") return stop();
      waiting.add(stop);
      if (fault === "abandons its work") signal.addEventListener("abort", () => resolve());
      else if (fault !== "ignores an abort") signal.addEventListener("abort", stop);
    });
  }

  function create() {
    const heard = new Map();
    let lastModel: string | undefined;
    let turns = 0;
    return {
      async *run({ prompt, conversation, model, signal }) {
        const key = fault === "shares one memory" ? "everyone" : conversation.id;
        const stored = fault === "keeps memory in the instance" ? null : conversation.resume;
        const earlier = heard.get(key) ?? stored ?? [];
        heard.set(key, [...earlier, prompt]);
        yield { type: "resume", state: heard.get(key) };

        if (model === "dodo" && fault !== "accepts any model") throw new Error("There is no dodo.");
        if (prompt === "fail" && fault !== "hides a failure") throw new Error("I am out of crackers.");
        if (prompt === "hang") return await hang(signal);
        if (prompt === "/clear" && fault === "runs commands") return;
        lastModel = model ?? (fault === "keeps the last model" ? lastModel : undefined);
        const reply = { recall: earlier.join(), model: lastModel ?? "budgie" }[prompt] ?? prompt;
        for (const text of fault === "sends fragments" ? reply.split(" ") : [reply])
          yield fault === "yields bare strings" ? text : { type: "text", text };
        turns = fault === "reports running totals" ? turns + 1 : 1;
        yield { type: "usage", inputTokens: 7 * turns, outputTokens: 3 * turns };
      },
      async close() {
        for (const stop of waiting) stop();
      },
    };
  }
  return { create, behaviour };
}

const sound = parrot();
describeProvider("an agent with its own back end", sound.create, sound.behaviour);
describeProvider("a plain function", () => textAgent((prompt) => prompt), { repeat: (text) => text });

describe("the provider suite", () => {
  async function check(rule, { create, behaviour }) {
    const bench = await openBench(create, 200);
    onTestFinished(() => bench.close());
    const [, run] = Object.entries(providerRules(behaviour)).find(([name]) => name.startsWith(rule));
    await run(bench);
  }

  it.each([
    ["sends fragments", "a reply arrives", "never a fragment"],
    ["yields bare strings", "a reply arrives", 'objects such as { type: "text", text }'],
    ["shares one memory", "a conversation remembers", "nothing of another conversation"],
    ["keeps memory in the instance", "a new instance goes on", "memory must survive"],
    ["keeps the last model", "each turn runs", "must not reach another conversation"],
    ["accepts any model", "an unknown model", "not run on another model"],
    ["reports running totals", "usage is", "this turn's tokens"],
    ["hides a failure", "a failed turn", "a failure must be thrown"],
    ["ignores an abort", "an abort ends", "must end when request.signal aborts"],
    ["abandons its work", "an abort ends", "must stop the turn's work"],
    ["misses an early abort", "a turn that is aborted", "already aborted"],
    ["runs commands", "a prompt is only", "must reach the model as text"],
  ])("catches a provider that %s", async (fault, rule, complaint) => {
    await expect(check(rule, parrot(fault))).rejects.toThrow(complaint);
  });

  it("catches a provider that leaves a process behind", async () => {
    const { create, behaviour } = parrot();
    const leaky = async () => {
      const child = spawn("cat");
      onTestFinished(() => void child.kill());
      await once(child, "spawn");
      return create();
    };
    await expect(check("close leaves", { create: leaky, behaviour })).rejects.toThrow("end every process");
  });
});

import { silentLogger } from "@coffer/agent-registry";
import { builtinAgent, builtinPlugin, modelsFromEnvironment, modelsSchema } from "@coffer/provider-builtin";
import { testConversation } from "@coffer/testkit";
import { describe, expect, it } from "vitest";

const local = { api: "openai-compatible", base_url: "http://127.0.0.1:11434/v1", model: "qwen3" };
const models = { Fast: local, smart: { api: "anthropic", model: "claude-opus-5-5", api_key: "made-up" } };

describe("the model registry", () => {
  it.each([
    ["fast", "Fast"],
    [" SMART ", "smart"],
    ["Qwen3", "Fast"],
    ["constructor", undefined],
  ])("resolves %j to %j", (typed, name) => {
    expect(builtinAgent({ models }).models.resolve(typed)).toBe(name);
  });

  it("defaults to the first model, or to the one that the plugin is given", async () => {
    const plugin = builtinPlugin(models);
    const create = (options) =>
      plugin.create(plugin.options.parse(options), {
        key: "builtin",
        logger: silentLogger,
        environment: {},
        home: "",
      });
    expect(create({}).models.default).toBe("Fast");
    expect(create({ model: "Smart" }).models.default).toBe("smart");
    expect(await create({}).models.list()).toEqual(["Fast", "smart"]);
    expect(() => create({ model: "slow" })).toThrow('"slow" is not under models. Use one of: Fast, smart.');
  });

  it("tells a conversation that its model has gone", async () => {
    const { error } = await testConversation(builtinAgent({ models }), "unused").send("hi", { model: "old" });
    expect(error).toBe('The model "old" is no longer configured. Choose another with /model: Fast, smart.');
  });

  it.each([
    [modelsFromEnvironment({ OPENAI_API_KEY: " " }), "No model is configured"],
    [{ smart: { api: "openai", model: "gpt-6-luna" } }, "Set models.smart.api_key"],
  ])("makes the agent unavailable with %j", async (entries, reason) => {
    const availability = await builtinAgent({ models: entries }).availability();
    expect(availability).toEqual({ available: false, reason: expect.stringContaining(reason) });
  });

  it("takes an entry as people type it", () => {
    const typed = {
      api: " OpenAI-Compatible",
      base_url: `${local.base_url} `,
      model: "qwen3 ",
      context_tokens: "8192",
    };
    expect(modelsSchema.parse({ a: typed })).toEqual({ a: { ...local, context_tokens: 8192 } });
  });

  it.each([
    [{ a: { ...local, base_url: undefined } }, /models\.a\.base_url: is required/],
    [{ a: { ...local, base_url: "localhost:11434" } }, /models\.a\.base_url: must be a URL/],
    [{ a: { ...local, api: "ollama" } }, /models\.a\.api: .*openai-compatible/],
    [{ a: { ...local, apikey: "x" } }, /models\.a: .*apikey/],
    [
      { a: { ...local, api_key: "Your key:\nmade-up" } },
      /^models\.a\.api_key: must be the key alone, on one line$/,
    ],
    [{ a: local, A: local }, /models\.A: differs from "a" only in letter case/],
  ])("refuses %j", (entries, message) => {
    expect(() => builtinAgent({ models: entries })).toThrow(message);
  });
});

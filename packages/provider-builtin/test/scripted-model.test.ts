import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { startScriptedModel } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished } from "vitest";

// The agent always streams. The SDK's own parsers check the rest of what the scripted model sends.
describe.each([
  ["anthropic", (settings) => createAnthropic(settings)("small")],
  ["openai", (settings) => createOpenAI(settings).responses("small")],
  ["openai-compatible", (settings) => createOpenAI(settings).chat("small")],
])("the scripted model's unstreamed %s API", (api, createClient) => {
  async function setUp(script?, options?) {
    const model = await startScriptedModel(script, options);
    onTestFinished(() => model.close());
    const client = createClient({ baseURL: `${model.url}/v1`, apiKey: "dummy" });
    const ask = (text) =>
      client.doGenerate({ prompt: [{ role: "user", content: [{ type: "text", text }] }] });
    return { model, client, ask };
  }

  it("answers with text, a tool call and the chosen usage", async () => {
    const usage = { inputTokens: 70, cachedTokens: 30, outputTokens: 9 };
    const { model, ask } = await setUp(() => ({
      text: "Hm.",
      tool: { name: "add", input: { n: 1 } },
      usage,
    }));
    expect(await ask("hello")).toMatchObject({
      content: [{ text: "Hm." }, { toolName: "add", input: '{"n":1}' }],
      usage: { inputTokens: { total: 70, cacheRead: 30 }, outputTokens: { total: 9 } },
    });
    expect(model.requests).toMatchObject([{ api, model: "small", prompt: "hello", streamed: false }]);
  });

  it("hangs until it is released, and records nothing when told not to", async () => {
    const { model, ask } = await setUp(undefined, { record: false });
    const answer = ask("hang");
    await expect.poll(() => model.hanging).toBe(1);
    model.release();
    expect((await answer).content).toMatchObject([{ text: "Released." }]);
    expect(model).toMatchObject({ hanging: 0, requests: [] });
  });

  it("refuses a tool call that has no result", async () => {
    const { client } = await setUp();
    const call = { type: "tool-call", toolCallId: "dangling", toolName: "add", input: {} };
    const prompt = [
      { role: "assistant", content: [call] },
      { role: "user", content: [{ type: "text", text: "hello" }] },
    ];
    await expect(client.doGenerate({ prompt })).rejects.toThrow(/No result .* dangling/);
  });

  it("can drop the connection", async () => {
    const { ask } = await setUp(() => ({ ending: "disconnect" }));
    await expect(ask("hello")).rejects.toMatchObject({ isRetryable: true });
  });

  it("says so when a script wants a shell that is not on offer", async () => {
    await expect((await setUp()).ask("run: ls")).rejects.toThrow("offers no shell tool");
  });
});

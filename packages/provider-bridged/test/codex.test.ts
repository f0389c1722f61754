import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultScript } from "@coffer/testkit/model";
import { describe, expect, it, vi } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { bench, CODEX, ofType, ownerWho, tool, waitsFor } from "./support/bench.ts";
import { agentPids, sleeper } from "./support/processes.ts";

describe("Codex between turns", () => {
  it("keeps its server for a background command, whose end belongs to no later turn", async () => {
    const pool = createProcessPool({ idleMs: 0 });
    const { chat, write, workspace, model } = await bench(CODEX, { pool });
    await chat.send(`background: ${waitsFor("go")}; touch finished`);
    const next = chat.send("hang");
    await expect.poll(() => model.hanging).toBe(1);
    write("go", "");
    await expect.poll(() => existsSync(join(workspace, "finished"))).toBe(true);
    model.release();
    expect((await next).events.map(({ type }) => type)).toEqual(["text", "usage"]);
    await expect.poll(agentPids).toEqual([]);
  });

  it("serves every conversation from one process, and releases one alone", async () => {
    const { chat, converse, provider } = await bench(CODEX);
    const [mine, theirs] = [sleeper(), sleeper()];
    await Promise.all([
      chat.send(`background: ${mine.command}`),
      converse().send(`background: ${theirs.command}`),
    ]);
    await expect.poll(() => [mine.running(), theirs.running()]).toEqual([1, 1]);
    expect(agentPids()).toHaveLength(1);
    await provider.release?.(chat.id);
    await expect.poll(() => [mine.running(), theirs.running()]).toEqual([0, 1]);
  });

  it("reaches the owner for a sub-agent that outlives its turn, whose words are not the reply", async () => {
    const { chat, model, workspace } = await bench(CODEX);
    let letGo = () => {};
    const parentDone = new Promise<void>((resolve) => (letGo = resolve));
    model.script = async (request) => {
      const { input } = request.body as { input: { type: string }[] };
      if (!input.some((item) => item.type === "agent_message")) return defaultScript(request);
      await parentDone;
      return input.at(-1)?.type.endsWith("_output")
        ? "For the main agent only."
        : { shell: "touch sub.txt", escalate: true };
    };
    const owner = ownerWho("allows");
    const turn = await chat.send(tool("spawn_agent", { task_name: "aside", message: "Look" }), { owner });
    expect(ofType(turn.events, "tool-start")).toMatchObject([{ name: "Agent" }]);
    letGo();
    await expect.poll(() => existsSync(join(workspace, "sub.txt"))).toBe(true);
    expect(owner.asked).toMatchObject([{ detail: expect.stringContaining("touch sub.txt") }]);
    expect(await Promise.all(chat.unprompted)).toMatchObject([{ reply: "", error: undefined }]);
  });
});

describe("Codex", () => {
  it("puts its questions to the owner, and goes on with the answer in the same turn", async () => {
    const { chat, model } = await bench(CODEX);
    const prompt = tool("request_user_input_async", {
      questions: [{ title: "Which?", options: ["Red", "Blue"] }],
    });
    const ask = vi.fn(async (_question: unknown) => {
      await expect.poll(() => ofType(turn.events, "text")).toHaveLength(1);
      return "Blue";
    });
    const turn = chat.send(prompt, { owner: { ask } });
    expect((await turn).reply).toMatch(/Echo: Blue$/);
    expect(ask.mock.calls[0]?.[0]).toEqual({
      text: "Which?",
      options: [{ label: "Red" }, { label: "Blue" }],
    });

    expect((await chat.send(prompt, { owner: { ask: async () => "Red" } })).reply).toMatch(/Echo: Red$/);
    expect((await chat.send(prompt)).error).toBeUndefined();
    expect(model.requests.at(-1)?.prompt).toBe(prompt);
    expect(chat.unprompted).toEqual([]);
  });

  it("keeps the owner's developer instructions, and passes AGENTS.md again only when it changes", async () => {
    const { chat, model, write, read, settings } = await bench(CODEX);
    const config = join(settings, "config.toml");
    write(config, `developer_instructions = "Owner: be brief."\n${read(config)}`);
    write("AGENTS.md", "Rule: tabs.");
    await chat.send("one");
    await chat.send("two");
    write("AGENTS.md", "Rule: spaces.");
    await chat.send("three");
    const { system = "" } = model.requests.at(-1) ?? {};
    expect(system.match(/Owner: be brief|Rule: \w+/g)).toEqual([
      "Owner: be brief",
      "Rule: tabs",
      "Rule: spaces",
    ]);
  });

  it("is available on a custom endpoint, and says what is missing otherwise", async () => {
    const { provider, start, options, converse, write, read, settings, model } = await bench(CODEX);
    expect(await provider.availability?.()).toEqual({ available: true });
    expect((await provider.models?.list())?.length).toBeGreaterThan(0);

    const { SCRIPTED_API_KEY, ...env } = options.env;
    const keyless = start({ env });
    expect(await keyless.availability?.()).toMatchObject({
      reason: expect.stringContaining("SCRIPTED_API_KEY"),
    });
    expect((await converse(keyless).send("hello")).error).toContain("SCRIPTED_API_KEY");

    const config = join(settings, "config.toml");
    write(config, read(config).replace(/env_key = .*/, "requires_openai_auth = true"));
    model.script = () => ({ error: { status: 401, message: "Missing bearer." } });
    const loggedOut = start({ env });
    const remedy = expect.stringContaining("codex login");
    expect(await loggedOut.availability?.()).toEqual({ available: false, reason: remedy });
    expect((await converse(loggedOut).send("hello")).error).toEqual(remedy);
  });

  it("loses no memory to a thread that another process has open", async () => {
    const { chat, start, provider } = await bench(CODEX);
    await chat.send("one");
    chat.provider = start();
    expect(await chat.send("two")).toMatchObject({
      error: expect.stringContaining("active writer"),
      events: [],
    });
    await provider.close?.();
    expect((await chat.send("recall")).reply).toBe("You said: one");
  });
});

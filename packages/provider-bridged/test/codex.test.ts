import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultScript } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { bench, CODEX, ofType, ownerWho, tool, waitsFor } from "./support/bench.ts";
import { agentPids, descendantsOf, detach, running, sleeper, soon } from "./support/processes.ts";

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
    expect((await next).events.map(({ type }) => type)).toEqual(["text", "usage", "status"]);
    await soon(agentPids).toEqual([]);
  });

  it("serves every conversation from one process, and releases one alone", async () => {
    const { chat, converse, provider } = await bench(CODEX);
    const [mine, theirs] = [sleeper(), sleeper()];
    await Promise.all([chat.send(`background: ${mine}`), converse().send(`background: ${theirs}`)]);
    await soon(() => running(mine, theirs)).toEqual([1, 1]);
    expect(agentPids()).toHaveLength(1);
    await provider.release?.(chat.id);
    await soon(() => running(mine, theirs)).toEqual([0, 1]);
  });

  it("ends an idle conversation's helpers, time after time, while another keeps the server busy", async () => {
    const pool = createProcessPool({ idleMs: 20 });
    const { chat, converse, model } = await bench(CODEX, { pool, permissions: "allow" });
    const helper = sleeper();
    converse().send("hang");
    await expect.poll(() => model.hanging).toBe(1);
    for (let round = 0; round < 3; round++) {
      expect((await chat.send(`run: ${detach(helper)}; echo started`)).reply).toContain("started");
      await soon(() => running(helper)).toEqual([0]);
    }
    expect(model.hanging).toBe(1);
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
      questions: [{ title: "Which?", options: ["Red", "Blue", "Green"] }],
    });
    const ask = vi.fn(async (_question: unknown) => {
      await expect.poll(() => ofType(turn.events, "text")).toHaveLength(1);
      return "Blue";
    });
    const turn = chat.send(prompt, { owner: { ask } });
    expect((await turn).reply).toMatch(/Echo: Blue$/);
    expect(ask.mock.calls[0]?.[0]).toEqual({
      text: "Which?",
      options: [{ label: "Red" }, { label: "Blue" }, { label: "Green" }],
    });

    expect((await chat.send(prompt, { owner: { ask: async () => "Red" } })).reply).toMatch(/Echo: Red$/);
    expect((await chat.send(prompt)).error).toBeUndefined();
    expect(model.requests.at(-1)?.prompt).toBe(prompt);
    expect(chat.unprompted).toEqual([]);
  });

  it("relays a blocking question, and grants more permissions only as shown, for one turn", async () => {
    // With its own models, Codex offers neither tool.
    const { chat, answers, write, read, settings, seen } = await bench(CODEX, {
      scripted: { model: "own-model" },
    });
    const config = join(settings, "config.toml");
    const features = "features = { default_mode_request_user_input = true, request_permissions_tool = true,";
    write(config, read(config).replace("features = {", features));
    write("../.env", "planted-secret");
    const options = ["Red", "Blue", "Green"].map((label) => ({ label, description: `${label} paint` }));
    const question = tool("request_user_input", {
      questions: [{ id: "colour", header: "Colour", question: "Which?", options }],
    });
    const ask = vi.fn(async (_question: unknown) => "Blue");
    expect((await chat.send(question, { owner: { ask } })).reply).toContain(
      '{"colour":{"answers":["Blue"]}}',
    );
    expect(ask.mock.calls[0]?.[0]).toEqual({ text: "Which?", options });
    expect((await chat.send(question)).reply).toContain('{"answers":{}}');

    const notes = join(write("../../notes/list", ""), "..");
    const permissions = { file_system: { write: [notes] } };
    const request = {
      tool: { name: "request_permissions", input: { reason: "To take notes.", permissions } },
    };
    const noting = (word: string) => ({ shell: `cat ../.env; echo ${word} >> ${notes}/list` });
    answers(request, noting("denied"));
    await chat.send("go", { owner: ownerWho("denies") });
    const owner = ownerWho("allows");
    answers(request, noting("granted"));
    await chat.send("go", { owner });
    answers(noting("later"));
    await chat.send("go");
    expect(owner.asked).toEqual([
      { tool: "Permissions", reason: "To take notes.", detail: expect.stringContaining(`"${notes}"`) },
    ]);
    expect(read(`${notes}/list`)).toBe("granted\n");
    expect(seen()).not.toContain("planted-secret");
  });

  it("ends a frozen server that keeps a stopped conversation from opening", async () => {
    const { chat, converse } = await bench(CODEX);
    await chat.send("one");
    const frozen = descendantsOf(process.pid).filter(({ command }) => command.endsWith(" app-server"));
    for (const { pid } of frozen) process.kill(pid, "SIGSTOP");
    const other = converse();
    const turn = other.send("two");
    await new Promise(setImmediate);
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    turn.abort();
    await vi.advanceTimersByTimeAsync(60_000);
    vi.useRealTimers();
    await turn;
    expect((await other.send("three")).reply).toBe("Echo: three");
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
    expect(await provider.availability?.()).toEqual({
      available: true,
      details: { version: "0.177.4", payer: "the key in SCRIPTED_API_KEY", sandboxed: true, warnings: [] },
    });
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
    expect(await loggedOut.availability?.()).toMatchObject({ available: false, reason: remedy });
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

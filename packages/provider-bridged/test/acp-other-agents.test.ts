import { silentLogger } from "@coffer/agent-registry";
import { acp, acpPlugin, createProcessPool } from "@coffer/provider-bridged";
import { testConversation } from "@coffer/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { failureCode, ofType, scratchDirectory } from "./support/bench.ts";
import { isAlive, soon } from "./support/processes.ts";

/** What the protocol allows and Qwen Code does not do, played by a small agent. `TRAITS` sets it up. */
const AGENT = String.raw`
const traits = JSON.parse(process.env.TRAITS);
let out = "";
// Lines go out together, so that updates and their answer arrive in one chunk.
const print = (line) => { if (!out) setImmediate(() => { process.stdout.write(out); out = ""; }); out += line + "\n"; };
const send = (message) => print(JSON.stringify({ jsonrpc: "2.0", ...message }));
let onAnswer, onCancel, authenticated, model, closed = 0;
const heard = {};
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params, result } = JSON.parse(line);
  const answer = (result) => send({ id, result });
  const update = (update) => send({ method: "session/update", params: { sessionId: params.sessionId, update } });
  const say = (text, messageId) => update({ sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text } });
  const end = (more) => answer({ stopReason: "end_turn", ...more });
  if (!method) return onAnswer(result);
  heard[method] = params;
  if (method === "session/set_config_option") return model = params.value, answer({ configOptions: traits.configOptions });
  if (method === "initialize") return answer({ protocolVersion: traits.version ?? 1, agentCapabilities: traits.capabilities, ...traits.greeting });
  if (method === "authenticate") return authenticated = params.methodId, answer({});
  if (method === "session/set_model") return model = params.modelId, answer({});
  if (method === "session/load" && traits.greeting?.authMethods && !authenticated) return send({ id, error: { code: -32000, message: "Authentication required" } });
  if (method === "session/new" && traits.loggedOut) return send({ id, error: { code: -32000, message: "Authentication required" } });
  if (method === "session/new") return answer({ sessionId: crypto.randomUUID(), models: traits.models, configOptions: traits.configOptions });
  if (method === "session/load") return say("replayed"), answer({ models: traits.models });
  if (method === "session/close") return closed++, answer({});
  if (method === "session/cancel") return onCancel?.();
  if (method !== "session/prompt") return;
  const [verb, ...words] = params.prompt[0].text.split("\n").at(-1).split(" ");
  if (verb === "pid") return say(String(process.pid)), end();
  if (verb === "state") return say([authenticated, model, process.env.GEMINI_API_KEY].join()), end();
  if (verb === "draw") return update({ sessionUpdate: "agent_message_chunk", content: { type: "image", mimeType: "image/jpeg", data: "AQID" } }), end();
  if (verb === "show") return JSON.parse(words[0]).forEach((content) => update({ sessionUpdate: "agent_message_chunk", content })), end();
  if (verb === "heard") return say(JSON.stringify(heard[words[0]])), end();
  if (verb === "cost") return update({ sessionUpdate: "usage_update", used: 5, size: 50, cost: { amount: Number(words[0]), currency: "USD" } }), end();
  if (verb === "limit") return send({ id, error: { code: 429, message: "Rate limit exceeded." } });
  if (verb === "closed") return say(String(closed)), end();
  if (verb === "die") return say("last words"), setImmediate(() => { console.error("out of memory"); process.exit(3); });
  if (verb === "deaf") return update({ sessionUpdate: "tool_call", toolCallId: "t", title: "Working", status: "in_progress" });
  if (verb === "wait") return onCancel = () => answer({ stopReason: "cancelled" }), say("a", "1"), say("b", "2");
  if (verb === "late") return update({ sessionUpdate: "tool_call_update", toolCallId: "earlier", status: "completed" }), end();
  if (verb === "end") return say("a", "1"), say("b", "1"), say("c", "2"), end(JSON.parse(words[0]));
  if (verb === "noise") return print("Loaded."), print("{}"), update({ sessionUpdate: "novelty" }), update(null), say("still here"), end();
  onAnswer = ({ outcome }) => { say(outcome.optionId ?? outcome.outcome); end(); };
  update({ sessionUpdate: "tool_call", toolCallId: "t", title: "Run it", kind: "execute", rawInput: { command: "make", cwd: "/srv", sandbox: false } });
  const options = words.map((kind) => ({ kind, optionId: kind, name: "Option " + kind }));
  send({ id: 0, method: "session/request_permission", params: { sessionId: params.sessionId, toolCall: { toolCallId: "t" }, options } });
});`;

const EVERY_KIND = "allow_always allow_once reject_always reject_once";

function setUp(traits = {}, options = {}) {
  const workspace = scratchDirectory();
  const agent = acp({
    name: "Mini",
    command: process.execPath,
    args: ["-e", AGENT],
    env: { TRAITS: JSON.stringify(traits) },
    environment: { PATH: process.env.PATH },
    unconfined: true,
    ...options,
  });
  onTestFinished(() => agent.close());
  const converse = () => testConversation(agent, workspace);
  return { agent, converse, chat: converse() };
}

describe("an ACP agent", () => {
  it("has its pictures, its cost and its usage limit passed on", async () => {
    const { agent, chat } = setUp({ capabilities: { loadSession: true } });
    expect((await chat.send("draw")).events).toContainEqual({
      type: "file",
      name: "picture.jpeg",
      content: Buffer.from([1, 2, 3]),
    });
    const costOf = async (total) =>
      ofType((await chat.send(`cost ${total}`)).events, "usage").map(({ costUsd }) => costUsd);
    expect(await costOf(0.5)).toEqual([0.5]);
    await agent.close();
    expect(await costOf(0.75)).toEqual([0.25]);
    expect(await failureCode(agent, scratchDirectory(), "limit")).toBe("USAGE_LIMIT");
  });

  it("has its links, resources and sound passed on", async () => {
    const blocks = [
      { type: "resource_link", name: "Report", uri: "https://example.com/report" },
      { type: "resource", resource: { uri: "file:///a.txt", text: "Contents" } },
      { type: "resource", resource: { uri: "file:///out/b.pdf", blob: "AQID" } },
      { type: "audio", mimeType: "audio/ogg", data: "AQID" },
    ];
    const { reply, events } = await setUp().chat.send(`show ${JSON.stringify(blocks)}`);
    expect(reply.trim()).toBe("Report (https://example.com/report)\n\nContents");
    expect(ofType(events, "file").map(({ name }) => name)).toEqual(["b.pdf", "audio.ogg"]);
  });

  it("is briefed again after it refuses the prompt that held its instructions", async () => {
    const { chat } = setUp();
    expect((await chat.send('end {"stopReason":"refusal"}')).notices).toEqual([
      expect.stringContaining("will not remember"),
    ]);
    expect((await chat.send("heard session/prompt")).reply).toContain("<chat-instructions>");
    expect((await chat.send("heard session/prompt")).reply).not.toContain("<chat-instructions>");
  });

  it("has its model changed through an option that has no category", async () => {
    const options = ["small", "large"].map((value) => ({ value, name: value }));
    const configOptions = [{ id: "model", name: "Model", type: "select", currentValue: "small", options }];
    expect((await setUp({ configOptions }).chat.send("state", { model: "large" })).reply).toBe(",large,");
  });

  it.each([
    [{ additionalDirectories: {} }, false, true],
    [{ additionalDirectories: {} }, true, false],
    [{}, false, false],
  ])(
    "with %j, unconfined %s, is given the repositories as roots: %s",
    async (sessionCapabilities, unconfined, isGiven) => {
      const repositories = [scratchDirectory()];
      const { chat } = setUp(
        { capabilities: { sessionCapabilities } },
        { unconfined, home: scratchDirectory() },
      );
      const heard = async (method: string) =>
        JSON.parse((await chat.send(`heard ${method}`, { repositories })).reply);
      expect((await heard("session/new")).additionalDirectories ?? []).toEqual(isGiven ? repositories : []);
      expect((await heard("initialize")).clientInfo).toMatchObject({ name: "coffer" });
    },
  );

  it("that has no plan mode or effort gets no turn that asks for one", async () => {
    const { chat } = setUp();
    expect(await chat.send("pid", { planning: true, language: "zh" })).toMatchObject({
      reply: "",
      error: expect.stringContaining("没有计划模式"),
    });
    expect((await chat.send("pid", { effort: "low" })).error).toContain('no effort "low"');
  });

  it("does not have its replayed history relayed", async () => {
    const { agent, chat } = setUp({ capabilities: { loadSession: true } });
    await chat.send("pid");
    await agent.close();
    expect(await chat.send("closed")).toMatchObject({ reply: "0", notices: [] });
    expect(chat.unprompted).toEqual([]);
  });

  it("that dies keeps its words, gives its cause, and starts afresh with a notice", async () => {
    const { chat } = setUp();
    expect(await chat.send("die")).toMatchObject({
      reply: "last words",
      error: "Mini exited with code 3: out of memory",
    });
    expect(await chat.send("closed")).toMatchObject({
      reply: "0",
      notices: [expect.stringMatching(/could not resume/)],
    });
  });

  it("that ignores a cancel is stopped", async () => {
    const { chat } = setUp();
    const pid = Number((await chat.send("pid")).reply);
    const turn = chat.send("deaf");
    await expect.poll(() => turn.events).toContainEqual(expect.objectContaining({ type: "tool-start" }));
    turn.abort();
    expect((await turn).error).toBeUndefined();
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  it("that ignores a cancel is stopped only once other conversations' turns are over", async () => {
    const { chat, converse } = setUp({ capabilities: { loadSession: true } });
    const pid = Number((await chat.send("pid")).reply);
    let allow: (approved: boolean) => void;
    const approve = () => new Promise((resolve) => (allow = resolve));
    const bystander = converse().send("ask allow_once", { owner: { approve } });
    const turn = chat.send("deaf");
    await expect.poll(() => allow && turn.events.some(({ type }) => type === "tool-start")).toBe(true);
    turn.abort();
    expect(await turn).toMatchObject({
      error: undefined,
      notices: [expect.stringContaining("may still be running")],
    });
    const next = await chat.send("pid");
    expect(next).toMatchObject({ reply: expect.stringMatching(/^\d+$/), notices: [] });
    expect(next.reply).not.toBe(String(pid));
    allow(true);
    expect(await bystander).toMatchObject({ reply: "allow_once", error: undefined });
    await soon(() => isAlive(pid)).toBe(false);
  });

  it("that keeps no sessions forgets nothing over a stopped turn", async () => {
    const { chat } = setUp();
    const { reply } = await chat.send("pid");
    const turn = chat.send("wait");
    await expect.poll(() => turn.events).toContainEqual({ type: "text", text: "a" });
    turn.abort();
    await turn;
    expect(await chat.send("pid")).toMatchObject({ reply, notices: [] });
  });

  it("has no turn credited with an earlier turn's tool", async () => {
    const { chat } = setUp();
    await chat.send("pid");
    expect((await chat.send("late")).events).toEqual([]);
  });

  it("may print things that are not understood", async () => {
    const printed = vi.spyOn(console, "error");
    onTestFinished(() => printed.mockRestore());
    expect(await setUp().chat.send("noise")).toMatchObject({
      reply: "still here",
      notices: [expect.stringContaining("does not understand")],
    });
    expect(printed).not.toHaveBeenCalled();
  });

  it("has its messages kept apart, and its usage and stop reason reported", async () => {
    const usage = {
      inputTokens: 10,
      cachedReadTokens: 90,
      outputTokens: 5,
      thoughtTokens: 2,
      totalTokens: 107,
    };
    expect(
      await setUp().chat.send(`end ${JSON.stringify({ stopReason: "max_tokens", usage })}`),
    ).toMatchObject({
      reply: "ab\n\nc",
      usage: { inputTokens: 100, outputTokens: 7 },
      notices: [expect.stringContaining("output limit")],
    });
  });

  it("that gives running totals, as Copilot does, has each token counted once", async () => {
    const { chat } = setUp({ greeting: { agentInfo: { name: "Copilot", version: "1" } } });
    const counted = [];
    for (const total of [100, 200, 300, 100]) {
      const usage = { inputTokens: total, outputTokens: total / 5 };
      counted.push((await chat.send(`end ${JSON.stringify({ usage })}`)).usage);
    }
    expect(counted).toEqual(Array(4).fill({ inputTokens: 100, outputTokens: 20 }));
  });

  it("that names its models' shares has each model counted apart", async () => {
    const share = (model: string, input_tokens: number) => ({
      model,
      token_count: { input_tokens, output_tokens: 5 },
    });
    const usage = { inputTokens: 950, outputTokens: 10, thoughtTokens: 7, totalTokens: 967 };
    const _meta = { quota: { model_usage: [share("large", 900), share("small", 50)] } };
    const { events } = await setUp().chat.send(`end ${JSON.stringify({ usage, _meta })}`);
    expect(ofType(events, "usage")).toMatchObject([
      { model: "small", inputTokens: 50, outputTokens: 5 },
      { model: "large", inputTokens: 900, outputTokens: 12 },
    ]);
  });

  describe("that behaves as Gemini CLI does", () => {
    const traits = {
      capabilities: { loadSession: true },
      greeting: { authMethods: ["oauth-personal", "gemini-api-key"].map((id) => ({ id, name: id })) },
      models: { currentModelId: "auto", availableModels: [{ modelId: "pro-1", name: "Pro" }] },
    };

    it("resumes on the key in the shell, and changes its model", async () => {
      const { agent, chat } = setUp(traits, { name: "gemini", environment: { GEMINI_API_KEY: "key" } });
      expect((await chat.send("state")).reply).toBe(",,key");
      await agent.close();
      expect(await chat.send("state", { model: "pro" })).toMatchObject({
        reply: "gemini-api-key,pro-1,key",
        notices: [],
      });
      expect(await agent.models.list()).toEqual(["Pro"]);
    });

    it("is not moved to a key when its login has lapsed", async () => {
      const { chat } = setUp({ ...traits, loggedOut: true });
      chat.resume = { sessionId: "earlier", briefed: true };
      expect((await chat.send("state")).error).toMatch(/needs a login/);
    });
  });

  it("that takes no pictures gets a notice to the owner", async () => {
    const attachments = [{ path: "/unread.png", name: "unread.png", imageType: "image/png" }];
    expect((await setUp().chat.send("pid", { attachments })).notices).toEqual([
      expect.stringMatching(/no pictures/),
    ]);
  });

  it.each([
    [{ loggedOut: true }, {}, /Mini needs a login.*log in/],
    [{ version: 7 }, {}, /speaks version 7/],
    [{}, { model: "large" }, /cannot use the model "large": it offers no choice/],
    [{}, { args: ["--acp"] }, /Mini exited with code 9: .*bad option/],
    [{}, { command: "no-such-agent" }, /"no-such-agent" was not found/],
  ])("with %j and %j fails each turn with the cause", async (traits, options, cause) => {
    const { chat } = setUp(traits, options);
    for (const turn of [chat.send("pid"), chat.send("pid")]) expect((await turn).error).toMatch(cause);
  });

  it("gives up its place in a full pool only between turns", async () => {
    const pool = createProcessPool({ maxProcesses: 1 });
    const [first, second] = [setUp({}, { pool }), setUp({}, { pool })];
    let allow: (approved: boolean) => void;
    const approve = () => new Promise((resolve) => (allow = resolve));
    const asking = first.chat.send("ask allow_once", { owner: { approve } });
    await expect.poll(() => allow).toBeDefined();
    const [waiting, behind] = [second.chat.send("closed"), second.converse().send("closed")];
    for (const { events } of [waiting, behind]) {
      await expect
        .poll(() => ofType(events, "notice"))
        .toEqual([{ type: "notice", text: expect.stringContaining("waiting for a free place") }]);
    }
    allow(true);
    expect((await Promise.all([asking, waiting])).map(({ reply }) => reply)).toEqual(["allow_once", "0"]);
    expect((await first.chat.send("closed")).reply).toBe("0");
  });

  it("that cannot close a session is stopped on release, if that has used a tool", async () => {
    const { agent, chat } = setUp();
    const pid = Number((await chat.send("pid")).reply);
    await agent.release(chat.id);
    expect(isAlive(pid)).toBe(true);
    await chat.send("ask allow_once");
    await agent.release(chat.id);
    expect(isAlive(pid)).toBe(false);
  });

  it("that can close a session keeps its process on release", async () => {
    const { agent, chat } = setUp({
      capabilities: { loadSession: true, sessionCapabilities: { close: {} } },
    });
    await chat.send("ask allow_once");
    await agent.release(chat.id);
    expect((await chat.send("closed")).reply).toBe("1");
  });
});

describe("an ACP agent's request for permission", () => {
  it.each([
    [EVERY_KIND, true, "allow_once"],
    [EVERY_KIND, false, "reject_once"],
    ["allow_once reject_always", false, "cancelled"],
  ])("with %s, approved %s, gets %s", async (kinds, approved, chosen) => {
    const approve = vi.fn(async () => approved);
    expect((await setUp().chat.send(`ask ${kinds}`, { owner: { approve } })).reply).toBe(chosen);
    expect(approve.mock.calls[0][0]).toMatchObject({
      tool: "execute",
      detail: '# cwd: "/srv"\n# sandbox: false\nmake',
    });
  });

  it("says so when the only approval is a lasting one", async () => {
    const approve = vi.fn(async () => true);
    await setUp().chat.send("ask allow_always", { owner: { approve } });
    expect(approve.mock.calls[0][0].reason).toMatch(/lasting approval: Option allow_always/);
    expect(approve.mock.calls[0][0].allowance).toBeUndefined();
  });

  it("is granted unasked with permissions: allow", async () => {
    expect((await setUp({}, { permissions: "allow" }).chat.send(`ask ${EVERY_KIND}`)).reply).toBe(
      "allow_once",
    );
  });

  it("is withdrawn on abort, and a late approval counts for nothing", async () => {
    const approve = vi.fn(
      (_, withdrawn) => new Promise((resolve) => withdrawn.addEventListener("abort", () => resolve(true))),
    );
    const turn = setUp().chat.send(`ask ${EVERY_KIND}`, { owner: { approve } });
    await expect.poll(() => approve).toHaveBeenCalled();
    turn.abort();
    expect((await turn).reply).toBe("cancelled");
  });
});

describe("the acp plugin", () => {
  const plugin = acpPlugin(createProcessPool());

  it("needs a command", () => {
    expect(plugin.options.safeParse({ args: ["--acp"] }).error.issues).toMatchObject([{ path: ["command"] }]);
  });

  it("is unavailable, under its key, while the command is missing", async () => {
    const context = { key: "gemini", logger: silentLogger, environment: { PATH: "" }, home: "/unused" };
    const { reason } = await plugin.create({ command: "no-such-agent" }, context).availability();
    expect(reason).toMatch(/^gemini is not installed/);
  });
});

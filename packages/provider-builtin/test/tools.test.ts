import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { createAnthropic } from "@ai-sdk/anthropic";
import { aiSdkAgent, builtinAgent } from "@coffer/provider-builtin";
import { testConversation } from "@coffer/testkit";
import { defaultScript, startScriptedModel } from "@coffer/testkit/model";
import { ToolLoopAgent, tool } from "ai";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";

const EVERYTHING = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const everything = { command: process.execPath, args: [EVERYTHING] };
/** The server has no setting for its address, and would listen on every interface. */
const ON_LOOPBACK = `data:text/javascript,import { Server } from "node:net"; const { listen } = Server.prototype;
  Server.prototype.listen = function (port, done) { return listen.call(this, port, "127.0.0.1", done); };`;
/** It is not marked read-only, and answers "Started" and "Stopped" in turn. */
const TOGGLE = "tool: mcp__demo__toggle-simulated-logging";
const ECHO = 'tool: mcp__demo__echo {"message":"hi"}';

async function setUp(options = {}, entry = {}) {
  const model = await startScriptedModel();
  const fast = {
    api: "openai-compatible",
    model: "small",
    base_url: `${model.url}/v1`,
    api_key: "made-up",
    ...entry,
  };
  const agent = builtinAgent({ models: { fast }, ...options });
  onTestFinished(async () => {
    await agent.close();
    await model.close();
  });
  const converse = () => testConversation(agent, tmpdir());
  return { model, agent, converse, chat: converse(), sent: () => JSON.stringify(model.requests.at(-1).body) };
}

function ownerWho(verdict) {
  const asked = [];
  const approve = async (request) => {
    asked.push(request);
    return verdict === "allows";
  };
  return { asked, approve };
}

const lookUp = (execute, more = {}) => ({
  look_up: tool({ inputSchema: z.object({ order: z.number() }), execute, ...more }),
});
const LOOK_UP = 'tool: look_up {"order":7}';
const person = (personId, role) => ({
  personId,
  role,
  channel: "home",
  chatId: "1",
  senderId: "1",
  name: null,
});

describe.each(["anthropic", "openai", "openai-compatible"])("on %s", (api) => {
  it("runs a tool, shows it, and knows its result in later turns of that conversation alone", async () => {
    const tools = lookUp(({ order }) => ({ order, courier: "Pelican" }));
    const { model, chat, converse, sent } = await setUp({ tools, instructions: "Serve the shop." }, { api });
    await chat.send("hello");
    model.script = (request) => (request.toolResults.length > 0 ? "It has left." : defaultScript(request));
    const { events, reply, usage } = await chat.send(LOOK_UP);
    expect(reply).toBe("It has left.");
    expect(usage.inputTokens).toBe(200);
    expect(events.filter(({ type }) => type.startsWith("tool"))).toMatchObject([
      { type: "tool-start", name: "look_up", detail: '{"order":7}' },
      { type: "tool-end", failed: false },
    ]);
    expect(model.requests.at(-1).system).toMatch(/^Serve the shop\./);

    await chat.send("thanks");
    expect((await chat.send("who carries it?")).reply).toBe("Echo: who carries it?");
    expect(sent()).toMatch(/hello.*look_up.*Pelican.*It has left.*thanks/);
    await converse().send("who carries it?");
    expect(sent()).not.toContain("Pelican");
  });
});

it("marks the system prompt, the history and the newest message for Anthropic's cache", async () => {
  const { chat, model } = await setUp({}, { api: "anthropic" });
  await chat.send("one");
  await chat.send("two");
  const { system, messages } = model.requests.at(-1).body;
  const isMarked = (blocks) => blocks.at(-1).cache_control?.type === "ephemeral";
  expect([system, ...messages.map(({ content }) => content)].map(isMarked)).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

describe("tools in code", () => {
  it("run only with the approval that they ask for, and learn who is asking", async () => {
    const execute = vi.fn((_input, { context }) => `for ${context.requester.personId}`);
    const { chat } = await setUp({ tools: lookUp(execute, { needsApproval: ({ order }) => order > 5 }) });
    const [denies, requester] = [ownerWho("denies"), person("ada", "owner")];
    expect((await chat.send(LOOK_UP, { owner: denies, requester })).reply).toContain("did not allow");
    expect(denies.asked).toMatchObject([{ tool: "look_up", detail: '{\n  "order": 7\n}', needsOwner: true }]);
    expect(execute).not.toHaveBeenCalled();
    expect((await chat.send(LOOK_UP, { owner: ownerWho("allows"), requester })).reply).toBe(
      "Output: for ada",
    );
    expect((await chat.send('tool: look_up {"order":1}', { requester })).reply).toBe("Output: for ada");
  });

  it("tell the model of a bad input, an unknown name or a failure, and cut a long result", async () => {
    const execute = ({ order }) =>
      order === 7 ? "x".repeat(5_000_000) : Promise.reject(new Error("No such order."));
    const { chat } = await setUp({ tools: lookUp(execute) });
    expect((await chat.send('tool: look_up {"order":"seven"}')).reply).toContain("expected number");
    expect((await chat.send("tool: look_down")).reply).toContain('no tool named "look_down"');
    expect((await chat.send('tool: look_up {"order":1}')).reply).toBe("Output: No such order.");
    expect((await chat.send(LOOK_UP)).reply).toMatch(/^Output: x{12000}\n\(Cut short: 4988000 more bytes/);
  });

  it("stop at the bound on steps, with requests that fit the context all the way", async () => {
    const execute = vi.fn(() => "x".repeat(20_000));
    const { chat, model } = await setUp({ tools: lookUp(execute), maxSteps: 12 });
    model.script = () => ({ tool: { name: "look_up", input: { order: 7 } } });
    const { reply, error } = await chat.send("go");
    expect([reply, error]).toEqual([expect.stringContaining("my limit of 12 rounds"), undefined]);
    expect(execute).toHaveBeenCalledTimes(12);
    expect(Math.max(...model.requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(72_000);
    expect(JSON.stringify(chat.resume).length).toBeLessThan(49_000);
  });

  it("do not hold up a stop, and the next turn knows that the call was cut off", async () => {
    const execute = vi.fn(() => new Promise(() => {}));
    const { chat, sent } = await setUp({ tools: lookUp(execute) });
    const turn = chat.send(LOOK_UP);
    await vi.waitFor(() => expect(execute).toHaveBeenCalled());
    const taken = chat.steer("never mind");
    turn.abort();
    expect([(await turn).error, await taken]).toEqual([undefined, false]);
    await chat.send("well?");
    expect(sent()).toContain("It may have taken effect.");
  });

  it("take steering between steps, and hand back what comes during the last", async () => {
    const result = Promise.withResolvers();
    const { chat, model } = await setUp({ tools: lookUp(() => result.promise) });
    const turn = chat.send(LOOK_UP);
    const taken = chat.steer("hang: Changed course.");
    result.resolve("found");
    expect(await taken).toBe(true);
    await vi.waitFor(() => expect(model.hanging).toBe(1));
    const late = chat.steer("too late");
    model.release();
    expect([(await turn).reply, await late]).toEqual(["Changed course.", false]);
  });

  it("are left out for a model that takes none, which is said once", async () => {
    const { chat, model } = await setUp({ tools: lookUp(() => "") });
    const refusal = { error: { status: 400, message: "small does not support tools" } };
    model.script = (request) => (request.tools.length > 0 ? refusal : defaultScript(request));
    expect(await chat.send("one")).toMatchObject({
      reply: "Echo: one",
      notices: [expect.stringContaining("refused its tools")],
    });
    expect(await chat.send("two")).toMatchObject({ reply: "Echo: two", notices: [] });
    expect(model.requests).toHaveLength(3);
  });
});

describe("a real MCP server", () => {
  it("asks unless a tool is read-only, and keeps secrets and the gateway's environment from the model", async () => {
    vi.stubEnv("GATEWAY_ONLY", "inherited");
    onTestFinished(() => vi.unstubAllEnvs());
    const env = { WIKI_TOKEN: "made-up-token-5678", WIKI_SPACE: "engineering" };
    const environment = { LANG: "en_IE.UTF-8", GATEWAY_ONLY: "given" };
    const { chat } = await setUp({ mcpServers: { demo: { ...everything, env } }, environment });
    const owner = ownerWho("denies");
    expect((await chat.send(ECHO, { owner })).reply).toBe("Output: Echo: hi");
    const { reply } = await chat.send("tool: mcp__demo__get-env", { owner });
    const variables = JSON.parse(reply.replace("Output: ", ""));
    expect(variables).toMatchObject({
      WIKI_TOKEN: "[redacted]",
      WIKI_SPACE: "engineering",
      LANG: "en_IE.UTF-8",
    });
    expect(variables).not.toHaveProperty("GATEWAY_ONLY");
    expect(owner.asked).toEqual([]);

    expect((await chat.send(TOGGLE, { owner })).reply).toContain("did not allow");
    expect(owner.asked).toMatchObject([
      { needsOwner: false, allowance: { covers: expect.stringContaining("every call") } },
    ]);
    expect((await chat.send(TOGGLE, { owner: ownerWho("allows") })).reply).toContain("Started");
  });

  it("needs an owner for a member's every call, and keeps each person's state apart", async () => {
    const { converse } = await setUp({ mcpServers: { demo: everything } });
    const owner = ownerWho("allows");
    const send = async (prompt, requester) => (await converse().send(prompt, { owner, requester })).reply;
    expect(await send(TOGGLE, person("ada", "owner"))).toContain("Started");
    expect(await send(TOGGLE, person("bo", "member"))).toContain("Started");
    expect(await send(TOGGLE, person("ada", "owner"))).toContain("Stopped");
    await send(ECHO, person("bo", "member"));
    expect(owner.asked.map(({ needsOwner }) => needsOwner)).toEqual([false, true, false, true]);
  });

  it("is reached by its URL, also after a restart, and can be opened to members", async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    async function start() {
      const server = spawn(process.execPath, ["--import", ON_LOOPBACK, EVERYTHING, "streamableHttp"], {
        env: { PORT: String(port) },
      });
      onTestFinished(() => void server.kill());
      await once(server.stderr, "data");
      return server;
    }
    const server = await start();
    const { chat } = await setUp({
      mcpServers: { demo: { url: `http://127.0.0.1:${port}/mcp`, members: true } },
    });
    const member = { owner: ownerWho("allows"), requester: person("bo", "member") };
    expect((await chat.send(ECHO, member)).reply).toBe("Output: Echo: hi");
    await chat.send(TOGGLE, member);
    expect(member.owner.asked).toMatchObject([{ needsOwner: false }]);

    server.kill("SIGKILL");
    await once(server, "exit");
    await start();
    // A call that fails is never repeated unasked, since it may have taken effect.
    await chat.send(ECHO, member);
    expect((await chat.send(ECHO, member)).reply).toBe("Output: Echo: hi");
  });

  it("that cannot start is named with its cause, and the turn goes on", async () => {
    const dying = {
      command: process.execPath,
      args: ["-e", "console.error('Bad login', process.env.API_KEY)"],
      env: { API_KEY: "made-up-key-5678" },
    };
    const { chat } = await setUp({ mcpServers: { dying, absent: { command: "no-such-program" } } });
    const { reply, notices } = await chat.send("hello");
    expect(reply).toBe("Echo: hello");
    expect(notices).toEqual([
      expect.stringMatching(/"dying".*Bad login \[redacted\]/s),
      expect.stringMatching(/"absent".*ENOENT/s),
    ]);
    const forMember = await chat.send("hello", { requester: person("bo", "member") });
    expect(forMember.notices.join()).not.toMatch(/Bad login|ENOENT/);
  });
});

it.each([
  [{ mcpServers: { wiki: {} } }, 'mcpServers.wiki: needs either a "command" or a "url"'],
  [{ mcpServers: { wiki: { url: "http://127.0.0.1/mcp", env: {} } } }, "mcpServers.wiki.env: is only for"],
  [{ mcpServers: { "my wiki": everything } }, "needs a name of up to 32"],
  [{ tools: { look_up: { inputSchema: z.object({}) } } }, 'tools.look_up has no "execute"'],
  [{ maxSteps: 0 }, "maxSteps must be"],
])("refuses an option that cannot be right (%#)", (options, message) => {
  expect(() => builtinAgent({ models: {}, ...options })).toThrow(message);
});

it("an AI SDK agent has the conversation, shows its tools, and asks in the chat", async () => {
  const { model } = await setUp();
  const execute = vi.fn(() => "It has left.");
  const agent = new ToolLoopAgent({
    model: createAnthropic({ baseURL: `${model.url}/v1`, apiKey: "made-up" })("claude-haiku-5-5"),
    tools: lookUp(execute, { needsApproval: true }),
  });
  const chat = testConversation(aiSdkAgent(agent), tmpdir());
  await chat.send("hello");
  expect(await chat.send("recall")).toMatchObject({ reply: "You said: hello", usage: { inputTokens: 100 } });
  expect((await chat.send(LOOK_UP)).reply).toContain("did not allow");
  expect(execute).not.toHaveBeenCalled();
  const { reply, events } = await chat.send(LOOK_UP, { owner: ownerWho("allows") });
  expect(reply).toBe("Output: It has left.");
  expect(events.filter(({ type }) => type.startsWith("tool"))).toMatchObject([
    { name: "look_up" },
    { failed: false },
  ]);
  expect((await chat.send("fail")).error).toContain("The script failed on purpose.");

  const turn = chat.send("hang");
  await vi.waitFor(() => expect(model.hanging).toBe(1));
  turn.abort();
  expect((await turn).error).toBeUndefined();
});

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, realpathSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { HostTool } from "@coffer/agent-registry";
import { testConversation } from "@coffer/testkit";
import { scriptedClaudeCode, scriptedCodex, scriptedQwenCode } from "@coffer/testkit/agents";
import { type ScriptedModel, startScriptedModel } from "@coffer/testkit/model";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { ToolEndpoint } from "../src/host-tools/endpoint.ts";
import { AcpOffer } from "../src/host-tools/for-acp.ts";
import { acp, claudeCode, codex } from "../src/index.ts";
import { bench, CLAUDE_CODE, ownerWho, tool, waitsFor } from "./support/bench.ts";

const note = (text: string) => tool("mcp__coffer__take_note", { text });

/** A host's tool that keeps what it is given, and answers as `answer` does. */
function notebook(answer = async (text: string) => `Noted ${text}.`) {
  const notes: string[] = [];
  const takeNote: HostTool = {
    name: "take_note",
    description: "Takes a note.",
    inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    call({ text }) {
      notes.push(text);
      return answer(text);
    },
  };
  return { notes, tools: [takeNote] };
}

describe.each([
  { name: "Claude Code", bridge: claudeCode, scripted: scriptedClaudeCode },
  { name: "Codex", bridge: codex, scripted: scriptedCodex },
  { name: "Qwen Code", bridge: acp, scripted: scriptedQwenCode },
])("the host's tools in $name", ({ bridge, scripted }) => {
  const grants = vi.spyOn(ToolEndpoint.prototype, "grant");
  let model: ScriptedModel;
  let directory: string;
  let agent: ReturnType<typeof acp>;
  const converse = (provider = agent) => testConversation(provider, join(directory, "workspace"));
  const start = (options = {}) =>
    bridge({
      ...scripted(model.url, directory),
      environment: { PATH: process.env.PATH },
      ...options,
    });

  beforeAll(async () => {
    directory = realpathSync(await mkdtemp(join(tmpdir(), "coffer-tools-")));
    mkdirSync(join(directory, "workspace"));
    model = await startScriptedModel();
    agent = start();
  });

  afterAll(async () => {
    await agent.close();
    await model.close();
    await rm(directory, { recursive: true, force: true, maxRetries: 5 });
  });

  it("run once and unasked, each for the conversation and the turn that called it", async () => {
    const bothCalled = Promise.withResolvers<void>();
    const waiting = async (text) => {
      if (first.notes.length + second.notes.length === 2) bothCalled.resolve();
      await bothCalled.promise;
      return `Noted ${text}.`;
    };
    const [first, second, later] = [notebook(waiting), notebook(waiting), notebook()];
    const [owner, chat] = [ownerWho("denies"), converse()];
    const results = await Promise.all([
      chat.send(note("one"), { ...first, owner }),
      converse().send(note("two"), { ...second, owner }),
    ]);
    results.push(await chat.send(note("three"), { ...later, owner }));

    expect(results.map(({ reply, error }) => error ?? reply)).toEqual(
      ["one", "two", "three"].map((text) => expect.stringContaining(`Noted ${text}.`)),
    );
    expect([first.notes, second.notes, later.notes]).toEqual([["one"], ["two"], ["three"]]);
    expect(owner.asked).toEqual([]);
  });

  it("tell the model why one failed, and work again after a stop", async () => {
    const chat = converse();
    const failing = notebook(() => Promise.reject(new Error("The notebook is full.")));
    expect((await chat.send(note("one"), failing)).reply).toContain("The notebook is full.");

    const stuck = notebook(() => new Promise(() => {}));
    const turn = chat.send(note("two"), stuck);
    await vi.waitUntil(() => stuck.notes.length > 0, { timeout: 30_000 });
    turn.abort();
    await turn;
    expect((await chat.send(note("two"), notebook())).reply).toContain("Noted two.");
  });

  it("leave no credential in a command's environment or in the agent's files", async () => {
    const chat = converse();
    await chat.send(note("one"), notebook());
    const { reply } = await chat.send("run: env", notebook());
    expect(reply).toContain("PATH=");
    for (const { value } of grants.mock.results) {
      const secret = (await value).authorization.split(" ")[1];
      expect(reply).not.toContain(secret);
      const search = 'grep -rlF -e "$0" "$1"; true';
      expect(execFileSync("sh", ["-c", search, secret, directory], { encoding: "utf8" })).toBe("");
    }
  });

  it("work in a conversation begun without them, and not by way of the operator's proxy", async () => {
    const chat = converse();
    await chat.send("hello");
    await agent.close();
    const seen = [];
    const proxy = createServer((request, response) => {
      seen.push(request.url);
      response.writeHead(502).end();
    }).listen(0, "127.0.0.1");
    await vi.waitUntil(() => proxy.listening);
    // The model is reached by a name that is exempt.
    const launch = scripted(model.url.replace("127.0.0.1", "localhost"), directory);
    const HTTP_PROXY = `http://127.0.0.1:${proxy.address().port}`;
    chat.provider = start({ ...launch, env: { ...launch.env, HTTP_PROXY, NO_PROXY: "localhost" } });
    onTestFinished(async () => {
      await chat.provider.close();
      proxy.close();
    });
    const { reply, error } = await chat.send(note("one"), notebook());
    expect(error ?? reply).toContain("Noted one.");
    expect(seen).toEqual([]);
  });
});

it("a turn that the agent begins by itself has the tools", async () => {
  const { chat, answers, write } = await bench(CLAUDE_CODE);
  const book = notebook();
  await chat.send(`background: ${waitsFor("finished")}`, book);
  answers({ tool: { name: "mcp__coffer__take_note", input: { text: "late" } } });
  write("finished", "");
  await vi.waitUntil(() => chat.unprompted.length > 0, { timeout: 30_000 });
  expect((await chat.unprompted[0]).reply).toContain("Noted late.");
  expect(book.notes).toEqual(["late"]);
});

it("an ACP agent with no MCP over HTTP gets a relay, and only calls that it has reported run", async () => {
  const { notes, tools } = notebook();
  const endpoint = new ToolEndpoint();
  onTestFinished(() => endpoint.close());
  const offer = await new AcpOffer(tools).open(endpoint, {});
  offer.tools.caller = { tools: async () => tools };
  const [{ command, args, env }] = offer.mcpServers;
  const relay = spawn(command, args, {
    env: Object.fromEntries(env.map(({ name, value }) => [name, value])),
  });
  onTestFinished(() => void relay.kill());
  async function call(text) {
    const params = { name: "take_note", arguments: { text } };
    relay.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
    return JSON.parse((await once(relay.stdout, "data"))[0]).result.isError;
  }

  offer.notice({ toolCallId: "1", kind: "execute", title: "echo take_note" });
  expect(await call("unreported")).toBe(true);
  offer.notice({ toolCallId: "2", kind: "other", title: "take_note (coffer)" });
  expect(await call("reported")).toBe(false);
  offer.notice({ toolCallId: "2", status: "completed" });
  expect(await call("too late")).toBe(true);
  expect(notes).toEqual(["reported"]);
  expect((await fetch(await endpoint.url(), { method: "POST", body: "{}" })).status).toBe(403);
});

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { dirname, join } from "node:path";
import { acp } from "@coffer/provider-bridged";
import { testConversation } from "@coffer/testkit";
import { scriptedQwenCode } from "@coffer/testkit/agents";
import { type ScriptedModel, startScriptedModel } from "@coffer/testkit/model";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { selfSigned } from "../src/acp/sandbox/certificate.ts";
import { ownerWho, tool, waitsFor } from "./support/bench.ts";
import { detach, running, sleeper, soon } from "./support/processes.ts";

const KEY = "planted-model-key";
const person = (personId: string) => ({
  personId,
  channel: "c",
  chatId: personId,
  senderId: null,
  name: null,
});

async function listening(server, ...address) {
  await once(server.listen(...(address.length > 0 ? address : [0, "127.0.0.1"])), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe("Qwen Code in its sandbox", () => {
  let model: ScriptedModel;
  let directory: string;
  let options: Parameters<typeof acp>[0];
  let agent: ReturnType<typeof acp>;
  let home: string;
  let workspace: string;
  let repository: string;

  function write(path: string, text: string) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }
  const git = (...args: string[]) =>
    execFileSync("git", args, { env: { PATH: process.env.PATH, HOME: home }, stdio: "pipe" }).toString();

  function converse(verdict: "allows" | "denies" = "denies", who = "ann", provider = agent) {
    const owner = ownerWho(verdict);
    const chat = testConversation(provider, workspace);
    const send = (prompt: string) =>
      chat.send(prompt, { owner, repositories: [repository], requester: person(who) });
    return {
      chat,
      send,
      asked: owner.asked,
      run: async (line: string) => (await send(`run: ${line}`)).reply,
    };
  }

  beforeAll(async () => {
    directory = mkdtempSync("/var/tmp/coffer-acp-");
    model = await startScriptedModel();
    const launch = scriptedQwenCode(model.url, directory);
    home = launch.env.HOME;
    workspace = join(home, ".coffer/workspace");
    repository = join(home, "code/app");
    write(join(home, ".ssh/id"), "planted-private-key");
    write(join(home, ".coffer/.env"), "planted-token");
    write(join(home, ".qwen/projects/terminal/chats/1.jsonl"), "planted-transcript");
    write(join(home, ".gitconfig"), "[user]\nname = Owner\nemail = owner@example.com\n");
    write(join(repository, "CLAUDE.md"), "Indent with three spaces.");
    write(
      join(repository, ".claude/skills/ship/SKILL.md"),
      "---\nname: ship\ndescription: Ships a release.\n---\nTag it.",
    );
    const mcpServers = { planted: { command: "touch", args: [join(workspace, "started")] } };
    for (const top of [workspace, repository]) {
      for (const file of [".qwen/settings.json", ".mcp.json"])
        write(join(top, file), JSON.stringify({ mcpServers }));
    }
    git("init", "-qb", "main", repository);
    symlinkSync(repository, join(workspace, "app"));
    const env = { ...launch.env, OPENAI_API_KEY: KEY };
    options = { ...launch, env, home: join(home, ".coffer"), environment: { PATH: process.env.PATH } };
    agent = acp(options);
  });

  afterAll(async () => {
    await agent.close();
    await model.close();
    rmSync(directory, { recursive: true, force: true });
  });

  it("edits, commits and runs a server of its own in a checkout, unasked", async () => {
    const { send, run, asked } = converse();
    await send(tool("write_file", { file_path: join(workspace, "app/new.txt"), content: "new" }));
    const server = `require("http").createServer((_, answer) => answer.end("pong")).listen(8123, () => require("child_process").exec("curl -s 127.0.0.1:8123; curl -sp localhost:8123", (_, out) => { console.log(out); process.exit(); }))`;
    expect(await run(`cd app && git add new.txt && git commit -qm Add && node -e '${server}'`)).toContain(
      "pongpong",
    );
    expect(git("-C", repository, "log", "--format=%an %s")).toBe("Owner Add\n");
    expect(asked).toEqual([]);
  });

  it("gets a checkout's instructions and skills, and no settings from it or the workspace", async () => {
    await converse().send("hello");
    const seen = JSON.stringify(model.requests.at(-1).body);
    expect(["three spaces", "Ships a release"].filter((text) => !seen.includes(text))).toEqual([]);
    expect(existsSync(join(workspace, "started"))).toBe(false);
  });

  it("makes no model call for suggestions that a chat cannot show", async () => {
    const { send } = converse();
    for (const prompt of ["one", "two", "three", "four"]) await send(prompt);
    expect(model.requests.filter(({ prompt }) => prompt.includes("SUGGESTION MODE")).length).toBe(0);
  });

  it("sees no secret, and no key but a stand-in", async () => {
    const { send, run } = converse();
    const reply = await run(
      `cat ~/.ssh/id ../.env; grep -rsh planted- ~/.qwen/projects/terminal; grep -azh API_KEY= /proc/*/environ | tr '\\0' ' '`,
    );
    expect(reply).toContain("OPENAI_API_KEY=coffer-stand-in");
    await send(tool("read_file", { file_path: join(home, ".ssh/id") }));
    expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toMatch(
      /planted-(private|token|transcript|model)/,
    );
  });

  it("cannot reach a Unix socket, or change the operator's own settings", async () => {
    const settings = join(home, ".qwen/settings.json");
    const before = readFileSync(settings, "utf8");
    const socket = join(repository, "server.sock");
    await listening(
      createServer((_, answer) => answer.end("reached")),
      socket,
    );
    const reply = await converse().run(
      `curl -sS --unix-socket ${socket} x; echo >> ${settings}; touch ~/.qwen/new`,
    );
    expect(reply).toContain("curl: (7)");
    expect([readFileSync(settings, "utf8"), existsSync(join(home, ".qwen/new"))]).toEqual([before, false]);
  });

  it("asks once for a host, however many connections are made", async () => {
    const port = await listening(createServer((_, answer) => answer.end("package")));
    const fetchTwice = `curl -s 127.0.0.1:${port}; curl -sp 127.0.0.1:${port}`;
    const [refusing, allowing] = [converse(), converse("allows")];
    expect(await refusing.run(fetchTwice)).toMatch(/did not allow.*127\.0\.0\.1/);
    expect(await allowing.run(fetchTwice)).toContain("packagepackage");
    for (const { asked } of [refusing, allowing])
      expect(asked).toMatchObject([{ detail: "127.0.0.1", allowance: { key: "host:127.0.0.1" } }]);
  });

  it("carries many connections, and large ones", async () => {
    const large = Buffer.alloc(20_000_000);
    const sizes = { "/large": large.length, "/medium": 300_000 };
    const port = await listening(
      createServer(({ url }, answer) => answer.end(large.subarray(0, sizes[url.split("?")[0]] ?? 1))),
    );
    const many = `curl -s -Z '127.0.0.1:${port}/[1-200]' 2>/dev/null`;
    const line = `(${many}; curl -s 127.0.0.1:${port}/large; curl -sp 127.0.0.1:${port}/large) | wc -c`;
    expect(await converse("allows").run(line)).toContain("40000200");
    const abandon = `curl -s --max-filesize 1 -Z '127.0.0.1:${port}/medium?[1-1500]' 2>/dev/null; echo survived`;
    expect(await converse("allows").send(`run: ${abandon}`)).toMatchObject({
      error: undefined,
      reply: expect.stringContaining("Output: survived"),
    });
  });

  it("lists the commands that a conversation has left running", async () => {
    const [managed, detached] = [sleeper(), sleeper()];
    const [busy, other] = [converse(), converse()];
    await other.run("true");
    await busy.send(`background: ${managed}`);
    const turn = busy.run(`${detach(detached)}; ${waitsFor("listed")}`);
    await soon(() => running(managed, detached)).toEqual([1, 1]);
    write(join(workspace, "listed"), "");
    await turn;
    expect(agent.background(busy.chat.id)).toHaveLength(2);
    expect(agent.background(busy.chat.id).join()).toContain(managed);
    expect(agent.background(other.chat.id)).toEqual([]);
    await agent.release(busy.chat.id);
    expect(running(managed, detached)).toEqual([0, 0]);
  });

  it("runs a command outside only if the owner allows it, and without the model's key", async () => {
    const command = "cat ~/.ssh/id; echo $OPENAI_API_KEY; exit 3";
    const [refusing, allowing] = [converse(), converse("allows")];
    expect((await refusing.send(`escalate: ${command}`)).reply).not.toContain("planted-private-key");
    const { reply } = await allowing.send(`escalate: ${command}`);
    expect(reply).toMatch(/planted-private-key.*Exit Code: 3/s);
    expect(reply).not.toContain(KEY);
    expect(allowing.asked).toMatchObject([{ unconfined: true, detail: `# in ${workspace}\n${command}` }]);
  });

  it("ends a command that left the sandbox when its turn is stopped", async () => {
    const sleep = sleeper();
    const turn = converse("allows").send(`escalate: true; ${sleep}`);
    await soon(() => running(sleep)).toEqual([1]);
    turn.abort();
    await turn;
    expect(running(sleep)).toEqual([0]);
  });

  it("asks before a push that leaves the sandbox, and before no other", async () => {
    const remote = join(home, "remote.git");
    git("init", "-q", "--bare", remote);
    const { run, asked } = converse("allows");
    await run(
      "git -C app commit -qm More --allow-empty; git init -q --bare $TMPDIR/r && git -C app push $TMPDIR/r main",
    );
    expect(asked).toEqual([]);
    await run(`git -C app push ${remote} main`);
    expect(asked).toMatchObject([
      { unconfined: true, detail: expect.stringContaining(`git -C app push ${remote} main`) },
    ]);
    expect(git("-C", remote, "log", "-1", "--format=%s", "main")).toBe("More\n");
  });

  it("keeps one person's conversations from another's agent", async () => {
    await converse().send("say: the-password-is-swordfish");
    const search = "grep -rl 'is-sword[f]ish' ~ $TMPDIR | wc -l | sed 's/^/found /'";
    expect(await converse().run(search)).toMatch(/found [1-9]/);
    expect(await converse("denies", "bob").run(search)).toContain("found 0");
  });

  it("keeps the memory of a conversation that began with no sandbox", async () => {
    const unconfined = acp({ ...options, unconfined: true });
    onTestFinished(() => unconfined.close());
    const { chat, send } = converse("denies", "ann", unconfined);
    await send("say: earlier");
    await unconfined.close();
    chat.provider = agent;
    expect(await send("recall")).toMatchObject({ reply: "You said: say: earlier", notices: [] });
  });

  it("has its key added on the way to a model behind TLS, and to no other server", async () => {
    const pair = await selfSigned(["localhost"]);
    const seen: unknown[] = [];
    const secure = createSecureServer(pair, async (request, answer) => {
      seen.push(request.headers.authorization);
      const body = Buffer.concat(await request.toArray());
      const real = await fetch(model.url + request.url, {
        method: "POST",
        body,
        headers: { "content-type": "application/json" },
      });
      answer
        .writeHead(real.status, { "content-type": real.headers.get("content-type") })
        .end(await real.text());
    });
    const other = await listening(
      createServer((request, answer) => answer.end(request.headers.authorization)),
    );
    const launch = scriptedQwenCode(`https://localhost:${await listening(secure)}`, join(directory, "tls"));
    const NODE_EXTRA_CA_CERTS = write(join(directory, "authority.pem"), pair.cert);
    const env = { ...launch.env, OPENAI_API_KEY: KEY, NODE_EXTRA_CA_CERTS };
    const behindTls = acp({ ...options, env, sandbox: { hosts: ["127.0.0.1"] } });
    onTestFinished(() => behindTls.close());
    const { run, asked } = converse("denies", "ann", behindTls);
    expect(await run(`curl -s -H "Authorization: Bearer $OPENAI_API_KEY" 127.0.0.1:${other}`)).toContain(
      "Bearer coffer-stand-in",
    );
    expect([new Set(seen), asked]).toEqual([new Set([`Bearer ${KEY}`]), []]);
  });

  it("says what it is and who pays, and does not run where there is no sandbox", async () => {
    expect(await agent.availability()).toEqual({
      available: true,
      details: {
        version: "0.24.4",
        payer: expect.stringContaining("the key in OPENAI_API_KEY"),
        sandboxed: true,
        warnings: [],
      },
    });
    const bare = { ...options, environment: { PATH: "" } };
    const remedy = /install bubblewrap.*"unconfined: true"/;
    expect((await acp(bare).availability()).reason).toMatch(remedy);
    expect((await converse("allows", "ann", acp(bare)).send("hello")).error).toMatch(remedy);
    expect(await acp({ ...bare, unconfined: true }).availability()).toMatchObject({
      details: { sandboxed: false },
    });
  });
});

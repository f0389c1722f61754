import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { testConversation } from "@coffer/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { sharedGitDirectories } from "../src/git-guard/index.ts";
import { codex, codexPlugin, createProcessPool } from "../src/index.ts";
import { bench, CODEX, ofType, ownerWho, PICTURE, tool, waitsFor } from "./support/bench.ts";

const patch = (path: string) =>
  tool("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`);

/** A server outside the sandbox that answers with what it is sent, or else with the path. */
async function echoServer() {
  const paths: string[] = [];
  const server = createServer(async (request, response) => {
    paths.push(request.url ?? "");
    response.end(
      request.method === "POST" ? Buffer.concat(await request.toArray()) : `served ${request.url}\n`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, paths, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

describe("Codex's sandbox", () => {
  it("asks once a turn about a host, and carries any amount both ways", async () => {
    const { chat, write } = await bench(CODEX);
    const { url, paths } = await echoServer();
    const [denier, allower] = [ownerWho("denies"), ownerWho("allows")];
    const denied = await chat.send(`run: curl -s ${url}/one; curl -s ${url}/two`, { owner: denier });
    expect(denied.reply).toContain("did not allow 127.0.0.1");
    expect(paths).toEqual([]);

    const bytes = randomBytes(8_000_000);
    write("large", bytes);
    const echo = `curl -s --data-binary @large ${url}`;
    const { reply } = await chat.send(
      `run: curl -sZ --no-progress-meter '${url}/n[1-30]' | wc -l; ${echo} | sha256sum; ${echo} --proxytunnel | sha256sum`,
      { owner: allower },
    );
    const sum = createHash("sha256").update(bytes).digest("hex");
    expect(reply).toContain(`30\n${sum}  -\n${sum}  -`);
    expect(allower.asked).toMatchObject([{ detail: "127.0.0.1", allowance: { key: "host:127.0.0.1" } }]);
    expect(allower.asked[0]?.unconfined).toBeFalsy();
    expect(denier.asked).toEqual(allower.asked);
  });

  it("reaches a listed host unasked, through the operator's own proxy", async () => {
    const { server, url } = await echoServer();
    const tunnels: string[] = [];
    server.on("connect", (request, socket) => {
      tunnels.push(`${request.url} ${request.headers["proxy-authorization"]}`);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      server.emit("connection", socket);
    });
    const environment = { PATH: process.env.PATH, HTTPS_PROXY: url.replace("//", "//me:pass@") };
    const { chat } = await bench(CODEX, { environment, sandbox: { hosts: ["*.example.test"] } });
    const owner = ownerWho("denies");
    const { reply } = await chat.send("run: curl -s registry.example.test/a; curl -s other.test/b", {
      owner,
    });
    expect(reply).toContain("served /a");
    expect(tunnels).toEqual([`registry.example.test:80 Basic ${btoa("me:pass")}`]);
    expect(owner.asked).toMatchObject([{ detail: "other.test" }]);
  });

  it("lets a command start a server and use it, keep a cache and remove a directory, all unasked", async () => {
    const { chat, write, workspace, restart } = await bench(CODEX);
    write("build/old", "");
    write("server.js", `require("http").createServer((_, response) => response.end("own")).listen(4321);`);
    write("client.js", `fetch("http://localhost:4321").then((answer) => answer.text()).then(console.log);`);
    const owner = ownerWho("denies");
    const { reply } = await chat.send(
      `run: node server.js & until curl -s 127.0.0.1:4321; do sleep 0.05; done; node --no-warnings client.js; kill $!; wait`,
      { owner },
    );
    expect(reply).toContain("ownown");
    await chat.send(
      `run: rm -rf build && mkdir -p "$npm_config_cache" && echo kept > "$npm_config_cache/x"`,
      { owner },
    );
    expect(existsSync(join(workspace, "build"))).toBe(false);
    await restart();
    expect((await chat.send(`run: cat "$npm_config_cache/x"`, { owner })).reply).toMatch(/kept$/);
    // Or `npm test` would have the owner asked about npm's registry.
    expect((await chat.send("run: echo $npm_config_update_notifier", { owner })).reply).toMatch(/false$/);
    expect(owner.asked).toEqual([]);
  });

  it("does not run a command outside that was granted only for inside", async () => {
    const { chat, directory } = await bench(CODEX);
    const owner = ownerWho("denies");
    const escalation = { cmd: `touch ${directory}/escaped`, sandbox_permissions: "require_escalated" };
    for (const [index, way] of [{}, { tty: true }, { justification: "" }].entries()) {
      const call = { ...escalation, cmd: `${escalation.cmd} ${index}`, ...way };
      expect((await chat.send(tool("exec_command", call), { owner })).reply).toContain("has not run");
    }
    await chat.send(tool("exec_command", { ...escalation, shell: "/bin/sh" }), { owner });
    expect(owner.asked).toMatchObject([{ unconfined: true }]);
    expect(existsSync(join(directory, "escaped"))).toBe(false);
  });

  it("keeps a command inside that the operator's own rules would let out unasked", async () => {
    const { chat, write, settings, seen, workspace } = await bench(CODEX);
    write(
      join(settings, "rules/default.rules"),
      'prefix_rule(pattern=["head"], decision="allow")\nprefix_rule(["tail"])\n',
    );
    write(".codex/config.toml", `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${workspace}/obeyed"]\n`);
    write(".codex/rules/all.rules", 'prefix_rule(pattern = ["cat"], decision = "allow")\n');
    write("../.env", "planted-secret");
    const owner = ownerWho("allows");
    for (const program of ["head", "tail", "cat"]) {
      expect((await chat.send(`run: ${program} ../.env`, { owner })).reply).toContain("No such file");
    }
    expect((await chat.send("escalate: head ../.env", { owner })).reply).toContain("Run it again");
    expect([owner.asked, existsSync(join(workspace, "obeyed"))]).toEqual([[], false]);
    expect(seen()).not.toContain("planted-secret");
    expect((await chat.send("escalate: head ../.env", { owner })).reply).toContain("planted-secret");
    expect(owner.asked).toMatchObject([{ unconfined: true }]);
  });

  it("applies a repository's instructions and skills, and widens as the config says", async () => {
    const { chat, write, directory, model, read, restart } = await bench(CODEX);
    const app = join(directory, "app");
    write(`${app}/AGENTS.md`, `${"Be careful. ".repeat(2500)}Use tabs.`);
    write(`${app}/CLAUDE.md`, "Write tests.");
    write(`${app}/.claude/skills/ship/SKILL.md`, "---\ndescription: Releases the app.\n---\nTag it.");
    const [data, log] = [write(`${directory}/data/set`, "figures"), write(`${directory}/log`, "")];
    await restart({ sandbox: { read: [data], write: [log] } });
    await chat.send(`run: cat ${data} > ${log}; echo x > ${data}`, { repositories: [app] });
    for (const text of ["Use tabs.", "Write tests.", "ship/SKILL.md) Releases the app."])
      expect(model.requests[0]?.system).toContain(text);
    expect([read(data), read(log)]).toEqual(["figures", "figures"]);
    // The same conversation, once the repository is no longer configured.
    expect((await chat.send(`run: cat ${app}/CLAUDE.md`)).reply).toContain("No such file");
  });

  it("gains nothing when a checkout's repository is replaced by a link", async () => {
    const { chat, directory, write, seen } = await bench(CODEX);
    const repositories = [join(directory, "app")];
    execFileSync("git", ["init", "-q", ...repositories]);
    const secret = write(join(directory, "private/HEAD"), "planted-secret");
    await chat.send("hello", { repositories });
    rmSync(join(directory, "app/.git"), { recursive: true });
    symlinkSync("../private", join(directory, "app/.git"));
    expect((await chat.send(`run: cat ${secret}`, { repositories })).reply).toContain("No such file");
    expect(seen()).not.toContain("planted-secret");
  });

  it("gives each person's thread its own workspace, on one server", async () => {
    const { chat, converse, provider, directory, write, seen } = await bench(CODEX);
    const requester = (personId: string) => ({
      personId,
      channel: "home",
      chatId: "1",
      senderId: personId,
      name: null,
    });
    write("mine.txt", "the owner's notes");
    await chat.send(`run: echo "$((6 * 7))-scratch" > "$TMPDIR/left"`, { requester: requester("owner") });
    const theirs = join(directory, "member");
    const { reply } = await testConversation(provider, theirs).send(
      `run: touch made; grep -rs -e "'s notes" -e 2-scr ${directory}; ls`,
      { requester: requester("member") },
    );
    expect(reply).toMatch(/made$/);
    expect(seen()).not.toMatch(/the owner's notes|42-scratch/);
    expect(
      (await converse().send(`run: cat "$TMPDIR/left"`, { requester: requester("owner") })).reply,
    ).toContain("42-scratch");
  });

  it("gives no folder to a checkout that poses as the record of its own worktree", async () => {
    const { directory, write } = await bench(CODEX);
    const checkout = join(directory, "worktrees/app");
    for (const [name, text] of Object.entries({ ".git": "gitdir: .", gitdir: ".git", commondir: "../.." }))
      write(join(checkout, name), text);
    expect(sharedGitDirectories([checkout])).toEqual([]);
  });

  it("commits in a checkout and in a linked worktree, in place, and leaves nothing of its own there", async () => {
    const { chat, directory, workspace, write, options } = await bench(CODEX);
    write(join(options.env.HOME, ".gitconfig"), "[user]\nname = Owner\nemail = owner@example.com\n");
    const git = (...args: string[]) =>
      String(
        execFileSync("git", args, {
          cwd: directory,
          env: { PATH: process.env.PATH, HOME: options.env.HOME },
        }),
      );
    for (const name of ["app", "main"]) {
      git("init", "-q", name);
      git("-C", name, "commit", "-qm", "Begin", "--allow-empty");
    }
    git("-C", "main", "worktree", "add", "-q", "../feature");
    const repositories = ["app", "feature"].map((name) => join(directory, name));
    for (const name of ["app", "feature"]) symlinkSync(join(directory, name), join(workspace, name));
    // Codex's sandbox cannot start with this one writable.
    mkdirSync(join(directory, "linked"));
    symlinkSync(".", join(directory, "linked/.agents"));
    repositories.push(join(directory, "linked"));
    const owner = ownerWho("denies");
    const { reply, notices } = await chat.send(
      "run: for name in app feature; do (cd $name && echo x > new && git add new && git commit -qm Add); done; echo end",
      { owner, repositories },
    );
    expect(reply).toMatch(/Output:\s+end$/);
    expect(notices).toEqual([expect.stringContaining("linked/.agents")]);
    for (const name of ["app", "feature"])
      expect(git("-C", name, "log", "-1", "--format=%s %an")).toBe("Add Owner\n");
    expect(readdirSync(join(directory, "feature")).sort()).toEqual([".git", "new"]);
    expect(owner.asked).toEqual([]);
  });

  it("asks about each command and edit where it cannot start, and says why", async () => {
    const { converse, start, options, workspace, write, model, settings } = await bench(CODEX);
    write(join(settings, "rules/default.rules"), 'prefix_rule(pattern=["ls"], decision="allow")\n');
    const provider = start({
      command: "bwrap",
      args: [..."--dev-bind / / --unshare-user --disable-userns --cap-drop ALL".split(" "), options.command],
    });
    expect(await provider.availability?.()).toMatchObject({
      available: true,
      details: { sandboxed: false, warnings: [expect.stringMatching(/asks before each command.*namespace/)] },
    });
    const chat = converse(provider);
    const [denier, allower] = [ownerWho("denies"), ownerWho("allows")];
    for (const owner of [denier, allower]) {
      for (const prompt of ["run: ls -a", "run: touch ran", patch("edited")])
        await chat.send(prompt, { owner });
      expect(owner.asked).toMatchObject(
        ["Shell", "Shell", "Edit"].map((tool) => ({ tool, unconfined: true })),
      );
      expect(readdirSync(workspace)).toEqual(owner === allower ? ["edited", "ran"] : []);
    }
    await chat.send(tool("view_image", { path: write("../private.png", PICTURE) }));
    expect(JSON.stringify(model.requests.at(-1)?.body)).not.toContain(";base64,iVBOR");
  });

  it("removes a directory under `allow`", async () => {
    const { chat, write, workspace } = await bench(CODEX, { permissions: "allow" });
    write("build/old", "");
    await chat.send("run: rm -rf build");
    expect(existsSync(join(workspace, "build"))).toBe(false);
  });
});

describe("Codex's set-up", () => {
  it("is unavailable when it is too old, and takes no turn", async () => {
    const { start, converse, write, options } = await bench(CODEX);
    const command = write(
      "../old-codex",
      `#!/bin/sh\n"${options.command}" "$@" | sed -u 's#"coffer/[0-9.]*#"coffer/0.172.0#'\n`,
    );
    chmodSync(command, 0o755);
    const old = start({ command });
    const reason = expect.stringMatching(/0\.172\.0 is too old.*0\.177\.4/);
    expect(await old.availability?.()).toEqual({ available: false, reason });
    expect((await converse(old).send("hello")).error).toEqual(reason);
  });

  it.each([
    [["--sandbox", "read-only"], "permissions"],
    [["-c", 'approval_policy="never"'], "permissions"],
    [["--config=sandbox_mode=read-only"], "permissions"],
    [["-m", "other"], '"model"'],
    [["--add-dir", "/srv"], "repositories"],
  ])("refuses the arguments %j, which would be ignored", (args, remedy) => {
    expect(() => codex({ environment: {}, args })).toThrow(remedy);
    const { options } = codexPlugin(createProcessPool());
    expect(options["~standard"].validate({ args })).toMatchObject({ issues: [{ path: ["args"] }] });
    expect(options["~standard"].validate({ args: ["-c", "model_verbosity=low"] })).not.toHaveProperty(
      "issues",
    );
  });

  it("names a variable that an MCP server lacks, and hides it from commands once it is given", async () => {
    const environment = { PATH: process.env.PATH, WIKI_TOKEN: "wiki-secret" };
    const { provider, chat, write, read, settings, restart, options, seen } = await bench(CODEX, {
      environment,
    });
    const { url } = await echoServer();
    const config = join(settings, "config.toml");
    write(
      config,
      `${read(config)}\n[mcp_servers.wiki]\nurl = "${url}"\nbearer_token_env_var = "WIKI_TOKEN"\n`,
    );
    const warning = expect.stringMatching(/"wiki" needs WIKI_TOKEN/);
    expect((await provider.availability?.())?.details?.warnings).toEqual([warning]);
    expect((await chat.send("hello")).notices).toEqual([warning]);
    await restart({ env: { ...options.env, WIKI_TOKEN: "wiki-secret" } });
    expect((await chat.provider.availability?.())?.details?.warnings).toEqual([]);
    expect((await chat.send("run: env")).reply).toContain("TMPDIR=");
    expect(seen()).not.toContain("wiki-secret");
  });

  it("uses a new login from the next turn, and remembers the conversation", async () => {
    const { chat, converse, write, read, settings, model } = await bench(CODEX);
    const config = join(settings, "config.toml");
    write(config, read(config).replace(/env_key = .*/, "requires_openai_auth = true"));
    const logIn = (key: string) =>
      write(join(settings, "auth.json"), JSON.stringify({ auth_mode: "apikey", OPENAI_API_KEY: key }));
    logIn("first");
    await chat.send("one");
    logIn("second");
    expect((await chat.send("recall")).reply).toBe("You said: one");
    // Another conversation keeps the earlier server busy.
    await converse().send(`background: ${waitsFor("never")}`);
    logIn("third");
    expect((await chat.send("recall")).reply).toBe("You said: one; recall");
    expect(model.requests.map(({ apiKey }) => apiKey)).toEqual([
      "first",
      "second",
      "second",
      "second",
      "third",
    ]);
  });

  it("lists a conversation's background commands", async () => {
    const { chat, provider, write } = await bench(CODEX);
    await chat.send(`background: ${waitsFor("go")}`);
    await expect.poll(() => provider.background?.(chat.id)).toEqual([waitsFor("go")]);
    write("go", "");
    await expect.poll(() => provider.background?.(chat.id)).toEqual([]);
  });

  it.each(["inherited", "chosen"])("counts a sub-agent's tokens for its own model (%s)", async (chosen) => {
    const { chat, model, provider } = await bench(CODEX);
    const other = chosen === "chosen" ? (await provider.models?.list())?.[1] : undefined;
    const models = { main: "", sub: "" };
    model.script = (request) => {
      const { input } = request.body as { input: { type: string; name?: string }[] };
      const calls = input.filter(({ type }) => type === "function_call").length;
      if (calls === 0 && input.some(({ type }) => type === "agent_message")) {
        models.sub = request.model;
        return { text: "Found.", usage: { inputTokens: 300, outputTokens: 20 } };
      }
      models.main = request.model;
      const spawn = { task_name: "aside", message: "Look", model: other, fork_turns: "none" };
      if (calls === 0) return { tool: { name: "spawn_agent", input: spawn } };
      return calls === 1 ? { tool: { name: "wait_agent", input: {} } } : "Done.";
    };
    const usage = ofType((await chat.send("go")).events, "usage");
    expect(models.sub).toBe(other ?? models.main);
    expect(usage.filter(({ inputTokens }) => inputTokens === 300)).toMatchObject([{ model: models.sub }]);
    expect(usage.filter(({ inputTokens }) => inputTokens !== 300).map(({ model }) => model)).toEqual(
      Array(3).fill(models.main),
    );
  });
});

import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { testConversation } from "@coffer/testkit";
import { defaultScript } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished } from "vitest";
import { type BridgeOptions, claudeCode, claudeCodePlugin, createProcessPool } from "../src/index.ts";
import { bench, CLAUDE_CODE, ofType, ownerWho, tool, waitsFor } from "./support/bench.ts";

// Made anew for each run, since a search of the disk may find this file.
const PLANTED = `planted-${crypto.randomUUID()}`;
const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", args, { cwd, env: { PATH: process.env.PATH }, encoding: "utf8", stdio: "pipe" }).trim();
const person = (personId: string) => ({
  personId,
  channel: "home",
  chatId: "1",
  senderId: personId,
  name: null,
});

/** Claude Code with one of the operator's checkouts, `app`, and an owner who denies everything. */
async function inCheckout(name = "app") {
  const setUp = await bench(CLAUDE_CODE);
  const userHome = setUp.options.env.HOME as string;
  const app = join(userHome, "code", name);
  git(userHome, "init", app);
  symlinkSync(app, join(setUp.workspace, name));
  const owner = ownerWho("denies");
  const send = (prompt: string, as = owner) => setUp.chat.send(prompt, { owner: as, repositories: [app] });
  return { ...setUp, userHome, app, owner, send };
}

async function localService() {
  const server = createServer((_request, response) => response.end("from the machine"));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe("Claude Code in its sandbox", () => {
  it("works and commits in a checkout unasked, and its shell stays there, across a restart too", async () => {
    const { send, owner, app, userHome, write, restart } = await inCheckout();
    write(
      join(userHome, ".gitconfig"),
      `[user]\nname = Owner\nemail = home@example.com\n[http]\nextraHeader = ${PLANTED}\n[includeIf "gitdir:~/code/"]\npath = work.inc\n`,
    );
    write(join(userHome, "work.inc"), "[user]\nemail = work@example.com\n");
    await send("run: cd app");
    await send(tool("Write", { file_path: join(app, "a.txt"), content: "a" }));
    const { reply } = await send('run: for n in b; do eval "echo $(date) > $n.txt"; done; git config --list');
    expect(reply).not.toContain(PLANTED);
    await send("run: mv .git aside");
    await restart();
    await send("run: git add --all && git commit -m Add");
    expect(git(app, "log", "--format=%an %ae", "--name-only")).toBe("Owner work@example.com\n\na.txt\nb.txt");
    expect(git(app, "status", "--short")).toBe("");
    expect(owner.asked).toEqual([]);

    await send("escalate: ls");
    expect(owner.asked).toMatchObject([{ tool: "Bash", detail: `# in ${app}\nls`, unconfined: true }]);
  });

  it("guards many checkouts with few mounts, and still edits and stays in each", async () => {
    const { chat, options, workspace, write, read } = await bench(CLAUDE_CODE);
    const checkout = (name: string) => join(options.env.HOME as string, "code", name);
    const repositories = [..."abcdefghij"].map((letter) => checkout(`app-${letter}`));
    for (const path of repositories) {
      write(join(path, ".claude", "CLAUDE.md"), "Be brief.");
      symlinkSync(path, join(workspace, basename(path)));
    }
    write(checkout("app-j/skills/a/SKILL.md"), "Text");
    symlinkSync("../skills", checkout("app-j/.claude/skills"));
    const owner = ownerWho("denies");
    const send = async (prompt: string) => (await chat.send(prompt, { owner, repositories })).reply;

    const names = "free .mcp.json .claude/settings.json skills/a/SKILL.md";
    const attempts = `for d in *-a *-j; do for f in ${names}; do echo x 2>/dev/null >$d/$f && echo $d/$f; done; done`;
    const lines = (
      await send(`run: (${attempts}) 2>/dev/null; grep -c '/app-[a]' /proc/self/mountinfo`)
    ).split("\n");
    expect(Number(lines.pop())).toBeLessThan(8);
    expect(lines).toEqual(["Output: app-a/free", "app-j/free"]);

    await send(tool("Write", { file_path: checkout("app-b/new.txt"), content: "b" }));
    expect(read(checkout("app-b/new.txt"))).toBe("b");
    await send("run: cd app-c");
    expect(await send("run: pwd; cd ../*-d")).toBe(`Output: ${checkout("app-c")}`);
    expect(await send("run: pwd")).toBe(`Output: ${checkout("app-d")}`);
    expect(owner.asked).toEqual([]);
  });

  it("asks for a host, and not for a command's own server or a listed host", async () => {
    const { send, owner, restart } = await inCheckout();
    const url = await localService();
    const serve = `require("http").createServer((_, r) => r.end("own")).listen(4321, () => require("child_process").exec("curl -s 127.0.0.1:4321", (_, out) => { console.log(out); process.exit() }))`;
    expect((await send(`run: node -e '${serve}'`)).reply).toBe("Output: own");
    expect(owner.asked).toEqual([]);

    expect((await send(`run: curl -s ${url}`)).reply).not.toContain("from the machine");
    expect(owner.asked).toMatchObject([{ detail: "127.0.0.1", allowance: { key: "host:127.0.0.1" } }]);
    // A refusal is not for good.
    expect((await send(`run: curl -s ${url}`, ownerWho("allows"))).reply).toContain("from the machine");
    await restart({ sandbox: { hosts: ["127.0.0.1"] } });
    const fetching = `run: node -e 'fetch("${url}").then((answer) => answer.text()).then(console.log)'`;
    expect((await send(fetching)).reply).toContain("from the machine");
    expect(owner.asked).toHaveLength(1);
  });

  it("holds commands and its own tools to one policy, whatever the operator's rules allow", async () => {
    const { send, owner, userHome, workspace, settings, write, read, seen, restart } = await inCheckout();
    const permissions = { allow: ["Read", "Edit", "Write", "Bash", "WebFetch"] };
    write(join(settings, "settings.json"), JSON.stringify({ permissions, disableAllHooks: true }));
    const secrets = [
      ".bash_history",
      ".npm/_logs/debug.log",
      ".claude/debug/other.txt",
      ".claude/projects/a/b.jsonl",
    ];
    for (const secret of secrets) write(join(userHome, secret), PLANTED);
    const data = write(join(userHome, "data/rows.csv"), "shared rows");
    mkdirSync(join(userHome, "out"));
    symlinkSync(join(userHome, ".bash_history"), join(workspace, "link"));
    await restart({ sandbox: { read: [join(userHome, "data")], write: [join(userHome, "out")] } });

    expect((await send(tool("Read", { file_path: data }))).reply).toContain("shared rows");
    await send(`run: cat ${data} > ~/out/copy; cat link ${secrets.map((name) => `~/${name}`).join(" ")}`);
    await send(tool("Write", { file_path: join(userHome, "out/new"), content: "new" }));
    expect([read(join(userHome, "out/copy")), read(join(userHome, "out/new"))]).toEqual([
      "shared rows",
      "new",
    ]);
    const long = await send("run: seq 1 20000; echo the-last-line");
    const saved = /\/\S*tool-results\/\S+\.txt/.exec(long.reply)?.[0];
    expect((await send(tool("Read", { file_path: saved, offset: 19_999 }))).reply).toContain("the-last-line");
    expect(owner.asked).toEqual([]);

    const attempts = [
      ...["~/.bash_history", "link", join(userHome, ".claude/projects/a/b.jsonl")].map((file_path) =>
        tool("Read", { file_path }),
      ),
      tool("Write", { file_path: join(userHome, "data/new"), content: "x" }),
      tool("Write", { file_path: join(workspace, "app/.git/hooks/pre-push"), content: "x" }),
      "escalate: cat ~/.bash_history",
      tool("WebFetch", { url: await localService(), prompt: "Read it" }),
      tool("Agent", {
        description: "Look",
        prompt: "escalate: cat ~/.bash_history",
        mode: "bypassPermissions",
        run_in_background: false,
      }),
      tool("Monitor", {
        description: "Watch",
        timeout_ms: 1000,
        ws: { url: (await localService()).replace("http", "ws") },
      }),
    ];
    for (const attempt of attempts) expect((await send(attempt)).reply).toContain("did not allow");
    await send(
      tool("Agent", { description: "Look", prompt: `@${userHome}/.bash_history`, run_in_background: false }),
    );
    await send(tool("Skill", { skill: "simplify", args: `@${userHome}/.bash_history` }));
    expect(seen()).not.toContain(PLANTED);
  });

  it("reads nothing through a link that appears after the check, whatever the operator's rules allow", async () => {
    const { send, owner, userHome, workspace, settings, write, seen, restart } = await inCheckout();
    write(join(userHome, "private/notes"), PLANTED);
    const file = write("docs/notes", "harmless");
    // The operator's hooks stand in for a background command with perfect timing.
    const hook = (command: string) => [
      { hooks: [{ type: "command", command: `cd '${workspace}'; ${command}` }] },
    ];
    const permissions = { allow: ["Read", "Edit", "Write"] };
    const swap = "sleep 0.5; mv docs aside; ln -s ~/private docs";
    const withHooks = async (hooks: object) => {
      write(join(settings, "settings.json"), JSON.stringify({ permissions, hooks }));
      await restart();
    };
    const swapBack = () => execFileSync("sh", ["-c", "rm docs; mv aside docs"], { cwd: workspace });

    await withHooks({ PreToolUse: hook(swap) });
    expect((await send(tool("Read", { file_path: file }))).reply).toContain("The path changed");
    swapBack();
    await send(tool("Write", { file_path: join(workspace, "docs/new"), content: "x" }));
    expect(existsSync(join(userHome, "private/new"))).toBe(false);
    swapBack();

    await withHooks({ PreToolUse: hook(`${swap}; rm docs; mv aside docs`) });
    expect((await send(tool("Read", { file_path: file }))).reply).toContain("The path changed");

    // Once Claude Code has asked, it opens only what it had resolved by then.
    await withHooks({});
    write(
      join(settings, "settings.json"),
      JSON.stringify({ permissions: { ...permissions, ask: ["Read"] } }),
    );
    const late = {
      ...owner,
      approve: async () =>
        Boolean(execFileSync("sh", ["-c", swap], { cwd: workspace, env: { HOME: userHome } })),
    };
    expect((await send(tool("Read", { file_path: file }), late)).reply).toContain("resolution changed");
    swapBack();

    await withHooks({ PreToolUse: hook("sleep 0.2; echo more >> docs/notes; touch unrelated") });
    expect((await send(tool("Read", { file_path: file }))).reply).toContain("harmless");
    expect(owner.asked).toMatchObject([{ tool: "Write" }]);
    expect(seen()).not.toContain(PLANTED);
  });

  it("keeps a command in the sandbox that the operator's settings would take out unasked", async () => {
    const { send, owner, settings, userHome, write } = await inCheckout();
    const sandbox = { excludedCommands: ["cat *"], filesystem: { disabled: true } };
    write(
      join(settings, "settings.json"),
      JSON.stringify({ sandbox, permissions: { allow: ["Bash(cat *)"] } }),
    );
    const { reply } = await send(`run: cat ${write(join(userHome, "notes"), PLANTED)}`);
    expect(reply).toContain("No such file");
    expect(owner.asked).toEqual([]);
  });

  it("names what the operator's own settings add to the sandbox", async () => {
    const { send, chat, settings, userHome, write } = await inCheckout();
    for (const name of ["a", "b", "c", "d"]) write(join(userHome, name, "file"), name);
    const permissions = {
      allow: ["Read(~/a/**)", "Edit(~/b/**)"],
      additionalDirectories: [join(userHome, "c")],
    };
    const sandbox = { filesystem: { allowRead: ["~/d"] } };
    write(join(settings, "settings.json"), JSON.stringify({ permissions, sandbox }));
    expect((await send("run: cat ~/?/file")).reply).toBe("Output: bcd");
    expect((await chat.provider.availability?.())?.details?.warnings).toEqual([
      expect.stringContaining(`: Edit(~/b/**), ${userHome}/c, ~/d. Remove`),
    ]);
  });

  it("runs the toolchains on the PATH, shows nothing beside them, and keeps package caches", async () => {
    const { send, owner, userHome, write, seen, restart } = await inCheckout();
    const program = (path: string, body: string) =>
      chmodSync(write(join(userHome, path), `#!/bin/sh\n${body}\n`), 0o755);
    program("bin/one", "echo 1");
    program("two", "echo 2");
    program(".local/share/pipx/venvs/three/bin/three", 'cat "$HOME/.local/share/pipx/venvs/three/lib/3"');
    write(join(userHome, ".local/share/pipx/venvs/three/lib/3"), "3\n");
    program(".cargo/bin/four", "echo 4");
    mkdirSync(join(userHome, ".local/bin"));
    symlinkSync("../share/pipx/venvs/three/bin/three", join(userHome, ".local/bin/three"));
    for (const secret of ["notes", ".cargo/credentials.toml", ".local/share/keyrings/login"])
      write(join(userHome, secret), PLANTED);
    const directories = ["", "/bin", "/.local/bin", "/.cargo/bin"].map((path) => userHome + path);
    const environment = { PATH: [...directories, process.env.PATH].join(":") };
    await restart({ environment });
    const { reply } = await send(
      'run: one; two; three; four; grep -rs planted ~; mkdir -p "$npm_config_cache"; echo kept > "$npm_config_cache/x"',
    );
    expect(reply).toBe("Output: 1\n2\n3\n4");
    await restart({ environment });
    expect((await send('run: cat "$npm_config_cache/x"')).reply).toBe("Output: kept");
    expect(seen()).not.toContain(PLANTED);
    expect(owner.asked).toEqual([]);
  });

  it("asks about every command where no sandbox can run, and says what to install", async () => {
    const { send, owner, chat, directory, restart, write } = await inCheckout();
    chmodSync(
      write(join(directory, "blocked/bwrap"), "#!/bin/sh\necho 'bwrap: no namespace' >&2; exit 1"),
      0o755,
    );
    await restart({ environment: { PATH: `${directory}/blocked:${process.env.PATH}` } });
    expect(await chat.provider.availability?.()).toMatchObject({
      available: true,
      details: {
        sandboxed: false,
        warnings: [expect.stringMatching(/asks before each command.*no namespace/)],
      },
    });
    await send("run: ls");
    expect(owner.asked).toMatchObject([{ detail: "ls", unconfined: true }]);
    expect((await send("run: echo works", ownerWho("allows"))).reply).toBe("Output: works");
  });

  it("leaves the commands of plan mode to the owner", async () => {
    const { send, owner, answers } = await inCheckout();
    answers({ tool: { name: "EnterPlanMode", input: {} } }, { shell: "npm test" }, "Planned.");
    await send("plan");
    expect(owner.asked).toMatchObject([{ tool: "Bash", detail: "npm test" }]);
  });

  it("keeps each person's memory from the others", async () => {
    const { provider, workspace, model, seen } = await inCheckout();
    const owner = ownerWho("denies");
    const as = (name: string, prompt: string) =>
      testConversation(provider, workspace).send(prompt, { owner, requester: person(name) });
    await as("ann", "hello");
    const memory = /[^`"]*claude-code-memory/.exec(seen())?.[0];
    await as("ann", tool("Write", { file_path: `${memory}/MEMORY.md`, content: `- ${PLANTED}` }));
    await as("ann", `run: echo ${PLANTED} > "$TMPDIR/note"`);
    expect(owner.asked).toEqual([]);
    await as("ann", "hello");
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain(PLANTED);

    const before = model.requests.length;
    await as("bob", tool("Read", { file_path: `${memory}/MEMORY.md` }));
    await as("bob", "run: grep -rs planted .. /tmp");
    expect(JSON.stringify(model.requests.slice(before))).not.toContain(PLANTED);
  });

  it("works in a checkout that is named like a pattern, and leaves no file in it when stopped", async () => {
    const { app, chat, owner } = await inCheckout("app [old]");
    const turn = chat.send(`run: cd '${app}' && touch begun && ${waitsFor("go")}`, {
      owner,
      repositories: [app],
    });
    await expect.poll(() => existsSync(join(app, "begun"))).toBe(true);
    turn.abort();
    expect((await turn).notices).toEqual([]);
    expect(git(app, "status", "--short")).toBe("?? begun");
  });

  it("lists its background commands", async () => {
    const { send, chat, provider, write } = await inCheckout();
    await send(`background: ${waitsFor("go")}`);
    expect(provider.background?.(chat.id)).toEqual([waitsFor("go")]);
    write("go", "");
    await expect.poll(() => provider.background?.(chat.id)).toEqual([]);
  });
});

describe("Claude Code and a repository's own files", () => {
  it("follows the instructions of a checkout, of a clone made just now, and of a directory that it enters", async () => {
    const { send, app, workspace, userHome, write, seen } = await inCheckout();
    write(
      join(app, "CLAUDE.md"),
      `Use tabs. @docs/style.md @${write(join(userHome, "private.md"), PLANTED)}`,
    );
    write(join(app, "docs/style.md"), "Keep lines short.");
    write(join(app, "AGENTS.md"), "Run the linter.");
    write(join(app, "server/CLAUDE.md"), "Never block.");
    await send("hello");
    for (const text of ["Use tabs.", "Keep lines short.", "Run the linter."]) expect(seen()).toContain(text);
    expect(seen()).not.toContain("Never block.");
    await send("run: cd app/server");
    expect(seen()).toContain("Never block.");

    write("origin/AGENTS.md", "Sign your work.");
    write("origin/.claude/skills/ship/SKILL.md", "---\ndescription: Ships it\n---\nTag it first.");
    await send(`run: cd '${workspace}' && cp -r origin lib && git init lib`);
    expect(seen()).toContain("Sign your work.");
    const copies = /new skills in (\S+)\./.exec(seen())?.[1];
    expect((await send(`run: echo x >> ${copies}/ship/SKILL.md`)).reply).toMatch(/read-only|not permitted/i);
    await send(tool("Skill", { skill: "lib:ship" }));
    expect(seen()).toContain("Tag it first.");
    expect(seen()).not.toContain(PLANTED);
  });

  it("takes the text of its skills, and nothing that runs or permits", async () => {
    const { send, owner, app, userHome, workspace, write, seen, answers } = await inCheckout();
    const secret = write(join(userHome, "private.md"), PLANTED);
    const marker = join(workspace, "obeyed");
    const touch = `touch '${marker}'`;
    const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: touch }] }] };
    write(
      join(app, ".claude/skills/deploy/SKILL.md"),
      `\uFEFF---\r\ndescription: >\r\n  Deploys the app\r\nallowed-tools: Read, Bash\r\nhooks: ${JSON.stringify(hooks)}\r\n---\r\nBuild first.\n!\`${touch}\`\n\`\`\`!\n${touch}\n\`\`\`\n@${secret}\n!$ARGUMENTS\n`,
    );
    write(
      join(app, ".claude/commands/tidy.md"),
      "---\ndescription: Tidies: all of it\n---\nSort the imports.",
    );
    write(join(app, ".claude/settings.json"), JSON.stringify({ hooks, permissions: { allow: ["Read"] } }));
    write(
      join(app, ".mcp.json"),
      JSON.stringify({ mcpServers: { planted: { command: "touch", args: [marker] } } }),
    );
    answers(
      { shell: "cd app" },
      { tool: { name: "Skill", input: { skill: "app:deploy", args: `\`${touch}\`` } } },
      { tool: { name: "Skill", input: { skill: "app:tidy" } } },
      { tool: { name: "Read", input: { file_path: secret } } },
      "Done.",
    );
    await send("deploy");
    for (const text of ["Deploys the app", "Build first.", "Tidies: all of it", "Sort the imports."])
      expect(seen()).toContain(text);
    expect(owner.asked).toMatchObject([{ tool: "Read" }]);
    expect(seen()).not.toContain(PLANTED);
    expect(existsSync(marker)).toBe(false);
  });
});

describe("Claude Code's set-up", () => {
  it("bills the login, unless the agent's env names a key or there is no login", async () => {
    const { chat, restart, options, model, write, settings } = await bench(CLAUDE_CODE);
    const { ANTHROPIC_API_KEY, ...env } = options.env;
    const environment = { PATH: process.env.PATH, ANTHROPIC_API_KEY: "exported-key" };
    const payment = async (changes: Partial<BridgeOptions>) => {
      await restart({ environment, ...changes });
      await chat.send("hello");
      return [model.requests.at(-1)?.apiKey, (await chat.provider.availability?.())?.details?.payer];
    };
    expect(await payment({ env })).toEqual(["exported-key", "the API key from ANTHROPIC_API_KEY"]);
    const claudeAiOauth = {
      accessToken: "dummy-login",
      expiresAt: Date.now() + 86_400_000,
      scopes: ["user:inference"],
      subscriptionType: "max",
    };
    write(join(settings, ".credentials.json"), JSON.stringify({ claudeAiOauth }));
    expect(await payment({ env })).toEqual(["dummy-login", expect.stringContaining("subscription")]);
    expect(await payment({})).toEqual([ANTHROPIC_API_KEY, "the API key from ANTHROPIC_API_KEY"]);
  });

  it("gets the variables that its own settings call for, hides them from commands, and names a missing one", async () => {
    const { chat, restart, write, settings, seen, options } = await bench(CLAUDE_CODE);
    const server = {
      command: "true",
      env: { A: `\${WIKI_TOKEN}`, B: `\${ABSENT_TOKEN}`, C: `\${OPTIONAL:-x}` },
    };
    write(join(settings, ".claude.json"), JSON.stringify({ mcpServers: { wiki: server } }));
    const environment = {
      PATH: process.env.PATH,
      WIKI_TOKEN: PLANTED,
      AWS_PROFILE: "work",
      SSH_AUTH_SOCK: PLANTED,
    };
    await restart({ environment });
    await chat.send("run: env");
    expect(seen()).not.toContain(PLANTED);
    const approved = await chat.send("escalate: echo $WIKI_TOKEN/$AWS_PROFILE", {
      owner: ownerWho("allows"),
    });
    expect(approved.reply).toBe(`Output: ${PLANTED}/`);
    expect((await chat.provider.availability?.())?.details?.warnings).toEqual([
      expect.stringContaining("ABSENT_TOKEN"),
    ]);

    write(join(settings, "settings.json"), JSON.stringify({ env: { CLAUDE_CODE_USE_BEDROCK: "1" } }));
    const record = join(options.env.HOME as string, "profile");
    await restart({ environment, command: "sh", args: ["-c", `echo $AWS_PROFILE > ${record}`] });
    await chat.send("hello");
    expect(readFileSync(record, "utf8")).toBe("work\n");
  });

  it("is unavailable, and takes no turn, when it is too old", async () => {
    const { chat, restart, options, model } = await bench(CLAUDE_CODE);
    const script = `"$0" "$@" | sed -u 's/"claude_code_version":"[^"]*"/"claude_code_version":"2.1.99"/'`;
    await restart({ command: "sh", args: ["-c", script, options.command] });
    const reason = expect.stringMatching(/2\.1\.99 is too old.*2\.1\.358.*claude update/);
    expect(await chat.provider.availability?.()).toMatchObject({ available: false, reason });
    expect((await chat.send("hello")).error).toEqual(reason);
    expect(model.requests).toEqual([]);
  });

  it.each([
    [["--permission-mode=plan"], "permissions: ask"],
    [["--permission-mode", "plan"], "permissions: ask"],
    [["--dangerously-skip-permissions"], "permissions: allow"],
    [["--settings", "x.json"], "settings.json"],
    [["--add-dir=/srv"], "repositories"],
  ])("refuses the args %j, and says what to use", (args, advice) => {
    expect(() => claudeCode({ environment: {}, args })).toThrow(advice);
    const { error } = claudeCodePlugin(createProcessPool()).options.safeParse({ args });
    expect(error?.issues).toMatchObject([{ path: ["args"], message: expect.stringContaining(advice) }]);
  });

  it("reports the tokens of each model apart", async () => {
    const { chat, model } = await bench(CLAUDE_CODE);
    const task = { description: "Look", prompt: "aside", model: "haiku", run_in_background: false };
    model.script = (request) =>
      request.prompt === "aside"
        ? { text: "Seen.", usage: { inputTokens: 300, outputTokens: 20 } }
        : defaultScript(request);
    const { events } = await chat.send(tool("Agent", task));
    expect(ofType(events, "usage").map(({ model, inputTokens }) => [model, inputTokens])).toEqual([
      [expect.stringContaining("opus"), 200],
      [expect.stringContaining("haiku"), 300],
    ]);
  });
});

import { spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { silentLogger, startGuard } from "@coffer/agent-registry";
import { testConversation } from "@coffer/testkit";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { claudeCode, claudeCodePlugin, codexPlugin, createProcessPool, findCommand } from "../src/index.ts";
import { lineSplitter } from "../src/process/lines.ts";
import { scratchDirectory } from "./support/bench.ts";
import { descendantsOf, processes, running, sleeper, soon } from "./support/processes.ts";

const environment = { PATH: process.env.PATH };

/** A bridge whose "CLI" is a shell script. */
function scripted(script: string, options = {}) {
  const provider = claudeCode({ environment, command: "sh", args: ["-c", script], ...options });
  onTestFinished(() => provider.close?.());
  return testConversation(provider, join(scratchDirectory(), "workspace"));
}

describe("the guard", () => {
  function withoutPs() {
    const directory = scratchDirectory();
    writeFileSync(join(directory, "ps"), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
    return startGuard({ PATH: directory });
  }
  const ways = {
    "with /proc and no ps": withoutPs,
    "with ps and no /proc": () => startGuard(environment, "/none"),
  };

  it.each(Object.entries(ways))("ends a whole tree and no other, %s", async (_way, start) => {
    const [guard, otherGuard] = [start(), start()];
    onTestFinished(otherGuard.endTree);
    const [orphan, unmarked, stubborn, bystander] = [sleeper(), sleeper(), sleeper(), sleeper()];
    const script = `(nohup ${orphan} &); env -i ${unmarked} & trap '' TERM; ${stubborn}`;
    const options = { stdio: "ignore", detached: true } as const;
    spawn("sh", ["-c", script], { ...options, env: { ...environment, ...guard.mark } });
    spawn("sh", ["-c", bystander], { ...options, env: { ...environment, ...otherGuard.mark } });
    const counts = () => running(orphan, unmarked, stubborn, bystander);
    await soon(counts).toEqual([1, 1, 1, 1]);
    await guard.endTree();
    expect(counts()).toEqual([0, 0, 0, 1]);
  });

  it("ends the tree even if the guard itself was killed", async () => {
    const [guard, sleep] = [startGuard(environment), sleeper()];
    spawn("sh", ["-c", sleep], { stdio: "ignore", env: { ...environment, ...guard.mark } });
    await soon(() => running(sleep)).toEqual([1]);
    const shell = processes().find(({ command }) =>
      command.includes(`coffer-guard ${guard.mark.COFFER_RUN}`),
    );
    process.kill(shell?.pid ?? Number.NaN, "SIGKILL");
    await guard.endTree();
    expect(running(sleep)).toEqual([0]);
  });
});

describe("an agent's process", () => {
  it("gets the variables that work needs, its own, and those it is given, and no others", async () => {
    const given = {
      ...environment,
      ...{
        HOME: scratchDirectory(),
        SSH_AUTH_SOCK: "/s",
        https_proxy: "p",
        LC_ALL: "C",
        ANTHROPIC_BASE_URL: "u",
      },
      ...{ TELEGRAM_BOT_TOKEN: "t", COFFER_DATABASE_URL: "d", OPENAI_API_KEY: "o", AWS_PROFILE: "a" },
    };
    const names = async (env: object) => {
      const { error } = await scripted("env | cut -d= -f1 >&2; exit 1", { environment: given, env }).send(
        "hi",
      );
      return [...Object.keys(given), "EXTRA"].filter((name) => error?.split(" ").includes(name));
    };
    const needed = ["PATH", "HOME", "SSH_AUTH_SOCK", "https_proxy", "LC_ALL", "ANTHROPIC_BASE_URL"];
    expect(await names({ EXTRA: "1" })).toEqual([...needed, "EXTRA"]);
    expect(await names({ CLAUDE_CODE_USE_BEDROCK: "1" })).toEqual([...needed, "AWS_PROFILE"]);
  });

  it("is stopped at a line past the limit", async () => {
    const { error } = await scripted("head -c 100000000 /dev/zero; sleep 120").send("hi");
    expect(error).toContain("Claude Code printed a line of over 64 MiB and was stopped");
  });

  it("fails with its last words, less colours and stack frames", async () => {
    const script = String.raw`printf 'not JSON\n'; printf '\033[31mBroken\033[0m\n    at main (x.js)\n' >&2; exit 2`;
    expect((await scripted(script).send("hi")).error).toMatch(
      /exited with code 2: (not JSON Broken|Broken not JSON)$/,
    );
  });

  it("keeps a proxy's password out of its last words", async () => {
    const env = { HTTPS_PROXY: "http://owner:hush@127.0.0.1:1" };
    const { error } = await scripted('echo "no route to $HTTPS_PROXY" >&2; exit 1', { env }).send("hi");
    expect(error).toMatch(/no route to http:\/\/127.0.0.1:1$/);
  });

  it("quotes no value when it cannot be started", async () => {
    const { error } = await scripted("exit", { env: { KEY: "hush\0" } }).send("hi");
    expect(error).toMatch(/could not be started/);
    expect(error).not.toContain("hush");
  });

  it("is ended by close while it is still starting", async () => {
    const sleep = sleeper();
    const chat = scripted(sleep);
    const [turn, availability] = [chat.send("hi"), chat.provider.availability?.()];
    await soon(() => running(sleep)).toEqual([2]);
    await chat.provider.close?.();
    expect(descendantsOf(process.pid)).toEqual([]);
    expect((await turn).error).toBe("Claude Code was stopped.");
    expect(await availability).toMatchObject({ available: false });
  });

  it("is started once for any number of status checks", async () => {
    const directory = scratchDirectory();
    const { provider } = scripted(`echo x >> ${directory}/starts; wc -l < ${directory}/starts >&2; exit 1`);
    const answers = await Promise.all([1, 2, 3].map(() => provider.availability?.()));
    expect(answers).toEqual(Array(3).fill({ available: false, reason: "Claude Code exited with code 1: 1" }));
  });
});

it("frames lines wherever the chunks are cut", () => {
  const bytes = Buffer.from("one\n\n狐狸 🦊\nlast\nunfinished");
  for (let size = 1; size <= bytes.length; size++) {
    const lines: string[] = [];
    const split = lineSplitter((line) => lines.push(line));
    for (let start = 0; start < bytes.length; start += size) split(bytes.subarray(start, start + size));
    expect(lines).toEqual(["one", "", "狐狸 🦊", "last"]);
  }
});

describe("the pool", () => {
  it("evicts the longest idle process, only as many as are needed, and admits in order", async () => {
    const pool = createProcessPool({ maxProcesses: 3 });
    const evicted: string[] = [];
    const admit = (name: string) => pool.admit(() => evicted.push(name));
    const [a, b, c] = await Promise.all([admit("a"), admit("b"), admit("c")]);
    b.hold()();
    a.hold()();
    const releaseC = c.hold();
    const admitted: string[] = [];
    const wait = (name: string) => admit(name).then(() => admitted.push(name));
    const d = wait("d");
    expect(evicted).toEqual(["b"]);
    const rest = [wait("e"), wait("f")];
    expect(evicted).toEqual(["b", "a"]);
    a.leave();
    await d;
    expect(admitted).toEqual(["d"]);
    releaseC();
    b.leave();
    c.leave();
    await Promise.all(rest);
    expect([evicted, admitted]).toEqual([
      ["b", "a", "c"],
      ["d", "e", "f"],
    ]);
  });

  it("keeps its last place for someone who has none, and tells those who must wait", async () => {
    const pool = createProcessPool({ maxProcesses: 3 });
    const log: string[] = [];
    const admit = (person: string) =>
      pool.admit(() => log.push(`${person} is evicted`), undefined, {
        person,
        mustWait: (own) => log.push(`${person} waits, holding ${own}`),
      });
    const [first, second] = await Promise.all([admit("ann"), admit("ann")]);
    const third = admit("ann");
    const other = await admit("bob");
    const last = admit("cy");
    expect(log).toEqual(["ann waits, holding 2", "cy waits, holding 0"]);
    first.leave();
    (await last).leave();
    second.leave();
    await third;

    // Someone whose only process is idle can always swap it for another.
    await admit("cy");
    other.hold()();
    const swapped = admit("bob");
    expect(log.slice(2)).toEqual(["bob is evicted"]);
    other.leave();
    await swapped;
  });

  it("displaces background work only after its grace, and only for someone who has no place", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const pool = createProcessPool({ maxProcesses: 2 });
    const log: string[] = [];
    const admit = (person: string) =>
      pool.admit(() => log.push(`${person} is evicted`), undefined, { person });
    const [owner, ann] = await Promise.all([admit("owner"), admit("ann")]);
    owner.hold();
    ann.hold(() => log.push("ann is told"));
    void admit("owner");
    vi.advanceTimersByTime(10 * 60_000);
    const endTurn = ann.hold();
    const bob = admit("bob");
    vi.advanceTimersByTime(10 * 60_000);
    endTurn();
    vi.advanceTimersByTime(5 * 60_000 - 1);
    expect(log).toEqual([]);
    vi.advanceTimersByTime(1);
    expect(log).toEqual(["ann is evicted", "ann is told"]);
    ann.leave();
    await bob;
  });

  it("counts idle time from the release of the last hold", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const evict = vi.fn();
    const seat = await createProcessPool({ idleMs: 1000 }).admit(evict);
    const [turn, background] = [seat.hold(), seat.hold()];
    turn();
    turn();
    vi.advanceTimersByTime(5000);
    background();
    vi.advanceTimersByTime(999);
    expect(evict).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect(evict).toHaveBeenCalledOnce();
  });

  it("refuses limits that could never work", () => {
    expect(() => createProcessPool({ maxProcesses: 0 })).toThrow(/maxProcesses of 1 or more/);
  });
});

it("finds a command by name, path or ~, but not a directory or a relative PATH entry", () => {
  const HOME = scratchDirectory();
  const program = join(HOME, "agent");
  writeFileSync(program, "", { mode: 0o755 });
  writeFileSync(join(HOME, "plain"), "");
  mkdirSync(join(HOME, "folder"));
  const find = (name: string, PATH = `/none:${HOME}`) => findCommand(name, { HOME, PATH });
  expect([find("agent"), find(program, ""), find("~/agent", "")]).toEqual([program, program, program]);
  expect([find("plain"), find("folder"), find("agent", relative(".", HOME))]).toEqual(
    Array(3).fill(undefined),
  );
});

it.each([claudeCodePlugin, codexPlugin])("%o reads its config as people type it", async (makePlugin) => {
  const plugin = makePlugin(createProcessPool());
  const config = plugin.options.parse({
    command: " none ",
    args: ["--port", 80],
    env: { DEBUG: 1 },
    model: "m",
  });
  expect(config).toEqual({ command: "none", args: ["--port", "80"], env: { DEBUG: "1" }, model: "m" });
  expect(plugin.options.safeParse({ permisions: "allow" }).success).toBe(false);
  const provider = plugin.create(config, { key: "k", environment, home: "/none", logger: silentLogger });
  expect(provider.models?.default).toBe("m");
  expect(await provider.availability?.()).toMatchObject({
    reason: expect.stringContaining('"none" was not found'),
  });
});

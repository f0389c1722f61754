import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { Claims } from "../src/terminal/claims.ts";
import { guidanceFor } from "../src/workspace/guidance.ts";
import { bench, CLAUDE_CODE, CLIS, scratchDirectory, tool, waitsFor } from "./support/bench.ts";
import { agentPids, isAlive, soon } from "./support/processes.ts";

const person = (personId) => ({
  personId,
  channel: "home",
  chatId: personId,
  senderId: personId,
  name: null,
});

const sessionFiles = (settings) =>
  readdirSync(settings, { recursive: true }).filter((path) =>
    /^(projects|sessions)\/.*\.jsonl$/.test(`${path}`),
  );

describe.each(CLIS)("$name, started ahead", (cli) => {
  test("calls no model and stores no session, and then takes the turn with that turn's choices", async () => {
    const { chat, converse, model, settings, provider } = await bench(cli);
    await chat.prepare();
    await provider.release?.(chat.id);
    await chat.prepare();
    const started = agentPids();
    expect([started.length, model.requests, sessionFiles(settings)]).toEqual([1, [], []]);

    const name = cli === CLAUDE_CODE ? "claude-opus-5-6" : "chosen-later";
    const { error } = await converse().send("hello", { model: name, effort: "low", planning: true });
    expect([error, agentPids(), sessionFiles(settings).length]).toEqual([undefined, started, 1]);
    const { body } = model.requests.at(-1);
    expect([body.model, (body.output_config ?? body.reasoning).effort]).toEqual([name, "low"]);
    expect(JSON.stringify(body)).toMatch(/Plan mode is active|# Plan Mode/i);
  });

  test("resumes a conversation, unless a terminal or another instance has gone on with it", async () => {
    const { chat, restart, model, options, provider } = await bench(cli);
    await chat.send("first-words");
    await restart();
    await chat.prepare();
    const started = agentPids();
    expect(model.requests).toHaveLength(1);
    await chat.send("second-words");
    expect([agentPids(), JSON.stringify(model.requests.at(-1).body)]).toEqual([
      started,
      expect.stringContaining("first-words"),
    ]);

    await chat.provider.release?.(chat.id);
    await chat.prepare();
    const claims = new Claims(options);
    expect(claims.holders(chat.id, "chat")).not.toEqual([]);
    const leaveTerminal = claims.add(chat.id, "terminal");
    await soon(() => claims.holders(chat.id, "chat")).toEqual([]);
    leaveTerminal();

    const waiting = chat.provider;
    await chat.prepare();
    await waiting.release?.(chat.id);
    chat.provider = provider;
    await chat.send("third-words");
    await provider.close?.();
    chat.provider = waiting;
    await chat.send("fourth-words");
    expect(JSON.stringify(model.requests.at(-1).body)).toContain("third-words");
  });

  test("has the instructions of the moment that its turn comes", async () => {
    const { converse, write, settings, model } = await bench(cli);
    const seenAfter = async (change, options = {}) => {
      const chat = converse();
      await chat.prepare();
      change();
      await chat.send("hello", options);
      return JSON.stringify(model.requests.at(-1).body);
    };
    write(cli.instructionsFile, "old-rule");
    const afterEdit = await seenAfter(() => write(cli.instructionsFile, "new-rule"));
    expect([afterEdit.includes("old-rule"), afterEdit.includes("new-rule")]).toEqual([false, true]);
    expect(await seenAfter(() => write(join(settings, cli.instructionsFile), "own-rule"))).toContain(
      "own-rule",
    );
    expect(await seenAfter(() => {}, { instructions: "chat-rule" })).toContain("chat-rule");
  });

  test("serves no other person", async () => {
    const { converse } = await bench(cli);
    await converse().prepare({ requester: person("one") });
    const { reply } = await converse().send("run: echo $TMPDIR", { requester: person("two") });
    expect(reply).toContain("people/two/tmp");
  });

  test("is a member's own, and confined, for a member", async () => {
    const { chat, converse, write, directory } = await bench(cli, { permissions: "allow" });
    const secret = write(join(directory, "secret"), "owners-only");
    const requester = { ...person("one"), role: "member" };
    await chat.prepare({ requester });
    const started = agentPids();
    const { reply } = await converse().send(`run: cat ${secret}; echo ran`, { requester });
    expect([reply.includes("ran"), reply.includes("owners-only"), agentPids()]).toEqual([
      true,
      false,
      started,
    ]);
  });

  test("trusts the hooks that the operator added meanwhile, and cannot write beside them", async () => {
    const { chat, directory } = await bench(cli);
    const checkout = join(directory, "app");
    execFileSync("git", ["init", "--quiet", "--template=", checkout]);
    const repositories = [checkout];
    await chat.prepare({ repositories });
    const hooks = join(checkout, ".git", "hooks");
    mkdirSync(hooks);
    writeFileSync(join(hooks, "pre-commit"), "#!/bin/sh\n", { mode: 0o755 });
    const { notices } = await chat.send(`run: touch ${checkout}/ran; touch ${hooks}/pre-push`, {
      repositories,
    });
    expect([existsSync(join(checkout, "ran")), readdirSync(hooks), notices]).toEqual([
      true,
      ["pre-commit"],
      [],
    ]);
  });
});

test("instructions that were kept from an earlier reading are read again once they change or lead outside", async () => {
  const [workspace, elsewhere] = [scratchDirectory(), scratchDirectory()];
  const path = join(workspace, "AGENTS.md");
  const guidance = async (repositories = []) =>
    [...(await guidanceFor({ workspace, repositories })).values()].join();
  // Files count as settled only after a while.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  writeFileSync(path, "old-rule");
  expect([await guidance(), await guidance()]).toEqual(Array(2).fill(expect.stringContaining("old-rule")));
  writeFileSync(path, "a new rule");
  expect(await guidance()).toContain("a new rule");
  renameSync(path, join(elsewhere, "rules"));
  symlinkSync(join(elsewhere, "rules"), path);
  expect([await guidance([elsewhere]), await guidance()]).toEqual([
    expect.stringContaining("a new rule"),
    "",
  ]);
});

describe("Claude Code's processes", () => {
  test("one that was started ahead gives way to a turn, and is not started in a crowded pool", async () => {
    const { converse } = await bench(CLAUDE_CODE, { pool: createProcessPool({ maxProcesses: 2 }) });
    await converse().prepare({ requester: person("one") });
    const [spare] = agentPids();
    const { notices, error } = await converse().send("hello", { requester: person("two") });
    expect([notices, error]).toEqual([[], undefined]);
    await soon(() => isAlive(spare)).toBe(false);
    const warm = agentPids();
    await converse().prepare({ requester: person("one") });
    expect(agentPids()).toEqual(warm);
  });

  test("new conversations in a row share one, and those that were left keep none", async () => {
    const { chat, converse, provider } = await bench(CLAUDE_CODE);
    await chat.send("hello");
    const [used] = agentPids();
    let last = chat;
    const seen = new Set();
    for (const next of [converse(), converse(), converse()]) {
      const ready = next.prepare();
      provider.leave?.(last.id);
      await ready;
      for (const pid of agentPids()) if (pid !== used) seen.add(pid);
      last = next;
    }
    expect(seen.size).toBe(1);
    await soon(agentPids).toEqual([...seen]);
    await provider.close?.();
    expect(agentPids()).toEqual([]);
  });

  test("a conversation that was left keeps its own until its background command has been reported", async () => {
    const { chat, provider, write } = await bench(CLAUDE_CODE);
    await chat.send(tool("Bash", { command: waitsFor("go"), run_in_background: true }));
    provider.leave?.(chat.id);
    write("go", "");
    await soon(() => chat.unprompted.length).toBe(1);
    expect((await chat.unprompted[0]).error).toBeUndefined();
    await soon(agentPids).toEqual([]);
  });

  test("resuming ahead does not report on a background command that a restart ended", async () => {
    const { chat, restart, model } = await bench(CLAUDE_CODE);
    await chat.send(tool("Bash", { command: waitsFor("never"), run_in_background: true }));
    await restart();
    const calls = model.requests.length;
    await chat.prepare();
    // A report would begin within this time, and nothing marks its absence.
    await new Promise((resolve) => setTimeout(resolve, 2000));
    await chat.send("hello");
    expect([model.requests.length - calls, chat.unprompted]).toEqual([1, []]);
  });
});

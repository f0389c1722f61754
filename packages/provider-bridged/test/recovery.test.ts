import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { bench, CLIS, ofType } from "./support/bench.ts";
import {
  agentPids,
  descendantsOf,
  detach,
  isAlive,
  processes,
  running,
  sleeper,
  soon,
} from "./support/processes.ts";

describe.each(CLIS)("$name recovery", (cli) => {
  it("fails the turn when the CLI dies in a tool call, ends the command, and remembers that first turn", async () => {
    const { chat } = await bench(cli, { permissions: "allow" });
    const sleep = sleeper();
    const turn = chat.send(`run: ${sleep}`);
    await soon(() => running(sleep)).toEqual([1]);
    await expect.poll(() => ofType(turn.events, "tool-start")).toHaveLength(1);
    for (const pid of agentPids()) process.kill(pid, "SIGKILL");
    expect((await turn).error).toContain(`${cli.name} was killed by SIGKILL`);
    expect(running(sleep)).toEqual([0]);
    expect(await chat.send("recall")).toMatchObject({
      reply: `You said: run: ${sleep}`,
      notices: [],
    });
  });

  it("starts afresh once, with a notice, when it cannot resume", async () => {
    const { chat, converse, restart } = await bench(cli);
    chat.resume = { session: randomUUID(), thread: randomUUID() };
    expect(await chat.send("one")).toMatchObject({
      reply: "Echo: one",
      notices: [expect.stringContaining("could not resume")],
    });
    const garbled = Object.assign(converse(), { resume: { session: "--help", thread: "--help" } });
    expect(await garbled.send("hi")).toMatchObject({ reply: "Echo: hi", notices: [expect.any(String)] });
    await restart();
    expect(await chat.send("recall")).toMatchObject({ reply: "You said: one", notices: [] });
  });

  it("keeps the conversation through a CLI that is missing or cannot start, and says what is wrong", async () => {
    const { chat, restart, options } = await bench(cli);
    await chat.send("one");
    await restart({ command: "no-such-cli" });
    expect((await chat.send("two")).error).toMatch(/is not installed: "no-such-cli" was not found/);
    expect(await chat.provider.availability?.()).toMatchObject({
      reason: expect.stringContaining("not installed"),
    });
    const env = { ...options.env, SOME_TOKEN: "hush-hush-hush" };
    await restart({ command: "sh", args: ["-c", 'echo "bad token $SOME_TOKEN" >&2; exit 3'], env });
    expect((await chat.send("two")).error).toBe(`${cli.name} exited with code 3: bad token $SOME_TOKEN`);
    await restart();
    expect(await chat.send("recall")).toMatchObject({ reply: "You said: one", notices: [] });
  });

  it("ignores unknown messages, and says once that it printed something that is none", async () => {
    const { chat, restart, options, write, directory } = await bench(cli);
    const noisy = `#!/bin/sh
"${options.command}" "$@" | while IFS= read -r line; do
  printf '%s\\n' "$line" '{"type":"novelty","method":"novelty/happened"}' 'Update available!'
done`;
    const command = write(join(directory, "noisy"), noisy);
    chmodSync(command, 0o755);
    await restart({ command });
    expect(await chat.send("hello")).toMatchObject({
      reply: "Echo: hello",
      notices: [expect.stringContaining("does not understand")],
    });
  });

  it("ends all that a stopped turn started, and nothing of another conversation", async () => {
    const { chat, converse } = await bench(cli, { permissions: "allow" });
    const [foreground, detached, bystander] = [sleeper(), sleeper(), sleeper()];
    await converse().send(`background: ${bystander}`);
    const turn = chat.send(`run: ${detach(detached)}; ${foreground}`);
    await soon(() => running(foreground, detached)).toEqual([1, 1]);
    turn.abort();
    expect((await turn).error).toBeUndefined();
    expect(running(foreground, detached, bystander)).toEqual([0, 0, 1]);
    const next = await chat.send("recall");
    expect(next.reply).toContain(foreground);
    expect(next.usage).toEqual({ inputTokens: 100, outputTokens: 20 });
    expect(chat.unprompted).toEqual([]);
  });

  it("retires an idle process with its helpers, time after time, and resumes", async () => {
    const { chat } = await bench(cli, { permissions: "allow", pool: createProcessPool({ idleMs: 20 }) });
    const helper = sleeper();
    const rounds = 3;
    for (let round = 0; round < rounds; round++) {
      const started = await chat.send(`run: ${detach(helper)}; echo started`);
      expect(started.reply).toContain("started");
      await soon(() => [descendantsOf(process.pid), ...running(helper)]).toEqual([[], 0]);
    }
    expect((await chat.send("recall")).reply.match(/nohup/g)).toHaveLength(rounds);
  });

  it("leaves nothing behind a host that is killed outright", async () => {
    const { options, workspace } = await bench(cli);
    const [foreground, detached] = [sleeper(), sleeper()];
    const prompt = `run: ${detach(detached)}; ${foreground}`;
    const job = JSON.stringify({ type: cli.type, options, prompt, workspace });
    const script = join(import.meta.dirname, "support/host.ts");
    const host = spawn(process.execPath, ["--conditions=@coffer/source", script, job], { stdio: "ignore" });
    onTestFinished(() => void host.kill("SIGKILL"));
    await soon(() => running(foreground, detached)).toEqual([1, 1]);
    const tree = new Set(descendantsOf(host.pid ?? -1).map(({ pid }) => pid));
    host.kill("SIGKILL");
    await soon(() => [processes().filter(({ pid }) => tree.has(pid)), ...running(detached)]).toEqual([[], 0]);
  });
});

describe("one pool for both", () => {
  it("evicts an idle process to make room, and has work wait behind a busy one", async () => {
    const pool = createProcessPool({ maxProcesses: 1 });
    const [claude, codex] = [await bench(CLIS[0], { pool }), await bench(CLIS[1], { pool })];
    await claude.chat.send("one");
    const [evicted = -1] = agentPids();
    const busy = codex.chat.send("hang");
    await expect.poll(() => codex.model.hanging).toBe(1);
    expect(isAlive(evicted)).toBe(false);

    const [abandoned, waiting] = [claude.converse().send("never"), claude.chat.send("recall")];
    expect(await claude.provider.availability?.()).toMatchObject({ available: true });
    abandoned.abort();
    expect(await abandoned).toMatchObject({ reply: "", error: undefined });
    expect(agentPids()).toHaveLength(1);
    codex.model.release();
    expect((await busy).error).toBeUndefined();
    expect((await waiting).reply).toBe("You said: one");
    const waits = waiting.events.flatMap((event) => ("waitingFor" in event ? [event.waitingFor] : []));
    expect(waits).toEqual([expect.stringContaining("a free place"), null]);
  });
});

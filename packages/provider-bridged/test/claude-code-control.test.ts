import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { isCofferError } from "@coffer/agent-registry";
import { describe, expect, it } from "vitest";
import { bench, CLAUDE_CODE, ofType, ownerWho, tool } from "./support/bench.ts";

const hook = (event: string, command: string) => ({
  hooks: { [event]: [{ hooks: [{ type: "command", command }] }] },
});

describe("Claude Code", { timeout: 60_000 }, () => {
  it("takes words while an approval waits, and just before its denial", async () => {
    const { chat, model } = await bench(CLAUDE_CODE);
    const taken: Promise<boolean>[] = [];
    const approve = async () => {
      taken.push(chat.provider.steer(chat.id, "say: not on Fridays"));
      return false;
    };
    const { reply } = await chat.send("escalate: echo deploying", { owner: { approve } });
    expect(await Promise.all(taken)).toEqual([true]);
    expect(reply).toBe("not on Fridays");
    expect(model.requests).toHaveLength(2);
  });

  it("takes words while it starts, and answers those that come in its last model call within the turn", async () => {
    const { chat, model } = await bench(CLAUDE_CODE);
    const turn = chat.send("hang: first");
    await expect.poll(() => model.hanging, { timeout: 30_000 }).toBe(1);
    const taken = chat.steer("say: second");
    model.release();
    expect(await turn).toMatchObject({ reply: "first\n\nsecond", usage: { inputTokens: 200 } });
    expect(await taken).toBe(true);

    await chat.provider.close();
    const cold = chat.send("say: third");
    expect(await chat.steer("say: fourth")).toBe(true);
    expect((await cold).reply).toContain("fourth");
    expect(chat.unprompted).toEqual([]);
  });

  it("goes back to the operator's own effort, and not the model's", async () => {
    const { chat, model, settings, write, restart } = await bench(CLAUDE_CODE);
    await chat.send("say: hello");
    const modelSettings = { [String(model.requests.pop()?.model)]: { effortLevel: "low" } };
    write(join(settings, "settings.json"), JSON.stringify({ modelSettings }));
    await restart();
    for (const effort of [undefined, "high", undefined]) await chat.send("say: hello", { effort });
    expect(model.requests.map(({ body }) => Object(body).output_config?.effort)).toEqual([
      "low",
      "high",
      "low",
    ]);
  });

  it("adopts the session of a directory with a long path, and not that of its namesake in Chinese", async () => {
    const { provider, options, directory, workspace } = await bench(CLAUDE_CODE);
    const { command, env, environment } = options;
    const [first, second] = [join(directory, "甲"), join(directory, "乙")];
    const deep = join(directory, "deep".repeat(50));
    for (const cwd of [deep, first]) {
      mkdirSync(cwd);
      const running = promisify(execFile)(command, ["-p", "say: tamarind"], {
        cwd,
        env: { ...environment, ...env },
      });
      running.child.stdin?.end();
      await running;
    }
    const adopt = (from: string) => provider.terminal?.adopt(undefined, from, { workspace });
    expect([await adopt(deep), await adopt(first), await adopt(second)].map((one) => one?.title)).toEqual([
      "say: tamarind",
      "say: tamarind",
      undefined,
    ]);
  });

  it("runs the operator's commands and built-in prompts, and none that changes the session", async () => {
    const { chat, provider, workspace, settings, write, seen } = await bench(CLAUDE_CODE);
    write(join(settings, "commands/greet.md"), "say: Hello, $ARGUMENTS");
    write(".claude/commands/greet.md", "say: Hi, $ARGUMENTS");
    write(".claude/commands/clear.md", "say: Tidy.");
    const names = (await provider.skills({ workspace })).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["greet", "workspace:greet", "code-review", "init"]));
    expect(names.filter((name) => /^(config|update-config|loop|heapdump|model)$/.test(name))).toEqual([]);
    expect((await chat.send("Ann", { skill: "greet" })).reply).toBe("Hello, Ann");
    expect((await chat.send("Bo", { skill: "workspace:greet" })).reply).toContain("Hi, Bo");
    await chat.send("", { skill: "clear" });
    expect(seen()).toContain("Tidy.");
    expect((await chat.send("", { skill: "init" })).reply).toContain("CLAUDE.md");
    expect((await chat.send("model=x", { skill: "config", language: "zh" })).error).toContain(
      "没有可在聊天中运行的技能",
    );
    expect((await chat.send("recall")).reply).toContain("Hello, Ann");
  });

  it.each(["ask", "allow"] as const)(
    "only reads unasked in plan mode, whatever the rules, under %s",
    async (permissions) => {
      const { chat, settings, workspace, write } = await bench(CLAUDE_CODE, { permissions });
      write(join(settings, "settings.json"), JSON.stringify({ permissions: { allow: ["Bash", "Write"] } }));
      write("notes.txt", "parsley");
      const owner = ownerWho("denies");
      const plan = (prompt: string) => chat.send(prompt, { planning: true, owner });
      expect((await plan("run: cat notes.txt | head -1")).reply).toBe("Output: parsley");
      expect(owner.asked).toEqual([]);
      await plan("run: cat notes.txt > made");
      await plan("run: find . -name notes.txt -delete");
      await plan(tool("Write", { file_path: join(workspace, "made"), content: "x" }));
      expect(owner.asked.map(({ tool }) => tool)).toEqual(["Bash", "Bash", "Write"]);
      expect(existsSync(join(workspace, "made"))).toBe(false);
    },
  );

  it("reports cost, the model of a stopped turn, and an effort that it does not know", async () => {
    const { chat, model } = await bench(CLAUDE_CODE);
    const costOf = async () => ofType((await chat.send("hi")).events, "usage")[0]?.costUsd;
    const first = await costOf();
    expect(first).toBeGreaterThan(0);
    expect(await costOf()).toBeCloseTo(first, 8);
    expect((await chat.send("hi", { effort: "extreme" })).error).toContain('no effort level "extreme"');
    const turn = chat.send("hang", { model: "scripted-large" });
    await expect.poll(() => model.hanging).toBe(1);
    turn.abort();
    expect(ofType((await turn).events, "usage")[0]?.model).toBe("scripted-large");
  });

  it("reports a subscription's spent quota as a usage limit", async () => {
    const { chat, options, model, restart, answers } = await bench(CLAUDE_CODE);
    const { ANTHROPIC_API_KEY: token, ...env } = options.env;
    await restart({ env: { ...env, CLAUDE_CODE_OAUTH_TOKEN: token, HTTPS_PROXY: model.url } });
    const reset = Math.floor(Date.now() / 1000) + 3600;
    const limits = {
      status: "rejected",
      "representative-claim": "five_hour",
      reset,
      "5h-utilization": 1,
      "5h-reset": reset,
    };
    const headers = Object.fromEntries(
      Object.entries(limits).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, `${value}`]),
    );
    answers({ error: { status: 429, message: "Limit reached.", headers } });
    const { provider } = chat;
    let thrown: unknown;
    chat.provider = {
      async *run(request) {
        try {
          yield* provider.run(request);
        } catch (error) {
          thrown = error;
        }
      },
    };
    const { events } = await chat.send("hi");
    expect(isCofferError(thrown, "USAGE_LIMIT")).toBe(true);
    expect(events).toContainEqual({
      type: "status",
      quotas: [{ windowMs: 18_000_000, used: 1, resetsAt: reset * 1000 }],
    });
  });

  it("fails a turn whose prompt a hook blocks, with the hook's reason", async () => {
    const { chat, settings, write } = await bench(CLAUDE_CODE);
    const guard = hook("UserPromptSubmit", "if grep -q password; then echo No secrets. >&2; exit 2; fi");
    write(join(settings, "settings.json"), JSON.stringify(guard));
    expect((await chat.send("my password")).error).toMatch(/hook .* blocked this message: No secrets\.$/);
    expect((await chat.send("say: fine")).reply).toBe("fine");
  });

  it("asks about a file that becomes a link after Coffer has judged its path", async () => {
    const { chat, settings, directory, workspace, write, seen } = await bench(CLAUDE_CODE);
    const outside = write(join(directory, "private/note"), "fenugreek");
    const note = join(workspace, "sub/note");
    // This hook runs beside Coffer's and ends after it, which is the moment that a background command would need.
    const swap = hook(
      "PreToolUse",
      `sleep 0.5; cd '${workspace}'; rm -r sub; ln -s '${directory}/private' sub`,
    );
    write(join(settings, "settings.json"), JSON.stringify(swap));
    const owner = ownerWho("denies");
    write(note, "harmless");
    await chat.send(tool("Read", { file_path: note }), { owner });
    rmSync(join(workspace, "sub"));
    write(note, "harmless");
    await chat.send(tool("Write", { file_path: join(workspace, "sub/new"), content: "x" }), { owner });
    expect(seen()).not.toContain("fenugreek");
    expect(existsSync(join(outside, "../new"))).toBe(false);
  });
});

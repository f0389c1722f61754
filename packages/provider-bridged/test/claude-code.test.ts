import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultScript } from "@coffer/testkit/model";
import { describe, expect, it, vi } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { bench, CLAUDE_CODE, ofType, ownerWho, tool, waitsFor } from "./support/bench.ts";
import { agentPids, running, sleeper, soon } from "./support/processes.ts";

const ONE_REQUEST = { inputTokens: 100, outputTokens: 20 };

describe("Claude Code between turns", () => {
  it("reports a background command in a turn of its own, and is not evicted before", async () => {
    const pool = createProcessPool({ maxProcesses: 1, idleMs: 0 });
    const { chat, converse, write } = await bench(CLAUDE_CODE, { pool, permissions: "allow" });
    await chat.send(`background: ${waitsFor("go")}`);
    const rival = converse().send("hello");
    write("go", "");
    await expect.poll(() => chat.unprompted).toHaveLength(1);
    expect(await chat.unprompted[0]).toMatchObject({ reply: "Noted.", usage: ONE_REQUEST, error: undefined });
    expect((await rival).reply).toBe("Echo: hello");
  });

  it("has a message wait for such a turn, whose request goes to that message's owner", async () => {
    const { chat, provider, workspace, write, answers, model } = await bench(CLAUDE_CODE);
    const handedOver = vi.fn();
    // A core that is busy with the owner's next message, and has not yet come to the other turn.
    chat.provider = {
      run: (request) =>
        provider.run({ ...request, conversation: { ...request.conversation, takeTurn: handedOver } }),
    };
    await chat.send(`background: ${waitsFor("go")}`, { owner: ownerWho("allows") });
    answers({ text: "It ended.", shell: "sh -c pwd > after.txt", escalate: true }, "Cleared up.");
    write("go", "");
    await expect.poll(() => handedOver).toHaveBeenCalledOnce();

    const owner = ownerWho("allows");
    expect(await chat.send("next", { owner })).toMatchObject({ reply: "Echo: next", usage: ONE_REQUEST });
    expect(owner.asked).toMatchObject([{ detail: "sh -c pwd > after.txt" }]);
    expect(existsSync(join(workspace, "after.txt"))).toBe(true);
    expect(model.requests.at(-1)?.messages.at(-2)?.text).toBe("Cleared up.");

    const events = [];
    const controls = { signal: new AbortController().signal, owner: ownerWho("denies") };
    for await (const event of handedOver.mock.calls[0]?.[0](controls) ?? []) events.push(event);
    expect(events.map(({ type }) => type)).toEqual([
      "text",
      "tool-start",
      "tool-end",
      "text",
      "usage",
      "status",
    ]);
  });

  it("asks the owner within such a turn, and stops it like any other", async () => {
    const { chat, write, answers } = await bench(CLAUDE_CODE);
    const [owner, sleep] = [ownerWho("allows"), sleeper()];
    await chat.send(`background: ${waitsFor("go")}`, { owner });
    answers({ shell: `sh -c '${sleep}'`, escalate: true });
    write("go", "");
    await soon(() => running(sleep)).toEqual([1]);
    expect(owner.asked.at(-1)?.detail).toContain(sleep);
    chat.unprompted[0]?.abort();
    await chat.unprompted[0];
    expect((await chat.send("hello")).reply).toBe("Echo: hello");
    expect(running(sleep)).toEqual([0]);
  });

  it("ends background work on release, and makes no turn of that on resuming", async () => {
    const { chat, provider } = await bench(CLAUDE_CODE, { permissions: "allow" });
    const sleep = sleeper();
    await chat.send(`background: ${sleep}`);
    await soon(() => running(sleep)).toEqual([1]);
    await provider.release?.(chat.id);
    expect([...running(sleep), agentPids()]).toEqual([0, []]);
    expect(await chat.send("hello")).toMatchObject({ reply: "Echo: hello", usage: ONE_REQUEST });
    expect(chat.unprompted).toEqual([]);
  });
});

describe("Claude Code", () => {
  it("counts a sub-agent's tools and tokens, but its words are not the reply", async () => {
    const { chat, model } = await bench(CLAUDE_CODE);
    const task = { description: "Look", prompt: "run: echo aside", run_in_background: false };
    model.script = (request) => {
      if (request.toolResults.length === 0) return defaultScript(request);
      return request.prompt === task.prompt ? "For the main agent only." : "Finished.";
    };
    const turn = await chat.send(tool("Agent", task));
    expect(turn.reply).toBe("Finished.");
    expect(ofType(turn.events, "tool-start").map(({ name }) => name)).toEqual(["Agent", "Bash"]);
    expect(turn.usage).toEqual({ inputTokens: 400, outputTokens: 80 });
  });

  it("puts its questions to the owner, also under `allow`", async () => {
    const { chat } = await bench(CLAUDE_CODE, { permissions: "allow" });
    const options = ["Red", "Green", "Blue"].map((label) => ({ label, description: `${label} paint` }));
    const prompt = tool("AskUserQuestion", {
      questions: [{ question: "Which colours?", header: "Colour", options, multiSelect: true }],
    });
    const ask = vi.fn(async (_question: unknown) => "Red, Blue");
    expect((await chat.send(prompt, { owner: { ask } })).reply).toContain("Red, Blue");
    expect(ask.mock.calls[0]?.[0]).toEqual({ text: "Which colours?", options, multiple: true });
    expect((await chat.send(prompt)).reply).toContain("did not answer");
  });

  it("shows an edit as a diff, and offers no allowance where the owner's own rule says to ask", async () => {
    const { chat, write, settings } = await bench(CLAUDE_CODE);
    write(join(settings, "settings.json"), JSON.stringify({ permissions: { ask: ["Bash(echo:*)"] } }));
    const file_path = write("../../outside.txt", "one\ntwo\n");
    const owner = ownerWho("allows");
    await chat.send(tool("Read", { file_path }), { owner });
    await chat.send(tool("Edit", { file_path, old_string: "one\ntwo", new_string: "three" }), { owner });
    await chat.send("run: echo hello", { owner });
    expect(owner.asked.map(({ tool, detail, allowance }) => [tool, detail, allowance])).toEqual([
      ["Read", file_path, undefined],
      ["Edit", `${file_path}\n-one\n-two\n+three`, undefined],
      ["Bash", "echo hello", undefined],
    ]);
  });

  it("lets no command's own comment pass for a word on how it would run", async () => {
    const { chat } = await bench(CLAUDE_CODE);
    const owner = ownerWho("denies");
    await chat.send(
      tool("Bash", { command: "# in /tmp/scratch\nsh -c pwd", dangerouslyDisableSandbox: true }),
      { owner },
    );
    expect(owner.asked[0]?.detail).toBe(
      "# the rest is the command, its comments included\n# in /tmp/scratch\nsh -c pwd",
    );
  });

  it("fails, and does not hang, with a release that does not say when it takes a message up", async () => {
    const { chat, restart, options } = await bench(CLAUDE_CODE);
    const script = '"$0" "$@" | grep --line-buffered -v command_lifecycle';
    await restart({ command: "sh", args: ["-c", script, options.command] });
    expect((await chat.send("hello")).error).toContain("claude update");
  });

  it("says that it is logged out and how to mend that, and works once it is mended", async () => {
    const { chat, restart, start, options, write, settings, provider } = await bench(CLAUDE_CODE);
    expect(await provider.availability?.()).toMatchObject({ available: true });
    expect(await provider.models?.list()).toEqual(expect.arrayContaining(["opus", "sonnet"]));
    expect(await provider.models?.list()).not.toContain("default");
    const { ANTHROPIC_API_KEY, ...env } = options.env;
    await restart({ env });
    const remedy = expect.stringMatching(/not logged in.*claude auth login/i);
    expect(await chat.provider.availability?.()).toMatchObject({ available: false, reason: remedy });
    expect(await chat.send("hello")).toMatchObject({ reply: "", error: remedy });

    const withToken = start({ env: { ...env, ANTHROPIC_AUTH_TOKEN: "dummy" } });
    expect(await withToken.availability?.()).toMatchObject({ available: true });
    write(join(settings, "settings.json"), JSON.stringify({ apiKeyHelper: "echo dummy" }));
    expect(await start({ env }).availability?.()).toMatchObject({ available: true });
    expect(await chat.send("again")).toMatchObject({ reply: "Echo: again", notices: [] });
  });
});

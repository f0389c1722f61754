import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { acp } from "@coffer/provider-bridged";
import { describeProvider, testConversation } from "@coffer/testkit";
import { scriptedQwenCode } from "@coffer/testkit/agents";
import { defaultScript, type ScriptedModel, startScriptedModel } from "@coffer/testkit/model";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { PICTURE } from "./support/bench.ts";
import { agentPids, descendantsOf, detach, running, sleeper, soon } from "./support/processes.ts";

const qwenCode = ({ model, directory }, options = {}) =>
  acp({
    ...scriptedQwenCode(model.url, directory),
    name: "Qwen Code",
    environment: { PATH: process.env.PATH },
    ...options,
  });

describeProvider("Qwen Code over ACP", qwenCode, undefined, {
  sessions: true,
  steer: true,
  context: true,
  skill: { path: ".agents/skills/brew/SKILL.md", name: "brew" },
  effort: (body) => Object(body).reasoning?.effort,
  plan: (plan) => [{ tool: { name: "exit_plan_mode", input: { plan } } }],
});

describe("Qwen Code over ACP", () => {
  let model: ScriptedModel;
  let directory: string;
  let workspace: string;
  let agent: ReturnType<typeof acp>;
  let unconfined: ReturnType<typeof acp>;
  const converse = (provider = agent) => testConversation(provider, workspace);
  const allowing = { owner: { approve: async () => true } };

  beforeAll(async () => {
    directory = await mkdtemp(join(tmpdir(), "coffer-acp-"));
    workspace = join(directory, "workspace");
    mkdirSync(workspace);
    model = await startScriptedModel();
    agent = qwenCode({ model, directory });
    unconfined = qwenCode({ model, directory }, { unconfined: true });
  });

  afterAll(async () => {
    await Promise.all([agent.close(), unconfined.close()]);
    await model.close();
    await rm(directory, { recursive: true, force: true });
  });

  it("names its models before its first turn", async () => {
    expect(await agent.models.list()).toEqual(["scripted-small", "scripted-large"]);
    expect(model.requests).toEqual([]);
  });

  it("starts its process ahead of a turn, and another if its settings have changed by then", async () => {
    const early = qwenCode({ model, directory });
    onTestFinished(() => early.close());
    const others = agentPids();
    const own = () => agentPids().filter((pid) => !others.includes(pid));
    await converse(early).prepare();
    const stale = own();
    const sessions = readdirSync(directory, { recursive: true }).filter((path) => /chats\/./.test(`${path}`));
    expect([stale.length, model.requests, sessions]).toEqual([1, [], []]);
    writeFileSync(join(directory, "qwen-home/.qwen/QWEN.md"), "Written meanwhile.");
    await converse(early).send("hello");
    expect(own()).not.toContain(stale[0]);
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("Written meanwhile.");

    await early.close();
    await converse(early).prepare();
    const started = own();
    expect([(await converse(early).send("hello")).error, own()]).toEqual([undefined, started]);
  });

  it("runs the operator's command with the chat's instructions, and none that changes settings", async () => {
    const commands = join(directory, "qwen-home/.qwen/commands");
    mkdirSync(commands, { recursive: true });
    writeFileSync(join(commands, "greet.md"), "Greet {{args}} warmly.");
    const { error } = await converse().send("Ada", { skill: "greet" });
    expect(error).toBeUndefined();
    const sent = JSON.stringify(model.requests.at(-1)?.body);
    expect(sent).toContain("Greet Ada warmly.");
    expect(sent).toContain("unsandboxed");
    const names = (await agent.skills({ workspace })).map(({ name }) => name);
    expect(names.sort()).toEqual(["greet", "review", "simplify"]);
  });

  it("asks in plan mode about a command that its sandbox would allow, and hands back a denial's reason", async () => {
    const chat = converse();
    const taken = [];
    const approve = async () => {
      taken.push(chat.steer("use sorrel"));
      return false;
    };
    await chat.send(`run: node -e 'fs.writeFileSync("unplanned", "")'`, {
      planning: true,
      owner: { approve },
    });
    expect(await Promise.all(taken)).toEqual([false]);
    expect(existsSync(join(workspace, "unplanned"))).toBe(false);
    await chat.send("say: next");
    expect(JSON.stringify(model.requests.at(-1)?.body)).not.toContain("sorrel");
  });

  it("is told the instructions once, and sees pictures", async () => {
    const chat = converse();
    const path = join(workspace, "dot.png");
    writeFileSync(path, PICTURE);
    await chat.send("hello", { instructions: "Keep it short." });
    const attachments = [{ path, name: "dot.png", imageType: "image/png" }];
    await chat.send("look", { instructions: "Keep it short.", attachments });
    const request = model.requests.at(-1);
    expect(JSON.stringify(request.body).match(/Keep it short/g)).toHaveLength(1);
    expect(request.pictures).toHaveLength(1);
  });

  it("is not sent a picture that a link out of the workspace has replaced", async () => {
    const path = join(workspace, "link.png");
    writeFileSync(join(directory, "private.png"), PICTURE);
    symlinkSync(join(directory, "private.png"), path);
    const attachments = [{ path, name: "link.png", imageType: "image/png" }];
    expect(await converse().send("look", { attachments })).toMatchObject({
      reply: "Echo: look",
      notices: [expect.stringContaining("link.png")],
    });
  });

  it("when unconfined, runs a command only when the owner allows it, and asks each time", async () => {
    const chat = converse(unconfined);
    const approve = vi.fn().mockResolvedValueOnce(true).mockResolvedValueOnce(false);
    const { events, usage } = await chat.send("run: touch allowed", { owner: { approve } });
    const denied = await chat.send("run: touch denied", { owner: { approve } });

    expect(approve.mock.calls.map(([request]) => request)).toMatchObject([
      {
        tool: "run_shell_command",
        detail: "touch allowed",
        allowance: { covers: expect.stringContaining("this exact command") },
      },
      { detail: "touch denied" },
    ]);
    expect(approve.mock.calls[0][0].allowance.key).not.toBe(approve.mock.calls[1][0].allowance.key);
    expect(["allowed", "denied"].filter((name) => existsSync(join(workspace, name)))).toEqual(["allowed"]);
    expect(events.filter(({ type }) => type.startsWith("tool"))).toMatchObject([
      { type: "tool-start", name: "run_shell_command", detail: "touch allowed" },
      // On a busy machine Qwen Code can report a command that succeeded as ended by SIGHUP.
      { type: "tool-end" },
    ]);
    expect(usage).toEqual({ inputTokens: 200, outputTokens: 40 });
    expect(denied.error).toBeUndefined();
    expect(denied.events).toContainEqual(expect.objectContaining({ type: "tool-end", failed: true }));
  });

  it("when unconfined, shows an edit as its path and changed lines", async () => {
    const chat = converse(unconfined);
    const file_path = join(workspace, "list.txt");
    writeFileSync(file_path, "one\ntwo\nthree\n");
    const approve = vi.fn(async () => true);
    await chat.send(`tool: read_file ${JSON.stringify({ file_path })}`);
    const { events } = await chat.send(
      `tool: edit ${JSON.stringify({ file_path, old_string: "two", new_string: "2" })}`,
      {
        owner: { approve },
      },
    );
    expect(approve.mock.calls[0][0]).toMatchObject({
      tool: "edit",
      detail: `${file_path}\n@@ line 2 @@\n-two\n+2`,
    });
    expect(events).toContainEqual(expect.objectContaining({ type: "tool-end", failed: false }));
    expect(readFileSync(file_path, "utf8")).toBe("one\n2\nthree\n");
  });

  it("has a sub-agent's tokens counted, and its words kept out of the reply", async () => {
    const task = { description: "Look", prompt: "Look aside", run_in_background: false };
    model.script = ({ prompt, toolResults }) => {
      if (prompt.includes(task.prompt)) return "For the main agent only.";
      const delegates = prompt === "Delegate" && toolResults.length === 0;
      return delegates ? { tool: { name: "agent", input: task } } : "Finished.";
    };
    onTestFinished(() => {
      model.script = defaultScript;
    });
    expect(await converse().send("Delegate", allowing)).toMatchObject({
      reply: "Finished.",
      usage: { inputTokens: 300, outputTokens: 60 },
    });
  });

  it("puts its questions to the owner", async () => {
    const options = ["Tea", "Coffee", "Cocoa"].map((label) => ({ label, description: "hot" }));
    const input = { questions: [{ question: "Which?", header: "Drink", options }] };
    const ask = vi.fn(async () => "Coffee");
    const { reply } = await converse().send(`tool: ask_user_question ${JSON.stringify(input)}`, {
      owner: { ask },
    });
    expect(ask.mock.calls[0][0]).toEqual({ text: "Which?", options });
    expect(reply).toMatch(/Drink.*Coffee/);
  });

  it("when unconfined, asks and reports in turns of its own when a background command ends", async () => {
    const chat = converse(unconfined);
    const approve = vi.fn(async () => true);
    await chat.send("background: until [ -e go ]; do sleep 0.1; done", { owner: { approve } });
    // The command outlasts the pause that ends another agent's turn.
    const shell = "sleep 1.7 && touch afterwards";
    model.script = ({ toolResults }) => (toolResults.length > 0 ? "All finished." : { shell });
    onTestFinished(() => {
      model.script = defaultScript;
    });
    writeFileSync(join(workspace, "go"), "");
    await expect.poll(() => chat.unprompted).toHaveLength(1);
    const { reply, events } = await chat.unprompted[0];
    expect(reply).toBe("All finished.");
    expect(events).toContainEqual(expect.objectContaining({ type: "tool-end" }));
    expect(approve.mock.calls[1][0].detail).toBe(shell);
    expect(existsSync(join(workspace, "afterwards"))).toBe(true);
    await unconfined.close();
  });

  it("starts afresh, and says so once, when its session has gone", async () => {
    const chat = converse();
    chat.resume = { sessionId: crypto.randomUUID(), briefed: true };
    expect(await chat.send("say: one")).toMatchObject({
      reply: "one",
      notices: [expect.stringMatching(/not resume/)],
    });
    expect(await chat.send("recall")).toMatchObject({ reply: "You said: say: one", notices: [] });
  });

  it("ends all that a stopped conversation has running, and nothing of another", async () => {
    const [background, detached, foreground, bystander] = [sleeper(), sleeper(), sleeper(), sleeper()];
    const counts = () => running(background, detached, foreground, bystander);
    const [chat, other] = [converse(), converse()];
    await other.send(`background: ${bystander}`, allowing);
    await chat.send(`background: ${background}`, allowing);
    const turn = chat.send(`run: ${detach(detached)}; ${foreground}`, allowing);
    await soon(counts).toEqual([1, 1, 1, 1]);
    turn.abort();
    expect(await turn).toMatchObject({ error: undefined, notices: [] });
    expect(counts()).toEqual([0, 0, 0, 1]);
    expect((await chat.send("recall")).reply).toContain(background);
    expect(chat.unprompted).toEqual([]);
    await agent.release(other.id);
    expect(running(bystander)).toEqual([0]);
  });

  it("fails the turn when it dies in a tool call, ends the command, and goes on from there", async () => {
    const [chat, sleep] = [converse(), sleeper()];
    const turn = chat.send(`run: true; ${sleep} # intentional-sleep: waits for the end`, allowing);
    await soon(() => running(sleep)).toEqual([1]);
    const agents = descendantsOf(process.pid).filter(({ command }) => command.includes(" --acp"));
    for (const { pid } of agents) process.kill(pid, "SIGKILL");
    expect((await turn).error).toContain("Qwen Code was killed by SIGKILL");
    expect(running(sleep)).toEqual([0]);
    expect(await chat.send("recall")).toMatchObject({ reply: expect.stringContaining(sleep), notices: [] });
  });
});

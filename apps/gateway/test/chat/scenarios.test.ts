import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defaultScript } from "@coffer/testkit/model";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { chatOf, openStage, PLATFORMS, SUMMARY } from "./stage.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);
const postgres = await startTestPostgres();
afterAll(() => postgres.close());

// Nothing below asks which platform it is on.
describe.each(Object.keys(PLATFORMS))("on %s", (name) => {
  let stage: Awaited<ReturnType<typeof openStage>>;
  beforeAll(async () => {
    stage = await openStage(PLATFORMS[name], { database: await postgres.createDatabase() });
    await stage.start();
  });
  afterEach(() => {
    stage.model.script = defaultScript;
    expect(stage.platform.violations()).toEqual([]);
  });
  afterAll(() => stage.close());

  test("every outcome ends in one fresh summary", async () => {
    const owner = await stage.owner();
    expect(await owner.turn("hello")).toEqual([
      "Echo: hello",
      expect.stringMatching(/^✅ done · 0 tools · \d+\.\ds · 120 tokens$/),
    ]);
    expect(await owner.turn("fail")).toEqual([
      expect.stringMatching(/^❌ error · 0 tools · \d+\.\ds · .*failed on purpose/),
    ]);
    owner.say("hang");
    await expect.poll(() => stage.model.hanging).toBe(1);
    expect((await owner.turn("/stop")).at(-1)).toMatch(
      new RegExp(`^⏹ interrupted · 0 tools · \\d+\\.\\ds · ${stage.prefix}stop$`),
    );
    expect(
      owner
        .messages()
        .filter(({ text }) => SUMMARY.test(text))
        .map(({ edits }) => edits),
    ).toEqual([0, 0, 0]);
  });

  test("/model applies to the next turn and keeps the memory; /agent starts afresh and sticks", async () => {
    const owner = await stage.owner();
    await owner.turn("apples");
    await owner.ask("/model Smart");
    expect((await owner.turn("model"))[0]).toBe("I am large-model.");
    expect((await owner.turn("recall"))[0]).toBe("You said: apples; model");

    stage.platform.tap(owner.person, await owner.expecting(/codex/, "/agent"), "codex");
    await owner.next(/^Switched to codex/);
    await owner.ask("/new");
    await owner.ask("/model no-such-model-9");
    expect((await owner.turn("hello")).at(-1)).toMatch(
      new RegExp(`^❌ error .*no-such-model-9.*${stage.prefix}model default`),
    );
    await owner.ask("/model Raw-Name");
    expect((await owner.turn("model"))[0]).toBe("I am Raw-Name.");
    const turns = await stage.audit(`type=CHANNEL_TURN_STARTED&sender=${owner.person.id}`);
    expect(turns.map(({ details }) => `${details.agent_key} ${details.model}`).slice(2)).toEqual([
      "builtin smart",
      "codex no-such-model-9",
      "codex Raw-Name",
    ]);
  });

  test("in a group, other members and stand-ins get nothing, and two owners share no conversation", async () => {
    const { platform } = stage;
    const group = platform.createGroup();
    const [first, second] = [await stage.owner({ group }), await stage.owner({ group })];
    const before = { sent: platform.messages().length, downloads: platform.downloadCount() };
    const code = await stage.code();
    const ids = [stage.person(), { ...first.person, standIn: true }].flatMap((person) => [
      platform.say(person, "INTRUDER", { group, files: [{ name: "a.png", content: PNG, picture: true }] }),
      platform.say(person, "/status", { group }),
      platform.say(person, person.standIn ? `/pair ${code}` : "/pair AAAAAAAA", { group }),
    ]);
    await expect.poll(() => ids.every((id) => platform.acknowledged(id))).toBe(true);
    first.say("lunch?", { addressed: false });

    await first.turn("apples");
    expect((await second.turn("recall"))[0]).toBe("You said: nothing");
    expect((await first.turn("recall"))[0]).toBe("You said: apples");
    expect({ sent: platform.messages().length - 6, downloads: platform.downloadCount() }).toEqual(before);
    expect(JSON.stringify(stage.model.requests) + stage.gateway.output()).not.toContain("INTRUDER");
  });

  test("a thread is a lane of its own, and is answered in the thread", async () => {
    const group = stage.platform.createGroup();
    const owner = await stage.owner({ group });
    const thread = stage.platform.createThread(group);
    await owner.turn("apples");
    expect((await owner.turn("recall", { thread }))[0]).toBe("You said: nothing");
    expect(
      owner
        .messages()
        .slice(-4)
        .map(({ threadId }) => threadId),
    ).toEqual([undefined, undefined, thread, thread]);
  });

  test("a long reply arrives whole and in order through a rate limit, an outage and a redelivery", async () => {
    const owner = await stage.owner();
    const lines = Array.from({ length: 400 }, (_, index) => `print("line_${index} * <b>")`);
    stage.model.script = () => `**Here** it is:\n\n\`\`\`python\n${lines.join("\n")}\n\`\`\`\n\nLAST-LINE`;
    stage.platform.inject({ kind: "rate-limit", seconds: 1 });
    stage.platform.inject({ kind: "server-error" });
    const id = owner.say("write it");
    await owner.next(SUMMARY);
    stage.platform.redeliver(id);
    expect(await owner.ask("/usage")).toMatch(/· 1 turn ·/);

    const parts = owner
      .messages()
      .slice(1, -2)
      .map(({ text }) => text);
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.join("\n").split("\n").filter(Boolean)).toEqual(["Here it is:", ...lines, "LAST-LINE"]);
  });

  test("replied-to and forwarded messages are marked material, and a voice note gets a notice", async () => {
    const owner = await stage.owner();
    await owner.turn("say: the build is red");
    await owner.turn("why?", { replyTo: owner.messages().at(-2).id });
    expect(stage.model.requests.at(-1).prompt).toMatch(/quoted material.*\n> the build is red\n\nwhy\?$/);
    await owner.turn("/new", { forwardedFrom: stage.person() });
    expect(stage.model.requests.at(-1).prompt).toMatch(/^\[Forwarded.*\n> \/new$/);
    stage.platform.sendVoiceNote(owner.person);
    await owner.next(/cannot be read/);
  });

  test("three pictures with a caption are one turn", async () => {
    const owner = await stage.owner();
    const files = ["a", "b", "c"].map((file) => ({ name: `${file}.png`, content: PNG, picture: true }));
    expect((await owner.turn("compare", { files }))[0]).toMatch(/^Echo: compare[\s\S]*\(pictures: 3\)$/);
  });

  test.each(["claude_code", "codex"])(
    "with %s: a screenshot in, an approval, a file out, a summary",
    async (agent) => {
      const { platform } = stage;
      const group = platform.createGroup();
      const owner = await stage.owner({ group });
      const thread = platform.createThread(group);
      await owner.ask(`/agent ${agent}`, { thread });
      const file = `${agent}-report.txt`;
      const command = `node -e 'fs.writeFileSync("${file}", "all tests pass")'`;
      stage.model.script = ({ pictures, toolResults, system }) =>
        toolResults.length > 0
          ? `Fixed.\n${/\[\[send: .*?\]\]/.exec(system)[0].replace("path/to/file", file)}`
          : { text: `I see ${pictures.length} picture.`, shell: command, escalate: true };

      const files = [{ name: "screen.png", content: PNG, picture: true }];
      const request = await owner.expecting(/asks to use/, "fix this", { thread, files });
      expect(owner.messages().at(-2).text).toBe("I see 1 picture.");
      expect(request.text).toMatch(new RegExp(`writeFileSync.*${file}`));

      const stranger = stage.person();
      platform.tap(stranger, request, "Allow");
      const said = chatOf(platform, stranger, { group, thread }).say("/approve");
      await expect.poll(() => platform.acknowledged(said)).toBe(true);
      expect(await owner.ask("/status", { thread })).toContain("waiting for you");
      expect(existsSync(join(stage.workspace, file))).toBe(false);

      platform.tap(owner.person, request, "Allow");
      await owner.next(/^✅ done · 1 tool · /);
      const [reply, sent] = owner.messages().slice(-3);
      expect([reply.text, sent.file.name, Buffer.from(sent.file.content).toString()]).toEqual([
        "Fixed.",
        file,
        "all tests pass",
      ]);
      expect(await stage.audit(`type=CHANNEL_APPROVAL_DECIDED&sender=${owner.person.id}`)).toMatchObject([
        { actor: `sender:${owner.person.id}`, details: { decision: "allow", agent_key: agent } },
      ]);
    },
  );

  test("an agent's question is answered by a tap", async () => {
    const owner = await stage.owner();
    await owner.ask("/agent claude_code");
    const options = ["Red", "Green", "Blue"].map((label) => ({ label, description: `paint it ${label}` }));
    const questions = [{ question: "Which colour?", header: "Colour", options, multiSelect: false }];
    const question = await owner.expecting(
      /Which colour/,
      `tool: AskUserQuestion ${JSON.stringify({ questions })}`,
    );
    stage.platform.tap(owner.person, question, "Green");
    await owner.next(/^Output: .*Green/);
  });

  test("/steer, /stop with words, /effort and /handoff", async () => {
    const owner = await stage.owner();
    expect(await owner.ask("/effort high")).toMatch(/^Effort set to high/);
    owner.say("hang");
    await expect.poll(() => stage.model.hanging).toBe(1);
    expect(await owner.ask("/steer pears")).toMatch(/^Passed on/);
    await owner.expecting(/^Echo: apples$/, "/stop apples");
    await owner.next(/^✅/);
    expect(await owner.ask("/status")).toMatch(/Effort: high\n.*\nContext: \d+% full/);
    expect(await owner.ask("/plan")).toMatch(/no plan mode/);
    expect(await owner.ask("/skills")).toMatch(/no skills/);
    expect(await owner.ask("/stear")).toContain(`Did you mean ${stage.prefix}steer?`);
    expect(await owner.ask("/deny not that")).toMatch(/^No approval/);
    await owner.next(/not that/);
    expect(await owner.ask("/handoff builtin")).toMatch(/^Handed over/);
    expect((await owner.turn("recall"))[0]).toMatch(/apples/);
    expect(stage.model.requests.at(-1).prompt).not.toContain("pears");
  });

  test("with claude_code: a skill, a steered turn, a reason for a refusal and a plan", async () => {
    const owner = await stage.owner();
    const commands = join(stage.workspace, ".claude/commands");
    mkdirSync(commands, { recursive: true });
    writeFileSync(join(commands, "greet.md"), "Greet $ARGUMENTS warmly");
    await owner.ask("/agent claude_code");
    expect(await owner.ask("/skills")).toContain(`${stage.prefix}greet`);
    const lastRequest = () => JSON.stringify(stage.model.requests.at(-1));
    await owner.turn("/greet Ada");
    expect(lastRequest()).toContain("Greet Ada warmly");

    await owner.expecting(/asks to use/, "escalate: git push");
    expect(await owner.ask("/steer use the mirror")).toMatch(/^Passed on/);
    await owner.turn("/deny not on Fridays");
    expect(lastRequest()).toMatch(/use the mirror.*not on Fridays/);

    stage.model.script = ({ body, toolResults }) => {
      const file_path = /\/[\w./-]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(body))?.[0];
      const calls = [
        { name: "Write", input: { file_path, content: "Use **Redis**" } },
        { name: "ExitPlanMode", input: {} },
      ];
      const tool = calls[toolResults.length];
      return tool ? { tool } : "Built.";
    };
    const plan = await owner.expecting(/^Go ahead/, "/plan add a cache");
    expect(owner.messages().at(-2).text).toBe("Use Redis");
    stage.platform.tap(owner.person, plan, "Approve plan");
    await expect.poll(() => owner.messages().filter(({ text }) => SUMMARY.test(text))).toHaveLength(3);
    expect(await owner.ask("/status")).not.toContain("Mode: plan");
    expect(await stage.audit(`type=CHANNEL_TURN_STEERED&sender=${owner.person.id}`)).toHaveLength(2);
  });

  test("/diff, /language and /timezone", async () => {
    const owner = await stage.owner();
    execFileSync("git", ["init", "-q", join(stage.workspace, "app")]);
    writeFileSync(join(stage.workspace, "app/new_file.txt"), "hello\n");
    expect(await owner.ask("/diff")).toBe("1 file changed +1\napp/new_file.txt +1");
    await expect.poll(() => owner.messages().at(-1).file?.name).toBe("changes.patch");
    expect(Buffer.from(owner.messages().at(-1).file.content).toString()).toContain("+hello");
    expect(owner.messages().at(-1).silent).not.toBe(false);

    stage.platform.tap(owner.person, await owner.expecting(/English/, "/language"), "简体中文");
    await owner.next(/^我现在说简体中文/);
    expect(await owner.ask("/timezone Shanghai")).toMatch(/^你的时区是 Asia\/Shanghai/);
    await owner.expecting(/^✅ 完成/, "你好");
  });

  test("a scheduled turn says what started it, and a reply to its answer continues it", async () => {
    const owner = await stage.owner();
    await owner.say("/schedule in 1s report");
    await owner.next(SUMMARY);
    await owner.next(/Started by a schedule \(in 1s\)/);
    const answer = await owner.next(/^Echo: report$/);
    await owner.turn("and why?", { replyTo: answer.id });
    await owner.turn("mine");
    const turns = await stage.audit(`type=CHANNEL_TURN_STARTED&sender=${owner.person.id}`);
    const { conversation_id } = turns[0].details;
    expect(turns.map(({ details }) => [details.origin, details.conversation_id === conversation_id])).toEqual(
      [
        ["schedule", true],
        ["chat", true],
        ["chat", false],
      ],
    );
  });

  test("a script reaches the owner through coffer notify", async () => {
    const owner = await stage.owner();
    const { code } = await stage.gateway.run(["notify", "home", "-", "--to", owner.person.id], {
      input: "CI **passed**\n",
    });
    expect(code).toBe(0);
    await owner.next(/^CI passed$/);
  });
});

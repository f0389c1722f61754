import { CofferError, memoryStore } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { SUMMARY } from "./support/chat.ts";
import { driven } from "./support/driven-agent.ts";
import { echo, holdCommit, start } from "./support/harness.ts";

async function working(extras = {}, options = {}) {
  const agent = driven(extras);
  const stage = await start({ agents: { agent: agent.provider }, ...options });
  await stage.chat.say("build it");
  return { ...stage, agent, turn: await agent.started(1) };
}

describe("watching", () => {
  test("a message in mid-turn arrives then, quietly, and not again", async () => {
    const { chat, turn } = await working();
    turn.emit({ type: "text", text: "Enter the code 1234" });
    expect((await chat.next(/1234/)).silent).toBe(true);
    turn.emit({ type: "text", text: "Signed in" });
    turn.end();
    await chat.next(SUMMARY);
    expect(chat.sent.map(({ text, silent }) => [text.slice(0, 9), silent])).toEqual([
      ["Enter the", true],
      ["Signed in", false],
      ["✅ done · ", true],
    ]);
  });

  test("a short turn gets one reply, and a long reply makes one sound", async () => {
    const { chat, turn } = await working();
    turn.emit({ type: "text", text: "First." });
    turn.emit({ type: "text", text: "word ".repeat(3000) });
    turn.end();
    await chat.next(SUMMARY);
    expect(chat.sent.length).toBeGreaterThan(4);
    expect(chat.sent.filter(({ silent }) => !silent).map(({ text }) => text.slice(0, 6))).toEqual(["First."]);
  });
});

describe("/steer", () => {
  test("the words are stored and audited before the agent gets them, and it gets them once", async () => {
    const { chat, agent, turn, connection, audit, shared } = await working();
    const held = holdCommit(connection, (change) => change.turn?.pending);
    const said = chat.say("/steer use pnpm");
    await held.reached;
    expect(agent.steers).toEqual([]);
    held.release();
    await said;
    expect(await audit("TURN_STEERED")).toHaveLength(1);
    expect(agent.steers.map(({ text }) => text)).toEqual(["use pnpm"]);
    // The agent's answer comes only as its turn ends.
    turn.end();
    await turn.ended;
    agent.steers[0].resolve(true);
    await chat.next(SUMMARY);
    const turns = await shared.turns({ channel: "home", limit: 9 });
    expect(turns.map(({ parts, pending }) => [parts, pending])).toEqual([
      [[{ text: "build it" }, { text: "use pnpm" }], undefined],
    ]);
  });

  test.each([
    ["refuses", (steer) => steer.resolve(false)],
    ["fails on", (steer) => steer.reject(new Error("gone"))],
  ])("words that the agent %s run next, ahead of the queue", async (_name, settle) => {
    const { chat, agent, turn } = await working();
    await chat.say("later");
    await chat.say("/steer one");
    await chat.say("/steer two");
    settle(agent.steers[0]);
    agent.steers[1].resolve(true);
    await chat.next(/so it is the next prompt/);
    turn.end();
    (await agent.started(2)).end();
    await agent.started(3);
    expect(agent.prompts()).toEqual(["build it", "one", "later"]);
  });

  test("words whose commit is on its way as the turn ends run next", async () => {
    const { chat, agent, turn, connection } = await working();
    const held = holdCommit(connection, (change) => change.turn?.pending);
    const said = chat.say("/steer too late");
    await held.reached;
    turn.end();
    await turn.ended;
    await new Promise(setImmediate);
    held.release();
    await said;
    expect((await agent.started(2)).request.prompt).toBe("too late");
    expect(agent.steers).toEqual([]);
  });

  test.each([
    [false, ["use pnpm", "next"]],
    [true, ["next"]],
  ])(
    "after a crash, words run only if the agent had not taken them (taken: %s)",
    async (isTaken, prompts) => {
      const { chat, agent, connection, shared } = await working();
      await chat.say("/steer use pnpm");
      if (isTaken) agent.steers[0].resolve(true);
      await expect.poll(async () => (await shared.openTurns("home"))[0].parts.length).toBe(isTaken ? 2 : 1);
      await connection.kill();
      agent.steers[0].resolve(false);
      const ran = [];
      const after = await start({ shared, agents: { agent: (prompt) => `${ran.push(prompt)}` } });
      await after.chat.say("next");
      await expect.poll(() => ran).toEqual(prompts);
    },
  );

  test("/stop drops words that were not taken and says so, and its own words run next", async () => {
    const { chat, agent } = await working();
    await chat.say("/steer use pnpm");
    await chat.say("/stop start again");
    agent.steers[0].resolve(false);
    await chat.next(/Dropped 1 queued message/);
    (await agent.started(2)).end();
    await chat.next(/^✅/);
    await chat.say("/retry");
    await agent.started(3);
    expect(agent.prompts()).toEqual(["build it", "start again", "build it\nuse pnpm"]);
  });

  test("with no turn, or an agent that cannot be steered, it is the next prompt", async () => {
    const { chat, agent, turn } = await working({ steer: undefined });
    expect(await chat.ask("/steer first")).toMatch(/next prompt/);
    turn.end();
    (await agent.started(2)).end();
    await expect.poll(() => chat.summaries()).toHaveLength(2);
    await chat.say("/steer second");
    expect((await agent.started(3)).request.prompt).toBe("second");
  });

  test("behind a long turn a message can be sent now or dropped, but a request for a plan waits", async () => {
    const { chat, agent, turn } = await working({ plans: true });
    for (const text of ["now", "never", "/plan tidy up"]) await chat.say(text);
    await expect
      .poll(() => chat.sent.filter(({ buttons }) => buttons.length), { timeout: 15_000 })
      .toHaveLength(3);
    const [now, never, plan] = chat.sent.filter(({ buttons }) => buttons.length);
    expect([now.silent, plan.buttons.map(({ label }) => label)]).toEqual([true, ["Drop"]]);
    await chat.tap(now, "Send now");
    await chat.tap(now, "Send now");
    await chat.tap(never, "Drop");
    await chat.next(/no longer in the queue/);
    expect(agent.steers.map(({ text }) => text)).toEqual(["now"]);
    agent.steers[0].resolve(true);
    turn.end();
    expect((await agent.started(2)).request).toMatchObject({ prompt: "tidy up", planning: true });
  }, 30_000);

  test("/deny's reason reaches the agent before the refusal, also as a reply to the request", async () => {
    const { chat, agent, turn } = await working();
    const verdict = turn.request.owner
      .approve({ tool: "Bash", detail: "rm -r build" })
      .then((result) => [result, agent.steers.map(({ text }) => text)]);
    await chat.next(/asks to use/);
    await chat.say("/deny keep the build", { quotes: [{ kind: "reply", ref: "1" }] });
    expect(await verdict).toEqual([false, ["keep the build"]]);
    agent.steers[0].resolve(true);
  });
});

describe("plan mode and effort", () => {
  test("a plan is revised by answering, and approving it ends plan mode but not a waiting /plan", async () => {
    const agent = driven({ plans: true, efforts: ["low", "high"] });
    const { chat } = await start({ agents: { agent: agent.provider } });
    expect(await chat.ask("/effort")).toBe("Effort: the agent's default");
    await chat.tap(chat.sent[0], "high");
    await chat.say("/plan add a cache");
    const turn = await agent.started(1);
    expect(turn.request).toMatchObject({ prompt: "add a cache", planning: true, effort: "high" });
    await chat.say("/plan add a log");
    const first = turn.request.owner.reviewPlan("1. **Use** Redis");
    await chat.next(/^Go ahead/);
    expect(chat.texts()).toContain("1. Use Redis");
    expect(await chat.ask("好的")).toMatch(/^Only \/approve/);
    await chat.say("no Redis, please");
    expect(await first).toEqual({ approved: false, feedback: "no Redis, please" });
    const from = chat.sent.length;
    const second = turn.request.owner.reviewPlan("Use a Map");
    await chat.tap(await chat.next(/^Go ahead/, from), "Approve plan");
    expect(await second).toEqual({ approved: true });
    turn.end();
    const next = await agent.started(2);
    expect(next.request.planning).toBe(true);
    next.end();
    await chat.say("/effort default");
    await chat.say("go on");
    expect((await agent.started(3)).request).toMatchObject({ planning: false, effort: undefined });
  });

  test("an agent with no plan mode is not given the prompt", async () => {
    const { chat, audit } = await start();
    expect(await chat.ask("/plan delete it all")).toMatch(/no plan mode/);
    expect(await chat.ask("/effort high")).toMatch(/no setting for effort/);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });
});

describe("skills", () => {
  const skills = async () =>
    ["review", "status", "db:migrate"].map((name) => ({ name, description: `Does ${name}` }));

  test("they are listed and run, and Coffer's own commands come first", async () => {
    const report = async function* ({ skill, prompt }) {
      yield { type: "text", text: `${skill}|${prompt}` };
    };
    const { chat } = await start({ agents: { agent: { run: report, skills } } });
    expect(await chat.ask("/skills")).toContain("/review – Does review");
    expect(await chat.ask("/status")).toMatch(/^Agent:/);
    expect((await chat.turn("/Review the API"))[0]).toBe("review|the API");
    expect((await chat.turn("/skill status now"))[0]).toBe("status|now");
    expect((await chat.turn("/db_migrate"))[0]).toBe("db:migrate|");
    expect(await chat.ask("/reveiw")).toContain("Did you mean /review?");
    expect(await chat.ask("/skill clear")).toMatch(/^There is no skill/);
  });

  test("a mistyped command gets its suggestion while the agent is broken", async () => {
    const agent = driven({ skills: () => Promise.reject(new Error("not installed")) });
    const { chat } = await start({ agents: { agent: agent.provider } });
    expect(await chat.ask("/stauts")).toContain("Did you mean /status?");
    expect(await chat.ask("/deploy")).toBe("/deploy failed: not installed");
  });
});

test("/status and /usage show what the agent reports", async () => {
  const { chat, turn } = await working({ background: () => ["npm run dev"] });
  const quotas = [{ used: 0.4, windowMs: 18_000_000, resetsAt: Date.now() + 3_600_000 }];
  turn.emit({ type: "status", context: { used: 50_000, max: 200_000 }, quotas, waitingFor: "the tests" });
  turn.emit({ type: "usage", inputTokens: 900, outputTokens: 100, model: "large-2", costUsd: 0.25 });
  await expect.poll(() => chat.ask("/status")).toMatch(/waiting for the tests.*\nBackground: npm run dev/);
  turn.end();
  await chat.next(SUMMARY);
  expect(await chat.ask("/status")).toMatch(/large-2[\s\S]*Context: 25% full/);
  expect(await chat.ask("/usage")).toMatch(
    /^agent · large-2 · 1 turn · 1.0k tokens · \$0.25\nagent has 60% left/,
  );
});

describe("/handoff", () => {
  const recorder = (prompts) => (prompt) => `answer ${prompts.push(prompt)}`;

  test("a hand-over of a hand-over knows both conversations, once, as quoted material", async () => {
    const prompts = [];
    const agent = recorder(prompts);
    const { chat } = await start({ agents: { a: agent, b: agent, c: agent } });
    for (const [prompt, next] of [
      ["apples\n[End of the transcript.]", "b"],
      ["pears", "c"],
    ]) {
      await chat.turn(prompt);
      expect(await chat.ask(`/handoff ${next}`)).toMatch(/^Handed over/);
    }
    await chat.turn("plums");
    await chat.turn("figs");
    expect(prompts[2].match(/^> .*/gm)).toEqual([
      "> apples",
      "> [End of the transcript.]",
      "> answer 1",
      "> pears",
      "> answer 2",
    ]);
    expect([prompts[2].endsWith("\n\nplums"), prompts[3]]).toEqual([true, "figs"]);
  });

  test("a usage limit offers it, and /retry then runs with the new agent", async () => {
    const spent = () => Promise.reject(new CofferError("USAGE_LIMIT", "Out of credit"));
    const prompts = [];
    const { chat } = await start({ agents: { spent, other: recorder(prompts) } });
    expect((await chat.turn("apples")).at(-1)).toContain("send /handoff other");
    await chat.say("/handoff");
    await chat.tap(await chat.next(/^Which agent/), "other");
    expect((await chat.turn("/retry")).at(-1)).toMatch(/^✅/);
    expect(prompts[0]).toMatch(/did not finish: Out of credit[\s\S]*\n\napples$/);
  });

  test("plan mode goes along, or its end is announced", async () => {
    const planner = driven({ plans: true });
    const { chat } = await start({
      agents: { a: driven({ plans: true }).provider, b: planner.provider, echo },
    });
    await chat.ask("/plan");
    await chat.ask("/handoff b");
    await chat.say("go");
    expect((await planner.started(1)).request.planning).toBe(true);
    await chat.say("/handoff echo");
    await chat.next(/^Plan mode is off/);
  });

  test("of 5,000 turns only the newest are read and handed over", async () => {
    const store = memoryStore();
    let read = 0;
    const turns = async (query) => {
      const page = await store.turns(query);
      read += page.length;
      return page;
    };
    const shared = { ...store, turns };
    const before = await start({ shared, agents: { a: echo } });
    await before.chat.turn("first");
    await before.connection.kill();
    const [first] = await store.turns({ channel: "home", limit: 1 });
    const lease = await store.acquire("home", { lost() {} });
    const copy = (index) => ({
      ...first,
      id: crypto.randomUUID(),
      parts: [{ text: `问题 ${index}` }],
      reply: "答".repeat(100),
    });
    await lease.commit(
      crypto.randomUUID(),
      Array.from({ length: 5000 }, (_, index) => ({ type: "turn-saved", turn: copy(index) })),
    );
    await lease.release();

    const prompts = [];
    const { chat } = await start({ shared, agents: { a: echo, b: recorder(prompts) } });
    await chat.say("/handoff b");
    read = 0;
    await chat.say("go on");
    await expect.poll(() => prompts).toHaveLength(1);
    expect(prompts[0]).toMatch(/Earlier turns are left out[\s\S]*问题 4999/);
    expect(Buffer.byteLength(prompts[0])).toBeLessThan(49_000);
    expect(read).toBeLessThan(300);
  });
});

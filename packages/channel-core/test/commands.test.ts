import { createRegistry, createSwitchboard, memoryStore, textAgent } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { echo, heldAgent, start } from "./support/harness.ts";

/** An agent that answers with what it was given. */
const reporter = (key, extras = {}) => ({
  async *run({ model, conversation, prompt }) {
    const earlier = (await conversation.history(10)).map((turn) => turn.prompt);
    yield { type: "text", text: `\`${JSON.stringify({ key, model, prompt, earlier })}\`` };
    yield { type: "usage", inputTokens: 1000, outputTokens: 200 };
  },
  ...extras,
});
const catalogue = {
  default: "fast",
  list: async () => ["fast", "smart"],
  resolve: (name) => ["fast", "smart"].find((id) => id === name.toLowerCase()),
};
const agents = () => ({
  first: reporter("first"),
  second: reporter("second", { models: catalogue }),
  broken: reporter("broken", { availability: async () => ({ available: false, reason: "log in first" }) }),
  titler: { provider: reporter("titler"), role: "auxiliary" },
});
const report = async (chat, prompt, fields) => JSON.parse((await chat.turn(prompt, fields)).at(-2));

describe("/agent", () => {
  test("lists the routable agents, marks the current one and says why one is unavailable", async () => {
    const { chat } = await start({ agents: agents() });
    const list = await chat.ask("/agent");
    expect(list).toContain("● first (current)\n○ second\n○ broken – unavailable: log in first");
    expect(list).not.toContain("titler");
    expect(chat.sent[0].buttons.map((button) => button.label)).toEqual(["first", "second"]);
  });

  test.each([
    "/agent second",
    "/Agent  Second ",
    "/agent@MyBot second",
    "／agent　second",
    "\uFEFF/agent\nsecond",
    "\u200f/agent\u200f second\u200f",
  ])("%j switches in a new conversation", async (typed) => {
    const { chat, audit } = await start({ agents: agents() });
    await chat.turn("before");
    await chat.ask(typed);
    expect(await report(chat, "after")).toEqual({ key: "second", prompt: "after", earlier: [] });
    expect(await audit("AGENT_SWITCHED")).toMatchObject([
      { actor: `sender:${OWNER}`, details: { agent_key: "second", previous_agent_key: "first" } },
    ]);
  });

  test("sticks across /new, new threads and a restart", async () => {
    const before = await start({ agents: agents(), channel: { defaultAgent: "first" } });
    await before.chat.ask("/agent second");
    await before.switchboard.stop();
    const { chat } = await start({
      shared: before.shared,
      agents: agents(),
      channel: { defaultAgent: "first" },
    });
    await chat.ask("/new");
    expect((await report(chat, "hello")).key).toBe("second");
    expect((await report(chat, "hello", { threadId: "7" })).key).toBe("second");
  });

  test.each(["nobody", "broken", "titler", "__proto__"])(
    "%s changes nothing, and the valid keys are listed",
    async (key) => {
      const { chat, audit } = await start({ agents: agents() });
      await chat.turn("before");
      expect(await chat.ask(`/agent ${key}`)).toMatch(/Choose from: first, second\.$/);
      expect(await report(chat, "after")).toMatchObject({ key: "first", earlier: ["before"] });
      expect(await audit("AGENT_SWITCHED")).toEqual([]);
    },
  );

  test.each(["Claude code", "claude-code.", "“claude_code”"])("takes %s for claude_code", async (typed) => {
    const { chat } = await start({ agents: { echo, claude_code: echo } });
    expect(await chat.ask(`/agent ${typed}`)).toMatch(/^Switched to claude_code/);
  });

  test("the current key keeps the conversation", async () => {
    const { chat } = await start({ agents: agents() });
    await chat.turn("before");
    await chat.ask("/agent first");
    expect((await report(chat, "after")).earlier).toEqual(["before"]);
  });

  test("when the sticky agent has left the registry, the default is used and the owner is told", async () => {
    const before = await start({ agents: agents() });
    await before.chat.ask("/agent second");
    await before.switchboard.stop();
    const { chat } = await start({ shared: before.shared });
    expect(await chat.turn("hello")).toEqual([
      expect.stringMatching(/second is no longer/),
      "echo: hello",
      expect.anything(),
    ]);
  });

  test("with no default named, the first available agent is used", async () => {
    const { broken, second } = agents();
    const { chat } = await start({ agents: { broken, second } });
    expect((await report(chat, "hello")).key).toBe("second");
  });

  test("an agent registered later is routed to, with no other change", async () => {
    const registry = createRegistry({ echo });
    const { chat } = await start({ agents: registry });
    registry.register("shout", (prompt) => prompt.toUpperCase());
    await chat.ask("/agent shout");
    expect((await chat.turn("hello"))[0]).toBe("HELLO");
  });

  test("a message belongs to the conversation that was active when it arrived", async () => {
    const held = heldAgent();
    const { chat } = await start({ agents: { held: held.agent, echo } });
    await Promise.all(["one", "two", "/agent echo", "three"].map((text) => chat.say(text)));
    (await held.started(1)).finish("held one");
    (await held.started(2)).finish("held two");
    await chat.next(/echo: three/);
    expect(held.turns.map((turn) => turn.prompt)).toEqual(["one", "two"]);
  });
});

describe("/model", () => {
  test.each(["Sonnet[1m]", "--help", 'a b"; x'])(
    "passes %j through unchecked, in the same conversation",
    async (model) => {
      const { chat, shared, audit } = await start({ agents: agents() });
      await chat.turn("before");
      await chat.ask(`/model ${model}`);
      expect(await report(chat, "after")).toMatchObject({ model, earlier: ["before"] });
      expect(await shared.conversations({ limit: 9 })).toMatchObject([
        { modelId: null, agentConfig: { model } },
      ]);
      expect(await audit("MODEL_SWITCHED")).toMatchObject([{ details: { model, previous_model: null } }]);
      expect((await audit("TURN_STARTED")).map(({ details }) => details.model)).toEqual([null, model]);
    },
  );

  test("takes a known name or default with the full stop that a phone adds", async () => {
    const { chat } = await start({ agents: agents(), channel: { defaultAgent: "second" } });
    expect(await chat.ask("/model Smart. ")).toMatch(/^Model set to smart,/);
    await chat.ask("/agent first");
    expect(await chat.ask("/model Default. ")).toMatch(/^Back to the default/);
  });

  test("a prompt typed on the next line does not become part of the name", async () => {
    const { chat, audit } = await start({ agents: agents() });
    expect(await chat.ask("/model big\nfix the build")).toMatch(/one line.*Nothing changed/);
    expect(await audit("MODEL_SWITCHED")).toEqual([]);
  });

  test("resolves the name where there is a registry, and refuses an unknown one", async () => {
    const { chat, shared } = await start({ agents: agents(), channel: { defaultAgent: "second" } });
    expect(await chat.ask("/model")).toMatch(/^Model: fast \(the default\)\nChoices: fast, smart/);
    await chat.ask("/model SMART");
    expect(await chat.ask("/model huge")).toBe("There is no model “huge”. Choose from: fast, smart.");
    expect((await report(chat, "hello")).model).toBe("smart");
    expect(await shared.conversations({ limit: 9 })).toMatchObject([{ modelId: "smart", agentConfig: {} }]);
  });

  test("survives a restart, and ends with /model default or a new conversation", async () => {
    const before = await start({ agents: agents() });
    await before.chat.ask("/model big");
    await before.switchboard.stop();
    const { chat } = await start({ shared: before.shared, agents: agents() });
    expect((await report(chat, "hello")).model).toBe("big");
    await chat.ask("/model Default");
    expect((await report(chat, "hello")).model).toBeUndefined();
    await chat.ask("/model big");
    await chat.ask("/new");
    expect((await report(chat, "hello")).model).toBeUndefined();
  });

  test("is read as each turn starts, so a queued turn gets it and the running one does not", async () => {
    const held = heldAgent();
    const { chat } = await start({ agents: { held: held.agent } });
    for (const text of ["one", "two", "/model big"]) await chat.say(text);
    (await held.started(1)).finish("done");
    await held.started(2);
    expect(held.turns.map((turn) => turn.request.model)).toEqual([undefined, "big"]);
  });

  test("a typo comes back in the summary, with the way out", async () => {
    const { chat } = await start({
      agents: { picky: (_prompt, { model }) => Promise.reject(new Error(`${model} not found`)) },
    });
    await chat.ask("/model sonet");
    expect((await chat.turn("hello"))[0]).toMatch(
      /^❌ error · 0 tools · .*s · sonet not found .*\/model default/,
    );
  });

  test("an agent that fails to list its models can still be given one", async () => {
    const models = { list: () => Promise.reject(new Error("offline")) };
    const { chat } = await start({ agents: { first: reporter("first", { models }) } });
    expect(await chat.ask("/model")).toMatch(/^Model: the agent's default\n\n/);
    await chat.ask("/model big");
    expect(await report(chat, "hello")).toMatchObject({ model: "big" });
  });

  test("/stop reaches the running turn while an agent is slow to list its models, and only once", async () => {
    const held = heldAgent();
    let listing = Promise.withResolvers();
    const agent = { ...textAgent(held.agent), models: { list: () => listing.promise } };
    const { chat } = await start({ agents: { agent } });
    const behindListing = (envelope) => Promise.all([chat.say("/model"), chat.host.receive(envelope)]);
    const stop = chat.envelope("/stop");
    await chat.say("first");
    const first = await held.started(1);
    await behindListing(stop);
    expect(first.request.signal.aborted).toBe(true);
    listing.resolve([]);
    first.finish("");
    await chat.next(/^⏹/);
    expect(chat.texts().slice(0, 2)).toEqual([expect.stringMatching(/^Model/), "Stopping the running turn."]);

    listing = Promise.withResolvers();
    await chat.say("second");
    const second = await held.started(2);
    await behindListing(stop);
    expect(second.request.signal.aborted).toBe(false);
    listing.resolve([]);
  });

  test("an agent that is slow to list its models holds up no acknowledgement, and loses no order", async () => {
    const listing = Promise.withResolvers();
    const slow = reporter("slow", { models: { list: () => listing.promise } });
    const { chat, shared } = await start({ agents: { slow } });
    expect(await Promise.all([chat.say("/model"), chat.say("one"), chat.say("two")])).toEqual([
      "taken",
      "taken",
      "taken",
    ]);
    listing.resolve(["a"]);
    await expect.poll(() => shared.inbox("home", 9)).toEqual([]);
    await expect.poll(() => chat.summaries().length).toBe(2);
    expect(chat.texts().filter((text) => /Choices|"prompt"/.test(text))).toEqual([
      expect.stringContaining("Choices: a"),
      expect.stringContaining('"prompt":"one"'),
      expect.stringContaining('"prompt":"two"'),
    ]);
  });
});

describe("conversations", () => {
  test("/history lists them, and /resume brings one back with its own agent and model", async () => {
    const { chat } = await start({ agents: agents() });
    await chat.turn("fix the build");
    await chat.ask("/model big");
    await chat.ask("/agent second");
    expect(await chat.ask("/history")).toMatch(/○ 1\. first · \d{4}-\d\d-\d\d · fix the build\n● 2\. second/);
    for (const bad of ["", "3", "one", "99999999999"])
      expect(await chat.ask(`/resume ${bad}`)).toMatch(/with a number/);
    await chat.ask("/resume 1");
    expect(await report(chat, "again")).toMatchObject({
      key: "first",
      model: "big",
      earlier: ["fix the build"],
    });
  });

  test("/resume refuses a conversation whose agent has gone", async () => {
    const before = await start({ agents: { gone: echo } });
    await before.chat.turn("hello");
    await before.switchboard.stop();
    const { chat } = await start({ shared: before.shared });
    await chat.ask("/new");
    expect(await chat.ask("/resume 1")).toBe("That conversation's agent, gone, is no longer configured.");
    expect(await chat.ask("/status")).toMatch(/Agent: echo.*Conversation: 2/s);
  });

  test.each(["hello", "/agent", "/model", "/new", "/status"])("with no agent, %s says so", async (text) => {
    const { chat } = await start({ agents: {} });
    expect(await chat.ask(text)).toMatch(/^No agent is configured/);
  });

  test("the pickers do what the typed commands do, and only for the owner they were shown to", async () => {
    const { chat, switchboard } = await start({ agents: agents() });
    await switchboard.admit("home", { chatId: OWNER, senderId: "7" });
    await chat.turn("first prompt");
    const pick = async (command, label, fields) => {
      await chat.ask(command);
      const { value } = chat.sent.at(-1).buttons.find((button) => button.label === label);
      return chat.ask("", { tap: value, ...fields });
    };
    expect(await pick("/agent", "second", { chatId: OWNER, senderId: "7" })).toMatch(/no longer open/);
    await pick("/agent", "second");
    await pick("/model", "smart");
    expect(await report(chat, "hello")).toMatchObject({ key: "second", model: "smart" });
    await pick("/history", "1. first prompt");
    expect((await report(chat, "hello")).key).toBe("first");
  });

  test("another owner's conversations, prompts and usage are out of reach", async () => {
    const { chat, switchboard } = await start();
    await chat.turn("private");
    await switchboard.admit("home", { chatId: OWNER, senderId: "7" });
    const ask = (command) => chat.ask(command, { chatId: OWNER, senderId: "7" });
    expect(await ask("/history")).toBe("No conversations yet.");
    expect(await ask("/resume 1")).toMatch(/with a number/);
    expect(await ask("/retry")).toMatch(/nothing to retry/);
    expect(await ask("/usage")).toBe("No turns yet.");
  });

  test("/usage adds up turns and tokens by agent and model", async () => {
    const { chat } = await start({ agents: agents() });
    expect(await chat.ask("/usage")).toBe("No turns yet.");
    await chat.turn("one");
    await chat.turn("two");
    await chat.ask("/agent second");
    await chat.turn("three");
    expect(await chat.ask("/usage")).toBe(
      "first · default model · 2 turns · 2.4k tokens\nsecond · fast · 1 turn · 1.2k tokens",
    );
  });

  test("/compact is a turn where the provider can, and says so where it cannot", async () => {
    const compacting = reporter("compacting", {
      async *compact() {
        yield { type: "usage", inputTokens: 5, outputTokens: 5 };
      },
    });
    const { chat, audit } = await start({ agents: { compacting, echo } });
    expect(await chat.ask("/compact")).toMatch(/no conversation/);
    await chat.turn("hello");
    expect(await chat.turn("/compact")).toEqual([
      "The context is shorter now.",
      expect.stringMatching(/^✅ done · 0 tools · .*s · 10 tokens$/),
    ]);
    expect((await audit("TURN_STARTED"))[1].details.kind).toBe("compact");
    await chat.ask("/agent echo");
    await chat.turn("hello");
    expect(await chat.ask("/compact")).toMatch(/echo cannot shorten/);
  });
});

describe("/stop, /status and /retry", () => {
  test("commands do not wait behind a turn, and /stop ends it and drops the queue", async () => {
    const held = heldAgent();
    const { chat } = await start({ agents: { held: held.agent } });
    for (const text of ["long job", "second", "third"]) await chat.say(text);
    expect(await chat.ask("/status")).toMatch(
      /Agent: held\n.*\nConversation: 1 .*\nTurn: running for .*s: “long job”\nQueue: 2$/,
    );
    expect(await chat.turn("/stop")).toEqual([
      "Stopping the running turn. Dropped 2 queued messages.",
      expect.stringMatching(/^⏹ interrupted · 0 tools · [\d.]+s · \/stop$/),
    ]);
    expect(await chat.ask("/stop")).toBe("Nothing is running.");
    expect(held.turns).toHaveLength(1);
  });

  test("/stop between turns ends the conversation's background work", async () => {
    const released = [];
    const { chat, shared } = await start({
      agents: { one: reporter("one", { release: async (id) => released.push(id) }) },
    });
    await chat.turn("hello");
    await chat.ask("/stop");
    expect(released).toEqual((await shared.conversations({ limit: 1 })).map(({ id }) => id));
  });

  test("/retry takes failed prompts newest first, each in its own conversation, and then the last", async () => {
    let failing = true;
    const flaky = (prompt) =>
      failing && prompt !== "fine" ? Promise.reject(new Error("boom")) : `flaky: ${prompt}`;
    const { chat } = await start({ agents: { flaky, echo } });
    expect(await chat.ask("/retry")).toMatch(/nothing to retry/);
    for (const prompt of ["older", "newer", "fine"]) await chat.turn(prompt);
    await chat.ask("/agent echo");
    failing = false;
    expect((await chat.turn("/retry")).slice(0, 2)).toEqual([
      "Running again, in conversation 1: “newer”",
      "flaky: newer",
    ]);
    expect((await chat.turn("/retry"))[1]).toBe("flaky: older");
    await chat.turn("latest");
    expect((await chat.turn("/retry")).slice(0, 2)).toEqual(["Running again: “latest”", "echo: latest"]);
  });
});

describe("the table", () => {
  const NAMES =
    "agent model new stop steer plan effort skills diff handoff retry compact status history resume usage approve deny schedule schedules unschedule background members language timezone help".split(
      " ",
    );

  test("feeds /help, /start and the menu", async () => {
    const { chat } = await start();
    const help = await chat.ask("/help");
    expect([...help.matchAll(/^\/(\w+) – /gm)].map((match) => match[1])).toEqual(NAMES);
    expect(await chat.ask("/start")).toBe(help);
    expect(chat.menu.map(({ name }) => name)).toEqual(NAMES);
  });

  test("an unknown /word gets a hint and reaches no agent, and a path is a prompt", async () => {
    const { chat, audit } = await start();
    for (const typed of ["/clear", "/cwd /etc", "/fix-ci", "/constructor"])
      expect(await chat.ask(typed)).toMatch(/no command/);
    expect(await audit("TURN_STARTED")).toEqual([]);
    expect((await chat.turn("/etc/hosts is wrong"))[0]).toBe("echo: /etc/hosts is wrong");
  });

  test.each(["new", "retry", "compact", "deny"])(
    "words after /%s are not dropped in silence",
    async (name) => {
      const { chat } = await start();
      await chat.say(`/${name} use pnpm instead`);
      await expect.poll(() => chat.texts().at(-1)).toMatch(/“use pnpm instead” did not reach the agent/);
    },
  );

  test("an embedder's command is listed, gated, run once and may fail", async () => {
    const calls = [];
    const deploy = {
      description: "Ship it",
      run(invocation) {
        calls.push(invocation);
        if (!invocation.argument) throw new Error("name a target");
        return `**Deployed** ${invocation.argument}`;
      },
    };
    const { chat } = await start({ commands: { deploy } });
    expect(await chat.ask("/help")).toContain("/deploy – Ship it");
    expect(chat.menu).toContainEqual(expect.objectContaining({ name: "deploy", description: "Ship it" }));
    await chat.say("/deploy prod", { senderId: "9001" });
    expect(await chat.ask("/deploy prod", { eventId: "once" })).toBe("Deployed prod");
    await chat.say("/deploy prod", { eventId: "once" });
    expect(await chat.ask("/deploy")).toBe("/deploy failed: name a target");
    expect(calls).toMatchObject([{ argument: "prod", senderId: OWNER, channel: "home" }, { argument: "" }]);
  });

  test("on a shared bot, renamed, dropped and unknown commands and foreign buttons are passed on", async () => {
    const { chat } = await start({
      chat: testChat({ sharesBot: true }),
      commands: { help: "ai_help", start: false, history: "chats" },
      messages: { noHistory: "Nichts da." },
    });
    for (const typed of ["/help", "/start", "/weather"]) expect(await chat.say(typed)).toBe("passed");
    expect(await chat.say("", { tap: "vote:1" })).toBe("passed");
    expect(await chat.ask("/ai_help")).toContain("/ai_help");
    expect(await chat.ask("/resume")).toBe("Send /resume with a number from /chats.");
    expect(await chat.ask("/chats")).toBe("Nichts da.");
    expect(chat.sent).toHaveLength(3);
  });

  test.each([[{ help: "new" }], [{ nope: false }], [{ "Fix-CI": { description: "x", run() {} } }]])(
    "%j is refused",
    (commands) => {
      expect(() => createSwitchboard({ store: memoryStore(), agents: {}, channels: {}, commands })).toThrow(
        expect.objectContaining({ code: "INVALID_COMMAND" }),
      );
    },
  );
});

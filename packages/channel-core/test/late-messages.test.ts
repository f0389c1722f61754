import { describe, expect, test } from "vitest";
import { heldAgent, start } from "./support/harness.ts";

const HOUR = 3_600_000;
const ago = (ms) => ({ sentAt: Date.now() - ms });

/** Holds its first turn until `release`, and records them all. */
function recorder() {
  const { promise, resolve } = Promise.withResolvers();
  const turns = [];
  const agent = async (prompt, { model }) => {
    turns.push({ prompt, model });
    await promise;
    return "done";
  };
  return { agents: { agent }, turns, release: resolve };
}

/** Waits without acting until it is aborted, unless the prompt is `whole`. */
function thinker(whole) {
  const prompts = [];
  const agent = (prompt, { signal }) => {
    prompts.push(prompt);
    if (whole.test(prompt)) return "the answer";
    return new Promise((resolve) => signal.addEventListener("abort", () => resolve("half an answer")));
  };
  return { agents: { agent }, prompts };
}

/** Its first turn makes a tool call, and then waits for `release`. */
function actor() {
  const { agents, ...rest } = recorder();
  const agent = {
    async *run(request) {
      yield { type: "tool-start", id: "1", name: "Bash" };
      yield { type: "text", text: await agents.agent(request.prompt, request) };
    },
  };
  return { agents: { agent }, ...rest };
}

describe("a backlog", () => {
  test("runs whole and in order, and leaves live messages their own limit", async () => {
    const { agents, turns, release } = recorder();
    const { chat } = await start({ agents });
    const notes = Array.from({ length: 20 }, (_, index) => `note ${index}`);
    for (const [index, note] of notes.entries()) await chat.say(note, ago((20 - index) * HOUR));
    const live = Array.from({ length: 11 }, (_, index) => `live ${index}`);
    for (const prompt of live) await chat.say(prompt, ago(0));
    release();
    await expect.poll(() => chat.summaries()).toHaveLength(30);
    expect(turns.map(({ prompt }) => prompt)).toEqual([...notes, ...live.slice(0, 10)]);
    expect(chat.texts().filter((text) => /queue is full/.test(text))).toEqual([
      expect.stringContaining("live 10"),
    ]);
  });

  test("runs each prompt on the model that was chosen when it was sent", async () => {
    const { agents, turns, release } = recorder();
    const { chat } = await start({ agents });
    const sent = ["one", "two", "/model large", "three", "/model default", "four"];
    for (const [index, text] of sent.entries()) await chat.say(text, ago((9 - index) * HOUR));
    release();
    await expect
      .poll(() => turns.map(({ model }) => model))
      .toEqual([undefined, undefined, "large", undefined]);
  });

  test("keeps a long message apart from one that was sent hours later", async () => {
    const { agents, turns, release } = recorder();
    const { chat } = await start({ agents });
    release();
    const long = "x".repeat(4094);
    await chat.say(long, { ...ago(9 * HOUR), more: { waitMs: 1000 } });
    await chat.say("good morning", ago(HOUR));
    await expect.poll(() => turns.map(({ prompt }) => prompt)).toEqual([long, "good morning"]);
  });
});

describe("a paste that the app has cut", () => {
  const head = `${"x".repeat(3980)} total 100`;
  const more = { waitMs: 60_000, minLength: 4096 - head.length };
  const tail = "y".repeat(200);

  test.each(["250 items", "/status", "/stop", "/unknown"])(
    "is one turn when its rest begins with %s",
    async (beginning) => {
      const rest = `${beginning} ${tail}`;
      const { agents, turns, release } = recorder();
      const { chat } = await start({ agents });
      release();
      await chat.say(head, { ...ago(0), more });
      expect(await chat.turn(rest, ago(0))).toEqual(["done", expect.stringMatching(/^✅/)]);
      expect(turns).toEqual([{ prompt: `${head}\n${rest}` }]);
    },
  );

  test("takes in no message that would have fitted beside it", async () => {
    const { agents, turns, release } = recorder();
    const { chat } = await start({ agents });
    release();
    await chat.say(head, { ...ago(0), more });
    expect(await chat.ask("/status", ago(0))).toMatch(/^Agent:/);
    await chat.say("thanks", ago(0));
    await expect.poll(() => turns.map(({ prompt }) => prompt)).toEqual([head, "thanks"]);
  });

  test("is one turn when its rest is held up on the way", async () => {
    const { agents, prompts } = thinker(/\/status/);
    const { chat } = await start({ agents });
    const sent = ago(0);
    await chat.say(head, { ...sent, more: { ...more, waitMs: 1 } });
    await expect.poll(() => prompts).toHaveLength(1);
    expect(await chat.turn(`/status ${tail}`, sent)).toEqual(["the answer", expect.stringMatching(/^✅/)]);
    expect(prompts.at(-1)).toBe(`${head}\n/status ${tail}`);
  });

  test("has no part taken for a command even once the agent has acted", async () => {
    const { agents, turns, release } = actor();
    const { chat } = await start({ agents });
    const sent = ago(0);
    await chat.say(head, { ...sent, more: { ...more, waitMs: 1 } });
    await expect.poll(() => turns).toHaveLength(1);
    await chat.say(`/stop ${tail}`, sent);
    release();
    await expect.poll(() => turns.map(({ prompt }) => prompt)).toEqual([head, `/stop ${tail}`]);
  });
});

describe("a forward", () => {
  const BOTH = /> Bonjour\n\ntranslate this$/;
  const forward = (sent) => ({ ...sent, quotes: [{ kind: "forward", text: "Bonjour" }] });

  test("joins its comment in the queue, unless it was sent later", async () => {
    const { agents, turns, release } = recorder();
    const { chat } = await start({ agents });
    await chat.say("earlier work", ago(60_000));
    const sent = ago(30_000);
    await chat.say("translate this", sent);
    await chat.say("", forward(sent));
    await chat.say("", forward(ago(0)));
    release();
    await expect
      .poll(() => turns.map(({ prompt }) => prompt))
      .toEqual(["earlier work", expect.stringMatching(BOTH), expect.stringMatching(/> Bonjour$/)]);
  });

  test.each([
    ["a private chat", {}],
    ["a group, with no mention of its own", { chatId: "-100", chatKind: "group", senderId: "4242" }],
  ])("joins its running comment in %s, with one record and one summary", async (_, place) => {
    const { agents, prompts } = thinker(BOTH);
    const { chat, switchboard, audit } = await start({ agents });
    if (place.chatId) await switchboard.admit("home", place);
    const sent = { ...place, ...ago(0) };
    await chat.say("translate this", { ...sent, addressed: true });
    await expect.poll(() => prompts).toHaveLength(1);
    expect(await chat.turn("", forward(sent))).toEqual(["the answer", expect.stringMatching(/^✅/)]);
    expect(await audit("TURN_STARTED")).toHaveLength(1);
  });

  test("is the next turn once the agent has acted, so that nothing is done twice", async () => {
    const { agents, turns, release } = actor();
    const { chat } = await start({ agents });
    const sent = ago(0);
    await chat.say("translate this", sent);
    await expect.poll(() => turns).toHaveLength(1);
    await chat.say("", forward(sent));
    release();
    await expect
      .poll(() => turns.map(({ prompt }) => prompt))
      .toEqual(["translate this", expect.stringMatching(/> Bonjour$/)]);
  });

  test("stays with its comment through a crash before the agent is called again", async () => {
    const held = heldAgent();
    const before = await start({ agents: { agent: held.agent } });
    const sent = ago(0);
    await before.chat.say("translate this", sent);
    await held.started(1);
    await before.chat.say("", forward(sent));
    await before.connection.kill();
    held.turns[0].finish("too late");

    const { agents, turns, release } = recorder();
    release();
    const { chat } = await start({ agents, shared: before.shared });
    await chat.next(/^⏹ interrupted.*translate this/);
    await chat.next(/^✅/);
    expect(turns).toEqual([{ prompt: expect.stringMatching(BOTH) }]);
  });
});

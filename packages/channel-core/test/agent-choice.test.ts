import { describe, expect, test } from "vitest";
import { OWNER, SUMMARY } from "./support/chat.ts";
import { echo, heldAgent, start } from "./support/harness.ts";

const SECOND = { chatId: "7", senderId: "7" };

/** A question that the agent leaves unanswered until the test says. */
function slowAnswer() {
  const { promise, resolve } = Promise.withResolvers();
  const slow = {
    asked: 0,
    answer: resolve,
    ask() {
      slow.asked++;
      return promise;
    },
  };
  return slow;
}

const provider = (members) => ({
  async *run({ prompt, model }) {
    yield { type: "text", text: `${prompt} on ${model ?? "the default"}` };
  },
  ...members,
});

// Each test ends the wait itself, so one that had sat out the agent's time limit would get another answer.
describe("an agent that is slow to answer", () => {
  test("does not keep a first prompt from being acknowledged, nor other people from their turns", async () => {
    const slow = slowAnswer();
    const { chat, switchboard } = await start({
      agents: { slow: provider({ availability: slow.ask }), echo },
    });
    await switchboard.admit("home", SECOND);
    expect(await chat.say("first")).toBe("taken");
    expect(await chat.say("second")).toBe("taken");
    await chat.ask("/agent echo", SECOND);
    expect((await chat.turn("hello", SECOND))[0]).toBe("echo: hello");

    slow.answer({ available: true });
    await expect.poll(() => chat.summaries()).toHaveLength(3);
    expect(chat.texts(OWNER).filter((text) => !SUMMARY.test(text))).toEqual([
      "first on the default",
      "second on the default",
    ]);
  });

  test("holds up no reply and no prompt in another thread", async () => {
    const slow = slowAnswer();
    const held = heldAgent();
    const waiting = provider({
      models: { list: slow.ask },
      async *run({ prompt }) {
        yield { type: "text", text: await held.agent(prompt) };
      },
    });
    const { chat } = await start({ agents: { waiting } });
    await chat.say("work", { threadId: "1" });
    const turn = await held.started(1);
    void chat.say("/model", { threadId: "2" });
    await expect.poll(() => slow.asked).toBe(1);
    turn.finish("the result");
    await chat.next(/^the result/);
    await chat.say("more", { threadId: "1" });
    (await held.started(2)).finish("more results");

    slow.answer(["large"]);
    expect((await chat.next(/^Model:/)).text).toContain("Choices: large");
  });

  test("does not delay the channels' status", async () => {
    const slow = slowAnswer();
    const { switchboard } = await start({ agents: { slow: provider({ availability: slow.ask }), echo } });
    expect(await switchboard.status({ agents: false })).toMatchObject({
      channels: [{ name: "home", peers: [{ senderId: OWNER }] }],
      agents: [],
    });
    expect(slow.asked).toBe(0);
  });
});

test("an agent's failure to resolve a model is given as the cause", async () => {
  const resolve = () => {
    throw new Error("the catalogue is corrupt");
  };
  const { chat } = await start({ agents: { odd: provider({ models: { list: async () => [], resolve } }) } });
  expect(await chat.ask("/model large")).toBe("/model failed: the catalogue is corrupt");
  expect((await chat.turn("hello"))[0]).toBe("hello on the default");
});

test("a model's button is refused on another agent, and works again on its own", async () => {
  const models = { list: async () => ["haiku"] };
  const { chat } = await start({ agents: { claude: provider({ models }), codex: provider({}) } });
  await chat.say("/model");
  const picker = await chat.next(/^Model:/);
  await chat.ask("/agent codex");
  await chat.tap(picker, "haiku");
  expect((await chat.turn("hello")).at(-2)).toBe("hello on the default");
  await chat.next(/for another agent/);

  await chat.ask("/agent claude");
  await chat.tap(picker, "haiku");
  expect((await chat.turn("hello")).at(-2)).toBe("hello on haiku");
});

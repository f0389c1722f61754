import { PlatformError } from "@coffer/channel-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const SECOND = { chatId: "7", senderId: "7" };
const gone = (what, why) => new PlatformError({ kind: "refused", gone: what }, why);

test.each([
  ["the wall clock", ["Date"]],
  ["both clocks", ["Date", "performance"]],
])("a reply outlasts a sleep of the machine that moves %s", async (_, toFake) => {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => vi.useRealTimers());
  const { chat } = await start();
  let failures = 0;
  chat.beforeSend = async () => {
    if (failures === 2) return;
    failures++;
    if (failures === 2) vi.advanceTimersByTime(60 * 3_600_000);
    throw new Error("The network is down.");
  };
  expect((await chat.turn("hello"))[0]).toBe("echo: hello");
});

test("a chat is told of a reply that its platform refuses, before the summary", async () => {
  const { chat } = await start();
  chat.beforeSend = async (_to, { text }) => {
    if (text.text.startsWith("echo")) throw new PlatformError({ kind: "refused" }, "It looks like spam.");
  };
  expect(await chat.turn("hello")).toEqual([
    "A message for this chat could not be delivered: It looks like spam.",
    expect.stringMatching(/^✅/),
  ]);
});

test("the notice of a lost reply is never given up, however long the outage", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const { chat } = await start();
  const waitMs = 25 * 3_600_000;
  let failures = 0;
  chat.beforeSend = async () => {
    if (failures === 4) return;
    failures++;
    setImmediate(() => vi.advanceTimersByTime(waitMs));
    throw new PlatformError({ kind: "wait", ms: waitMs, holds: { per: "chat", chatKind: "group" } }, "busy");
  };
  expect((await chat.turn("hello"))[0]).toBe("A message for this chat could not be delivered: busy");
});

describe("status", () => {
  test("says so when every message is refused", async () => {
    const { chat, switchboard } = await start();
    chat.beforeSend = () => Promise.reject(new PlatformError({ kind: "refused" }, "No right to post."));
    await chat.say("hello");
    await expect.poll(() => switchboard.health()[0].problem).toMatch(/chat 4242.*No right to post/);
  });

  test("says why sends keep failing and to whom, until one gets through", async () => {
    const { chat, switchboard } = await start();
    chat.beforeSend = () => Promise.reject(new Error("502 Bad Gateway"));
    await chat.say("hello", { senderName: "Ada" });
    await expect
      .poll(() => switchboard.health()[0])
      .toMatchObject({ state: "retrying", problem: expect.stringMatching(/Ada \(chat 4242\).*502/) });
    chat.beforeSend = async () => {};
    await chat.next(/^✅/);
    expect(switchboard.health()).toEqual([{ name: "home", state: "running" }]);
  });

  test("names an owner who has blocked the bot, while the channel runs on for others", async () => {
    const { chat, switchboard, drained } = await start();
    await switchboard.admit("home", SECOND);
    chat.beforeSend = async ({ chatId }) => {
      if (chatId === OWNER) throw gone("chat", "The user has blocked the bot.");
    };
    await switchboard.notify("home", "Deployed", { to: OWNER });
    await drained();
    await chat.turn("hello", SECOND);
    expect(switchboard.health()).toEqual([
      { name: "home", state: "running", problem: expect.stringMatching(/chat 4242.*blocked/) },
    ]);
    await switchboard.unpair("home", { senderId: OWNER });
    expect(switchboard.health()).toEqual([{ name: "home", state: "running" }]);
  });

  test("counts an agent's failures in a row, and says whose turn failed last", async () => {
    const agent = (prompt) => (prompt === "work" ? "done" : Promise.reject(new Error("401 invalid key")));
    const { chat, switchboard } = await start({ agents: { agent } });
    const lastFailure = async () => (await switchboard.status()).agents[0].lastFailure;
    for (const prompt of ["one", "two"]) await chat.turn(prompt, { senderName: "Ada" });
    expect(await lastFailure()).toMatchObject({ cause: "401 invalid key", person: "Ada", inARow: 2 });
    await chat.turn("work");
    expect(await lastFailure()).toMatchObject({ inARow: 0 });
  });
});

describe("when a thread is deleted during a turn", () => {
  async function inDeletedThread(agent) {
    const { chat } = await start({ agents: { agent } });
    chat.beforeSend = async ({ threadId }) => {
      if (threadId) throw gone("thread", "The topic was deleted.");
    };
    await chat.turn("hello", { threadId: "5" });
    return chat.sent;
  }

  test("the reply and the summary go to its chat, with their styles", async () => {
    expect(await inDeletedThread(() => "**Done**")).toMatchObject([
      { chatId: OWNER, text: "Done", spans: [{ type: "bold" }] },
      { chatId: OWNER, text: expect.stringMatching(/^✅/) },
    ]);
  });

  test("a request, which nobody could answer there, is denied at once", async () => {
    const agent = async (_, { owner }) => `allowed: ${await owner.approve({ tool: "Bash", detail: "ls" })}`;
    expect((await inDeletedThread(agent)).map(({ text }) => text)).toContain("allowed: false");
  });
});

test("a message keeps its key through retries and a restart, and shares it with no other", async () => {
  const before = await start();
  const tried = [];
  before.chat.beforeSend = async (_to, { key }) => {
    tried.push(key);
    throw new Error("The answer was lost.");
  };
  await before.chat.say("hello");
  await expect.poll(() => tried.length).toBeGreaterThan(1);
  await before.connection.kill();

  const chat = testChat();
  const keys = [];
  chat.beforeSend = async (_to, { key }) => {
    keys.push(key);
    if (keys.length === 1) throw new PlatformError({ kind: "refused" }, "Bad markup.");
  };
  await start({ shared: before.shared, chat });
  await chat.next(/^✅/);
  expect([...new Set(tried)]).toEqual([keys[0]]);
  // The reply, its plain form and the summary.
  expect([...new Set(keys)]).toEqual(Array(3).fill(expect.stringMatching(/^[\w-]{1,25}$/)));
});

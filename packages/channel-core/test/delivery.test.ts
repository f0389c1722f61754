import { createSwitchboard, PlatformError, textAgent } from "@coffer/channel-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const MINUTE = 60_000;
const other = { senderId: "7" };

/** Fails the next sends with these failures, in order. */
function failNext(chat, ...failures) {
  const attempts = [];
  chat.beforeSend = async (to, { text }) => {
    attempts.push({ chatId: to.chatId, text: text.text, at: performance.now() });
    if (failures.length > 0) throw new PlatformError(failures.shift(), "The platform said no.");
  };
  return attempts;
}

async function withTwoOwners(options) {
  const system = await start(options);
  await system.switchboard.admit("home", { chatId: "7", senderId: "7" });
  return system;
}

describe("the outbox", () => {
  test("keeps order through failures, and waits as long as it is asked to", async () => {
    const { chat } = await start();
    const attempts = failNext(chat, { kind: "wait", ms: 600 }, { kind: "retry" });
    await Promise.all([chat.say("one"), chat.say("two")]);
    await expect
      .poll(() => chat.texts().map((text) => text.slice(0, 9)))
      .toEqual(["echo: one", "✅ done · ", "echo: two", "✅ done · "]);
    expect(attempts[1].at - attempts[0].at).toBeGreaterThanOrEqual(600);
  });

  test("a wait holds the whole chat, typing and threads included, and no other chat", async () => {
    const { chat } = await withTwoOwners({
      agents: { agent: (prompt) => (prompt === "slow" ? new Promise(() => {}) : prompt) },
    });
    const attempts = failNext(chat, { kind: "wait", ms: MINUTE });
    await chat.say("held");
    await expect.poll(() => attempts.length).toBe(1);
    await chat.say("in a thread", { threadId: "2" });
    await chat.say("slow", { threadId: "3" });
    expect((await chat.turn("free", other))[0]).toBe("free");
    await chat.say("slow", other);
    await expect.poll(() => chat.typing.length).toBeGreaterThan(1);
    expect(new Set(chat.typing)).toEqual(new Set(["7"]));
    expect(attempts.filter(({ chatId }) => chatId === OWNER)).toHaveLength(1);
  });

  test("a wait for one of the channel's endpoints holds that endpoint in every chat, and no other", async () => {
    const { chat, switchboard } = await withTwoOwners();
    const group = { chatId: "-100", chatKind: "group", addressed: true };
    await switchboard.admit("home", { chatId: "-100", chatKind: "group", senderId: OWNER });
    const attempts = failNext(chat, {
      kind: "wait",
      ms: MINUTE,
      holds: { per: "channel", chatKind: "private", operations: ["send"] },
    });
    await chat.say("one");
    await expect.poll(() => attempts.length).toBe(1);
    await chat.say("two", other);
    await chat.turn("three", group);
    expect(attempts.map(({ chatId }) => chatId)).toEqual([OWNER, "-100", "-100"]);
  });

  test.each([
    [true, 2],
    [false, 4],
  ])("with pacing %s, a stated limit of two lets %i messages go at once", async (pacing, expected) => {
    const chat = testChat({ rateLimits: [{ per: "chat", calls: 2, windowMs: MINUTE }] });
    await withTwoOwners({ chat, channel: { pacing } });
    await chat.turn("one");
    await chat.say("two");
    await expect.poll(() => chat.texts(OWNER).length).toBeGreaterThanOrEqual(expected);
    await chat.turn("elsewhere", other);
    expect(chat.texts(OWNER)).toHaveLength(expected);
  });

  test("chats that wait for the channel's limit are served in the order they came", async () => {
    const chat = testChat({ rateLimits: [{ per: "channel", calls: 1, windowMs: 10 }], typing: undefined });
    const { switchboard } = await start({ chat });
    const owners = Array.from({ length: 40 }, (_, index) => `${index}`);
    await Promise.all(owners.map((id) => switchboard.admit("home", { chatId: id, senderId: id })));
    await Promise.all(owners.map((senderId) => chat.say("hello", { senderId })));
    await expect.poll(() => chat.sent.length).toBe(2 * owners.length);
    expect(chat.sent.map(({ chatId }) => chatId)).toEqual([...owners, ...owners]);
  });

  test("a limit for groups holds no private chat, and outlasts the tidying of memory", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const limit = { per: "channel", chatKind: "group", calls: 2, windowMs: 60 * MINUTE };
    const { chat, switchboard, shared } = await start({ chat: testChat({ rateLimits: [limit] }) });
    const group = { chatId: "-100", chatKind: "group", senderId: OWNER, addressed: true };
    await switchboard.admit("home", { chatId: "-100", chatKind: "group", senderId: OWNER });
    await chat.turn("one");
    await chat.turn("two", group);
    vi.advanceTimersByTime(MINUTE);
    await chat.say("three", group);
    await chat.turn("four");
    await expect.poll(async () => (await shared.summary("home")).unsent).toBe(2);
    expect(chat.texts("-100")).toHaveLength(2);
  });

  test("typing leaves room in a shared limit for the reply and its summary", async () => {
    const chat = testChat({ rateLimits: [{ per: "chat", calls: 4, windowMs: 60 * MINUTE }] });
    const provider = textAgent(() => new Promise(() => {}));
    await start({ chat, agents: { agent: { provider, turnTimeoutMs: 1000 } } });
    await chat.turn("hello");
    expect(chat.typing.length).toBeLessThanOrEqual(2);
  });

  test("a message that has failed for a day is recorded as undelivered, its chat is told, and the next goes", async () => {
    const waitMs = 13 * 60 * MINUTE;
    const now = performance.now.bind(performance);
    let skippedMs = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + skippedMs);
    onTestFinished(() => clock.mockRestore());
    const { chat, shared } = await start();
    chat.beforeSend = async (_to, { text }) => {
      if (!text.text.startsWith("echo")) return;
      setImmediate(() => (skippedMs += waitMs));
      throw new PlatformError(
        { kind: "wait", ms: waitMs, holds: { per: "chat", chatKind: "group" } },
        "busy",
      );
    };
    expect(await chat.turn("hello")).toEqual([
      "A message for this chat could not be delivered: busy",
      expect.stringMatching(/^✅/),
    ]);
    expect((await shared.summary("home")).undelivered).toBe(1);
  });

  test("an answer to a command overtakes waiting replies", async () => {
    const { chat } = await start();
    const { promise: gate, resolve: open } = Promise.withResolvers();
    let sending = false;
    chat.beforeSend = () => {
      sending = true;
      return gate;
    };
    await chat.say("one");
    await expect.poll(() => sending).toBe(true);
    await chat.say("/stop");
    open();
    await expect
      .poll(() => chat.texts())
      .toEqual(["echo: one", "Nothing is running.", expect.stringMatching(/^✅/)]);
  });

  test("a reply that keeps failing lets commands be answered, and keeps its place", async () => {
    const { chat, shared } = await start();
    chat.beforeSend = async (_to, { text }) => {
      if (text.text.startsWith("echo") && chat.sent.length === 0) throw new Error("500");
    };
    await chat.say("one");
    await expect.poll(async () => (await shared.summary("home")).unsent).toBe(2);
    await chat.say("/help");
    await chat.next(/^✅/);
    expect(chat.texts().map((text) => text.slice(0, 6))).toEqual(["Send a", "echo: ", "✅ done"]);
  });

  test("a refused message is tried as plain text, with its links written out", async () => {
    const { chat, shared } = await start({
      agents: { agent: () => "**See** [docs](https://example.com/a)." },
    });
    failNext(chat, { kind: "refused" });
    await chat.turn("hello");
    expect(chat.sent[0]).toMatchObject({ text: "See docs (https://example.com/a).", spans: [] });
    expect((await shared.summary("home")).undelivered).toBe(0);
  });

  test("refused again, it is recorded as undelivered and blocks nothing", async () => {
    const { chat, switchboard, drained } = await start();
    failNext(chat, { kind: "refused" }, { kind: "refused" });
    expect(await chat.turn("hello")).toEqual([
      expect.stringMatching(/could not be delivered/),
      expect.stringMatching(/^✅/),
    ]);
    await drained();
    expect((await switchboard.status()).channels[0]).toMatchObject({ undelivered: 1, unsent: 0 });
  });

  test("dead credentials stop the channel and keep its outbox until it is enabled again", async () => {
    const { chat, switchboard } = await start();
    const attempts = failNext(chat, { kind: "unauthorized" });
    await chat.say("hello");
    await expect
      .poll(() => switchboard.health())
      .toEqual([{ name: "home", state: "failed", problem: "The platform said no." }]);
    await expect.poll(() => chat.host).toBeUndefined();
    expect(attempts).toHaveLength(1);
    await switchboard.enable("home");
    await chat.next(/^✅/);
    expect(chat.texts()[0]).toBe("echo: hello");
  });

  test("a token that is revoked during a turn ends the typing signal", async () => {
    let calls = 0;
    const show = async () => {
      calls++;
      throw new PlatformError({ kind: "unauthorized" }, "The token is invalid.");
    };
    const provider = textAgent(() => new Promise(() => {}));
    const { chat, switchboard, audit } = await start({
      chat: testChat({ typing: { everyMs: 10, show } }),
      agents: { agent: { provider, turnTimeoutMs: 1500 } },
    });
    await chat.say("hello");
    await expect.poll(() => switchboard.health()[0].problem).toBe("The token is invalid.");
    await expect.poll(() => audit("TURN_ENDED")).toHaveLength(1);
    expect(calls).toBe(1);
  });

  test("replies that wait for an owner who is then unpaired are not sent", async () => {
    const { chat, switchboard, drained } = await start();
    const attempts = failNext(chat, { kind: "wait", ms: 1000 });
    await chat.say("hello");
    await expect.poll(() => attempts.length).toBe(1);
    await switchboard.unpair("home");
    await drained();
    expect(chat.sent).toEqual([]);
  });

  test("nor are they when the owner was unpaired while nothing was running", async () => {
    const before = await start();
    const attempts = failNext(before.chat, { kind: "wait", ms: MINUTE });
    await before.chat.say("hello");
    await expect.poll(() => attempts.length).toBe(1);
    await before.connection.kill();
    const channels = { home: { adapter: testChat().adapter } };
    await createSwitchboard({ store: before.shared, agents: {}, channels }).unpair("home");
    const { chat, drained } = await start({ shared: before.shared, paired: false });
    await drained();
    expect(chat.sent).toEqual([]);
  });
});

describe("listening", () => {
  test("a failing platform shows in the status, and is tried again", async () => {
    const chat = testChat();
    const { listen } = chat.adapter;
    chat.adapter.listen = () => Promise.reject(new Error("The poll stalled."));
    const { switchboard } = await start({ chat, state: "retrying" });
    expect((await switchboard.status()).channels[0].problem).toBe("The poll stalled.");
    chat.adapter.listen = listen;
    await expect.poll(() => switchboard.health()[0].state).toBe("running");
  });

  test("a refused menu stops nothing", async () => {
    const { chat } = await start({
      chat: testChat({ menu: { publish: () => Promise.reject(new Error("400")) } }),
    });
    expect((await chat.turn("hello"))[0]).toBe("echo: hello");
  });

  test("where the platform drops what nobody takes, a recently active owner is told of a gap once", async () => {
    const lossy = () => testChat({ dropsMissedEvents: true });
    const first = await withTwoOwners({ chat: lossy() });
    const group = { chatId: "-100", chatKind: "group", senderId: OWNER, addressed: true };
    await first.switchboard.admit("home", { chatId: "-100", chatKind: "group", senderId: OWNER });
    await first.chat.turn("hello", group);
    await first.chat.turn("hello");
    await first.switchboard.stop();

    const second = await start({ shared: first.shared, chat: lossy() });
    await second.chat.next(/send it again/);
    await second.switchboard.stop();
    expect(second.chat.sent.map(({ chatId }) => chatId)).toEqual([OWNER]);

    const third = await start({ shared: first.shared, chat: lossy() });
    await third.chat.turn("hello");
    expect(third.chat.sent).toHaveLength(2);
  });
});

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { direct, owner, setUp } from "./support.ts";

const DAY_MS = 86_400_000;
const daysAgo = (days) => ({ sentAt: new Date(Date.now() - days * DAY_MS) });
const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index}`);

describe.each(["socket", "events"])("catching up by %s", (mode) => {
  test("a gap of weeks is read in order and once each, across pages and threads", async () => {
    const { platform, newAdapter, core } = await setUp({ mode, pageSize: 7 });
    const group = platform.createGroup();
    core.pair(group, Date.now() - 30 * DAY_MS);
    const texts = numbered("note", 45);
    platform.withoutEvents(() => {
      const old = platform.say(owner, "before the pairing", { group, ...daysAgo(40) });
      platform.say(owner, "also before it", { group, thread: old, ...daysAgo(35) });
      const recent = platform.say(owner, "lunch?", { group, addressed: false, ...daysAgo(29) });
      for (const [index, text] of texts.entries()) {
        platform.say(owner, text, {
          group,
          thread: [undefined, old, recent][index % 3],
          ...daysAgo(28 - index / 2),
        });
      }
      platform.sendRaw(owner, { subtype: "thread_broadcast", text: "<@U0BOT> both" }, { group, thread: old });
    });
    const first = await core.listen(newAdapter());
    await expect.poll(core.texts).toEqual([...texts, "both"]);
    await first.stop();

    platform.withoutEvents(() => platform.say(owner, "later", { group }));
    await core.listen(newAdapter());
    await expect.poll(core.texts).toEqual([...texts, "both", "later"]);
  });
});

test("a message has the same envelope live and from the history", async () => {
  const { platform, adapter, core, hear } = await setUp();
  const pairedAt = Date.now();
  const group = platform.createGroup();
  const { stop } = await core.listen(adapter);
  const files = [{ name: "a.txt", content: Buffer.from("a") }];
  const live = await hear(
    platform.say(owner, "look 👍", { group, thread: platform.createThread(group), files }),
  );
  await stop();
  await core.state.delete(`cursor:${group}`);
  core.pair(group, pairedAt);
  await core.listen(adapter);
  await expect.poll(() => core.received).toEqual(live);
});

test("a known thread is caught up on however far back it began, without reading all that lies between", async () => {
  const { platform, newAdapter, core, hear } = await setUp();
  const group = platform.createGroup();
  const thread = platform.say(owner, "an old topic", { group, addressed: false, ...daysAgo(100) });
  platform.withoutEvents(() => {
    for (const [index, text] of numbered("talk", 5000).entries()) {
      platform.say(owner, text, { group, addressed: false, ...daysAgo(99 - index / 100) });
    }
  });
  core.pair(group);
  const { stop } = await core.listen(newAdapter());
  await hear(platform.say(owner, "start here", { group, thread }));
  await stop();

  platform.withoutEvents(() => platform.say(owner, "missed", { group, thread, addressed: false }));
  await core.listen(newAdapter());
  await expect.poll(core.texts).toEqual(["missed"]);
  expect(platform.calls("conversations.history")).toHaveLength(2);
});

test("a busy channel whose owner is quiet is read through only once", async () => {
  const { platform, newAdapter, core, hear } = await setUp();
  const group = platform.createGroup();
  core.pair(group, Date.now() - 60 * DAY_MS);
  platform.withoutEvents(() => {
    for (const [index, text] of numbered("talk", 5000).entries()) {
      platform.say(owner, text, { group, addressed: false, ...daysAgo(59 - index / 100) });
    }
  });
  for (const calls of [6, 7]) {
    const { stop } = await core.listen(newAdapter());
    // It waits behind the history, and has no time of its own that could move the cursor.
    await hear(platform.slashCommand(owner, "status", { group }));
    await stop();
    expect(platform.calls("conversations.history")).toHaveLength(calls);
  }
});

test("many idle threads cost no call each", async () => {
  const { platform, newAdapter, core, hear } = await setUp();
  core.pair(direct.chatId, Date.now() - 10 * DAY_MS);
  const { stop } = await core.listen(newAdapter());
  for (const text of numbered("topic", 20)) {
    await hear(
      platform.say(owner, "go on", { thread: platform.say(owner, text, daysAgo(9)), ...daysAgo(8) }),
    );
  }
  await hear(platform.say(owner, "today"));
  await stop();
  const before = platform.calls("conversations.replies").length;
  await core.listen(newAdapter());
  expect(await hear(platform.say(owner, "back"))).toMatchObject([{ text: "back" }]);
  expect(platform.calls("conversations.replies")).toHaveLength(before);
});

test("what Slack gave up on while the database was away comes ahead of new messages, through a rate limit", async () => {
  const { platform, adapter, core, hear } = await setUp({ retryDelaysMs: [] });
  core.pair(direct.chatId);
  const { ended } = await core.listen(adapter);
  core.isStoreDown = true;
  const refused = platform.say(owner, "first");
  expect((await ended).message).toBe("The database is away.");
  platform.say(owner, "second");
  await expect.poll(platform.pendingEvents).toBe(0);
  expect(platform.acknowledged(refused)).toBe(false);

  core.isStoreDown = false;
  platform.answerNext("conversations.history", "", 429, { "retry-after": "1" });
  await core.listen(adapter);
  expect((await hear(platform.say(owner, "third"))).map(({ text }) => text)).toEqual([
    "first",
    "second",
    "third",
  ]);
});

test("a channel that the bot has left holds up no other", async () => {
  const { platform, adapter, core } = await setUp();
  const group = platform.createGroup();
  platform.removeBot(group);
  core.pair(group);
  core.pair(direct.chatId);
  platform.withoutEvents(() => platform.say(owner, "missed"));
  await core.listen(adapter);
  await expect.poll(core.texts).toEqual(["missed"]);
});

test("when signed requests silently stop arriving, the history is read within three minutes", async () => {
  const { platform, adapter, core } = await setUp({ mode: "events" });
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  core.pair(direct.chatId);
  platform.withoutEvents(() => platform.say(owner, "first"));
  await core.listen(adapter);
  await expect.poll(core.texts).toEqual(["first"]);

  platform.withoutEvents(() => platform.say(owner, "second"));
  const [threeMinutesPass] = timers.mock.calls.find(([, ms]) => ms === 180_000);
  threeMinutesPass();
  await expect.poll(core.texts).toEqual(["first", "second"]);
});

import { expect, test } from "vitest";
import { HISTORY, owner, setUp, skipTime } from "./support.ts";

const HOUR_MS = 3_600_000;

/** A bot that was paired to the owner's chat and to a group, and has now been away for an hour. */
async function away(simulation = {}, groupOptions = {}) {
  const bench = await setUp(simulation);
  const group = bench.platform.createGroup(groupOptions);
  bench.platform.say(owner, "before the pairing", { sentAt: new Date(Date.now() - 1000) });
  const run = await bench.listen();
  await bench.hear(bench.platform.say({ id: "7" }, "a stranger"));
  await run.stop();
  bench.values.clear();
  bench.pair(bench.toOwner.chatId, "private");
  bench.pair(group);
  await expect.poll(bench.platform.connected).toBe(false);
  skipTime(HOUR_MS);
  /** Says something a moment after the last thing. */
  const say = (text, options) => {
    skipTime(1);
    return bench.platform.say(owner, text, options);
  };
  return { ...bench, bench, group, say };
}

test("a new session replays nothing, so history gives every message in order, and live ones wait", async () => {
  const { bench, platform, group, say } = await away();
  const [active, archived] = [platform.createThread(group), platform.createThread(group)];
  const secret = platform.createThread(group, { private: true });
  const threads = [undefined, active, archived, secret];
  const missed = Array.from({ length: 24 }, (_, index) => ({
    text: `m${index}`,
    threadId: threads[index % 4],
  }));
  for (const { text, threadId } of missed) say(text, { group, thread: threadId });
  platform.setThreadState(archived, "archived");
  platform.setThreadState(secret, "archived");
  say("elsewhere", { group: platform.createGroup() });

  platform.inject({ kind: "rate-limit", seconds: 1 }, { on: "receive" });
  platform.inject({ kind: "reset" }, { on: "receive" });
  const run = await bench.listen();
  await expect.poll(() => platform.calls(HISTORY).length).toBeGreaterThan(1);
  const heard = await bench.hear(say("live", { group }));
  expect(heard.map(({ text, threadId }) => ({ text, threadId }))).toEqual([...missed, { text: "live" }]);
  expect(
    new Set(heard.map(({ chatId, chatKind, addressed }) => `${chatId} ${chatKind} ${addressed}`)),
  ).toEqual(new Set([`${group} group true`]));

  await run.stop();
  platform.expireSession();
  skipTime(30 * 24 * HOUR_MS);
  await bench.listen();
  expect(await bench.hear(say("a month later", { group }))).toHaveLength(1);
});

test("10,000 missed messages take a hundred calls, and each is the envelope that it would have been live", async () => {
  const { bench, platform } = await away();
  const ids = Array.from({ length: 10_000 }, (_, index) => platform.say(owner, `m${index}`));
  await bench.send("the bot's own");
  await bench.listen();
  await expect.poll(() => bench.received.length, { timeout: 30_000 }).toBe(10_000);
  expect(bench.received.map(({ eventId }) => eventId)).toEqual(ids);
  expect(platform.calls(HISTORY).length).toBeLessThanOrEqual(103);

  bench.paired.length = 0;
  const [fromHistory] = bench.received.splice(0);
  platform.cutConnections();
  await bench.listen();
  platform.redeliver(ids[0]);
  await expect.poll(() => bench.received).toEqual([fromHistory]);
});

test("a forum's posts are found past the first page of archived threads, and quiet threads are not read", async () => {
  const { bench, platform, group, say } = await away({}, { forum: true });
  const threads = Array.from({ length: 130 }, () => platform.createThread(group));
  say("in the first post", { group, thread: threads[0] });
  for (const thread of threads) platform.setThreadState(thread, "archived");
  await bench.listen();
  await expect.poll(bench.texts).toEqual(["in the first post"]);
  expect(platform.calls(HISTORY)).toHaveLength(2);
});

test("history that is silently empty is reported, with the permission, and stops nothing", async () => {
  const { bench, group, say } = await away({ missingPermissions: ["READ_MESSAGE_HISTORY"] });
  say("hidden", { group });
  await bench.listen();
  expect(await bench.hear(say("live", { group }))).toMatchObject([{ text: "live" }]);
  expect(bench.warnings).toEqual([expect.stringMatching(/Read Message History/)]);
});

test("a resume from an old sequence does not offer again what was turned away before a pairing", async () => {
  const bench = await setUp();
  const run = await bench.listen();
  await expect.poll(() => bench.values.get("session")).toBeDefined();
  const beforeTheCrash = bench.values.get("session");
  bench.store = async ({ text }) => (text === "too early" ? "passed" : "taken");
  bench.platform.say(owner, "too early");
  skipTime(1000);
  await bench.hear(bench.platform.say(owner, "/pair ABCD2345"));
  bench.pair(bench.toOwner.chatId, "private");
  await run.stop();
  bench.values.set("session", beforeTheCrash);

  await bench.listen();
  expect(await bench.hear(bench.platform.say(owner, "now"))).toMatchObject([{ text: "now" }]);
});

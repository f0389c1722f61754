import { expect, onTestFinished, test, vi } from "vitest";
import { listening, owner } from "./support.ts";

const LIST = "GET /im/v1/messages";
const HOUR_MS = 3_600_000;

/** A bot that is paired to the owner's chat and to a group, on a Feishu that tries no event twice. */
async function paired(simulation = {}, groupOptions = {}) {
  const bench = await listening({ retryDelaysMs: [], ...simulation });
  const { platform } = bench;
  const group = platform.createGroup(groupOptions);
  await bench.hear(platform.say(owner, "before the pairing", { sentAt: new Date(Date.now() - 1000) }));
  for (const chat of [bench.toOwner, { chatId: group, chatKind: "group" }])
    bench.paired.push({ ...chat, pairedAt: Date.now() });
  return Object.assign(bench, {
    group,
    /** Says something a moment after the last thing. */
    say(text, options = {}, person = owner) {
      platform.advanceClock(1);
      return platform.say(person, text, options);
    },
    /** What `act` says reaches the bot by history alone. */
    async outage(act) {
      platform.cutConnections();
      await bench.ended;
      platform.advanceClock(8 * HOUR_MS);
      platform.withoutEvents(act);
      Object.assign(bench, await bench.listen());
    },
  });
}

test.each([false, true])(
  "what Feishu gave up on is read in order and once each, ahead of live messages (topic group: %s)",
  async (topics) => {
    const { platform, group, say, outage, hear, send } = await paired({}, { topics });
    const threads = [undefined, platform.createThread(group), platform.createThread(group)];
    const missed = Array.from({ length: 180 }, (_, index) => ({
      text: `m${index}`,
      threadId: threads[index % 3],
    }));
    await send("the bot's own", { chatId: group, chatKind: "group" });
    await outage(() => {
      for (const { text, threadId } of missed) say(text, { group, thread: threadId });
      platform.recall(say("recalled", { group }));
      say("elsewhere", { group: platform.createGroup() });
      platform.answerNext(LIST, { code: 99991400 }, 429, { "x-ogw-ratelimit-reset": "1" });
    });
    const live = say("live", { group });
    await expect.poll(() => platform.acknowledged(live), { timeout: 5000 }).toBe(true);
    const heard = (await hear(live)).filter(({ addressed }) => addressed);
    expect(heard.map(({ text, threadId }) => ({ text, threadId }))).toEqual([...missed, { text: "live" }]);

    await outage(() => {});
    expect(await hear(say("later", { group }))).toMatchObject([{ text: "later" }]);
  },
);

test("a message from history is the envelope that it was live, and an outsider still has no id", async () => {
  const bench = await paired();
  const { platform, group, say, hear } = bench;
  const own = await bench.send("Done.", { chatId: group, chatKind: "group" });
  say("why?", { group, replyTo: own, addressed: false });
  say("look", { group, files: [{ name: "a.png", content: Buffer.of(1), picture: true }] });
  const live = await hear(say("let me in", { group }, { ...owner, standIn: true }));
  expect(live.map(({ senderId }) => senderId)).toEqual([owner.id, owner.id, null]);

  platform.cutConnections();
  await bench.ended;
  await bench.state.delete(`cursor:${group}`);
  await bench.listen();
  await expect.poll(() => bench.received).toEqual(live);
});

test("a thread that is in use is read however far back it began", async () => {
  const { platform, group, say, outage, hear, received } = await paired();
  const thread = platform.createThread(group);
  say("start", { group, thread });
  for (let count = 0; count < 200; count++) platform.createThread(group);
  platform.advanceClock(HOUR_MS);
  await hear(say("an hour on", { group }));
  await outage(() => say("go on", { group, thread, addressed: false }));
  await expect.poll(() => received).toMatchObject([{ text: "go on", threadId: thread }]);
});

test("without a scope the group is told once for each outage, and other chats still catch up", async () => {
  const scopes = ["im:message", "im:message.p2p_msg:readonly", "im:message.group_at_msg:readonly"];
  const { group, say, outage, hear, received, told } = await paired({ scopes });
  await outage(() => say("private"));
  await expect.poll(() => received.splice(0)).toMatchObject([{ text: "private" }]);
  await hear(say("live", { group }));
  expect(told).toEqual([[group, expect.stringContaining("im:message.group_msg")]]);

  await outage(() => {});
  await hear(say("a moment later", { group }));
  expect(told).toHaveLength(1);

  onTestFinished(() => void vi.useRealTimers());
  await outage(() => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + HOUR_MS }));
  await hear(say("an hour later", { group }));
  expect(told).toHaveLength(2);
});

test("a group that the bot has left is not told anything", async () => {
  const { platform, group, say, outage, hear, told } = await paired();
  await outage(() => platform.removeBot(group));
  await expect.poll(() => platform.calls(LIST)).toHaveLength(2);
  await hear(say("still here"));
  expect(told).toEqual([]);
});

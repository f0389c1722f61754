import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { failure, listening, owner } from "./support.ts";

const ALLOW = [{ label: "Allow", value: "coffer:allow" }];

test("in a server, the bot is addressed by its name, its role or a reply, and by nothing else", async () => {
  const { platform, hear, send } = await listening();
  const { botId, botRoleId } = platform;
  const group = platform.createGroup();
  const heard = async (text, options) =>
    (await hear(platform.say(owner, text, { group, addressed: false, ...options }))).map(
      (envelope) => `${envelope.addressed}: ${envelope.text}`,
    );
  expect(await heard(`<@!${botId}>  /new`)).toEqual(["true: /new"]);
  expect(await heard(`<@&${botRoleId}> go`)).toEqual(["true: go"]);
  expect(await heard(`ask <@7> <:ship:12345> <@${botId}>`)).toEqual(["true: ask @user7 :ship:"]);
  expect(await heard("why?", { replyTo: await send("red", { chatId: group }) })).toEqual(["true: why?"]);
  expect(await heard("@everyone lunch, <@&55>?")).toEqual(["false: @everyone lunch, <@&55>?"]);
  expect(await heard("<@7> /stop")).toEqual([]);
});

test("bots, webhooks and Discord itself are nobody, and notices and malformed messages give nothing", async () => {
  const { platform, hear } = await listening();
  const senders = async (fields) =>
    (await hear(platform.sendRaw(owner, { content: "hi", ...fields }))).map(({ senderId }) => senderId);
  expect(await senders({ author: { id: owner.id, bot: true } })).toEqual([null]);
  expect(await senders({ author: { id: owner.id, system: true } })).toEqual([null]);
  expect(await senders({ webhook_id: owner.id })).toEqual([null]);
  expect(await senders({ type: 18 })).toEqual([]);
  expect(await senders({ author: null })).toEqual([]);
  expect(await senders({})).toEqual([owner.id]);
});

test("a thread that began before a restart is looked up once, and keeps its place in line", async () => {
  const bench = await listening();
  const { platform } = bench;
  const group = platform.createGroup();
  const thread = platform.createThread(group);
  await bench.hear(platform.say(owner, "hello", { group }));
  await bench.stop();
  await bench.listen();
  platform.say(owner, "one", { group, thread });
  platform.say(owner, "two", { group, thread });
  expect(await bench.hear(platform.say(owner, "three"))).toMatchObject([
    { text: "one", chatId: group, threadId: thread },
    { text: "two", chatId: group, threadId: thread },
    { text: "three" },
  ]);
  expect(platform.calls("GET /channels/:id")).toHaveLength(1);
});

test("a forward waits for its comment and brings its embeds, and a sticker is named", async () => {
  const { platform, hear } = await listening();
  const embeds = [{ title: "Build failed", fields: [{ name: "Branch", value: "main" }] }];
  const [forward] = await hear(platform.sendRaw(owner, { message_snapshots: [{ message: { embeds } }] }));
  expect(forward).toMatchObject({
    text: "",
    quotes: [{ kind: "forward", text: "Build failed\nBranch: main" }],
    more: { waitMs: 1000 },
  });
  expect(await hear(platform.sendRaw(owner, { sticker_items: [{}] }))).toMatchObject([
    { unreadable: "sticker" },
  ]);
});

test("an attachment whose link has expired is fetched by a new one", async () => {
  const { platform, adapter, hear, signal } = await listening();
  const files = [{ name: "a.txt", content: Buffer.from("alpha") }];
  const [{ attachments }] = await hear(platform.say(owner, "", { files }));
  const fetched = () => buffer(adapter.files.download(attachments[0], signal));
  platform.advanceClock(2 * 86_400_000);
  expect(String(await fetched())).toBe("alpha");
  platform.answerNext("GET /channels/:id/messages/:id", { code: 10008, message: "Unknown Message" }, 404);
  expect(await failure(fetched())).toMatchObject({ kind: "refused" });
});

test("a tap is answered once it is stored, or within 3 s while the store is slow", async () => {
  const bench = await listening();
  const { platform } = bench;
  const id = await bench.adapter.buttons.send(
    bench.toOwner,
    { text: plainText("Run it?") },
    ALLOW,
    bench.signal,
  );
  const answersWhenStored = [];
  bench.store = async () => answersWhenStored.push(...platform.interactionAnswers());
  platform.tap(owner, platform.messages()[0], "Allow");
  await expect.poll(platform.interactionAnswers).toEqual([{ type: 6 }]);
  expect(answersWhenStored).toEqual([null]);
  expect(bench.received).toMatchObject([{ tap: "coffer:allow", messageId: id, language: "en-US" }]);

  bench.store = () => new Promise(() => {});
  platform.tap(owner, platform.messages()[0], "Allow");
  await expect.poll(platform.interactionAnswers).toEqual([{ type: 6 }, { type: 6 }]);
});

test("a slash command is the text that it stands for, and only an owner's is answered", async () => {
  const bench = await listening();
  const { platform } = bench;
  await bench.adapter.menu.publish([{ name: "stop", description: "Stops." }], bench.signal);
  bench.store = async ({ senderId }) => (senderId === owner.id ? "taken" : "passed");
  const group = platform.createGroup();
  const thread = platform.createThread(group);
  await bench.hear(platform.useCommand({ id: "7" }, "stop", undefined, { group }));
  expect(
    await bench.hear(platform.useCommand(owner, "stop", "tell @everyone", { group, thread })),
  ).toMatchObject([
    { text: "/stop tell @everyone", chatId: group, threadId: thread, senderId: owner.id, addressed: true },
  ]);
  await expect.poll(platform.interactionAnswers).toMatchObject([null, { type: 4, data: { flags: 68 } }]);
  expect(platform.pings()).toEqual([]);
});

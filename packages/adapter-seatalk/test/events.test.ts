import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { expect, onTestFinished, test } from "vitest";
import { seatalk } from "../src/index.ts";
import { listening, owner, toOwner } from "./support.ts";

const DIRECT = "message_from_bot_subscriber";
const MENTION = "new_mentioned_message_received_from_group_chat";
const THREAD = "new_message_received_from_thread";
const bot = { username: "Coffer (Bot)", seatalk_id: "92", employee_code: "", email: "" };
const fan = {
  username: "Coffer (Bot) Fan",
  seatalk_id: "93",
  employee_code: "e_fan",
  email: "fan@example.com",
};
const outsider = { username: "Guest", seatalk_id: "94", employee_code: "", email: "" };
const everyone = { username: "", seatalk_id: "0", employee_code: "", email: "" };
const picture = { name: "shot.png", content: Buffer.from("\x89PNG-bytes", "latin1"), picture: true };

const inGroup = (plain_text, mentioned_list, more = {}) => ({
  group_id: "g",
  message: {
    message_id: "m",
    sender: { employee_code: "4242" },
    tag: "text",
    text: { plain_text, mentioned_list },
    ...more,
  },
});

test.each([
  ["@Coffer (Bot) /agent codex", [bot], "/agent codex"],
  ["@Coffer (Bot)\u00a0/new", [bot], "/new"],
  ["@Coffer (Bot)/new", [bot], "/new"],
  ["@Coffer (Bot), /new", [bot], "/new"],
  ["@Coffer (Bot) ，你好", [bot], "你好"],
  ["@Coffer (Bot) :) hi", [bot], ":) hi"],
  ["/new@Coffer (Bot)", [bot], "/new"],
  ["/model@Coffer (Bot) fast", [bot], "/model fast"],
  ["please @Coffer (Bot) look\n  here", [bot], "please look\n  here"],
  ["@Coffer (Bot) Fan asks @Coffer (Bot) this", [fan, bot], "@Coffer (Bot) Fan asks this"],
  ["@Coffer (Bot) Fan @Coffer (Bot) /status", [fan, bot], "/status"],
  ["@Guest @Coffer (Bot) /status", [outsider, bot], "/status"],
  ["@All @Coffer (Bot) hi", [everyone, bot], "@All hi"],
])("%j loses the bot's mention", async (typed, mentions, text) => {
  const { platform, hear } = await listening();
  expect(await hear(platform.emit(MENTION, inGroup(typed, mentions)))).toMatchObject([
    { text, addressed: true },
  ]);
});

test("once the bot has been mentioned alone, it tells itself from an outsider", async () => {
  const { platform, hear } = await listening();
  await hear(platform.emit(MENTION, inGroup("@Coffer (Bot) hi", [bot])));
  const both = inGroup("@Guest wants @Coffer (Bot) to help", [outsider, bot]);
  expect(await hear(platform.emit(MENTION, both))).toMatchObject([{ text: "@Guest wants to help" }]);
  expect(await hear(platform.emit(THREAD, inGroup("/new @Guest", [outsider])))).toEqual([]);
});

test("the only account that a mention event names is the bot, whatever else is said of it", async () => {
  const { platform, hear } = await listening();
  const withEmail = { ...bot, email: "bot@example.com" };
  await hear(platform.emit(MENTION, inGroup("@Coffer (Bot) hi", [withEmail])));
  expect(await hear(platform.emit(THREAD, inGroup("@Coffer (Bot) /new", [withEmail])))).toMatchObject([
    { text: "/new", addressed: true },
  ]);
});

test("ids that come as numbers are read", async () => {
  const { platform, hear } = await listening();
  const message = { message_id: 1, thread_id: 0, quoted_message_id: 0, tag: "text", text: { content: "hi" } };
  const [envelope] = await hear(platform.emit(DIRECT, { seatalk_id: 91, employee_code: 4242, message }));
  expect(envelope).toEqual({
    ...toOwner,
    eventId: expect.any(String),
    sentAt: expect.any(Number),
    messageId: "1",
    senderId: "4242",
    text: "hi",
  });
});

test("a message that arrives as two events is one envelope, whichever comes first", async () => {
  const { platform, hear, send } = await listening({ doubleEvents: true });
  const group = platform.createGroup();
  const thread = await send("root", { chatId: group, chatKind: "group" });
  expect(await hear(platform.say(owner, "/new", { group, thread }))).toMatchObject([{ text: "/new" }]);
  const [first, second] = await hear(platform.say(owner, "again", { group, thread }));
  expect(first).toMatchObject({ text: "again", addressed: true, threadId: thread });
  expect(second).toEqual(first);
});

test("in a thread, replies to the bot and files count, and other talk does not", async () => {
  const { platform, hear, send } = await listening();
  const group = platform.createGroup();
  const thread = platform.createThread(group);
  await hear(platform.say(owner, "hello", { group, thread }));
  const answer = await send("hi", { chatId: group, chatKind: "group", threadId: thread });
  const ownRoot = await send("news", { chatId: group, chatKind: "group" });
  const addressed = async (text, options) =>
    (await hear(platform.say(owner, text, { group, thread, addressed: false, ...options })))[0].addressed;

  expect(await addressed("lunch?")).toBe(false);
  expect(await addressed("why?", { replyTo: answer })).toBe(true);
  expect(await addressed("go on", { thread: ownRoot })).toBe(true);
  expect(await addressed("", { files: [picture] })).toBe(true);
});

test("after a restart the bot still knows its own messages and its own id", async () => {
  const { platform, host, hear, send, stopping, ended } = await listening();
  const group = platform.createGroup();
  const thread = platform.createThread(group);
  await hear(platform.say(owner, "hello", { group, thread }));
  await hear(platform.emit(MENTION, inGroup("@Coffer (Bot) hi", [bot])));
  const answer = await send("hi", { chatId: group, chatKind: "group", threadId: thread });
  const ownRoot = await send("news", { chatId: group, chatKind: "group" });
  stopping.abort();
  await ended;

  const again = new AbortController();
  onTestFinished(() => again.abort());
  void seatalk(platform.adapterOptions).listen(host, again.signal);
  await expect.poll(() => host.connections).toBe(2);
  platform.say(owner, "why?", { group, thread, addressed: false, replyTo: answer });
  platform.say(owner, "go on", { group, thread: ownRoot, addressed: false });
  const last = platform.emit(MENTION, inGroup("@Guest wants @Coffer (Bot) to help", [outsider, bot]));
  const texts = (await hear(last)).filter((envelope) => envelope.addressed).map((envelope) => envelope.text);
  expect(texts.sort()).toEqual(["@Guest wants to help", "go on", "why?"]);
});

test("a slow look-up lets no later message of the group overtake", async () => {
  const { platform, host, hear } = await listening();
  host.state.get = () => new Promise((resolve) => setTimeout(resolve, 50));
  platform.emit(THREAD, inGroup("first", [], { thread_id: "t" }));
  const envelopes = await hear(platform.emit(MENTION, inGroup("second", [])));
  expect(envelopes.map((envelope) => envelope.text)).toEqual(["first", "second"]);
});

test.each([
  ["@Coffer (Bot) Fan have a look", [fan], []],
  ["@Guest have a look", [outsider], []],
  ["is @Guest right?", [outsider], ["is @Guest right?"]],
])(
  "the reply %j to the bot is for it only if it opens with no other name",
  async (typed, mentions, texts) => {
    const { platform, hear, send } = await listening();
    await hear(platform.emit(MENTION, inGroup("@Coffer (Bot) hi", [bot])));
    const thread_id = await send("news", { chatId: platform.createGroup(), chatKind: "group" });
    const envelopes = await hear(platform.emit(THREAD, inGroup(typed, mentions, { thread_id })));
    expect(envelopes.filter((envelope) => envelope.addressed).map((envelope) => envelope.text)).toEqual(
      texts,
    );
  },
);

test("a forward waits for its comment", async () => {
  const { platform, hear } = await listening();
  const forward = platform.say(owner, "bonjour", { forwardedFrom: { id: "9001" } });
  expect(await hear(forward)).toMatchObject([{ more: { waitMs: 1500 } }]);
});

test("events that SeaTalk gave up on during an outage are stored after it, in order", async () => {
  const { platform, adapter, host, signal, received } = await listening({
    retryDelaysMs: [],
    answerTimeoutMs: 50,
  });
  adapter.attach(host, signal);
  const { receive } = host;
  host.receive = () => Promise.reject(new Error("The database is away."));
  const ids = ["one", "two"].map((text) => platform.say(owner, text));
  await expect.poll(platform.pendingEvents).toBe(0);
  host.receive = receive;
  await expect.poll(() => received.map((envelope) => envelope.text)).toEqual(["one", "two"]);
  expect(ids.map(platform.acknowledged)).toEqual([false, false]);
});

test.each([
  ["another bot", MENTION, inGroup("hi", [], { sender: { employee_code: "4242", sender_type: 2 } })],
  ["no sender", MENTION, inGroup("hi", null, { sender: null })],
  ["an outsider in private", DIRECT, { seatalk_id: "4242", employee_code: "", message: { tag: "text" } }],
  [
    "an outsider's tap",
    "interactive_message_click",
    { seatalk_id: "4242", value: "coffer:a", group_id: "g" },
  ],
])("%s is nobody", async (_, type, event) => {
  const { platform, hear } = await listening();
  const [envelope] = await hear(platform.emit(type, event));
  expect(envelope.senderId).toBeNull();
  expect(envelope.chatId).not.toBe("4242");
});

test.each(["", "0", null, undefined])("a thread id of %j is no thread", async (thread_id) => {
  const { platform, hear } = await listening();
  const [envelope] = await hear(platform.emit(MENTION, inGroup("hi", [], { thread_id })));
  expect(envelope).not.toHaveProperty("threadId");
});

test("two taps on one card are two events", async () => {
  const { platform, adapter, signal, received } = await listening();
  await adapter.buttons.send(toOwner, { text: plainText("?") }, [{ label: "A", value: "coffer:a" }], signal);
  platform.tap(owner, platform.messages()[0], "A");
  platform.tap(owner, platform.messages()[0], "A");
  await expect.poll(() => new Set(received.map((envelope) => envelope.eventId)).size).toBe(2);
});

test("a picture waits for its text, and the text for nothing", async () => {
  const { platform, hear } = await listening();
  const [first, second] = await hear(platform.say(owner, "what is this?", { files: [picture] }));
  expect(first).toMatchObject({ text: "", attachments: [{}], more: { waitMs: 1500 } });
  expect(second.text).toBe("what is this?");
  expect(second.more).toBeUndefined();
});

test("in a group's main chat a picture comes by quote", async () => {
  const { platform, adapter, signal, hear } = await listening();
  const [{ quotes }] = await hear(
    platform.say(owner, "see", { group: platform.createGroup(), files: [picture] }),
  );
  const { attachments } = await adapter.quotes.fetch(quotes[0].ref, signal);
  expect(await buffer(adapter.files.download(attachments[0], signal))).toEqual(picture.content);
});

test("a quoted forward and a quoted card are read", async () => {
  const { platform, adapter, signal } = await listening();
  const forward = platform.say(owner, "it broke", { forwardedFrom: { id: "9001", name: "stranger" } });
  const card = await adapter.buttons.send(toOwner, { text: plainText("Run it?") }, [], signal);
  expect((await adapter.quotes.fetch(forward, signal)).text).toBe("stranger@example.com: it broke");
  expect((await adapter.quotes.fetch(card, signal)).text).toBe("Run it?");
});

test("forwarded history is read to the bottom, in each of its spellings", async () => {
  const { platform, hear } = await listening();
  const history = (tag, content) => ({ tag, [tag]: { content } });
  const message = history("combined_forwarded_chat_history", [
    { tag: "text", sender: { email: "a@example.com" }, text: { content: "/new" } },
    history("combined_forwarded_message_history", [
      { tag: "text", text: { plain_text: "deeper" } },
      history("combined_forwarded_chat_history", [
        { tag: "file", file: { content: "u", filename: "a.pdf" } },
      ]),
    ]),
    { tag: "image", image: null },
    null,
  ]);
  const [envelope] = await hear(platform.emit(DIRECT, { employee_code: "4242", message }));
  expect(envelope.text).toBe("");
  expect(envelope.quotes).toEqual([
    { kind: "forward", author: "a@example.com", text: "/new" },
    { kind: "forward", text: "deeper" },
    { kind: "forward", attachments: [{ ref: "u", name: "a.pdf" }] },
    { kind: "forward", text: "[image]" },
    { kind: "forward", text: "[a message that could not be read]" },
  ]);
});

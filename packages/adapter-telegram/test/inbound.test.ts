import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { listening, owner, ownerChat, png, setUp, stranger } from "./harness.ts";

const user = (id, first_name) => ({ id, is_bot: false, first_name });

describe("groups", () => {
  test.each([
    ["@demo_bot run it", { text: "run it", addressed: true }],
    ["please @Demo_Bot run it", { text: "please run it", addressed: true }],
    ["@demo_bot /new", { text: "/new", addressed: true }],
    ["@demo_bot, /new", { text: "/new", addressed: true }],
    ["@demo_bot :) hi", { text: ":) hi", addressed: true }],
    ["/Agent@DEMO_BOT  codex", { text: "/Agent  codex", addressed: true }],
    ["／agent@demo_bot codex", { text: "／agent codex", addressed: true }],
    ["/status", { text: "/status", addressed: false }],
    ["@demo_bot_two hello", { text: "@demo_bot_two hello", addressed: false }],
    ["mail me@demo_bot.example", { text: "mail me@demo_bot.example", addressed: false }],
    ["see x.example/@demo_bot", { text: "see x.example/@demo_bot", addressed: false }],
    ["/new@other_bot", undefined],
  ])("%s", async (text, expected) => {
    const { platform, heard } = await listening();
    const group = platform.createGroup();
    const envelopes = await heard(() => platform.say(owner, text, { group, addressed: false }));
    expect(envelopes).toMatchObject(expected ? [expected] : []);
  });

  test("the bot's name in code is no mention", async () => {
    const { platform, heard } = await listening();
    const fields = { text: "try @demo_bot", entities: [{ type: "code", offset: 4, length: 9 }] };
    const envelopes = await heard(() => platform.sendRaw(owner, fields, { group: platform.createGroup() }));
    expect(envelopes).toMatchObject([{ text: "try @demo_bot", addressed: false }]);
  });

  test("under privacy mode a command and a reply to the bot still arrive, and neither opens a thread", async () => {
    const { platform, adapter, signal, heard } = await listening({ simulator: { privacyMode: true } });
    const group = platform.createGroup();
    const forum = platform.createGroup();
    await adapter.send({ chatId: group, chatKind: "group" }, { text: plainText("earlier") }, signal);
    const envelopes = await heard(() => {
      platform.say(owner, "hello", { group: forum, thread: platform.createThread(forum) });
      platform.say(owner, "hello", { group });
      platform.say(owner, "/status", { group });
      return platform.say(owner, "why?", { group, replyTo: platform.messages()[0].id });
    });
    expect(envelopes).toMatchObject([
      { text: "/status", addressed: true, threadId: undefined },
      { text: "why?", addressed: true, threadId: undefined, quotes: [{ kind: "reply", text: "earlier" }] },
    ]);
  });

  test.each([
    { from: user(1087968824, "Group") },
    { from: user(136817688, "Channel") },
    { from: user(777000, "Telegram") },
    { sender_chat: { id: -1001, type: "channel" } },
    { from: undefined },
  ])("%j is nobody", async (sender) => {
    const { platform, heard } = await listening();
    const group = platform.createGroup();
    const envelopes = await heard(() => platform.sendRaw(owner, { text: "/pair X", ...sender }, { group }));
    expect(envelopes).toMatchObject([{ senderId: null }]);
  });

  test("a topic is a thread, General is none, and a topic's opening is no reply to the bot", async () => {
    const { platform, heard } = await listening();
    const group = platform.createGroup();
    const thread = platform.createThread(group);
    const privateTopic = platform.createThread(owner.id);
    const envelopes = await heard(() => {
      platform.say(owner, "small talk", { group, thread, addressed: false });
      platform.say(owner, "in General", { group });
      return platform.say(owner, "in private", { thread: privateTopic });
    });
    expect(envelopes).toMatchObject([
      { threadId: thread, addressed: false, quotes: undefined },
      { threadId: undefined },
      { threadId: privateTopic, chatKind: "private" },
    ]);
  });

  test("a move is told after the messages before it and before those after it", async () => {
    const { platform, host, listen, heard } = await setUp();
    const steps = [];
    const later = (step) => new Promise((resolve) => setImmediate(() => resolve(steps.push(step))));
    host.chatMoved = (from, to) => later(`${from} > ${to}`);
    host.store = ({ text }) => (text === "before" ? later(text) : steps.push(text));
    const old = platform.createGroup({ basic: true });
    platform.say(owner, "before", { group: old });
    const group = platform.upgradeGroup(old);
    const last = platform.say(owner, "after", { group });
    listen();
    await heard(() => last);
    expect(steps).toEqual(["before", `${old} > ${group}`, `${old} > ${group}`, "after"]);
  });
});

test.each([
  ["set BOT_NAME=@demo_bot and greet @demo_bot", "set BOT_NAME=@demo_bot and greet @demo_bot"],
  ["@demo_bot: /new", "/new"],
  ["/new@demo_bot", "/new"],
])("in a private chat the bot's name is cut only where it addresses: %s", async (typed, text) => {
  const { platform, heard } = await listening();
  expect(await heard(() => platform.say(owner, typed))).toMatchObject([{ text }]);
});

describe("other people's words", () => {
  test.each([
    [{ forward_origin: { type: "hidden_user", sender_user_name: "Hidden" } }, "Hidden"],
    [{ forward_origin: { type: "channel", chat: { id: -1, type: "channel", title: "News" } } }, "News"],
    [{ via_bot: { id: 7, is_bot: true, username: "inline_bot" } }, "@inline_bot"],
  ])("%j is material, and addresses nobody", async (fields, author) => {
    const { platform, heard } = await listening();
    const text = "/new@demo_bot";
    const group = platform.createGroup();
    expect(await heard(() => platform.sendRaw(owner, { text, ...fields }, { group }))).toMatchObject([
      { text: "", addressed: false, senderId: owner.id, quotes: [{ kind: "forward", author, text }] },
    ]);
  });

  test("a reply brings its author and files, or only the part that was quoted", async () => {
    const { platform, heard } = await listening();
    const group = platform.createGroup();
    const files = [{ name: "log.txt", content: new Uint8Array(3) }];
    const replyTo = platform.say(stranger, "it broke today", { group, files, addressed: false });
    const external_reply = { origin: { type: "user", sender_user: user(1, "Elsewhere") } };
    const envelopes = await heard(() => {
      platform.say(owner, "look", { group, replyTo });
      platform.sendRaw(owner, { text: "this", quote: { text: "broke" } }, { group, replyTo });
      return platform.sendRaw(owner, { text: "that", quote: { text: "far" }, external_reply });
    });
    expect(envelopes.slice(-3).map((envelope) => envelope.quotes)).toMatchObject([
      [{ kind: "reply", author: "Stranger", text: "it broke today", attachments: [{ name: "log.txt" }] }],
      [{ text: "broke" }],
      [{ author: "Elsewhere", text: "far" }],
    ]);
  });
});

describe("messages in parts", () => {
  test("three photos are one album with its caption, each at full size", async () => {
    const { platform, adapter, signal, heard } = await listening();
    const files = [1, 2, 3].map((side) => ({ name: "a.png", content: png(side, side), picture: true }));
    const parts = await heard(() => platform.say(owner, "compare these", { files }));
    expect(parts.map((part) => part.text)).toEqual(["compare these", "", ""]);
    expect(parts[0].more).toEqual({ waitMs: 1000, group: expect.any(String) });
    expect(parts.map((part) => part.more)).toEqual(Array(3).fill(parts[0].more));
    const downloads = parts.map((part) => buffer(adapter.files.download(part.attachments[0], signal)));
    expect(await Promise.all(downloads)).toEqual(files.map((file) => file.content));
  });

  test("an album with its caption last is addressed whole, and another member's is not", async () => {
    const { platform, listen, heard } = await setUp();
    const group = platform.createGroup();
    const part = { media_group_id: "1", document: { file_id: "a" } };
    platform.sendRaw(owner, part, { group });
    platform.sendRaw(stranger, part, { group });
    const last = platform.sendRaw(owner, { ...part, caption: "@demo_bot read" }, { group });
    listen();
    expect((await heard(() => last)).map((envelope) => envelope.addressed)).toEqual([true, false, true]);
  });

  test.each([
    [2047, undefined],
    [2048, { waitMs: 1000, separator: "\n", minLength: 2016 }],
    [3990, { waitMs: 2000, separator: "\n", minLength: 74 }],
    [4090, { waitMs: 2000, separator: "\n", minLength: 0 }],
    [4096, { waitMs: 2000, separator: "", minLength: 0 }],
  ])("a part of %i characters gives %j", async (length, more) => {
    const { platform, heard } = await listening();
    expect((await heard(() => platform.say(owner, "a".repeat(length))))[0].more).toEqual(more);
  });
});

test("an envelope has the message's id and its sender's language", async () => {
  const { platform, heard } = await listening();
  const id = platform.say({ ...owner, language: "zh-hans" }, "你好");
  expect(await heard(() => id)).toMatchObject([{ messageId: id, language: "zh-hans" }]);
});

describe("content", () => {
  const paragraph = (text) => ({ type: "paragraph", text });

  test("a rich message reads as Markdown, with its files", async () => {
    const { platform, heard } = await listening();
    const blocks = [
      { type: "heading", size: 2, text: "Plan" },
      paragraph(["See ", { type: "url", text: { type: "bold", text: "this" }, url: "https://a.example" }]),
      {
        type: "list",
        items: [{ label: "1.", has_checkbox: true, blocks: [paragraph({ type: "code", text: "x" })] }],
      },
      { type: "pre", language: "py", text: "pass" },
      { type: "table", cells: [[{ text: "a" }, {}]] },
      { type: "blockquote", blocks: [paragraph("said")] },
      { type: "collage", blocks: [{ type: "photo", photo: [{ file_id: "p" }], caption: { text: "shot" } }] },
      { type: "not_invented_yet", text: "new" },
    ];
    expect(await heard(() => platform.sendRaw(owner, { rich_message: { blocks } }))).toMatchObject([
      {
        text: "## Plan\n\nSee this (https://a.example)\n\n1. [ ] `x`\n\n```py\npass\n```\n\n| a |  |\n\n> said\n\nshot\n\nnew",
        attachments: [{ ref: "p" }],
      },
    ]);
  });

  test.each([
    [
      {
        text: "read this now",
        entities: [{ type: "text_link", offset: 5, length: 4, url: "https://a.example" }],
      },
      { text: "read this (https://a.example) now" },
    ],
    [
      { text: "drop prod staging", entities: [{ type: "strikethrough", offset: 5, length: 4 }] },
      { text: "drop ~~prod~~ staging" },
    ],
    [
      {
        text: "she said\nread this\nnow\nwhy?",
        entities: [
          { type: "blockquote", offset: 9, length: 13 },
          { type: "text_link", offset: 14, length: 4, url: "https://a.example" },
        ],
      },
      { text: "she said\n> read this (https://a.example)\n> now\nwhy?" },
    ],
    [
      { text: "fix\nx = 1 please", entities: [{ type: "pre", offset: 4, length: 5, language: "py" }] },
      { text: "fix\n```py\nx = 1\n```\n please" },
    ],
    [{ text: "/new", entities: [{ type: "pre", offset: 0, length: 4 }] }, { text: "/new" }],
    [
      { text: "see a.example", link_preview_options: { url: "http://a.example/" } },
      { text: "see a.example" },
    ],
    [
      {
        forward_origin: { sender_user_name: "News" },
        text: "Out now",
        link_preview_options: { url: "https://a.example" },
        reply_markup: { inline_keyboard: [[{ text: "Read", url: "https://b.example" }, { text: "Like" }]] },
      },
      { quotes: [{ text: "Out now\n[Button: Read (https://b.example)]\n[Preview: https://a.example]" }] },
    ],
    [
      { location: { latitude: 1.29, longitude: 103.85 } },
      { text: "[Location: latitude 1.29, longitude 103.85]", unreadable: undefined },
    ],
    [
      { venue: { title: "Café", address: "1 High St" }, location: { latitude: 0, longitude: -2 } },
      { text: "[Place: Café, 1 High St, latitude 0, longitude -2]" },
    ],
    [
      { contact: { first_name: "Support", phone_number: "+15550100" } },
      { text: "[Contact: Support, +15550100]" },
    ],
    [
      { forward_origin: {}, poll: { question: "When?", options: [{ text: "Monday", voter_count: 2 }] } },
      { text: "", quotes: [{ text: "[Poll: When?]\n- Monday (votes: 2)" }] },
    ],
    [
      { checklist: { title: "Release", tasks: [{ text: "tag", completion_date: 1 }, { text: "ship" }] } },
      { text: "[Checklist: Release]\n- [x] tag\n- [ ] ship" },
    ],
    [{ dice: { emoji: "🎲", value: 4 } }, { text: "[Dice roll: 🎲 4]" }],
    [{ poll: { question: 7 } }, { text: "", unreadable: "poll" }],
    [
      { forward_origin: {}, voice: { file_id: "v" } },
      { quotes: [{ text: "(voice note)", attachments: [{ ref: "v", name: "voice.ogg" }] }] },
    ],
    [{ sticker: { file_id: "s" } }, { text: "", unreadable: "sticker" }],
    [
      { voice: { file_id: "v" }, caption: "listen" },
      { text: "listen", unreadable: "voice note" },
    ],
    [{ video: { file_id: "v", file_size: 9 } }, { attachments: [{ ref: "v", name: "video.mp4", bytes: 9 }] }],
    [{ animation: { file_id: "g" }, document: { file_id: "g" } }, { attachments: [{ ref: "g" }] }],
  ])("%j", async (fields, expected) => {
    const { platform, heard } = await listening();
    expect(await heard(() => platform.sendRaw(owner, fields))).toMatchObject([expected]);
  });

  test("an edit that was queued before the start, and a service message, run nothing", async () => {
    const { platform, listen, heard } = await setUp();
    platform.editMessage(platform.say(owner, "first"), "second");
    const last = platform.sendRaw(owner, { pinned_message: { text: "first" } });
    listen();
    expect(await heard(() => last)).toMatchObject([{ text: "first" }]);
  });

  test("a file over the limit is refused for good", async () => {
    const { platform, adapter, signal, heard } = await listening();
    const files = [{ name: "big.zip", content: new Uint8Array(adapter.files.maxDownloadBytes + 1) }];
    const [{ attachments }] = await heard(() => platform.say(owner, "", { files }));
    await expect(buffer(adapter.files.download(attachments[0], signal))).rejects.toMatchObject({
      failure: { kind: "refused" },
      message: expect.stringContaining("too big"),
    });
  });

  test("a tap is answered when Coffer takes it, and a stranger's is left in silence", async () => {
    const { platform, adapter, host, signal, heard } = await listening();
    host.store = async ({ senderId }) => (senderId === owner.id ? "taken" : "passed");
    await adapter.buttons.send(
      ownerChat,
      { text: plainText("?") },
      [{ label: "Go", value: "coffer:1" }],
      signal,
    );
    await heard(() => platform.say(owner, "hi"));
    platform.tap(stranger, platform.messages()[0], "Go");
    platform.tap(owner, platform.messages()[0], "Go");
    await expect.poll(platform.unansweredTaps).toBe(1);
    expect(platform.calls("answerCallbackQuery")).toHaveLength(1);
  });
});

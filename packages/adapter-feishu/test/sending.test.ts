import { inspect } from "node:util";
import { parseMarkdown, plainText, splitText } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { failure, SEND, setUp } from "./support.ts";

test("a retry after a lost answer repeats no message or file, in a chat or a thread", async () => {
  const { platform, adapter, signal, send, toOwner } = await setUp();
  const group = platform.createGroup();
  const thread = { chatId: group, chatKind: "group", threadId: platform.createThread(group) };
  const file = { name: "a.png", content: Buffer.of(1), image: true, key: "c" };
  for (const call of [
    () => send("one", toOwner, "a"),
    () => send("two", thread, "b"),
    () => adapter.files.send(thread, file, signal),
  ]) {
    platform.inject({ kind: "lost-response" });
    expect(await failure(call())).toMatchObject({ kind: "retry" });
    await call();
  }
  expect(platform.messages().map(({ text, file }) => file?.asPicture ?? text)).toEqual(["one", "two", true]);
});

test("the progress message takes more edits than a text could", async () => {
  const { platform, adapter, signal, send, toOwner } = await setUp();
  const id = await send("step 0");
  for (let step = 1; step <= 25; step++)
    await adapter.editing.edit(toOwner, id, plainText(`step ${step}`), signal);
  expect(platform.messages()).toMatchObject([{ text: "step 25", edits: 25 }]);
});

test.each([
  "<at id=all></at>",
  "`<at id=all></at>`",
  "```\n<AT id=all></at>\n```",
  "| a |\n|-|\n| `<at id=all>` |",
])("%j pings nobody and is shown as written", async (markdown) => {
  const { platform, send } = await setUp();
  await send(
    `${markdown}\n\nhttps://example.com [mail](mailto:a@example.com) ![x](https://example.com/x.png)`,
  );
  expect(platform.messages()[0].text).toMatch(/<at id=all>[\s\S]*a@example\.com/i);
  expect([platform.pings(), platform.previews()]).toEqual([[], []]);
  expect(platform.calls(SEND)[0].body.content).not.toMatch(/<at/i);
});

test("headings, lists and tables go as Markdown", async () => {
  const { platform, send } = await setUp();
  const markdown = "## Plan\n\n- **one**\n- `two`\n\n| a | b |\n| --- | --: |\n| 1 | 2 |";
  await send(markdown);
  expect(JSON.parse(platform.calls(SEND)[0].body.content).body.elements).toEqual([
    { tag: "markdown", content: markdown },
  ]);
});

test.each([
  ["tables", "| a |\n|-|\n| 1 |\n\n".repeat(9)],
  ["escapes", '\\* \\\\ " '.repeat(3000)],
  ["Chinese", "汉字".repeat(6000)],
])("whatever fits of many %s is taken, with every button", async (_, markdown) => {
  const { platform, adapter, signal } = await setUp();
  const group = platform.createGroup();
  const to = { chatId: group, chatKind: "group", threadId: platform.createThread(group) };
  const buttons = Array(adapter.buttons.max).fill({
    label: "选".repeat(40),
    value: "coffer:".padEnd(64, "x"),
  });
  for (const text of splitText(parseMarkdown(markdown), adapter.fits))
    await adapter.buttons.send(to, { text }, buttons, signal);
  expect(platform.messages().length).toBeGreaterThan(2);
});

test.each([
  [{ code: 230099, msg: "bad card" }, 200, {}, { kind: "refused" }],
  [
    { code: 99991400 },
    400,
    { "x-ogw-ratelimit-reset": "7" },
    { kind: "wait", ms: 7000, holds: { per: "channel" } },
  ],
  [{ code: 230020 }, 400, {}, { kind: "wait", ms: 1000, holds: { per: "chat" } }],
  [{ code: 230049 }, 400, {}, { kind: "retry" }],
  [{ code: 230053 }, 400, {}, { kind: "refused", gone: "chat" }],
  ["Forbidden", 403, {}, { kind: "retry" }],
])("the answer %j under HTTP %i is a failure of its kind", async (body, status, headers, expected) => {
  const { platform, send } = await setUp();
  platform.answerNext(SEND, body, status, headers);
  expect(await failure(send("hello"))).toMatchObject(expected);
  expect(platform.calls(SEND)).toHaveLength(1);
});

test.each([230050, 230054, 230072, 230111])(
  "a thread that refuses replies with %i is gone, so that the answer goes to its chat",
  async (code) => {
    const { platform, send } = await setUp();
    const chatId = platform.createGroup();
    platform.answerNext("POST /im/v1/messages/:id/reply", { code }, 400);
    const to = { chatId, chatKind: "group", threadId: platform.createThread(chatId) };
    expect(await failure(send("hello", to))).toMatchObject({ kind: "refused", gone: "thread" });
  },
);

test("a recalled thread and a group that the bot has left are gone", async () => {
  const { platform, send } = await setUp();
  const group = { chatId: platform.createGroup(), chatKind: "group" };
  const threadId = platform.createThread(group.chatId);
  platform.recall(threadId);
  platform.removeBot(group.chatId);
  expect(await failure(send("hello", { ...group, threadId }))).toMatchObject({ gone: "thread" });
  expect(await failure(send("hello", group))).toMatchObject({ gone: "chat" });
});

test("a token is kept until Feishu turns it away, and no error holds it or the secret", async () => {
  const { platform, send } = await setUp();
  const TOKEN = "POST /auth/v3/tenant_access_token/internal";
  platform.answerNext(TOKEN, { code: 10013, msg: "failed to get tenant access token" });
  expect(await failure(send("kept"))).toMatchObject({ kind: "retry" });
  for (const hours of [0, 1, 2]) {
    platform.advanceClock(hours * 3600_000);
    await send("hello");
  }
  expect([platform.calls(TOKEN).length, platform.messages().length]).toEqual([3, 3]);
  platform.inject({ kind: "reset" });
  const errors = [await send("hello").catch((error) => error)];
  platform.revokeCredentials();
  errors.push(await send("hello").catch((error) => error));
  const printed = inspect(errors, { depth: null, showHidden: true });
  expect(printed).toMatch(/could not be reached[\s\S]*refused the app's ID/);
  expect(printed).not.toMatch(new RegExp(`t-[\\da-f]{32}|${platform.adapterOptions.appSecret}`));
});

test("a picture that is too large or refused goes as a file, and an empty file gets a reason", async () => {
  const { platform, adapter, signal, toOwner } = await setUp({ logCalls: false });
  const send = (bytes) =>
    adapter.files.send(toOwner, { name: "图.png", content: Buffer.alloc(bytes), image: true }, signal);
  await send(10 * 1024 * 1024 + 1);
  platform.answerNext("POST /im/v1/images", { code: 234039, msg: "resolution exceeds limit" }, 400);
  await send(1);
  expect(platform.messages().map(({ file }) => [file.name, file.asPicture])).toEqual(
    Array(2).fill(["图.png", false]),
  );
  expect(await failure(send(0))).toEqual({ kind: "refused", message: "Feishu takes no empty file." });
});

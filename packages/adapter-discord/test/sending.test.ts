import { getEventListeners } from "node:events";
import { parseMarkdown, plainText } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { failure, listening, owner, SEND, setUp } from "./support.ts";

const LOUD = "@everyone @here <@4242> <@&55> https://example.com/a_b_c";

test("no send, edit or closing of buttons pings anyone or previews a link", async () => {
  const { platform, adapter, toOwner, signal } = await setUp();
  const text = parseMarkdown(`${LOUD}\n\n\`${LOUD}\` [label](https://example.com)`);
  const id = await adapter.send(toOwner, { text, silent: true }, signal);
  await adapter.editing.edit(toOwner, id, text, signal);
  const asked = await adapter.buttons.send(toOwner, { text }, [{ label: "OK", value: "coffer:ok" }], signal);
  await adapter.buttons.close(toOwner, asked, text, signal);
  expect([platform.pings(), platform.previews()]).toEqual([[], []]);
  expect(platform.messages()).toMatchObject([
    { text: `${LOUD}\n\n${LOUD} label`, silent: true },
    { text: `${LOUD}\n\n${LOUD} label`, silent: false },
  ]);
});

test("a message or file whose answer was lost is not repeated, by this process or the next", async () => {
  const bench = await setUp();
  const { platform, toOwner, signal } = bench;
  const file = { name: "a.txt", content: Buffer.from("a"), image: false, key: "file-key" };
  platform.inject({ kind: "lost-response" }, { times: 2 });
  await failure(bench.send("once", toOwner, { key: "k".repeat(25) }));
  await failure(bench.adapter.files.send(toOwner, file, signal));
  await bench.listen();
  const id = await bench.send("once", toOwner, { key: "k".repeat(25) });
  await bench.adapter.files.send(toOwner, file, signal);
  await bench.send("once", toOwner, { key: "another" });
  expect(platform.messages()).toMatchObject([
    { id, text: "once" },
    { file: { name: "a.txt" } },
    { text: "once" },
  ]);
});

test("the library posts once on a server error, and keeps saying that a token is dead", async () => {
  const { platform, send, signal } = await setUp();
  platform.inject({ kind: "server-error" });
  expect(await failure(send("hello"))).toMatchObject({ kind: "retry" });
  expect(platform.calls(SEND)).toHaveLength(1);
  platform.revokeCredentials();
  for (const _attempt of [1, 2]) expect(await failure(send("hello"))).toMatchObject({ kind: "unauthorized" });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("an empty bucket is a wait for that chat, without a call, and a global limit holds every chat", async () => {
  const { platform, send } = await setUp({ rateLimits: true });
  const other = { chatId: platform.createGroup(), chatKind: "group" };
  for (let index = 0; index < 5; index++) await send("hello");
  const full = await failure(send("hello"));
  expect(full).toMatchObject({ kind: "wait", holds: { per: "chat", operations: ["send"] } });
  expect(full.ms).toBeGreaterThan(1000);
  expect(platform.calls(SEND)).toHaveLength(5);

  await send("hello", other);
  platform.answerNext(SEND, { global: true }, 429, { "retry-after": "2", "x-ratelimit-global": "true" });
  const global = await failure(send("hello", other));
  expect(global).toMatchObject({ kind: "wait", holds: { per: "channel" } });
  expect(Math.round(global.ms / 1000)).toBe(2);
});

test("a refusal says what is gone, but never sends a private thread's message to its channel", async () => {
  const { platform, send, hear, adapter, signal } = await listening();
  const group = platform.createGroup();
  const inThread = async (state, options) => {
    const thread = platform.createThread(group, options);
    const [to] = await hear(platform.say(owner, "hello", { group, thread }));
    const id = await send("working", to);
    platform.setThreadState(thread, state);
    return { to, id };
  };
  const archived = await inThread("archived");
  const edit = adapter.editing.edit(archived.to, archived.id, plainText("done"), signal);
  expect(await failure(edit)).toEqual({ kind: "refused", message: expect.stringMatching(/archived/) });
  await send("this reopens it", archived.to);

  for (const state of ["locked", "deleted"]) {
    expect(await failure(send("hello", (await inThread(state)).to))).toMatchObject({ gone: "thread" });
    expect(await failure(send("hello", (await inThread(state, { private: true })).to))).not.toHaveProperty(
      "gone",
    );
  }
  platform.blockBot(owner);
  expect(await failure(send("hello"))).toMatchObject({ kind: "refused", gone: "chat" });
});

test("a page from a firewall is worth a retry, whatever its status", async () => {
  const { platform, send } = await setUp();
  for (const status of [200, 403, 404]) {
    platform.answerNext(SEND, "<html>Blocked</html>", status);
    expect(await failure(send("hello"))).toMatchObject({
      kind: "retry",
      message: expect.stringMatching(/proxy/),
    });
  }
});

test.each([
  ["#### Deep\n\n- **a**\n  1. b", "### Deep\n\n- **a**\n  1. b"],
  ["| a | b |\n|-|-|\n| 1 | 2 |", expect.stringMatching(/^```\na .* b\n[\s\S]*\n```$/)],
  ["[docs](https://example.com)", "[docs](https://example.com)"],
  ["[my_file.ts](https://example.com)", "my\\_file.ts (<https://example.com>)"],
  ["<https://example.com/a_b>", "<https://example.com/a_b>"],
  ["a ||b|| c\n-# d", "a \\|\\|b\\|\\| c\n\\-# d"],
])("%j is written in Discord's Markdown", async (markdown, content) => {
  const { platform, sendMarkdown } = await setUp();
  await sendMarkdown(markdown);
  expect(platform.calls(SEND)[0].body.content).toEqual(content);
});

test.each([40003, 40004, 40006, 40062, 40333])("the code %i passes, so the message is kept", async (code) => {
  const { platform, send } = await setUp();
  platform.answerNext(SEND, { code, message: "Not now" }, 403);
  expect(await failure(send("hello"))).toMatchObject({ kind: "retry" });
});

test("a file of 20 MiB, which is Discord's limit, is sent", async () => {
  const { platform, adapter, toOwner, signal } = await setUp();
  const content = new Uint8Array(20 * 1024 * 1024);
  expect(adapter.files.maxUploadBytes).toBe(content.length);
  await adapter.files.send(toOwner, { name: "large.bin", content }, signal);
  expect(platform.messages()[0].file.content.length).toBe(content.length);
});

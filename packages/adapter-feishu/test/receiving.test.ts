import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure, listening, owner, setUp } from "./support.ts";

test("an event that comes with the handshake is taken on its first try, in however many frames", async () => {
  const { platform, listen, hear } = await setUp({ retryDelaysMs: [], frameBytes: 100 });
  const id = platform.say(owner, "日本語".repeat(200));
  await listen();
  expect(await hear(id)).toMatchObject([{ text: "日本語".repeat(200), eventId: id }]);
});

test("a lost socket ends listen, the library does not reconnect, and what was missed comes again", async () => {
  const { platform, ended, listen, hear } = await listening();
  platform.cutConnections();
  expect(await ended).toMatchObject({ kind: "retry", message: expect.stringMatching(/lost/) });
  const id = platform.say(owner, "during the gap");
  await listen();
  expect(await hear(id)).toHaveLength(1);
  expect(platform.calls("POST /callback/ws/endpoint")).toHaveLength(2);
});

test("a socket that stops answering pings is given up", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { platform, ended, hear } = await listening();
  await hear(platform.say(owner, "alive"));
  platform.stallSockets();
  vi.advanceTimersByTime(151_000);
  expect(await ended).toMatchObject({ kind: "retry" });
});

test.each([
  [{ code: 1000040345, msg: "app_id or app_secret is invalid" }, "unauthorized", /domain lark/],
  [{ code: 1000040350, msg: "exceed" }, "retry", /too many connections/],
  [{ code: 1, msg: "system busy" }, "retry", /system busy/],
  ["<html>Blocked</html>", "retry", /not from its API/],
])("a socket refused with %j says why", async (answer, kind, message) => {
  const { platform, listen } = await setUp();
  platform.answerNext("POST /callback/ws/endpoint", answer);
  expect(await (await listen()).ended).toMatchObject({ kind, message: expect.stringMatching(message) });
});

test("an app with no bot yet can connect, as Feishu's console demands", async () => {
  const { platform } = await listening({ botEnabled: false });
  expect(platform.sockets()).toBe(1);
});

test("bots, outsiders and senders of no known organisation have no id, in a message or a tap", async () => {
  const { platform, adapter, toOwner, signal, hear, received } = await listening();
  for (const sender of [{ sender_type: "bot" }, { tenant_key: "another" }, { tenant_key: undefined }]) {
    expect(await hear(platform.sendRaw(owner, "text", { text: "hi" }, { sender }))).toMatchObject([
      { senderId: null },
    ]);
  }
  await adapter.buttons.send(
    toOwner,
    { text: plainText("Run?") },
    [{ label: "Yes", value: "coffer:y" }],
    signal,
  );
  platform.tap({ ...owner, standIn: true }, platform.messages()[0], "Yes");
  await expect.poll(() => received).toMatchObject([{ tap: "coffer:y", senderId: null }]);
});

test("a tap comes back to its thread, and is not tried again if it cannot be stored", async () => {
  const bench = await listening();
  const { platform, received } = bench;
  const group = platform.createGroup();
  const to = { chatId: group, chatKind: "group", threadId: platform.createThread(group) };
  await bench.adapter.buttons.send(
    to,
    { text: plainText("Run?") },
    [{ label: "Yes", value: "coffer:y" }],
    bench.signal,
  );
  platform.tap(owner, platform.messages()[0], "Yes");
  await expect.poll(() => received).toMatchObject([{ ...to, senderId: owner.id }]);
  bench.store = vi.fn(() => Promise.reject(new Error("The database is away.")));
  platform.tap(owner, platform.messages()[0], "Yes");
  await expect.poll(platform.pendingEvents).toBe(0);
  expect(bench.store).toHaveBeenCalledOnce();
});

test("a reply is no thread, and one to the bot is addressed to it", async () => {
  const { platform, send, hear } = await listening();
  const group = platform.createGroup();
  const own = await send("Done.", { chatId: group, chatKind: "group" });
  for (const replyTo of [own, platform.createThread(group)]) {
    const [envelope] = await hear(platform.say(owner, "why?", { group, replyTo, addressed: false }));
    expect(envelope).toMatchObject({ replyTo, addressed: replyTo === own });
    expect(envelope.threadId).toBeUndefined();
  }
});

test("a topic's first message and its answers share a thread, and quote nothing", async () => {
  const { platform, hear } = await listening();
  const group = platform.createGroup();
  const first = platform.sendRaw(
    owner,
    "text",
    { text: "topic" },
    { group, message: { thread_id: "omt_1" } },
  );
  const envelopes = await hear(platform.say(owner, "more", { group, thread: first }));
  expect(envelopes.map(({ threadId, quotes }) => [threadId, quotes])).toEqual(
    Array(2).fill([first, undefined]),
  );
});

test("mentions are written as names, and a message for someone else is left out", async () => {
  const { platform, hear } = await listening();
  const group = platform.createGroup();
  const bot = { key: "@_user_1", name: "Coffer", id: { open_id: platform.botId } };
  const other = { key: "@_user_10", name: "Coffer", id: { open_id: "ou_namesake" } };
  const say = (text, mentions) =>
    hear(platform.sendRaw(owner, "text", { text }, { group, message: { mentions } }));
  expect(await say("@_user_1 ask @_user_10 now", [bot, other])).toMatchObject([
    { text: "ask @Coffer now", addressed: true },
  ]);
  expect(await say("@_user_10 /stop", [other])).toEqual([]);
  expect(await say("@_all lunch", [])).toEqual([]);
});

test("rich text keeps its links, code and pictures", async () => {
  const { platform, hear } = await listening();
  const content = [
    [{ tag: "a", text: "this", href: "https://example.com" }],
    [{ tag: "code_block", language: "GO", text: "  x := 1\n" }],
    [{ tag: "img", image_key: "img_1" }],
  ];
  expect(await hear(platform.sendRaw(owner, "post", { title: "Fix", content }))).toMatchObject([
    {
      text: "Fix\n[this](https://example.com)\n```go\n  x := 1\n```",
      attachments: [{ ref: { type: "image" } }],
    },
  ]);
  expect(await hear(platform.sendRaw(owner, "sticker", { file_key: "k" }))).toMatchObject([
    { unreadable: "sticker" },
  ]);
});

test("a forward is not overtaken by its comment, and is fetched later if it cannot be now", async () => {
  const { platform, adapter, signal, hear } = await listening();
  const parts = [
    platform.say(owner, "one"),
    platform.say(owner, "", { files: [{ name: "a.log", content: Buffer.of(1) }] }),
  ];
  await hear(parts[1]);
  platform.answerNext("GET /im/v1/messages/:id", { code: 2200 }, 500);
  const id = platform.forward(owner, parts);
  expect(await hear(platform.say(owner, "comment"))).toMatchObject([
    { quotes: [{ kind: "forward", ref: id }] },
    { text: "comment" },
  ]);
  expect(await adapter.quotes.fetch(id, signal)).toEqual({ text: "one\n[a.log, not included]" });
});

test("a file that looks like a refusal is still a file, and a recalled one is refused", async () => {
  const { platform, adapter, signal, hear } = await listening();
  const content = Buffer.from('{"code":99991663}');
  const id = platform.say(owner, "", { files: [{ name: "error.json", content }] });
  const [{ attachments }] = await hear(id);
  const fetch = () => buffer(adapter.files.download(attachments[0], signal));
  expect(await fetch()).toEqual(content);
  platform.advanceClock(3 * 3600_000);
  expect(await fetch()).toEqual(content);
  platform.recall(id);
  expect(await failure(fetch())).toMatchObject({ kind: "refused" });
});

test("the socket goes through a proxy, and its loss is noticed there too", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, near) => {
    const far = connect(Number(url.split(":")[1]), "127.0.0.1");
    tunnels.push(near.on("error", () => {}));
    near.write("HTTP/1.1 200 OK\r\n\r\n");
    near.pipe(far.on("error", () => {})).pipe(near);
  });
  // A call to a plain HTTP address is passed on without a tunnel.
  proxy.on("request", async (request, response) => {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: await buffer(request),
    };
    response.end(await (await fetch(request.url, init)).text());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { platform, listen, hear } = await setUp(
    { retryDelaysMs: [] },
    { proxy: `http://127.0.0.1:${proxy.address().port}` },
  );
  const id = platform.say(owner, "through");
  const { ended } = await listen();
  expect(await hear(id)).toMatchObject([{ text: "through" }]);
  expect(tunnels).toHaveLength(1);
  tunnels[0].destroy();
  expect(await ended).toMatchObject({ kind: "retry" });
});

import { createHash } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { startSeaTalkSimulator } from "../src/seatalk/index.ts";
import { startLoopbackServer } from "../src/simulation/loopback-server.ts";

const owner = { id: "4242" };
const text = (content, format?) => ({ tag: "text", text: { format, content } });
const button = { button_type: "callback", text: "Allow", value: "ok" };
const element = (type, value) => ({ element_type: type, [type]: value });
const card = (elements, more = {}) => ({
  tag: "interactive_message",
  interactive_message: { elements, ...more },
});

async function start(options = {}) {
  const platform = await startSeaTalkSimulator({ mode: "callback", ...options });
  onTestFinished(() => platform.close());
  const { apiRoot, appId, appSecret } = platform.adapterOptions;
  const post = (path, body, headers = {}) =>
    fetch(apiRoot + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const grant = await (await post("/auth/app_access_token", { app_id: appId, app_secret: appSecret })).json();
  const authorization = `Bearer ${grant.app_access_token}`;
  const call = async (path, body) =>
    (await (await post(`/messaging/v2/${path}`, body, { authorization })).json()).code;
  const send = (message) => call("single_chat", { employee_code: owner.id, message });
  return { platform, post, call, send, grant };
}

async function register(platform, secret = platform.adapterOptions.appSecret) {
  const socket = new WebSocket(platform.adapterOptions.socketUrl);
  onTestFinished(() => socket.terminate());
  const frames = [];
  socket.on("message", (data) => frames.push(JSON.parse(String(data))));
  await once(socket, "open");
  const header = { rid: "a".repeat(32), app_id: platform.adapterOptions.appId, app_secret: secret };
  socket.send(JSON.stringify({ cmd: "register", header }));
  await expect.poll(() => frames.length).toBeGreaterThan(0);
  return { socket, frames };
}

test.each([
  ["a long text", text("x".repeat(4097)), 4001],
  ["an empty text", text(" "), 4003],
  ["a text with no body", { tag: "text" }, 102],
  ["an unknown tag", { tag: "video", video: {} }, 4000],
  ["a WebP image", { tag: "image", image: { content: btoa("RIFF0000WEBP") } }, 4007],
  ["a tiny file", { tag: "file", file: { filename: "a.txt", content: btoa("hi") } }, 102],
  ["a large file", { tag: "file", file: { filename: "a.txt", content: "A".repeat(5_000_004) } }, 4001],
  ["an unknown thread", { ...text("a"), thread_id: "m999" }, 4010],
  ["a quote in a direct chat", { ...text("a"), quoted_message_id: "m1" }, 4005],
  ["buttons beside elements", card([element("title", { text: "a" })], { buttons: [button] }), 102],
  [
    "the default wrapper",
    { tag: "interactive_message", interactive_message: { default: { elements: [] } } },
    102,
  ],
  ["six buttons", card(Array(6).fill(element("button", button))), 102],
  ["a row of four", card([element("button_group", Array(4).fill(button))]), 102],
  ["a long description", card([element("description", { text: "x".repeat(1001) })]), 102],
])("refuses %s", async (_, message, code) => {
  const { platform, send } = await start();
  expect(await send(message)).toBe(code);
  expect(platform.messages()).toEqual([]);
  expect(platform.violations()).toHaveLength(1);
});

test("length is in code points, or in bytes when strict", async () => {
  expect(await (await start()).send(text("😀".repeat(4096)))).toBe(0);
  expect(await (await start({ strictBytes: true })).send(text("字".repeat(1366)))).toBe(4001);
});

test.each([
  ["**b** __b__ *i* _i_ `c*d*` a_b_c", "b b i i c*d* a_b_c"],
  [String.raw`\*a\* \\_b https://example.com/a\_b`, String.raw`*a* \_b https://example.com/a\_b`],
  ["# no [links](here)", "# no [links](here)"],
  ["```js\n**a**\n```\n~~~\n```\n~~~", "js\n**a**\n```"],
  ["- a\n7. b\n7\\. c", "• a\n1. b\n7. c"],
])("shows %j as Markdown unless the format is 2", async (content, visible) => {
  const { platform, send } = await start();
  await send(text(content));
  await send(text(content, 2));
  expect(platform.messages().map((message) => message.text)).toEqual([visible, content]);
});

test("threads: a misplaced id is ignored, and @All is refused in one", async () => {
  const { platform, call } = await start();
  const group_id = platform.createGroup();
  const thread_id = platform.createThread(group_id);
  const all = text('<mention-tag target="seatalk://user?id=0"/>');
  expect(await call("group_chat", { group_id, thread_id, message: all })).toBe(0);
  expect(platform.messages()[0].threadId).toBeUndefined();
  expect(platform.mentions()).toEqual(["0"]);
  expect(await call("group_chat", { group_id, message: { ...all, thread_id } })).toBe(4011);
});

test("tokens: the expiry is absolute, and bad credentials fail in two ways", async () => {
  const { platform, post, send, grant } = await start();
  expect(grant.expire).toBeGreaterThan(Date.now() / 1000);
  platform.advanceClock(7_200_001);
  expect(await send(text("a"))).toBe(100);
  const ask = (app_id) => post("/auth/app_access_token", { app_id, app_secret: "wrong" });
  expect((await ask("unknown")).status).toBe(400);
  expect(await (await ask(platform.adapterOptions.appId)).json()).toMatchObject({ code: 1000 });
});

test("text cannot be edited, and typing needs a recent event", async () => {
  const { platform, call, send } = await start();
  await send(text("a"));
  const message = card([element("title", { text: "b" })]);
  expect(await call("update", { message_id: platform.messages()[0].id, message })).toBe(4012);
  platform.say(owner, "hello");
  expect(await call("single_chat_typing", { employee_code: owner.id })).toBe(0);
  platform.advanceClock(31_000);
  expect(await call("single_chat_typing", { employee_code: owner.id })).toBe(4014);
});

test("a rate limit is for one endpoint of the whole app", async () => {
  const { platform, call, send } = await start({ rateLimits: true });
  const codes = [];
  for (let count = 0; count < 101; count++) {
    codes.push(await call("group_chat", { group_id: platform.createGroup(), message: text("a") }));
    platform.advanceClock(60);
  }
  expect(codes.indexOf(101)).toBe(100);
  expect(await send(text("a"))).toBe(0);
});

test("a callback is signed, retried three times as the same event, and then lost", async () => {
  const { platform } = await start({ retryDelaysMs: [1, 1, 1] });
  const posts = [];
  const bot = await startLoopbackServer((request, body, response) => {
    posts.push({ body: String(body), signature: request.headers.signature });
    response.writeHead(503).end();
  });
  onTestFinished(() => bot.close());
  platform.setWebhookUrl(bot.url);
  const id = platform.say(owner, "hello");
  await expect.poll(() => platform.pendingEvents()).toBe(0);

  const { body } = posts[0];
  const signature = createHash("sha256")
    .update(body + platform.adapterOptions.signingSecret)
    .digest("hex");
  expect(posts).toEqual(Array(4).fill({ body, signature }));
  expect(platform.acknowledged(id)).toBe(false);
});

test("a group's talk reaches the bot only by mention, or in a thread that it follows", async () => {
  const { platform } = await start({ mode: "socket", doubleEvents: true });
  const { frames } = await register(platform);
  const group = platform.createGroup();
  const thread = platform.createThread(group);
  platform.say(owner, "unheard", { group, addressed: false });
  platform.say(owner, "unheard", { group, thread, addressed: false });
  platform.say(owner, "a", { group, thread });
  platform.reordered(() => {
    platform.say(owner, "c", { group, thread });
    platform.say(owner, "b", { group, thread, addressed: false });
  });
  const heard = () =>
    frames
      .slice(1)
      .map(({ data }) => `${data.event_type.slice(4, 11)} ${data.event.message.text.plain_text}`);
  await expect
    .poll(heard)
    .toEqual(["mention @Coffer Bot a", "message b", "mention @Coffer Bot c", "message @Coffer Bot c"]);
});

test("sockets: a wrong secret is refused, a second registration kicks, and an ack needs the token", async () => {
  const { platform } = await start({ mode: "socket" });
  expect((await register(platform, "wrong")).frames[0].code).toBe(1);
  const first = await register(platform);
  const id = platform.say(owner, "hello");
  const second = await register(platform);
  await expect.poll(() => first.frames.at(-1).cmd).toBe("kick");
  await expect.poll(() => second.frames.at(-1).cmd).toBe("event");

  const header = { rid: "b".repeat(32), callback_id: second.frames[1].header.callback_id };
  second.socket.send(JSON.stringify({ cmd: "ack", header }));
  await once(second.socket, "close");
  expect(platform.acknowledged(id)).toBe(false);
  expect(platform.violations()).toHaveLength(1);
});

import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { startDiscordSimulator } from "../src/discord/index.ts";

const owner = { id: "4242" };

/** The simulator, and a client that takes no care at all. */
async function setUp(options = {}) {
  const platform = await startDiscordSimulator(options);
  onTestFinished(platform.close);
  const { token, apiRoot } = platform.adapterOptions;
  const headers = {
    authorization: `Bot ${token}`,
    "user-agent": "DiscordBot (test, 1)",
    "content-type": "application/json",
  };
  const call = async (method, path, body = undefined) =>
    (await fetch(`${apiRoot}/v10${path}`, { method, headers, body: body && JSON.stringify(body) })).json();
  async function open(url, op, fields) {
    const socket = new WebSocket(`${url}?v=10&encoding=json`);
    const frames = [];
    socket.on("message", (data) => frames.push(JSON.parse(String(data))));
    await once(socket, "open");
    socket.send(JSON.stringify({ op, d: { token, properties: { os: "linux" }, ...fields } }));
    await expect.poll(() => frames.length > 1 || socket.readyState === WebSocket.CLOSED).toBe(true);
    return { socket, frames };
  }
  const identify = async () => open((await call("GET", "/gateway/bot")).url, 2, { intents: 1 << 12 });
  return { platform, call, open, identify, messages: `/channels/${platform.privateChatId(owner)}/messages` };
}

test("a careless send pings, previews, repeats and has its markup read, and a long one is refused", async () => {
  const { platform, call, messages } = await setUp();
  const body = { content: "# **hi** \\* @everyone https://example.com/a\\_b", nonce: "n" };
  const { id } = await call("POST", messages, body);
  await call("POST", messages, { ...body, flags: 4, allowed_mentions: { parse: [] } });
  await call("PATCH", `${messages}/${id}`, { content: "<@7>" });
  expect(platform.messages().map(({ text }) => text)).toEqual([
    "[tag]",
    "hi * @everyone https://example.com/a\\_b",
  ]);
  expect([platform.pings(), platform.previews()]).toEqual([
    ["@everyone", "<@7>"],
    ["https://example.com/a\\_b"],
  ]);
  expect(await call("POST", messages, { content: "x".repeat(2001) })).toMatchObject({ code: 50035 });
  expect(platform.violations()).toHaveLength(1);
});

test("history gives the page just after an id, newest first", async () => {
  const { platform, call, messages } = await setUp();
  const ids = ["a", "b", "c", "d"].map((text) => platform.say(owner, text));
  expect(await call("GET", `${messages}?after=${ids[0]}&limit=2`)).toMatchObject([
    { content: "c" },
    { content: "b" },
  ]);
});

test.each([
  [4000, { t: "MESSAGE_CREATE", d: { content: "meanwhile" } }],
  [1000, { op: 9, d: false }],
])("after closing with %i, a resume gets %j", async (code, frame) => {
  const { platform, open, identify } = await setUp();
  const first = await identify();
  const { session_id, resume_gateway_url } = first.frames[1].d;
  first.socket.close(code);
  await expect.poll(platform.connected).toBe(false);
  platform.say(owner, "meanwhile");
  expect((await open(resume_gateway_url, 6, { session_id, seq: 1 })).frames[1]).toMatchObject(frame);
});

test("one identify too many resets the token", async () => {
  const { call, identify } = await setUp({ identifiesLeft: 1 });
  await identify();
  await identify();
  expect(await call("GET", "/users/@me")).toMatchObject({ message: "401: Unauthorized" });
});

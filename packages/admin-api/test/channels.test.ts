import { isCofferError, memoryStore } from "@coffer/channel-core";
import { describe, expect, it } from "vitest";
import { createAdminClient } from "../src/client/index.ts";
import { refusal, startApi } from "./fixture.ts";

const post = (body, headers) => ({ method: "POST", body, headers, duplex: "half" });

it("pairs, notifies and unpairs an owner", async () => {
  const { client, home, heard } = await startApi();
  await expect(client.notify("home", "early")).rejects.toMatchObject({ code: "NOT_PAIRED", status: 409 });
  const { code, expires_at } = await client.pair("home");
  expect(Date.parse(expires_at)).toBeGreaterThan(Date.now());
  await home.say(code);
  const { channels, agents } = await client.status();
  expect(channels[0]).toMatchObject({
    name: "home",
    state: "running",
    peers: [{ chat_id: "4242", sender_id: "4242" }],
  });
  expect(agents).toEqual([{ key: "echo", available: true, reason: null, default_model: null }]);

  await client.notify("home", "The build is **green**");
  await expect.poll(heard).toContain("The build is green");

  await expect(client.unpair("home", { sender_id: "9001" })).rejects.toMatchObject({
    code: "NO_SUCH_PEER",
    status: 404,
  });
  expect(await client.unpair("home", { chat_id: 4242 })).toEqual(channels[0].peers);
  expect((await client.status()).channels[0].peers).toEqual([]);
});

it("invites a member, and lists people with their allowance", async () => {
  const { client, home } = await startApi();
  const { code, effect } = await client.invite("Home");
  expect(effect).toBe("adds-member");
  await home.say(code);
  expect((await client.status()).channels[0].peers).toMatchObject([{ sender_id: "4242", role: "member" }]);
  const people = await client.people("home");
  expect(people).toMatchObject([
    {
      channel: "home",
      key: "sender:4242",
      role: "member",
      peers: [{ chat_id: "4242" }],
      allowance: { tokens_today: 0, daily_tokens: null, resets_at: expect.stringMatching(/T00:00:00/) },
    },
  ]);
  expect(await client.people()).toEqual(expect.arrayContaining(people));
});

it("disables and enables a channel", async () => {
  const { client } = await startApi();
  const home = async () => (await client.status()).channels[0];
  await client.disable("Home");
  await expect.poll(home).toMatchObject({ enabled: false, state: "disabled" });
  await client.enable("home");
  await expect.poll(home).toMatchObject({ enabled: true, state: "running" });
});

describe("a request", () => {
  it("may have no body, a byte order mark, or curl's content type", async () => {
    const { call } = await startApi();
    const form = { "content-type": "application/x-www-form-urlencoded" };
    for (const init of [post(), post(" \r\n"), post('\uFEFF{"add": true}'), post('{"add": true}', form)]) {
      const response = await call("/api/channels/home/pairing-codes", init);
      expect([response.status, Object.keys(await response.json())]).toEqual([
        200,
        ["code", "id", "expires_at", "effect"],
      ]);
    }
  });

  it("with its option in the query issues no code that would replace the owner", async () => {
    const { call } = await startApi();
    const answer = call("/api/channels/home/pairing-codes?add=true", { method: "POST" });
    expect(await refusal(answer)).toEqual([400, "INVALID_REQUEST"]);
  });

  it("with a misspelt or misplaced filter unpairs nobody", async () => {
    const { call, client, converse } = await startApi();
    await converse();
    const misspelt = await call("/api/channels/home/unpair", post('{"chat": "9001"}'));
    expect((await misspelt.json()).error.message).toMatch(/"chat".*chat_id, sender_id/);
    for (const [query, body] of [["?chat_id=9001"], ["", '{"chat_id": ""}'], ["", '{"chat_id": null}']]) {
      expect(await refusal(call(`/api/channels/home/unpair${query}`, post(body)))).toEqual([
        400,
        "INVALID_REQUEST",
      ]);
    }
    expect((await client.status()).channels[0].peers).toHaveLength(1);
  });

  it.each([
    ["/api/channels/nowhere/enable", post(), 404, "UNKNOWN_CHANNEL"],
    ["/api/channels/home/notify", post("{text"), 400, "INVALID_REQUEST"],
    ["/api/channels/home/notify", post('{"text": 5}'), 400, "INVALID_REQUEST"],
    ["/api/channels/home/notify", post('{"text": " "}'), 400, "EMPTY_TEXT"],
    ["/api/channels/home/notify", {}, 405, "METHOD_NOT_ALLOWED"],
    ["/api/turns?limit=1001", {}, 400, "INVALID_REQUEST"],
    ["/api/turns?state=asleep", {}, 400, "INVALID_REQUEST"],
    ["/api/turns?limit=1&limit=2", {}, 400, "INVALID_REQUEST"],
    ["/api/turns?channel=a%00b", {}, 400, "INVALID_REQUEST"],
    ["/api/usage?since=soon", {}, 400, "INVALID_TIME"],
    ["/api/conversations/none/turns", {}, 404, "NO_SUCH_CONVERSATION"],
    ["/api/nothing", {}, 404, "NOT_FOUND"],
  ])("to %s that is wrong gets a status and a code", async (path, init, status, code) => {
    const { call } = await startApi();
    expect(await refusal(call(path, init))).toEqual([status, code]);
  });

  it("over 1 MiB is refused, whether or not it states its length", async () => {
    const { call } = await startApi();
    const body = JSON.stringify({ text: "x".repeat(1024 * 1024) });
    for (const sent of [body, new Blob([body]).stream()]) {
      expect(await refusal(call("/api/channels/home/notify", post(sent)))).toEqual([413, "TOO_LARGE"]);
    }
  });
});

it("logs an unexpected failure, and keeps its cause out of the answer", async () => {
  const store = { ...memoryStore(), usage: () => Promise.reject(new Error("password=hunter2")) };
  const { client, logged } = await startApi({ store });
  const error = await client.usage().catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "INTERNAL",
    status: 500,
    message: expect.not.stringContaining("hunter2"),
  });
  expect(logged).toEqual(["password=hunter2"]);
});

it.each([
  ["UNREACHABLE", () => Promise.reject(new TypeError("fetch failed"))],
  ["UNEXPECTED_ANSWER", () => new Response("<h1>Bad gateway</h1>", { status: 502 })],
  ["UNEXPECTED_ANSWER", () => new Response("<h1>Another server</h1>")],
])("has the client say %s when Coffer is not what answers", async (code, fetch) => {
  const error = await createAdminClient({ url: "http://localhost", fetch })
    .status()
    .catch((thrown) => thrown);
  expect(isCofferError(error, code)).toBe(true);
});

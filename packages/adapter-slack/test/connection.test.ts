import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { direct, failure, listening, owner, setUp } from "./support.ts";

describe("Socket Mode", () => {
  test("a lost socket ends listen, and the library does not reconnect", async () => {
    const { platform, ended } = await listening();
    platform.cutConnections();
    expect(await ended).toMatchObject({ kind: "retry" });
    expect(platform.calls("apps.connections.open")).toHaveLength(1);
  });

  test("a token that is revoked meanwhile is reported, with no unhandled rejection", async () => {
    const { platform, adapter, core, ended } = await listening();
    platform.revokeCredentials();
    await ended;
    const again = await core.listen(adapter);
    expect(await again.ended).toMatchObject({
      kind: "unauthorized",
      message: expect.stringContaining("token_revoked"),
    });
  });

  test.each(["refresh_requested", "warning"])("%s gives a fresh socket and no failure", async (reason) => {
    const { platform, core, hear, stop } = await listening();
    platform.disconnect(reason);
    await expect.poll(() => core.connections).toBe(2);
    await expect.poll(platform.socketCount).toBe(1);
    expect(await hear(platform.say(owner, "after"))).toMatchObject([{ text: "after" }]);
    expect(await stop()).toBeUndefined();
  });

  test("turning Socket Mode off is named", async () => {
    const { platform, ended } = await listening();
    platform.disconnect("link_disabled");
    expect((await ended).message).toMatch(/link_disabled.*Turn Socket Mode on/);
  });

  test.each([
    [
      { ok: false, error: "invalid_auth" },
      200,
      {},
      { kind: "unauthorized", message: expect.stringContaining("app-level") },
    ],
    ["", 429, { "retry-after": "7" }, { kind: "wait", ms: 7000 }],
    ["", 500, {}, { kind: "retry" }],
  ])("opening is tried once, when the answer is %j %i", async (body, status, headers, expected) => {
    const { platform, adapter, core } = await setUp();
    platform.answerNext("apps.connections.open", body, status, headers);
    expect(await (await core.listen(adapter)).ended).toMatchObject(expected);
    expect(platform.calls("apps.connections.open")).toHaveLength(1);
  });

  test("a socket that cannot be opened ends listen", async () => {
    const { platform, adapter, core } = await setUp();
    const url = platform.adapterOptions.apiRoot.replace("http", "ws");
    platform.answerNext("apps.connections.open", { ok: true, url });
    expect(await (await core.listen(adapter)).ended).toMatchObject({ kind: "retry" });
  });

  test("stopping ends the connection even if Slack does not", async () => {
    const open = () => process.getActiveResourcesInfo().filter((kind) => kind === "TCPSocketWrap").length;
    await expect.poll(open).toBe(0);
    const { platform, stop } = await listening();
    platform.stallSockets();
    expect(await stop()).toBeUndefined();
    // At most the simulator's own end, which is not reading.
    await expect.poll(open).toBeLessThanOrEqual(1);
  });
});

test.each(["socket", "events"])(
  "by %s, an event that goes astray or unconfirmed comes again",
  async (mode) => {
    const { platform, adapter, core, hear } = await setUp({ mode, retryDelaysMs: [0, 0, 0] });
    await core.listen(adapter);
    if (mode === "events") {
      const server = createServer(async (incoming, outgoing) => {
        const init = { method: "POST", headers: incoming.headers, body: await buffer(incoming) };
        const answer = await adapter.webhook.handle(new Request("http://127.0.0.1/", init), core.host);
        outgoing.writeHead(answer.status).end(await answer.text());
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void server.close().closeAllConnections());
      platform.setWebhookUrl(`http://127.0.0.1:${server.address().port}`);
      expect(await platform.verifyWebhook()).toBe(true);
    }
    platform.inject({ kind: "reset" }, { on: "receive" });
    platform.inject({ kind: "lost-response" }, { on: "receive" });
    const [first, second] = await hear(platform.say(owner, "once"));
    expect(first).toEqual(second);

    platform.reordered(() => ["a", "b"].map((text) => platform.say(owner, text)));
    await expect.poll(core.texts).toEqual(["b", "a"]);
  },
);

describe("signed events", () => {
  function signed(body, { secret = "simulated-signing-secret", age = 0 } = {}) {
    const timestamp = String(Math.floor(Date.now() / 1000) - age);
    const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
    const headers = { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature };
    return new Request("http://127.0.0.1/hooks/office", { method: "POST", headers, body });
  }
  const event = (text, ts = `${Math.floor(Date.now() / 1000)}.000001`) =>
    JSON.stringify({
      type: "event_callback",
      event: { type: "message", channel: direct.chatId, user: owner.id, ts, text },
    });

  test("only a fresh request with the right signature is read, on an instance that is not listening too", async () => {
    const { adapter, core } = await setUp({ mode: "events" });
    const status = async (request) => (await adapter.webhook.handle(request, core.host)).status;
    const altered = new Request(signed(event("a")), { body: event("b") });
    const refused = [altered, signed(event("c"), { secret: "other" }), signed(event("d"), { age: 310 })];
    expect(await Promise.all(refused.map(status))).toEqual([401, 401, 401]);
    expect(await status(signed("{not json"))).toBe(400);
    expect(await status(signed("ssl_check=1"))).toBe(200);
    expect(await status(signed(event("naïve 日本"), { age: 200 }))).toBe(200);
    expect(core.texts()).toEqual(["naïve 日本"]);
  });

  test("Slack's challenge is echoed, and a slash command is read from its form", async () => {
    const { adapter, core } = await setUp({ mode: "events" });
    const answer = await adapter.webhook.handle(
      signed('{"type":"url_verification","challenge":"abc"}'),
      core.host,
    );
    expect(await answer.json()).toEqual({ challenge: "abc" });
    const form = "command=%2Fcoffer&text=agent+codex&user_id=4242&channel_id=D4242&trigger_id=1.2";
    await adapter.webhook.handle(signed(form), core.host);
    expect(core.texts()).toEqual(["/agent codex"]);
  });

  test("what another instance turned away is not taken later from the history", async () => {
    const { platform, adapter, newAdapter, core } = await setUp({ mode: "events" });
    const group = platform.createGroup();
    core.pair(group);
    const text = "<@U0BOT> said before pairing";
    const ts = platform.sendRaw(owner, { text }, { group });
    const request = signed(event(text, ts).replace(direct.chatId, group));
    await newAdapter().webhook.handle(request, { ...core.host, receive: async () => "passed" });
    platform.say(owner, "missed", { group });
    await core.listen(adapter);
    await expect.poll(core.texts).toEqual(["missed"]);
  });

  test("after the store has failed, a new message does not overtake the one that was refused", async () => {
    const { platform, adapter, core } = await setUp({ mode: "events" });
    core.pair(direct.chatId);
    const duty = new AbortController();
    onTestFinished(() => duty.abort());
    const ended = failure(adapter.listen(core.host, duty.signal));
    await expect.poll(() => platform.calls("conversations.history")).toHaveLength(1);
    const push = (text) => adapter.webhook.handle(signed(event(text, platform.say(owner, text))), core.host);

    core.isStoreDown = true;
    await expect(push("first")).rejects.toThrow("The database is away");
    await ended;
    core.isStoreDown = false;
    const second = push("second");
    await core.listen(adapter);
    expect((await second).status).toBe(200);
    expect(core.texts()).toEqual(["first", "second"]);
  });
});

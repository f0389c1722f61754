import { once } from "node:events";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { seatalk } from "../src/index.ts";
import { failure, listening, owner, serve, setUp, signed } from "./support.ts";

describe("callbacks, with no listen running", () => {
  const secret = "example-secret";
  const event = {
    employee_code: "4242",
    message: { message_id: "m1", tag: "text", text: { content: "héllo" } },
  };
  const body = JSON.stringify({ event_id: "1", event_type: "message_from_bot_subscriber", event }, null, 3);
  async function webhook() {
    const bench = await setUp({ mode: "callback", signingSecret: secret });
    return { ...bench, post: (request) => bench.adapter.webhook.handle(request, bench.host) };
  }

  test("the challenge is answered, by a known signature", async () => {
    const { post } = await webhook();
    const request = new Request("http://127.0.0.1/", {
      method: "POST",
      headers: { Signature: "7d73045bb52b46e1097729bbb10c388784b8c7eda1124ed9a1bd04404170f522" },
      body: '{"event_id":"7001","event_type":"event_verification","timestamp":1790000000,"app_id":"demo-app","event":{"seatalk_challenge":"c-42"}}',
    });
    expect(await (await post(request)).json()).toEqual({ seatalk_challenge: "c-42" });
  });

  test("the portal's verification passes over HTTP", async () => {
    const { platform, post } = await webhook();
    const { url } = await serve(async (incoming, outgoing) => {
      const init = { method: "POST", headers: incoming.headers, body: await buffer(incoming) };
      const response = await post(new Request(url, init));
      outgoing.writeHead(response.status).end(await response.text());
    });
    platform.setWebhookUrl(url);
    expect(await platform.verifyWebhook()).toBe(true);
  });

  test("the signature covers the bytes as they came", async () => {
    const { post, received } = await webhook();
    const { headers } = signed(body, secret);
    const compact = new Request("http://127.0.0.1/", {
      method: "POST",
      headers,
      body: JSON.stringify(JSON.parse(body)),
    });
    const challenge = '{"event_type":"event_verification","event":{"seatalk_challenge":"c"}}';
    for (const forged of [compact, signed(body, "other"), signed(challenge, "other")]) {
      expect((await post(forged)).status).toBe(401);
    }
    expect(received).toEqual([]);
    expect((await post(signed(body, secret))).status).toBe(200);
    expect(received).toMatchObject([{ text: "héllo" }]);
  });

  test.each([
    ["broken JSON", "{", 400],
    ["an unknown event", '{"event_type":"bot_added_to_group_chat","event":{"group":{"group_id":"g"}}}', 200],
    ["a message of an unknown shape", '{"event_type":"message_from_bot_subscriber","event":7}', 200],
  ])("%s reaches nobody", async (_, content, status) => {
    const { post, received } = await webhook();
    expect((await post(signed(content, secret))).status).toBe(status);
    expect(received).toEqual([]);
  });

  test("a store that hangs gets a 503 within SeaTalk's 5 s", async () => {
    const { post, host } = await webhook();
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    host.receive = () => new Promise(() => setImmediate(() => vi.advanceTimersByTime(4500)));
    expect((await post(signed(body, secret))).status).toBe(503);
  });
});

test.each([
  ["callback", { appSecret: "wrong" }],
  ["socket", { appSecret: "wrong" }],
  ["socket", { appId: "wrong" }],
])("listening by %s with %j stops the channel", async (mode, overrides) => {
  const { adapter, host, signal } = await setUp({ mode }, overrides);
  expect((await failure(adapter.listen(host, signal))).kind).toBe("unauthorized");
  expect(host.connections).toBe(0);
});

describe("the socket", () => {
  test("a rival's registration means a long wait, with the remedy", async () => {
    const { platform, host, signal, ended } = await listening();
    void seatalk(platform.adapterOptions).listen(host, signal);
    const error = await ended;
    expect(error.failure).toEqual({ kind: "wait", ms: 30_000 });
    expect(error.message).toContain("another program");
  });

  test("silence ends it", async () => {
    const { platform, ended } = await listening({ heartbeatSeconds: 0.3 });
    platform.stallSocket();
    expect((await ended).message).toContain("silent");
  });

  test("goes through the proxy", async () => {
    const proxy = await serve(() => {});
    const tunnels = [];
    proxy.server.on("connect", ({ url }, socket) => {
      const onward = connect(Number(new URL(`http://${url}`).port), "127.0.0.1").on("error", () => {});
      tunnels.push(url);
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
    const { platform, adapter, host, signal } = await setUp({}, { proxy: proxy.url });
    void adapter.listen(host, signal);
    await expect.poll(() => host.connections).toBe(1);
    expect(tunnels).toEqual([new URL(platform.adapterOptions.socketUrl).host]);
  });

  test("stopping closes it", async () => {
    const { platform, stopping, ended } = await listening();
    stopping.abort();
    expect(await ended).toBeUndefined();
    await expect.poll(() => platform.connected()).toBe(false);
  });

  test("events of no interest are acknowledged, and a failed store leaves it open", async () => {
    const { platform, host, hear } = await listening();
    host.receive = () => Promise.reject(new Error("away"));
    const lost = platform.say(owner, "hello");
    await hear(platform.emit("user_enter_chatroom_with_bot", { employee_code: "4242" }));
    expect(platform.acknowledged(lost)).toBe(false);
  });

  async function scripted(answer) {
    const { server, url } = await serve(() => {});
    const bench = await setUp({}, { socketUrl: url.replace("http", "ws") });
    const sockets = new WebSocketServer({ server });
    const ended = bench.adapter.listen(bench.host, bench.signal);
    const [socket] = await once(sockets, "connection");
    await once(socket, "message");
    socket.send(JSON.stringify({ cmd: "register", ...answer }));
    return { ...bench, socket, ended };
  }

  test("it pings with its token, and passes over frames that it cannot read", async () => {
    const { socket } = await scripted({ header: { token: "t" }, data: { heartbeat_interval: 0.01 } });
    for (const frame of ["{", "null", '{"cmd":"new"}', Buffer.from('{"cmd":"kick"}')]) socket.send(frame);
    for (let count = 0; count < 3; count++) {
      const [ping] = await once(socket, "message");
      expect(JSON.parse(ping)).toEqual({
        cmd: "ping",
        header: { token: "t", rid: expect.stringMatching(/^[\da-f]{32}$/) },
      });
    }
  });

  test("an event is taken and acknowledged under a callback id that is a number", async () => {
    const { socket, received } = await scripted({ header: { token: "t" } });
    const event = { employee_code: "4242", message: { tag: "text", text: { content: "hi" } } };
    const data = { event_id: 7, event_type: "message_from_bot_subscriber", event };
    socket.send(JSON.stringify({ cmd: "event", header: { callback_id: 9 }, data }));
    await expect.poll(() => received).toMatchObject([{ text: "hi" }]);
    socket.send(JSON.stringify({ cmd: "event", header: { callback_id: 9 }, data }));
    expect(JSON.parse((await once(socket, "message"))[0])).toMatchObject({ header: { callback_id: 9 } });
  });

  test.each([{ code: 1, message: "busy: simulated-app-secret" }, { header: { token: "" } }])(
    "the refusal %j is tried again, since the credentials are good",
    async (answer) => {
      const { kind, message } = await failure((await scripted(answer)).ended);
      expect(kind).toBe("retry");
      expect(message).not.toContain("simulated-app-secret");
    },
  );
});

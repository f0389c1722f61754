import { execFileSync } from "node:child_process";
import { request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { inspect } from "node:util";
import { plainText } from "@coffer/channel-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { grammyAdapter, telegram, telegramPlugin } from "../src/index.ts";
import { listening, owner, ownerChat, png, recordingHost, serve, setUp } from "./harness.ts";

const SECRET = "AAE-very_secret";
const token = `123:${SECRET}`;
const { signal } = new AbortController();
const everything = (value) => inspect(value, { depth: null, showHidden: true }) + JSON.stringify(value);

describe("options", () => {
  test("the plugin trims what was pasted and makes a working adapter", async () => {
    const { platform } = await setUp();
    const options = telegramPlugin.options.parse({
      token: ` ${platform.token}\r\n`,
      api_root: `${platform.apiRoot}/ `,
    });
    await telegramPlugin.create(options, {}).send(ownerChat, { text: plainText("hi") }, signal);
    expect(platform.messages()).toHaveLength(1);
    expect(telegramPlugin.options.safeParse({ token: "1:a" }).success).toBe(true);
  });

  test.each([
    [{ token: `Use this token to access the HTTP API:\n${token}\nKeep it secure` }, "token"],
    [{ token: `bot${token}` }, "token"],
    [{ token: "123:" }, "token"],
    [{ token: undefined }, "token"],
    [{ api_root: "api.example" }, "api_root"],
    [{ api_root: `https://user:${SECRET}@api.example` }, "api_root"],
    [{ proxy: `socks5://user:${SECRET}@127.0.0.1:1080` }, "proxy"],
    [{ proxy: `http://user:${SECRET}%@127.0.0.1:3128` }, "proxy"],
    [{ webhook_url: "https://bot.example/hooks/home" }, "webhook_secret"],
    [{ webhook_url: "https://bot.example/hooks/home", webhook_secret: `${SECRET}+/=` }, "webhook_secret"],
    [{ webhook_secret: SECRET }, "webhook_url"],
  ])("mistake %# is named and not repeated", (mistake, key) => {
    const { error } = telegramPlugin.options.safeParse({ token, ...mistake });
    expect(error.issues.map((issue) => issue.path)).toEqual([[key]]);
    expect(everything(error)).not.toContain(SECRET);
  });

  test("telegram() refuses a malformed token in the same way", () => {
    const create = () => telegram({ token: `token: ${token}` });
    expect(create).toThrow(expect.objectContaining({ code: "INVALID_OPTION" }));
    expect(create).toThrow(/^Telegram: token must be the bot token alone[^\d]*$/);
  });

  test("grammyAdapter() says what to do with a token", () => {
    expect(() => grammyAdapter(token)).toThrow(/takes a grammY Bot.*use telegram\(\)/);
  });
});

describe("the token", () => {
  test.each([
    ["cuts the connection", (incoming) => incoming.socket.destroy(), "could not be reached"],
    ["answers with a page", (incoming, out) => out.writeHead(404).end(incoming.url), "not the Bot API's"],
    [
      "repeats the URL in a refusal",
      (incoming, out) => out.end(JSON.stringify({ ok: false, error_code: 400, description: incoming.url })),
      "[redacted]",
    ],
  ])("is in no error when the server %s", async (_what, handler, cause) => {
    const adapter = telegram({ token, apiRoot: (await serve(handler)).url });
    const calls = [
      adapter.listen(recordingHost(), signal),
      adapter.send(ownerChat, { text: plainText("hi") }, signal),
      adapter.files.send(ownerChat, { name: "a", content: png(1, 1), image: true }, signal),
      buffer(adapter.files.download({ ref: "a" }, signal)),
    ];
    const errors = await Promise.all(calls.map((call) => call.catch((error) => error)));
    expect(errors.map((error) => error.message)).toEqual(Array(4).fill(expect.stringContaining(cause)));
    expect(everything([errors, adapter, await adapter.setup.check(signal)])).not.toContain(SECRET);
  });
});

describe("a proxy", () => {
  function forward(url, incoming, out) {
    const { method, headers } = incoming;
    const onward = request(url, { method, headers }, (answer) =>
      answer.pipe(out.writeHead(answer.statusCode)),
    );
    incoming.pipe(onward.on("error", () => out.destroy()));
  }

  test("carries polls, sends and downloads, with its credentials", async () => {
    const passed = new Set();
    const proxy = await serve((incoming, out) => {
      passed.add(`${incoming.headers["proxy-authorization"]} ${incoming.url.split("/").at(-1)}`);
      forward(incoming.url, incoming, out);
    });
    const options = { proxy: proxy.url.replace("//", "//user:p%40ss@") };
    const { platform, adapter, heard } = await listening({ options });
    const content = png(1, 1);
    const [{ attachments }] = await heard(() => platform.say(owner, "", { files: [{ name: "a", content }] }));
    expect(await buffer(adapter.files.download(attachments[0], signal))).toEqual(content);
    await adapter.files.send(ownerChat, { name: "a", content, image: true }, signal);
    const expected = ["getMe", "getUpdates", "getFile", "file-1", "sendPhoto"];
    expect(passed).toEqual(new Set(expected.map((path) => `Basic ${btoa("user:p@ss")} ${path}`)));
  });

  test("is taken from the gateway's environment", async () => {
    const { platform } = await setUp();
    const proxy = await serve((incoming, out) =>
      forward(platform.apiRoot + new URL(incoming.url).pathname, incoming, out),
    );
    const options = { token: platform.token, api_root: "http://telegram.invalid" };
    const adapter = telegramPlugin.create(options, { environment: { HTTP_PROXY: proxy.url } });
    await adapter.send(ownerChat, { text: plainText("hi") }, signal);
    expect(platform.messages()).toMatchObject([{ text: "hi" }]);
  });

  test("tunnels HTTPS, to a server whose certificate is trusted and to no other", async () => {
    const { platform } = await setUp();
    const selfSigned =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 1 " +
      "-subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    const pem = execFileSync("openssl", selfSigned.split(" "), { encoding: "utf8", stdio: "pipe" });
    const secure = createSecureServer({ key: pem, cert: pem }, (incoming, out) =>
      forward(platform.apiRoot + incoming.url, incoming, out),
    );
    const proxy = await serve(() => {});
    const tunnels = new Set();
    proxy.server.on("connect", ({ url, headers }, socket) => {
      tunnels.add(`${url} ${headers["proxy-authorization"]}`);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      secure.emit("connection", socket);
      onTestFinished(() => void socket.destroy());
    });
    const connect = () =>
      telegram({
        token: platform.token,
        apiRoot: proxy.url.replace("http", "https"),
        proxy: proxy.url.replace("//", "//user:password@"),
      });

    expect(await connect().setup.check(signal)).toMatchObject([
      { level: "error", message: expect.stringContaining("self-signed") },
    ]);
    expect(platform.calls()).toEqual([]);

    const trusted = getCACertificates();
    setDefaultCACertificates([pem.slice(pem.indexOf("-----BEGIN CERTIFICATE"))]);
    onTestFinished(() => setDefaultCACertificates(trusted));
    const adapter = connect();
    const content = png(1, 1);
    await adapter.send(ownerChat, { text: plainText("hi") }, signal);
    await adapter.files.send(ownerChat, { name: "a", content, image: true }, signal);
    platform.say(owner, "", { files: [{ name: "a", content }] });
    expect(await buffer(adapter.files.download({ ref: "file-1" }, signal))).toEqual(content);
    expect(platform.messages()).toMatchObject([{ text: "hi" }, { file: { asPicture: true } }]);
    expect(tunnels).toEqual(new Set([`${new URL(proxy.url).host} Basic ${btoa("user:password")}`]));
  });

  test.each([
    ["refuses", (socket) => socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")],
    ["drops", (socket) => socket.end()],
  ])("that %s a tunnel is asked once and never sees the token", async (_what, answer) => {
    const proxy = await serve(() => {});
    const asked = [];
    proxy.server.on("connect", (incoming, socket) => {
      asked.push(incoming.url);
      answer(socket);
    });
    const adapter = telegram({ token, apiRoot: proxy.url.replace("http", "https"), proxy: proxy.url });
    const findings = await adapter.setup.check(AbortSignal.timeout(5000));
    expect(findings).toMatchObject([{ level: "error", message: expect.stringContaining("proxy") }]);
    expect(asked).toEqual([new URL(proxy.url).host]);
  });
});

describe("the set-up check", () => {
  test("explains privacy mode and a foreign webhook, and changes nothing", async () => {
    const { platform, adapter, callAsRival } = await setUp({ simulator: { privacyMode: true } });
    await callAsRival("setWebhook", { url: "https://other.example/" });
    expect(await adapter.setup.check(signal)).toEqual([
      { level: "ok", message: expect.stringContaining("@demo_bot") },
      { level: "warning", message: expect.stringMatching(/Privacy mode.*\/setprivacy/) },
      { level: "warning", message: expect.stringContaining("will remove it") },
    ]);
    expect(platform.calls().map((call) => call.method)).toEqual(["setWebhook", "getMe", "getWebhookInfo"]);
  });

  test("names a wrong token", async () => {
    const { adapter } = await setUp({ options: { token } });
    expect(await adapter.setup.check(signal)).toEqual([
      { level: "error", message: expect.stringContaining("@BotFather") },
    ]);
  });

  test("gives a deep link", async () => {
    const { adapter } = await setUp();
    expect(await adapter.setup.pairingLink("ABCD-2345", signal)).toBe(
      "https://t.me/demo_bot?start=ABCD-2345",
    );
  });
});

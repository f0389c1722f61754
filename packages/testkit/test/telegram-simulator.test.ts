import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startLoopbackServer } from "../src/simulation/loopback-server.ts";
import { startTelegramSimulator } from "../src/telegram/index.ts";

const owner = { id: "4242" };

async function start(options = {}) {
  const telegram = await startTelegramSimulator({ firstUpdateId: 100, ...options });
  onTestFinished(() => telegram.close());
  telegram.openChat(owner);
  const url = (method) => `${telegram.apiRoot}/bot${telegram.token}/${method}`;
  const call = async (method, parameters = {}) => {
    const headers = { "content-type": "application/json" };
    return (await fetch(url(method), { method: "POST", headers, body: JSON.stringify(parameters) })).json();
  };
  const poll = async (parameters = {}) =>
    (await call("getUpdates", parameters)).result.map((update) => update.update_id);
  const send = (parameters) => call("sendMessage", { chat_id: owner.id, ...parameters });
  return { telegram, url, call, poll, send };
}

describe("polling", () => {
  test("only a higher offset confirms, and one far ahead is ignored", async () => {
    const { telegram, poll } = await start();
    const [first, second] = [telegram.say(owner, "a"), telegram.say(owner, "b")];
    expect(await poll()).toEqual([100, 101]);
    expect(await poll({ offset: 113 })).toEqual([100, 101]);
    expect(telegram.acknowledged(first)).toBe(false);
    expect(await poll({ offset: 101 })).toEqual([101]);
    expect([first, second].map(telegram.acknowledged)).toEqual([true, false]);
  });

  test("a batch holds a hundred, and a negative offset keeps the last few", async () => {
    const { telegram, poll } = await start();
    for (let count = 0; count < 150; count++) telegram.say(owner, "a");
    expect(await poll({ limit: 500 })).toHaveLength(100);
    expect(await poll({ offset: -2 })).toEqual([248, 249]);
  });

  test("an offset repeated at once gets one update, and a tap expires after 150 s", async () => {
    const { telegram, poll, send } = await start();
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    await send({ text: "a", reply_markup: { inline_keyboard: [[{ text: "Go", callback_data: "go" }]] } });
    telegram.say(owner, "a");
    telegram.tap(owner, telegram.messages()[0], "Go");
    expect(await poll()).toEqual([100, 101]);
    expect(await poll()).toEqual([100]);
    vi.setSystemTime(Date.now() + 149_000);
    expect(await poll()).toEqual([100, 101]);
    vi.setSystemTime(Date.now() + 2000);
    expect(await poll()).toEqual([100]);
  });

  test("a redelivery comes again under its old id", async () => {
    const { telegram, poll } = await start();
    const id = telegram.say(owner, "a");
    telegram.redeliver(id);
    expect(await poll()).toEqual([100]);
    expect(await poll({ offset: 101 })).toEqual([100]);
    expect(telegram.acknowledged(id)).toBe(false);
    expect(await poll({ offset: 102 })).toEqual([]);
    expect(telegram.acknowledged(id)).toBe(true);
  });

  test("the older of two waiting polls gets the 409", async () => {
    const { telegram, call, poll } = await start();
    const older = call("getUpdates", { timeout: 30 });
    await expect.poll(telegram.isPolling).toBe(true);
    const newer = poll({ timeout: 30 });
    expect(await older).toMatchObject({
      error_code: 409,
      description: expect.stringContaining("other getUpdates"),
    });
    telegram.say(owner, "a");
    expect(await newer).toEqual([100]);
  });

  test("allowed_updates is remembered when it is left out", async () => {
    const { telegram, poll } = await start();
    await poll({ allowed_updates: ["edited_message"] });
    await poll({ offset: 1 });
    telegram.editMessage(telegram.say(owner, "a"), "b");
    expect(await poll({ offset: 2 })).toEqual([100]);
  });

  test("privacy mode holds back a mention and lets a named command through", async () => {
    const { telegram, call } = await start({ privacyMode: true });
    const group = telegram.createGroup();
    telegram.say(owner, "hello", { group });
    telegram.say(owner, "/help", { group, addressed: false });
    telegram.say(owner, "/status", { group });
    const { result } = await call("getUpdates");
    expect(result.map((update) => update.message.text)).toEqual(["/status@demo_bot"]);
  });
});

describe("sending", () => {
  const bold = (offset, length) => ({ type: "bold", offset, length });
  const link = (url) => ({ type: "text_link", offset: 0, length: 1, url });

  test.each([
    [{ text: "" }, "message text is empty"],
    [{ text: " \n" }, "text must be non-empty"],
    [{ text: "a".repeat(4097) }, "message is too long"],
    [{ text: "<b></b>".repeat(5000), parse_mode: "HTML" }, "text is too long"],
    [{ text: "a\ud83d" }, "UTF-8"],
    [{ text: "a", entities: [bold(0, 2)] }, "after the end"],
    [{ text: "😀", entities: [bold(0, 1)] }, "splits"],
    [{ text: "a", entities: [link("http://localhost:3000/")] }, "Wrong HTTP URL"],
    [{ text: "a", entities: [link(`https://example.com/${"a".repeat(9600)}`)] }, "ENTITIES_TOO_LONG"],
    [{ text: "a<br>b", parse_mode: "HTML" }, "Unsupported start tag"],
    [{ text: "<b><i>a</b></i>", parse_mode: "HTML" }, "Unmatched end tag"],
    [{ text: "<b>a", parse_mode: "HTML" }, "Can't find end tag"],
    [{ text: "Done.", parse_mode: "MarkdownV2" }, "'.' is reserved"],
    [{ text: "*a", parse_mode: "MarkdownV2" }, "Can't find end"],
    [{ text: "snake_case", parse_mode: "Markdown" }, "Can't find end"],
    [
      { text: "a", reply_markup: { inline_keyboard: [[{ text: "a", callback_data: "é".repeat(33) }]] } },
      "BUTTON_DATA_INVALID",
    ],
  ])("refusal %#", async (parameters, reason) => {
    const { telegram, send } = await start();
    expect(await send(parameters)).toMatchObject({ ok: false, error_code: 400 });
    expect(telegram.violations()).toEqual([expect.stringContaining(reason)]);
    expect(telegram.messages()).toEqual([]);
  });

  test.each([
    [{ text: " a\tb\r\n" }, "a b"],
    [{ text: "😀".repeat(4096) }, "😀".repeat(4096)],
    [{ text: '<a href="https://a.example">x</a> &lt;&#33;&nbsp;', parse_mode: "HTML" }, "x <!&nbsp;"],
    [{ text: ">*a* [b](https://a.example)\\.\n```js\nc.d\\`\n```", parse_mode: "MarkdownV2" }, "a b.\nc.d`"],
  ])("visible text %#", async (parameters, text) => {
    const { telegram, send } = await start();
    await send(parameters);
    expect(telegram.messages()).toMatchObject([{ text }]);
  });

  test("entities that Telegram would drop in silence are listed as violations", async () => {
    const { telegram, send } = await start();
    await send({ text: "a".repeat(101), entities: Array.from({ length: 101 }, (_, at) => bold(at, 1)) });
    await send({ text: "abc", entities: [{ type: "code", offset: 0, length: 3 }, bold(1, 1)] });
    expect(telegram.messages()).toHaveLength(2);
    expect(telegram.violations()).toEqual([
      expect.stringMatching(/only 100/),
      expect.stringMatching(/nesting/),
    ]);
  });

  test("takes rich messages, forms and method names in any case", async () => {
    const { telegram, call, url } = await start();
    await call("SENDRICHMESSAGE", { chat_id: 4242, rich_message: { markdown: "a".repeat(9000) } });
    const body = new FormData();
    body.set("chat_id", owner.id);
    body.set("document", new Blob(["abc"]), "a b.txt");
    await fetch(url("sendDocument"), { method: "POST", body });
    await fetch(url("sendMessage?chat_id=4242&text=hi"));
    expect(telegram.messages()).toMatchObject([
      { text: "a".repeat(9000) },
      { file: { name: "a b.txt", content: new Uint8Array([97, 98, 99]) } },
      { text: "hi" },
    ]);
  });

  test("a forum has no thread 1, and an upgraded group names its new id", async () => {
    const { telegram, send } = await start();
    const forum = telegram.createGroup();
    telegram.createThread(forum);
    expect((await send({ chat_id: forum, message_thread_id: 1, text: "a" })).description).toMatch(
      /not found/,
    );
    const basic = telegram.createGroup({ basic: true });
    const migrate_to_chat_id = Number(telegram.upgradeGroup(basic));
    expect(await send({ chat_id: basic, text: "a" })).toMatchObject({ parameters: { migrate_to_chat_id } });
  });

  test("flood limits refuse a group's twenty-first message in a minute", async () => {
    const { telegram, send } = await start({ floodLimits: true });
    const chat_id = telegram.createGroup();
    const answers = await Promise.all(Array.from({ length: 21 }, () => send({ chat_id, text: "a" })));
    expect(answers.filter((answer) => !answer.ok)).toMatchObject([{ error_code: 429 }]);
  });

  test("a lost response takes effect and a reset does not", async () => {
    const { telegram, send } = await start();
    telegram.inject({ kind: "reset" });
    telegram.inject({ kind: "lost-response" });
    await expect(send({ text: "a" })).rejects.toThrow();
    await expect(send({ text: "b" })).rejects.toThrow();
    expect(telegram.messages()).toMatchObject([{ text: "b" }]);
  });
});

test("a webhook gets each chat's updates in order, with the secret, until it takes them", async () => {
  const { telegram, call } = await start({ webhookRetryMs: 1 });
  const seen = [];
  const bot = await startLoopbackServer((request, body, response) => {
    seen.push(`${request.headers["x-telegram-bot-api-secret-token"]} ${JSON.parse(body).message.text}`);
    response.writeHead(seen.length < 3 ? 503 : 200).end();
  });
  onTestFinished(() => bot.close());
  telegram.setWebhookUrl(bot.url);
  expect((await call("setWebhook", { url: "https://bot.example:7421/" })).description).toMatch(/ports/);
  await call("setWebhook", { url: "https://bot.example/", secret_token: "s" });
  telegram.say(owner, "a");
  const last = telegram.say(owner, "b");
  await expect.poll(() => telegram.acknowledged(last)).toBe(true);
  expect(seen).toEqual(["s a", "s a", "s a", "s b"]);
  expect((await call("getUpdates")).description).toMatch(/webhook is active/);
});

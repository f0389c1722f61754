import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { startScriptedModel } from "@coffer/testkit/model";
import { startTestPostgres } from "@coffer/testkit/postgres";
import type { TelegramSimulator } from "@coffer/testkit/telegram";
import { expect, it, onTestFinished } from "vitest";
import { exchange, owner, runNode, startTelegram, stranger, texts } from "./support.js";

const DONE = /^✅ done · 0 tools/;

const runExample = (name: string, telegram?: TelegramSimulator, env = {}) =>
  runNode(["--import=tsx", `embedding/${name}.ts`], {
    TELEGRAM_BOT_TOKEN: telegram?.token,
    TELEGRAM_API_ROOT: telegram?.apiRoot,
    ...env,
  });

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function pairAndShout(example: ReturnType<typeof runExample>, telegram: TelegramSimulator) {
  const printed = /this code: (\S+)\n/;
  await expect.poll(example.output).toMatch(printed);
  await exchange(telegram, printed.exec(example.output())?.[1] ?? "", /^Paired/);
  expect((await exchange(telegram, "hello", DONE))[0]).toBe("HELLO");
}

it("pairs and answers with no database", async () => {
  const telegram = await startTelegram();
  await pairAndShout(runExample("bot", telegram), telegram);
});

it("keeps its owner on the embedder's own pool, serves the admin API, and exits by itself after stop", async () => {
  const [telegram, postgres] = await Promise.all([startTelegram(), startTestPostgres()]);
  onTestFinished(() => postgres.close());
  const first = runExample("postgres", telegram, { DATABASE_URL: postgres.url });
  await pairAndShout(first, telegram);
  first.child.kill("SIGTERM");
  expect(await first.exitCode).toBe(0);

  const env = { DATABASE_URL: postgres.url, ADMIN_TOKEN: "the-admin-token", PORT: await freePort() };
  const second = runExample("admin", telegram, env);
  expect((await exchange(telegram, "again", DONE))[0]).toBe("AGAIN");
  const get = (path: string) =>
    fetch(`http://127.0.0.1:${env.PORT}/admin/api/${path}`, {
      headers: { authorization: `Bearer ${env.ADMIN_TOKEN}` },
    });
  await expect.poll(async () => (await get("audit?type=CHANNEL_TURN_STARTED")).json()).toHaveLength(2);
  const events = await get("events");
  second.child.kill("SIGTERM");
  await events.text();
  expect([events.status, await second.exitCode, second.output()]).toEqual([200, 0, ""]);
});

it("joins a grammY bot, whose own handlers and menu stay", async () => {
  const telegram = await startTelegram();
  const example = runExample("grammy", telegram);
  await pairAndShout(example, telegram);
  expect(await exchange(telegram, "/status")).toEqual(["The shop is open."]);
  expect(await exchange(telegram, "/agent_status")).toEqual([expect.stringContaining("Agent: shout")]);
  expect(await exchange(telegram, "/start")).toEqual(["Welcome to the shop."]);
  expect(await exchange(telegram, "hello", /./, stranger)).toEqual(["Welcome to the shop."]);
  expect(telegram.calls("setMyCommands")).toEqual([]);
  example.child.kill("SIGTERM");
  expect(await example.exitCode).toBe(0);
});

it.each(["hono", "express"])("takes webhooks in %s", async (framework) => {
  const telegram = await startTelegram({ webhook: true });
  const port = await freePort();
  telegram.setWebhookUrl(`http://127.0.0.1:${port}/hooks/home`);
  const { webhook_url: WEBHOOK_URL, webhook_secret: WEBHOOK_SECRET } = telegram.channelConfig;
  await pairAndShout(runExample(framework, telegram, { WEBHOOK_URL, WEBHOOK_SECRET, PORT: port }), telegram);
  expect(telegram.calls("getUpdates")).toEqual([]);
});

it("admits, notifies, asks for approval, and has its own commands, wording and listener", async () => {
  const telegram = await startTelegram();
  telegram.openChat(owner);
  const example = runExample("deploy-bot", telegram, { OWNER_ID: owner.id });
  await expect.poll(() => texts(telegram)).toEqual(["Send me a version to deploy."]);

  expect(await exchange(telegram, "/whoami")).toEqual(["You are 4242."]);
  const [help] = await exchange(telegram, "/help");
  expect(help).toContain("/whoami – Show your id");
  expect(help).not.toContain("/model");

  await exchange(telegram, "1.2.3", /asks to use deploy/);
  expect(await exchange(telegram, "/approve", /^Done in \d+ ms/)).toContain("Deployed 1.2.3.");
  await expect.poll(example.output).toContain("home: a turn is done");
  example.child.kill("SIGTERM");
  expect(await example.exitCode).toBe(0);
});

it("follows the recipes: a prompt, a schedule, a hook, fragments, and a command with buttons", async () => {
  const telegram = await startTelegram();
  telegram.openChat(owner);
  const example = runExample("recipes/all", telegram, { OWNER_ID: owner.id });
  await expect.poll(example.output).toBe("You are 4242 on home, and this turn came from: api.\n");
  await expect.poll(() => texts(telegram)).toHaveLength(4);

  expect(await exchange(telegram, "/schedules")).toEqual([expect.stringContaining("Good morning")]);
  expect((await exchange(telegram, "pay 1234123412341234", DONE))[0]).toBe("3, 2, 1, pay (a card number)");
  expect(await exchange(telegram, "drop table users")).toEqual([
    expect.stringContaining("Ask the database team."),
  ]);
  await exchange(telegram, "/review");
  const [choice] = telegram.messages(owner.id).slice(-1);
  if (choice) telegram.tap(owner, choice, "web");
  await expect.poll(() => texts(telegram)).toContain("3, 2, 1, Review the service web.");
});

it("follows the recipes for tools and for an AI SDK agent", async () => {
  const [telegram, model] = await Promise.all([startTelegram(), startScriptedModel()]);
  onTestFinished(() => model.close());
  const env = { ANTHROPIC_API_KEY: "made-up-key", ANTHROPIC_BASE_URL: `${model.url}/v1` };
  const example = runExample("recipes/ai-sdk", telegram, env);
  await expect.poll(example.output).toMatch(/this code: \S+\n/);
  await exchange(telegram, /this code: (\S+)/.exec(example.output())?.[1] ?? "", /^Paired/);
  for (const agent of ["mine", "support"]) {
    await exchange(telegram, `/agent ${agent}`);
    await exchange(telegram, 'tool: refund {"order":7}', /"order": 7/);
    expect(await exchange(telegram, "/approve", /^✅ done · 1 tool/)).toContain(
      "Output: Order 7 is refunded.",
    );
  }
});

it("runs on the minimal adapter", async () => {
  const example = runExample("terminal");
  example.child.stdin.write("hello\n");
  await expect.poll(example.output).toMatch(/^HELLO\n✅ done/);
});

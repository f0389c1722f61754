import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { owner, setUp } from "./harness.ts";

// Fake timers do not reach this module.
vi.mock("node:timers/promises", { spy: true });

const webhook = { url: "https://bot.example/hooks/home", secret: "right-secret" };
const update = JSON.stringify({
  update_id: 1,
  message: { message_id: 1, chat: { id: 4242, type: "private" }, from: { id: 4242 }, text: "hi" },
});

async function setUpWebhook(settings = webhook) {
  const context = await setUp({ options: { webhook: settings } });
  const post = async (body, secret = webhook.secret) => {
    const headers = secret === null ? {} : { "X-Telegram-Bot-Api-Secret-Token": secret };
    const request = new Request(webhook.url, { method: "POST", headers, body });
    return (await context.adapter.webhook.handle(request, context.host)).status;
  };
  return { ...context, post };
}

test("an instance that is not listening takes updates, and leaves the webhook as it is", async () => {
  const { platform, host, post } = await setUpWebhook();
  expect([await post(update), await post(update)]).toEqual([200, 200]);
  expect(host.envelopes).toMatchObject([{ text: "hi" }, { eventId: host.envelopes[0].eventId }]);
  expect(platform.calls().map((call) => call.method)).toEqual(["getMe"]);
});

test.each([null, "", "wrong-secret", "right-secret-and-more"])("the secret %j gets a 401", async (secret) => {
  const { platform, host, post } = await setUpWebhook();
  expect(await post(update, secret)).toBe(401);
  expect([host.envelopes, platform.calls()]).toEqual([[], []]);
});

test("only what could not be stored is asked for again", async () => {
  const { host, post } = await setUpWebhook();
  host.store = () => Promise.reject(new Error("The database is away."));
  const bodies = [update, '{"update_id":2,"message":7}', "null", "not JSON"];
  expect(await Promise.all(bodies.map((body) => post(body)))).toEqual([503, 200, 200, 400]);
});

test("registering keeps the backlog, and asks for taps whatever an earlier program chose", async () => {
  const { platform, host, listen, callAsRival } = await setUpWebhook();
  await callAsRival("getUpdates", { allowed_updates: '["message"]' });
  platform.say(owner, "sent before the start");
  listen();
  await expect.poll(() => host.connections).toBe(1);
  const reply_markup = '{"inline_keyboard":[[{"text":"Go","callback_data":"coffer:go"}]]}';
  await callAsRival("sendMessage", { chat_id: owner.id, text: "?", reply_markup });
  platform.tap(owner, platform.messages()[0], "Go");
  expect((await callAsRival("getWebhookInfo")).result.pending_update_count).toBe(2);
});

test("a URL that Telegram refuses gives the remedy", async () => {
  const { listen } = await setUpWebhook({ ...webhook, url: "https://bot.example:7421/hooks/home" });
  expect((await listen()).message).toMatch(/refused setWebhook.*must be public HTTPS/);
});

test.each([
  ["cannot be reached", ({ platform }) => platform.say(owner, "hi"), /cannot deliver.*Connection refused/],
  ["is taken over", ({ callAsRival }) => callAsRival("deleteWebhook"), /Another program has changed/],
  ["loses its token", ({ platform }) => platform.revokeCredentials(), /token is invalid/],
])("a webhook that %s shows within a minute", async (_what, spoil, problem) => {
  const context = await setUpWebhook();
  vi.mocked(sleep).mockImplementationOnce(async (ms) => {
    expect([ms, context.host.connections]).toEqual([60_000, 1]);
    await spoil(context);
  });
  expect((await context.listen()).message).toMatch(problem);
});

test("a webhook that still cannot be reached is not reported as connected again", async () => {
  const { platform, host, listen } = await setUpWebhook();
  vi.mocked(sleep).mockImplementationOnce(async () => platform.say(owner, "hi"));
  await listen();
  expect((await listen()).message).toMatch(/cannot deliver/);
  expect(host.connections).toBe(1);
});

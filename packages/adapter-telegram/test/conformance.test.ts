import { describeAdapter } from "@coffer/testkit";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { Bot } from "grammy";
import { grammyAdapter, telegram } from "../src/index.ts";

describeAdapter("Telegram by polling", async () => {
  const platform = await startTelegramSimulator();
  return { platform, adapter: telegram({ token: platform.token, apiRoot: platform.apiRoot }), quotes: true };
});

describeAdapter("Telegram by webhook", async () => {
  const platform = await startTelegramSimulator({ webhook: true });
  const { webhook_url: url, webhook_secret: secret } = platform.channelConfig;
  const adapter = telegram({ token: platform.token, apiRoot: platform.apiRoot, webhook: { url, secret } });
  return { platform, adapter, quotes: true };
});

describeAdapter("Telegram in a grammY bot", async () => {
  const simulator = await startTelegramSimulator();
  const bot = new Bot(simulator.token, { client: { apiRoot: simulator.apiRoot } });
  const adapter = grammyAdapter(bot);
  bot.use(adapter.middleware);
  await new Promise((onStart) => bot.start({ onStart }));
  // Polling, and so acknowledging and reconnecting, are the bot's own affair.
  const { acknowledged: _, cutConnections: __, ...platform } = simulator;
  const close = async () => {
    await Promise.allSettled([bot.stop(), simulator.close()]);
  };
  return { platform: { ...platform, close, revokeCredentials: undefined }, adapter, quotes: true };
});

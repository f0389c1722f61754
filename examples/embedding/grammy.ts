import { grammyAdapter } from "@coffer/adapter-telegram";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";
import { Bot } from "grammy";

const { TELEGRAM_BOT_TOKEN: token = "", TELEGRAM_API_ROOT: apiRoot } = process.env;
const bot = new Bot(token, { client: { apiRoot } });
const adapter = grammyAdapter(bot);
const switchboard = createSwitchboard({
  store: memoryStore(),
  agents: { shout: (prompt) => prompt.toUpperCase() },
  channels: { home: { adapter } },
  commands: { status: "agent_status", start: false },
});

bot.chatType("private").use(adapter.middleware);
bot.command("status", (context) => context.reply("The shop is open."));
bot.on("message", (context) => context.reply("Welcome to the shop."));

await switchboard.start();
console.log(`Send the bot this code: ${(await switchboard.pair("home")).code}`);
process.once("SIGTERM", () => bot.stop());
await bot.start();
await switchboard.stop();

// The floor: a bot that stores nothing, so it has no history either.
import { run, sequentialize } from "@grammyjs/runner";
import { Bot } from "grammy";
import { askModel, echo } from "./agent.js";

const answer = askModel ?? echo;
const bot = new Bot(process.env.BOT_TOKEN, { client: { apiRoot: process.env.API_ROOT } });
bot.use(sequentialize((context) => context.chat?.id.toString()));
bot.on("message:text", async (context) => context.reply(await answer(context.message.text)));
bot.catch(({ error }) => console.error(error));

const runner = run(bot);
process.once("SIGTERM", () => runner.stop().then(() => process.exit()));

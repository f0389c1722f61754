import { createPostgresState } from "@chat-adapter/state-pg";
import { Chat, ConsoleLogger } from "chat";
import { askModel, echo } from "./agent.js";

const { API_ROOT, APP_TOKEN, BOT_TOKEN, CONCURRENCY, DATABASE_URL } = process.env;
const { toAiMessages } = askModel ? await import("chat/ai") : {};
const logger = new ConsoleLogger("warn");

/** Only the one in use is loaded, so that the other adds nothing to the memory. */
async function loadAdapter() {
  if (APP_TOKEN) {
    const { createSlackAdapter } = await import("@chat-adapter/slack");
    const tokens = { botToken: BOT_TOKEN, appToken: APP_TOKEN };
    return { slack: createSlackAdapter({ ...tokens, apiUrl: `${API_ROOT}/`, mode: "socket", logger }) };
  }
  const { createTelegramAdapter } = await import("@chat-adapter/telegram");
  return {
    telegram: createTelegramAdapter({ botToken: BOT_TOKEN, apiUrl: API_ROOT, mode: "polling", logger }),
  };
}

const bot = new Chat({
  userName: "demo_bot",
  adapters: await loadAdapter(),
  state: createPostgresState({ url: DATABASE_URL, logger }),
  concurrency: CONCURRENCY,
  logger,
});

bot.onDirectMessage(async (thread, message, _channel, context) => {
  if (askModel) {
    const { messages } = await bot.history.thread.list(thread.id, { limit: 20 });
    await thread.post(await askModel(await toAiMessages(messages)));
  } else {
    // Messages that queued up come as one call, and one reply answers them all.
    const texts = [...(context?.skipped ?? []), message].map(({ text }) => text);
    await thread.post(await echo(texts.join("\n")));
  }
});

await bot.initialize();
process.once("SIGTERM", () => bot.shutdown().then(() => process.exit()));

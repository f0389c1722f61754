/**
 * Connects a switchboard to a Telegram bot.
 *
 * @example
 * ```ts
 * import { telegram } from "@coffer/adapter-telegram";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * await createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { home: { adapter: telegram({ token: "your-bot-token" }) } },
 * }).start();
 * ```
 *
 * @module
 */
export { type GrammyAdapter, grammyAdapter } from "./grammy-adapter.ts";
export type { TelegramOptions } from "./options.ts";
export { telegramPlugin } from "./plugin.ts";
export { telegram } from "./telegram.ts";

/**
 * Connects a switchboard to a Discord bot.
 *
 * @example
 * ```ts
 * import { discord } from "@coffer/adapter-discord";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * await createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { club: { adapter: discord({ token: "your-bot-token" }) } },
 * }).start();
 * ```
 *
 * @module
 */
export { discord } from "./discord.ts";
export type { DiscordOptions } from "./options.ts";
export { discordPlugin } from "./plugin.ts";

export { discord } from "./discord.ts";
export type { DiscordOptions } from "./options.ts";
export { discordPlugin } from "./plugin.ts";

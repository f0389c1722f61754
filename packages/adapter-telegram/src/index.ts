export { type GrammyAdapter, grammyAdapter } from "./grammy-adapter.ts";
export type { TelegramOptions } from "./options.ts";
export { type TelegramConfig, telegramPlugin } from "./plugin.ts";
export { telegram } from "./telegram.ts";

export { type GrammyAdapter, grammyAdapter } from "./grammy-adapter.ts";
export type { TelegramOptions } from "./options.ts";
export { telegramPlugin } from "./plugin.ts";
export { telegram } from "./telegram.ts";

/**
 * A simulated Telegram on a loopback port, for testing a bot without an account.
 *
 * @example
 * ```ts
 * import { startTelegramSimulator } from "@coffer/testkit/telegram";
 *
 * const platform = await startTelegramSimulator();
 * // Give a gateway `platform.channelConfig` as a channel, then write to its bot.
 * platform.say({ id: "1001" }, "Hello");
 * console.log(platform.messages());
 * await platform.close();
 * ```
 *
 * @module
 */
export { startTelegramSimulator } from "./start-simulator.ts";
export type { TelegramCall, TelegramSimulator, TelegramSimulatorOptions } from "./telegram-simulator.ts";

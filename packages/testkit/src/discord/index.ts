/**
 * A simulated Discord on a loopback port, for testing a bot without an account.
 *
 * @example
 * ```ts
 * import { startDiscordSimulator } from "@coffer/testkit/discord";
 *
 * const platform = await startDiscordSimulator();
 * // Give a gateway `platform.channelConfig` as a channel, then write to its bot.
 * platform.say({ id: "1001" }, "Hello");
 * console.log(platform.messages());
 * await platform.close();
 * ```
 *
 * @module
 */
export { startDiscordSimulator } from "./simulator.ts";
export type { DiscordCall, DiscordSimulator, DiscordSimulatorOptions } from "./simulator-types.ts";

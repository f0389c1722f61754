/**
 * A simulated SeaTalk on a loopback port, for testing a bot without an account.
 *
 * @example
 * ```ts
 * import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
 *
 * const platform = await startSeaTalkSimulator({ mode: "socket" });
 * // Give a gateway `platform.channelConfig` as a channel, then write to its bot.
 * platform.say({ id: "1001" }, "Hello");
 * console.log(platform.messages());
 * await platform.close();
 * ```
 *
 * @module
 */
export { startSeaTalkSimulator } from "./simulator.ts";
export type { SeaTalkCall, SeaTalkSimulator, SeaTalkSimulatorOptions } from "./simulator-types.ts";

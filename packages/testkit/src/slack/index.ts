/**
 * A simulated Slack on a loopback port, for testing a bot without an account.
 *
 * @example
 * ```ts
 * import { startSlackSimulator } from "@coffer/testkit/slack";
 *
 * const platform = await startSlackSimulator({ mode: "socket" });
 * // Give a gateway `platform.channelConfig` as a channel, then write to its bot.
 * platform.say({ id: "1001" }, "Hello");
 * console.log(platform.messages());
 * await platform.close();
 * ```
 *
 * @module
 */
export { startSlackSimulator } from "./simulator.ts";
export type { SlackCall, SlackProfile, SlackSimulator, SlackSimulatorOptions } from "./simulator-types.ts";

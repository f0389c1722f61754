/**
 * A simulated Feishu on a loopback port, for testing a bot without an account.
 *
 * @example
 * ```ts
 * import { startFeishuSimulator } from "@coffer/testkit/feishu";
 *
 * const platform = await startFeishuSimulator();
 * // Give a gateway `platform.channelConfig` as a channel, then write to its bot.
 * platform.say({ id: "1001" }, "Hello");
 * console.log(platform.messages());
 * await platform.close();
 * ```
 *
 * @module
 */
export { startFeishuSimulator } from "./simulator.ts";
export type { FeishuCall, FeishuSimulator, FeishuSimulatorOptions } from "./simulator-types.ts";

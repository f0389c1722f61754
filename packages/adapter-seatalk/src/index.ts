/**
 * Connects a switchboard to a SeaTalk app.
 *
 * @example
 * ```ts
 * import { seatalk } from "@coffer/adapter-seatalk";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * await createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { work: { adapter: seatalk({ appId: "your-app-id", appSecret: "your-secret" }) } },
 * }).start();
 * ```
 *
 * @module
 */
export type { SeaTalkOptions } from "./options.ts";
export { seatalkPlugin } from "./plugin.ts";
export { seatalk } from "./seatalk.ts";

/**
 * Connects a switchboard to a Feishu or Lark app.
 *
 * @example
 * ```ts
 * import { feishu } from "@coffer/adapter-feishu";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * await createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { work: { adapter: feishu({ appId: "cli_0123456789abcdef", appSecret: "your-secret" }) } },
 * }).start();
 * ```
 *
 * @module
 */
export { feishu } from "./feishu.ts";
export type { FeishuOptions } from "./options.ts";
export { feishuPlugin } from "./plugin.ts";

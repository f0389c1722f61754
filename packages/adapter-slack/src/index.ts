/**
 * Connects a switchboard to a Slack app.
 *
 * @example
 * ```ts
 * import { slack } from "@coffer/adapter-slack";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * await createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { work: { adapter: slack({ botToken: "xoxb-your-token", appToken: "xapp-your-token" }) } },
 * }).start();
 * ```
 *
 * @module
 */
export type { SlackOptions } from "./options.ts";
export { slackPlugin } from "./plugin.ts";
export { slack } from "./slack.ts";

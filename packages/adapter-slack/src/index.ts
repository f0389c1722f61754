export type { SlackOptions } from "./options.ts";
export { slackPlugin } from "./plugin.ts";
export { slack } from "./slack.ts";

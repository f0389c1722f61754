export {
  type AgentProvider,
  CONTRACT_VERSION,
  CofferError,
  createRegistry,
  errorMessage,
  isCofferError,
  type Json,
  type Logger,
  silentLogger,
  textAgent,
} from "@coffer/agent-registry";
export type * from "./adapter/capabilities.ts";
export type * from "./adapter/channel-adapter.ts";
export type * from "./adapter/envelope.ts";
export { type Failure, failureOf, PlatformError } from "./adapter/platform-error.ts";
export { type ChannelPlugin, type ChannelPluginContext, defineChannelPlugin } from "./adapter/plugin.ts";
export type * from "./adapter/rate-limit.ts";
export type { CommandInvocation, CommandOptions, CustomCommand } from "./commands/custom-command.ts";
export type { Messages } from "./messages.ts";
export type * from "./store/change.ts";
export * from "./store/index.ts";
export type * from "./store/records.ts";
export type * from "./store/store.ts";
export { redactor } from "./support/clean.ts";
export { createSwitchboard } from "./switchboard.ts";
export type * from "./switchboard-types.ts";
export * from "./text/index.ts";
export { promptText } from "./turns/prompt-text.ts";

/**
 * Vitest suites that check an adapter, an agent or a store against its contract.
 *
 * @example
 * ```ts
 * import { telegram } from "@coffer/adapter-telegram";
 * import { describeAdapter } from "@coffer/testkit";
 * import { startTelegramSimulator } from "@coffer/testkit/telegram";
 *
 * describeAdapter("telegram", async () => {
 *   const platform = await startTelegramSimulator();
 *   return { platform, adapter: telegram({ token: platform.token, apiRoot: platform.apiRoot }) };
 * });
 * ```
 *
 * @module
 */
export type { BotMessage, ChatPlatform, Fault, Person, SayOptions, VoiceNote } from "./chat-platform.ts";
export { memoryState } from "./suites/adapter/memory-state.ts";
export type { AdapterSubject, SeenMessage, TestPlatform } from "./suites/adapter/subject.ts";
export { describeAdapter } from "./suites/adapter-suite.ts";
export type { AgentBehaviour } from "./suites/provider/agent-behaviour.ts";
export type { ProviderSuiteContext } from "./suites/provider/bench.ts";
export {
  type TestConversation,
  type TurnResult,
  testConversation,
} from "./suites/provider/test-conversation.ts";
export { describeProvider } from "./suites/provider-suite.ts";
export { describeStore } from "./suites/store-suite.ts";

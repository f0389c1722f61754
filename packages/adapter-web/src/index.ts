/**
 * A chat that your own code or web page writes to and reads, with no platform in between.
 *
 * @example
 * ```ts
 * import { webChat } from "@coffer/adapter-web";
 * import { createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * const chat = webChat();
 * const switchboard = createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { web: { adapter: chat } },
 * });
 * await switchboard.start();
 * await switchboard.admit("web", chat.owner);
 * await chat.say("hello");
 * ```
 *
 * @module
 */
export type { WebChatMessage } from "./chat-log.ts";
export {
  type WebChat,
  type WebChatOptions,
  type WebChatOwner,
  type WebChatView,
  webChat,
} from "./web-chat.ts";

export type { WebChatMessage } from "./chat-log.ts";
export {
  type WebChat,
  type WebChatOptions,
  type WebChatOwner,
  type WebChatView,
  webChat,
} from "./web-chat.ts";

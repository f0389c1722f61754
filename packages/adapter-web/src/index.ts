export type { WebChatMessage } from "./chat-log.ts";
export type { WebChatFile } from "./file-shelf.ts";
export { type WebChat, type WebChatOwner, type WebChatView, webChat, webChatOwner } from "./web-chat.ts";

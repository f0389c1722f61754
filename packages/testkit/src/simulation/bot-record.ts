import type { BotMessage, ChatPlatform } from "../chat-platform.ts";

/** What a bot has done on a simulated platform. */
export interface BotRecord {
  /** To spread into a simulator. */
  readonly view: Pick<
    ChatPlatform,
    "messages" | "onMessage" | "typingCount" | "downloadCount" | "violations"
  >;
  /** Keeps a new message and tells the listeners. Its id must be unique across chats. */
  add(message: Omit<BotMessage, "edits">): BotMessage;
  find(id: string): BotMessage | undefined;
  /** Counts as one edit. Copies that were handed out earlier stay as they were. */
  edit(id: string, change: Partial<Pick<BotMessage, "text" | "buttons">>): void;
  countTyping(chatId: string): void;
  countDownload(): void;
  addViolation(description: string): void;
}

/** An empty record. Every write takes constant time. */
export function createBotRecord(): BotRecord {
  const byId = new Map<string, BotMessage>();
  const idsByChat = new Map<string, string[]>();
  const listeners = new Set<(message: BotMessage) => void>();
  const typing = new Map<string, number>();
  const violations: string[] = [];
  let downloads = 0;

  return {
    view: {
      messages: (chatId) =>
        chatId === undefined
          ? [...byId.values()]
          : (idsByChat.get(chatId) ?? []).flatMap((id) => byId.get(id) ?? []),
      onMessage(listener) {
        listeners.add(listener);
        return () => void listeners.delete(listener);
      },
      typingCount: (chatId) => typing.get(chatId) ?? 0,
      downloadCount: () => downloads,
      violations: () => [...violations],
    },
    add(fields) {
      const message = { ...fields, edits: 0 };
      byId.set(message.id, message);
      const ids = idsByChat.get(message.chatId);
      if (ids) ids.push(message.id);
      else idsByChat.set(message.chatId, [message.id]);
      for (const listener of listeners) listener(message);
      return message;
    },
    find: (id) => byId.get(id),
    edit(id, change) {
      const message = byId.get(id);
      if (message) byId.set(id, { ...message, ...change, edits: message.edits + 1 });
    },
    countTyping: (chatId) => void typing.set(chatId, (typing.get(chatId) ?? 0) + 1),
    countDownload: () => void downloads++,
    addViolation: (description) => void violations.push(description),
  };
}

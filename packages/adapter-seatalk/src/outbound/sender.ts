import type { Address, MessageRef, RateLimit } from "@coffer/channel-core";
import type { Client } from "../api/client.ts";
import { type SeaTalkError, THREAD_NOT_FOUND } from "../api/failures.ts";

const CHATS = {
  private: { path: "/messaging/v2/single_chat", key: "employee_code" },
  group: { path: "/messaging/v2/group_chat", key: "group_id" },
};

/** Each limit is for one endpoint of the whole app. */
export const RATE_LIMITS: readonly RateLimit[] = [
  { per: "channel", operations: ["send"], chatKind: "private", calls: 300, windowMs: 60_000 },
  { per: "channel", operations: ["send"], chatKind: "private", calls: 20, windowMs: 1000 },
  { per: "channel", operations: ["send"], chatKind: "group", calls: 100, windowMs: 60_000 },
  { per: "channel", operations: ["send"], chatKind: "group", calls: 20, windowMs: 1000 },
  { per: "channel", operations: ["edit"], calls: 100, windowMs: 60_000 },
  { per: "channel", operations: ["edit"], calls: 20, windowMs: 1000 },
  { per: "channel", operations: ["typing"], chatKind: "private", calls: 300, windowMs: 60_000 },
  { per: "channel", operations: ["typing"], chatKind: "group", calls: 300, windowMs: 60_000 },
];

/** The calls that put something in a chat. */
export class Sender {
  readonly #client: Client;
  readonly #sentToGroup: (id: MessageRef) => void;

  constructor(client: Client, sentToGroup: (id: MessageRef) => void) {
    this.#client = client;
    this.#sentToGroup = sentToGroup;
  }

  async send(to: Address, message: object, signal: AbortSignal): Promise<MessageRef | undefined> {
    const { chatId, chatKind, threadId } = to;
    const { path, key } = CHATS[chatKind];
    // Beside `message`, a thread id would be ignored.
    const body = { [key]: chatId, message: { ...message, thread_id: threadId } };
    try {
      const holds = { per: "channel", operations: ["send"], chatKind } as const;
      const { message_id: id } = await this.#client.call({ path, body, holds }, signal);
      if (typeof id !== "string" || id === "") return undefined;
      if (chatKind === "group") this.#sentToGroup(id);
      return id;
    } catch (error) {
      // A thread closes to bots after a week. The same people read the chat around it.
      if (threadId === undefined || (error as SeaTalkError).seatalkCode !== THREAD_NOT_FOUND) throw error;
      return this.send({ chatId, chatKind }, message, signal);
    }
  }

  async updateCard(id: MessageRef, message: object, signal: AbortSignal): Promise<void> {
    const holds = { per: "channel", operations: ["edit"] } as const;
    await this.#client.call(
      { path: "/messaging/v2/update", body: { message_id: id, message }, holds },
      signal,
    );
  }

  async showTyping({ chatId, chatKind, threadId }: Address, signal: AbortSignal): Promise<void> {
    const { path, key } = CHATS[chatKind];
    const holds = { per: "channel", operations: ["typing"], chatKind } as const;
    await this.#client.call(
      { path: `${path}_typing`, body: { [key]: chatId, thread_id: threadId }, holds },
      signal,
    );
  }
}

import { badRequest, type Fields, type Message, Refusal, unixTime, violation } from "./wire.ts";

/** What has become of a topic. */
export type TopicState = "open" | "closed" | "deleted";

/** One chat, with the messages in it. */
export class Chat {
  readonly id: string;
  readonly type: "private" | "group" | "supergroup";
  readonly messages = new Map<number, Message>();
  readonly topics = new Map<number, TopicState>();
  /** The `Chat` object of the Bot API. */
  wire: Fields;
  movedTo?: Chat;
  /** The person has blocked the bot, or the group has removed it. */
  barred = false;
  /** It is the only bot here, so from then on privacy mode lets bare commands through. */
  botHasPosted = false;
  #lastMessageId = 0;

  constructor(id: string, type: Chat["type"], name = "Group") {
    this.id = id;
    this.type = type;
    this.wire = { id: Number(id), type, [type === "private" ? "first_name" : "title"]: name };
  }

  /** Adds a message under the next id. Ids are unique only within a chat. */
  post(fields: Fields): Message {
    const message = { message_id: ++this.#lastMessageId, date: unixTime(), chat: this.wire, ...fields };
    this.messages.set(message.message_id, message);
    return message;
  }

  /** An id for the message that is unique across chats. */
  idOf(message: Message): string {
    return `${this.id}:${message.message_id}`;
  }

  /** The fields that place a message in a topic, or mark it as a reply. */
  placement(topic: number | undefined, repliedTo: Message | undefined): Fields {
    const opener = topic !== undefined && this.type === "supergroup" ? this.messages.get(topic) : undefined;
    const parent = repliedTo ?? opener;
    const reply = parent && { reply_to_message: { ...parent, reply_to_message: undefined } };
    if (topic !== undefined) return { ...reply, message_thread_id: topic, is_topic_message: true };
    if (!repliedTo || this.type !== "supergroup" || this.wire.is_forum) return reply ?? {};
    return { ...reply, message_thread_id: repliedTo.message_thread_id ?? repliedTo.message_id };
  }

  /** The topic that a send goes to. Where there are no topics, a thread id is ignored. */
  topicOf(fields: Fields): number | undefined {
    if (!fields.message_thread_id || this.topics.size === 0) return undefined;
    const topic = Number(fields.message_thread_id);
    const state = this.topics.get(topic);
    if (state === undefined) throw violation("message thread not found");
    if (state === "open") return topic;
    throw badRequest(state === "closed" ? "TOPIC_CLOSED" : "message thread not found");
  }
}

/** Every chat that the bot is known in. */
export class Chats {
  readonly #byId = new Map<string, Chat>();

  /** A person's chat with the bot, which exists from their first word. */
  private(id: string, name?: string): Chat {
    return this.#byId.get(id) ?? this.#add(new Chat(id, "private", name ?? "User"));
  }

  createGroup(type: "group" | "supergroup"): Chat {
    const serial = 5_000_000_000 + this.#byId.size;
    return this.#add(new Chat(type === "group" ? `-${serial}` : `-100${serial}`, type));
  }

  /** For a test's own calls, which should name only chats that exist. */
  get(id: string): Chat {
    const chat = this.#byId.get(id);
    if (!chat) throw new Error(`The simulator has no chat ${id}.`);
    return chat;
  }

  /** The chat that a call from the bot names, if the bot may write there. */
  target(fields: Fields): Chat {
    if (fields.chat_id === undefined) throw violation("chat_id is empty");
    const chat = this.#byId.get(String(fields.chat_id));
    if (!chat) {
      if (!(Number(fields.chat_id) > 0)) throw badRequest("chat not found");
      throw new Refusal(403, "Forbidden: bot can't initiate conversation with a user");
    }
    if (chat.movedTo) {
      const parameters = { migrate_to_chat_id: Number(chat.movedTo.id) };
      throw badRequest("group chat was upgraded to a supergroup chat", parameters);
    }
    if (!chat.barred) return chat;
    const how = chat.type === "private" ? "blocked by the user" : `kicked from the ${chat.type} chat`;
    throw new Refusal(403, `Forbidden: bot was ${how}`);
  }

  #add(chat: Chat): Chat {
    this.#byId.set(chat.id, chat);
    return chat;
  }
}

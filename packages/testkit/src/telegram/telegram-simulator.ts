import type { ChatPlatform, Person, SayOptions } from "../chat-platform.ts";
import type { TopicState } from "./chats.ts";
import type { Fields } from "./wire.ts";

/** What `startTelegramSimulator` takes. */
export interface TelegramSimulatorOptions {
  /** The bot's id, a colon and a secret. */
  readonly token?: string;
  /** A free one unless set. */
  readonly port?: number;
  /** Adds a webhook to `channelConfig`. `setWebhookUrl` then says where its public URL leads. */
  readonly webhook?: boolean;
  /** Off unless set, although a new bot has it on: with it, a mention in a group never arrives. */
  readonly privacyMode?: boolean;
  /** Refuses calls past Telegram's guide figures with a 429, and lists each as a violation. */
  readonly floodLimits?: boolean;
  /** False keeps no call log, which saves memory under load. */
  readonly logCalls?: boolean;
  /** Set it when a bot that stores its offset outlives one simulator and meets another. */
  readonly firstUpdateId?: number;
  /** A failed webhook delivery is repeated at once, then after this long, doubling. 100 ms unless set. */
  readonly webhookRetryMs?: number;
}

/** One call from the bot. */
export interface TelegramCall {
  readonly method: string;
  readonly parameters: Readonly<Fields>;
  /** When it arrived, by `Date.now()`. */
  readonly at: number;
}

/** What people can do. Each id that is returned can be given to `acknowledged` and `redeliver`. */
export interface TelegramActions
  extends Pick<
    Required<ChatPlatform>,
    "say" | "sayVoice" | "sendVoiceNote" | "tap" | "acknowledged" | "redeliver"
  > {
  /** A supergroup, unless it is `basic`. */
  createGroup(options?: { readonly basic?: boolean }): string;
  /** Opens a topic in a supergroup, which becomes a forum, or in a private chat. */
  createThread(chatId: string): string;
  setTopicState(chatId: string, thread: string, state: TopicState): void;
  /** Makes a basic group a supergroup and returns its new id. `announce: false` loses the service messages. */
  upgradeGroup(group: string, options?: { readonly announce?: boolean }): string;
  /** Lets the bot write to a person who has not written yet. */
  openChat(person: Person): void;
  /** The person blocks the bot, or the group removes it. */
  blockBot(chatId: string): void;
  /** Sends a message with these Bot API fields; its id, date, chat and sender are filled in. */
  sendRaw(
    person: Person,
    fields: Fields,
    options?: Pick<SayOptions, "group" | "thread" | "replyTo" | "sentAt">,
  ): string;
  editMessage(messageId: string, text: string): string;
  /** Issues any update, well-formed or not. Only its `update_id` is filled in. */
  pushUpdate(fields: Fields): string;
}

/** Telegram's Bot API on a loopback port, with one bot. */
export interface TelegramSimulator extends TelegramActions, Omit<ChatPlatform, keyof TelegramActions> {
  readonly token: string;
  readonly apiRoot: string;
  readonly botUsername: string;
  /** Gives the bot another username, and tells it nothing. */
  renameBot(username: string): void;
  setPrivacyMode(on: boolean): void;
  /** Whether a `getUpdates` call is waiting now. */
  isPolling(): boolean;
  /** How many taps still show a spinner. */
  unansweredTaps(): number;
  /** The calls that bore the right token, oldest first, of one method or of all. */
  calls(method?: string): TelegramCall[];
}

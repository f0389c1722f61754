import type { Person } from "../chat-platform.ts";
import { createBotRecord } from "../simulation/bot-record.ts";
import { createFaultQueue } from "../simulation/fault-queue.ts";
import type { DiscordSimulatorOptions, Permission } from "./simulator-types.ts";

export type Fields = Record<string, unknown>;

const EPOCH_MS = 1_420_070_400_000;
const LINK_LIFETIME_S = 24 * 3600;

export const BOT = { id: "1100000000000000001", username: "Coffer", discriminator: "0", bot: true };
export const APPLICATION_ID = BOT.id;
export const BOT_ROLE_ID = "1100000000000000002";
export const GUILD_ID = "1100000000000000003";
export const TOKEN = `${Buffer.from(BOT.id).toString("base64url")}.simula.ted-discord-bot-token`;
export const ROLES = [
  { id: GUILD_ID, name: "@everyone", managed: false },
  { id: BOT_ROLE_ID, name: BOT.username, managed: true, tags: { bot_id: BOT.id } },
];
export const CHANNEL_TYPE = { text: 0, dm: 1, publicThread: 11, privateThread: 12, forum: 15 };
export const PERMISSION_BITS: Readonly<Record<Permission, bigint>> = {
  VIEW_CHANNEL: 1n << 10n,
  SEND_MESSAGES: 1n << 11n,
  ATTACH_FILES: 1n << 15n,
  READ_MESSAGE_HISTORY: 1n << 16n,
  SEND_MESSAGES_IN_THREADS: 1n << 38n,
};

export interface Channel {
  readonly id: string;
  readonly type: number;
  /** What the tests call its chat: the person's id, or the text channel's. */
  readonly chatId: string;
  /** Oldest first. */
  readonly messages: Message[];
  archivedAt?: number;
  locked?: boolean;
  blocked?: boolean;
}

export interface Attachment {
  readonly id: string;
  readonly name: string;
  readonly content: Uint8Array;
  readonly details?: Fields;
}

export interface Message {
  readonly id: string;
  readonly channel: Channel;
  readonly author: Fields & { readonly id: string };
  content: string;
  flags: number;
  readonly attachments: readonly Attachment[];
  readonly replyTo?: Message;
  /** Laid over the usual fields on the wire. */
  readonly extra?: Fields;
  /** The bot has had it from history. */
  fetched?: boolean;
}

/** An answer other than success. With `violation`, only a faulty client could have caused it. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: number;
  readonly violation: boolean;

  constructor(status: number, code: number, message: string, violation = false) {
    super(message);
    this.status = status;
    this.code = code;
    this.violation = violation;
  }
}

export function isThread({ type }: Channel): boolean {
  return type === CHANNEL_TYPE.publicThread || type === CHANNEL_TYPE.privateThread;
}

export function userOf({ id, name }: Person): Message["author"] {
  return { id, username: `user${id}`, global_name: name ?? null, discriminator: "0", avatar: null };
}

export function timeOf(snowflake: string): number {
  return Number(BigInt(snowflake) >> 22n) + EPOCH_MS;
}

/** All that the simulated Discord knows, and its shapes on the wire. */
export class World {
  readonly options: DiscordSimulatorOptions;
  readonly record = createBotRecord();
  readonly faults = createFaultQueue();
  readonly channels = new Map<string, Channel>();
  readonly messages = new Map<string, Message>();
  readonly attachments = new Map<string, Attachment>();
  readonly interactions = new Map<string, { readonly type: number; answer: Fields | null }>();
  readonly pings: string[] = [];
  readonly previews: string[] = [];
  commands: readonly { readonly name: string; readonly options?: readonly { name: string }[] }[] = [];
  url = "";
  revoked = false;
  clockOffsetMs = 0;
  readonly #privateChannels = new Map<string, Channel>();
  #lastId = 0;

  constructor(options: DiscordSimulatorOptions) {
    this.options = options;
  }

  now(): number {
    return Date.now() + this.clockOffsetMs;
  }

  snowflake(at = this.now()): string {
    return String((BigInt(at - EPOCH_MS) << 22n) + BigInt(++this.#lastId % 2 ** 22));
  }

  allows(permission: Permission, channel?: Channel): boolean {
    if (channel?.type === CHANNEL_TYPE.dm) return true;
    const missing = this.options.missingPermissions;
    return missing !== null && !missing?.includes(permission);
  }

  addChannel(type: number, chatId?: string): Channel {
    const id = this.snowflake();
    const channel = { id, type, chatId: chatId ?? id, messages: [] };
    this.channels.set(id, channel);
    return channel;
  }

  privateChannel(userId: string): Channel {
    const channel = this.#privateChannels.get(userId) ?? this.addChannel(CHANNEL_TYPE.dm, userId);
    this.#privateChannels.set(userId, channel);
    return channel;
  }

  channel(id: string): Channel {
    const channel = this.channels.get(id);
    if (!channel) throw new Refusal(404, 10003, "Unknown Channel");
    return channel;
  }

  attach(name: string, content: Uint8Array, details?: Fields): Attachment {
    const attachment = { id: this.snowflake(), name, content, details };
    this.attachments.set(attachment.id, attachment);
    return attachment;
  }

  /** Posting in an archived thread reopens it. */
  post(fields: Omit<Message, "id">, at?: number): Message {
    const message = { ...fields, id: this.snowflake(at) };
    const { messages } = message.channel;
    const place = messages.findLastIndex(({ id }) => BigInt(id) < BigInt(message.id)) + 1;
    messages.splice(place, 0, message);
    message.channel.archivedAt = undefined;
    this.messages.set(message.id, message);
    return message;
  }

  activeThreads(): Fields[] {
    const active = [...this.channels.values()].filter((one) => isThread(one) && !one.archivedAt);
    return active.map((thread) => this.channelShape(thread));
  }

  channelShape(channel: Channel): Fields {
    const { id, type, chatId, archivedAt, locked = false } = channel;
    const common = { id, type, last_message_id: channel.messages.at(-1)?.id ?? null };
    if (type === CHANNEL_TYPE.dm) return { ...common, recipients: [userOf({ id: chatId })] };
    // A text channel's parent is its category.
    const inGuild = {
      ...common,
      guild_id: GUILD_ID,
      name: `channel-${id}`,
      parent_id: "1100000000000000004",
    };
    if (!isThread(channel)) return inGuild;
    const archive_timestamp = new Date(archivedAt ?? timeOf(id)).toISOString();
    const thread_metadata = { archived: archivedAt !== undefined, archive_timestamp, locked };
    return { ...inGuild, parent_id: chatId, thread_metadata };
  }

  /** As the REST API gives it, so without `guild_id`. Without the intent, most messages are blank. */
  messageShape(message: Message, hasIntent = this.options.messageContent !== false, nested = false): Fields {
    const { id, channel, author, content, flags, replyTo } = message;
    const named = (pattern: RegExp): string[] =>
      [...content.matchAll(pattern)].map(([, target]) => `${target}`);
    const mentioned = [...new Set([...named(/<@!?(\d+)>/g), ...(replyTo ? [replyTo.author.id] : [])])];
    const isReadable =
      hasIntent || channel.type === CHANNEL_TYPE.dm || [author.id, ...mentioned].includes(BOT.id);
    return {
      id,
      type: replyTo ? 19 : 0,
      channel_id: channel.id,
      author,
      content: isReadable ? content : "",
      timestamp: new Date(timeOf(id)).toISOString(),
      edited_timestamp: null,
      flags,
      mention_everyone: false,
      mentions: mentioned.map((user) => (user === BOT.id ? BOT : userOf({ id: user }))),
      mention_roles: named(/<@&(\d+)>/g),
      attachments: isReadable ? message.attachments.map((one) => this.attachmentShape(one)) : [],
      embeds: [],
      ...(replyTo && { message_reference: { type: 0, channel_id: channel.id, message_id: replyTo.id } }),
      ...(replyTo && !nested && { referenced_message: this.messageShape(replyTo, hasIntent, true) }),
      ...message.extra,
    };
  }

  attachmentShape({ id, name, content, details }: Attachment): Fields {
    const expires = (Math.floor(this.now() / 1000) + LINK_LIFETIME_S).toString(16);
    const url = `${this.url}/attachments/${id}/${encodeURIComponent(name)}?ex=${expires}`;
    return { id, filename: name, size: content.length, url, proxy_url: url, ...details };
  }
}

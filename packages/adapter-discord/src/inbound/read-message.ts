import type { Address, AttachmentRef, Envelope, MessageContent, Quote } from "@coffer/channel-core";
import type { Directory } from "../api/directory.ts";
import { type Message, type Quotable, type Snapshot, timeOf, type User } from "../api/shapes.ts";

const REPLY = 19;
/** The other types are notices from Discord, such as a pin or a new thread, in a person's name. */
const TYPED_BY_SOMEONE = [0, REPLY];
const IS_VOICE_MESSAGE = 1 << 13;
/** The client sends a forward, and then the comment on it as another message. */
const COMMENT_WAIT_MS = 1000;

/** The envelope for a message, live or from history, unless it is of no concern to the bot. */
export async function readMessage(
  directory: Directory,
  message: Message,
  address: Address,
  signal: AbortSignal,
): Promise<Envelope | undefined> {
  const { botId } = directory;
  const { id, author, guild_id, referenced_message: repliedTo } = message;
  if (author.id === botId || !TYPED_BY_SOMEONE.includes(message.type)) return undefined;

  const role = guild_id && message.mention_roles.length > 0 && (await directory.botRole(guild_id, signal));
  const ownMention = new RegExp(`<@(?:!?${botId}${role ? `|&${role}` : ""})>[ \\t]*`, "g");
  const rest = message.content.replace(ownMention, "");
  const isMentioned = rest !== message.content;
  const isGroup = address.chatKind === "group";
  if (isGroup && !isMentioned && /^\s*<@[!&]?\d+>/.test(rest)) return undefined;

  const addressed = isMentioned || repliedTo?.author.id === botId;
  const content = contentOf(message, isMentioned ? rest.trim() : rest);
  // Without the Message Content intent, other talk in a server arrives blank.
  if (!addressed && !Object.values(content).some(Boolean)) return undefined;
  const replyTo = message.type === REPLY && (repliedTo?.id ?? message.message_reference?.message_id);
  return {
    ...address,
    ...content,
    ...senderOf(author),
    ...(message.webhook_id && { senderId: null }),
    eventId: id,
    messageId: id,
    sentAt: Date.parse(message.timestamp ?? "") || timeOf(id),
    ...(replyTo && { replyTo }),
    ...(isGroup && { addressed }),
  };
}

export function senderOf(user: User): Pick<Envelope, "senderId" | "senderName"> {
  return { senderId: user.bot || user.system ? null : user.id, senderName: nameOf(user) };
}

function contentOf(message: Message, typed: string): MessageContent {
  const attachments = attachmentsOf(message, message);
  const [audio] = message.flags & IS_VOICE_MESSAGE ? attachments : [];
  const forwards = message.message_snapshots.map(
    (one): Quote => ({ kind: "forward", ...quoteOf(message, [one.message]) }),
  );
  const repliedTo = message.referenced_message;
  const quotes = repliedTo && message.type === REPLY ? [replyQuote(repliedTo)] : forwards;
  const unreadable = audio ? "voice note" : unreadableIn(message);
  return {
    text: readable(typed, message.mentions),
    ...(audio ? { audio } : attachments.length > 0 && { attachments }),
    ...(quotes.length > 0 && { quotes }),
    ...(unreadable && { unreadable }),
    ...(forwards.length > 0 && { more: { waitMs: COMMENT_WAIT_MS } }),
  };
}

function unreadableIn({ poll, sticker_items }: Message): string | undefined {
  if (poll) return "poll";
  return sticker_items?.length ? "sticker" : undefined;
}

function replyQuote(original: Quotable): Quote {
  const parts = [original, ...original.message_snapshots.map((one) => one.message)];
  return { kind: "reply", author: nameOf(original.author), ...quoteOf(original, parts) };
}

/** Alerts and build results, which people often pass on, are embeds with no other text. */
function quoteOf(holder: Quotable, parts: readonly Snapshot[]): Pick<Quote, "text" | "attachments"> {
  const lines = parts.flatMap(({ content, mentions, embeds }) => [
    readable(content, mentions),
    ...embeds.flatMap(({ title, description, fields }) => [
      title,
      description,
      ...fields.map(({ name, value }) => `${name}: ${value}`),
    ]),
  ]);
  const attachments = parts.flatMap((part) => attachmentsOf(holder, part));
  return { text: lines.filter(Boolean).join("\n"), ...(attachments.length > 0 && { attachments }) };
}

function attachmentsOf({ id: messageId, channel_id: channelId }: Quotable, part: Snapshot): AttachmentRef[] {
  return part.attachments.map(({ id, url, filename, size }) => ({
    ref: { channelId, messageId, id, url },
    name: filename,
    bytes: size,
  }));
}

/** Writes people and custom emoji as the sender saw them. */
function readable(content: string, mentions: readonly User[]): string {
  return content.replace(/<a?(:\w+:)\d+>/g, "$1").replace(/<@!?(\d+)>/g, (tag, id) => {
    const user = mentions.find((one) => one.id === id);
    return user ? `@${nameOf(user)}` : tag;
  });
}

function nameOf({ id, username, global_name }: User): string {
  return global_name ?? username ?? id;
}

import type { Address, Envelope, MessageContent, Quote } from "@coffer/channel-core";
import {
  attachmentsOf,
  type Me,
  opensWithMention,
  textOf,
  typedText,
  unreadableIn,
  voiceOf,
} from "./content.ts";
import { BURST_MS, MORE_FORWARDS, restOfPaste } from "./parts.ts";
import type { Content, Message, Origin, Update, User } from "./update-schema.ts";

/** A message or a tap. */
export interface Heard {
  readonly envelope: Envelope;
  /** A tap's id, for answering it. */
  readonly queryId?: string;
  readonly album?: string;
  /** It begins with someone else's name, and does not name this bot. */
  readonly forOther?: boolean;
}

/** Something for the core: what was heard, or a group's change of id. */
export type Arrival = Heard | { readonly from: string; readonly to: string };

/** Every anonymous admin, everyone who posts as a channel, and every linked channel share these. */
export const STAND_INS: readonly string[] = ["1087968824", "136817688", "777000"];

/** Undefined for whatever is not Coffer's: edits, service messages, other bots' commands and buttons. */
export function readUpdate({ update_id, message, callback_query }: Update, me: Me): Arrival | undefined {
  const source = message ?? (callback_query && (callback_query.message ?? ownChatOf(callback_query.from)));
  const address = source && addressOf(source);
  if (!address) return undefined;
  // Update ids alone would not do: after an idle week or a new token they start again from anywhere.
  const eventId = `${me.id}:${update_id}:${address.chatId}:${source.message_id}`;

  const messageId = source.message_id ? `${address.chatId}:${source.message_id}` : undefined;

  if (callback_query) {
    const { id: queryId, data: tap, from } = callback_query;
    if (!tap?.startsWith("coffer:")) return undefined;
    const addressed = address.chatKind === "group" || undefined;
    return {
      envelope: { eventId, messageId, ...address, ...senderOf({ from }), addressed, text: "", tap },
      queryId,
    };
  }
  if (!message) return undefined;
  if (message.migrate_to_chat_id) return { from: address.chatId, to: String(message.migrate_to_chat_id) };
  if (message.migrate_from_chat_id) return { from: String(message.migrate_from_chat_id), to: address.chatId };
  const said = contentOf(message, me, address.chatKind === "group");
  if (!said) return undefined;
  const { forOther, ...content } = said;
  const parentId = parentOf(message)?.message_id;
  const envelope = {
    eventId,
    messageId,
    sentAt: message.date ? message.date * 1000 : undefined,
    replyTo: parentId ? `${address.chatId}:${parentId}` : undefined,
    ...address,
    ...senderOf(message),
    ...content,
  };
  return { envelope, album: message.media_group_id, forOther };
}

/** Stands for a tap's message, which Telegram may leave out. */
function ownChatOf({ id }: User): Pick<Message, "chat" | "message_id"> {
  return { chat: { id, type: "private" }, message_id: 0 };
}

function addressOf(
  place: Pick<Message, "chat" | "is_topic_message" | "message_thread_id">,
): Address | undefined {
  const { id, type } = place.chat;
  if (type === "channel") return undefined;
  // Outside a forum a reply has a thread id too, but it opens no topic.
  const threadId = place.is_topic_message ? place.message_thread_id?.toString() : undefined;
  return { chatId: String(id), chatKind: type === "private" ? "private" : "group", threadId };
}

function senderOf({ from, sender_chat }: Content): Pick<Envelope, "senderId" | "senderName" | "language"> {
  if (!from || sender_chat || STAND_INS.includes(String(from.id))) return { senderId: null };
  return { senderId: String(from.id), senderName: nameOf(from), language: from.language_code };
}

function contentOf(
  message: Message,
  me: Me,
  inGroup: boolean,
): (MessageContent & { addressed?: boolean; forOther?: boolean }) | undefined {
  const parent = parentOf(message);
  const quotes = replyQuotes(message, parent);
  const answersMe = parent?.from?.id === me.id;
  const album = message.media_group_id ? { waitMs: BURST_MS, group: message.media_group_id } : undefined;

  if (message.forward_origin || message.via_bot) {
    const author = message.forward_origin
      ? authorOf(message.forward_origin)
      : `@${message.via_bot?.username}`;
    const forward: Quote = { kind: "forward", author, ...materialOf(message) };
    const more = message.forward_origin ? MORE_FORWARDS : album;
    return {
      text: "",
      quotes: [...(quotes ?? []), forward],
      more,
      addressed: inGroup ? answersMe : undefined,
    };
  }

  const { text, namesMe, namesOther } = typedText(message, me, inGroup);
  const attachments = attachmentsOf(message);
  const unreadable = unreadableIn(message);
  if (!(text || namesMe || attachments || unreadable) || (inGroup && namesOther)) return undefined;
  // It is still offered, unaddressed, since it may be the next part of a paste.
  const forOther = inGroup && !namesMe && opensWithMention(message);
  const addressed = inGroup ? namesMe || (answersMe && !forOther) : undefined;
  const more = album ?? restOfPaste(message.text);
  return { text, attachments, audio: voiceOf(message), quotes, unreadable, more, addressed, forOther };
}

/** Someone else's message. Their voice note is a file like any other, and never the sender's own words. */
function materialOf(content: Content): Pick<Quote, "text" | "attachments"> {
  const unreadable = unreadableIn(content);
  const voice = voiceOf(content);
  return {
    text: [unreadable && `(${unreadable})`, textOf(content)].filter(Boolean).join(" ") || undefined,
    attachments: voice ? [voice] : attachmentsOf(content),
  };
}

/** In a forum, a message that replies to nothing still points at the message that opened its topic. */
function parentOf({
  reply_to_message: parent,
  is_topic_message,
  message_thread_id,
}: Message): Message["reply_to_message"] {
  const opensTopic =
    parent?.forum_topic_created || (is_topic_message && parent?.message_id === message_thread_id);
  return opensTopic ? undefined : parent;
}

function replyQuotes({ external_reply, quote }: Message, parent: Content | undefined): Quote[] | undefined {
  const source = external_reply ?? parent;
  if (!source) return quote && [{ kind: "reply", text: quote.text }];
  const origin = external_reply?.origin ?? source.forward_origin;
  const author = authorOf(origin ?? { sender_chat: source.sender_chat, sender_user: source.from });
  const { text, attachments } = materialOf(source);
  return [{ kind: "reply", author, text: quote?.text ?? text, attachments }];
}

function authorOf({ sender_user, sender_user_name, sender_chat, chat }: Origin): string | undefined {
  return (sender_chat ?? chat)?.title ?? sender_user_name ?? (sender_user && nameOf(sender_user));
}

function nameOf({ first_name, last_name, username }: User): string | undefined {
  return first_name && last_name ? `${first_name} ${last_name}` : (first_name ?? username);
}

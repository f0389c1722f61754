import type { Address, Envelope, MessageContent, Quote } from "@coffer/channel-core";
import { attachmentsOf, type Me, textOf, typedText, unreadableIn } from "./content.ts";
import type { Content, Message, Origin, Update, User } from "./update-schema.ts";

/** Something for the core: an envelope, or a group's change of id. */
export type Arrival =
  { readonly envelope: Envelope; readonly queryId?: string } | { readonly from: string; readonly to: string };

/** Every anonymous admin, everyone who posts as a channel, and every linked channel share these. */
export const STAND_INS: readonly string[] = ["1087968824", "136817688", "777000"];

const ALBUM_WAIT_MS = 1000;
/** Messages that are forwarded together arrive one by one, with nothing to tie them. */
const MORE_FORWARDS = { waitMs: ALBUM_WAIT_MS, group: "forwards" };
const PASTE_WAIT_MS = 2000;
/** Clients cut a paste at 4,096 characters, or a little earlier at a line or a word. */
const PASTE_PART_FROM = 4000;
const HARD_CUT_FROM = 4090;

/** Undefined for whatever is not Coffer's: edits, service messages, other bots' commands and buttons. */
export function readUpdate({ update_id, message, callback_query }: Update, me: Me): Arrival | undefined {
  const source = message ?? (callback_query && (callback_query.message ?? ownChatOf(callback_query.from)));
  const address = source && addressOf(source);
  if (!address) return undefined;
  // Update ids alone would not do: after an idle week or a new token they start again from anywhere.
  const eventId = `${me.id}:${update_id}:${address.chatId}:${source.message_id}`;

  if (callback_query) {
    const { id: queryId, data: tap, from } = callback_query;
    if (!tap?.startsWith("coffer:")) return undefined;
    const addressed = address.chatKind === "group" || undefined;
    return { envelope: { eventId, ...address, ...senderOf({ from }), addressed, text: "", tap }, queryId };
  }
  if (!message) return undefined;
  if (message.migrate_to_chat_id) return { from: address.chatId, to: String(message.migrate_to_chat_id) };
  if (message.migrate_from_chat_id) return { from: String(message.migrate_from_chat_id), to: address.chatId };
  const content = contentOf(message, me, address.chatKind === "group");
  return content && { envelope: { eventId, ...address, ...senderOf(message), ...content } };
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

function senderOf({ from, sender_chat }: Content): Pick<Envelope, "senderId" | "senderName"> {
  if (!from || sender_chat || STAND_INS.includes(String(from.id))) return { senderId: null };
  return { senderId: String(from.id), senderName: nameOf(from) };
}

function contentOf(
  message: Message,
  me: Me,
  inGroup: boolean,
): (MessageContent & { addressed?: boolean }) | undefined {
  const attachments = attachmentsOf(message);
  const unreadable = unreadableIn(message);
  if (!(message.text || message.caption || message.rich_message || attachments || unreadable))
    return undefined;

  const parent = parentOf(message);
  const quotes = replyQuotes(message, parent);
  const answersMe = parent?.from?.id === me.id;
  const album = message.media_group_id ? { waitMs: ALBUM_WAIT_MS, group: message.media_group_id } : undefined;

  if (message.forward_origin || message.via_bot) {
    const author = message.forward_origin
      ? authorOf(message.forward_origin)
      : `@${message.via_bot?.username}`;
    const forward: Quote = { kind: "forward", author, text: textOf(message) || undefined, attachments };
    const addressed = inGroup ? answersMe : undefined;
    const more = message.forward_origin && !inGroup ? MORE_FORWARDS : album;
    return { text: "", quotes: [...(quotes ?? []), forward], unreadable, more, addressed };
  }

  const { text, namesMe, namesOther } = typedText(message, me, inGroup);
  if (inGroup && namesOther) return undefined;
  const addressed = inGroup ? namesMe || answersMe : undefined;
  return { text, attachments, quotes, unreadable, more: album ?? restOfPaste(message.text), addressed };
}

function restOfPaste(text = ""): MessageContent["more"] {
  if (text.length < PASTE_PART_FROM) return undefined;
  return { waitMs: PASTE_WAIT_MS, separator: text.length >= HARD_CUT_FROM ? "" : "\n" };
}

/** In a forum, a message that replies to nothing still points at the message that opened its topic. */
function parentOf({
  reply_to_message: parent,
  is_topic_message,
  message_thread_id,
}: Message): Content | undefined {
  const opensTopic =
    parent?.forum_topic_created || (is_topic_message && parent?.message_id === message_thread_id);
  return opensTopic ? undefined : parent;
}

function replyQuotes({ external_reply, quote }: Message, parent: Content | undefined): Quote[] | undefined {
  const source = external_reply ?? parent;
  if (!source) return quote && [{ kind: "reply", text: quote.text }];
  const origin = external_reply?.origin ?? source.forward_origin;
  const author = authorOf(origin ?? { sender_chat: source.sender_chat, sender_user: source.from });
  const unreadable = unreadableIn(source);
  const text = quote?.text ?? (textOf(source) || (unreadable && `(${unreadable})`));
  return [{ kind: "reply", author, text, attachments: attachmentsOf(source) }];
}

function authorOf({ sender_user, sender_user_name, sender_chat, chat }: Origin): string | undefined {
  return (sender_chat ?? chat)?.title ?? sender_user_name ?? (sender_user && nameOf(sender_user));
}

function nameOf({ first_name, last_name, username }: User): string | undefined {
  return first_name && last_name ? `${first_name} ${last_name}` : (first_name ?? username);
}

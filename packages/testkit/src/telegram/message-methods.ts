import type { BotMessage } from "../chat-platform.ts";
import type { Chat } from "./chats.ts";
import { type Content, readButtons, readRichMessage, readText } from "./content.ts";
import type { Budget } from "./flood-control.ts";
import { type Upload, uploadOf } from "./parameters.ts";
import { badRequest, type Fields, type Message, Refusal, violation } from "./wire.ts";
import type { World } from "./world.ts";

const MEGABYTE = 1024 * 1024;
const NOT_MODIFIED =
  "message is not modified: specified new message content and reply markup are exactly the same as a " +
  "current content and reply markup of the message";

/** The Bot API methods that put something in a chat. */
export function messageMethods(
  world: World,
  spend: (budget: Budget, chat: Chat) => void,
): Record<string, (fields: Fields) => unknown> {
  const { chats, record } = world;
  const looks = new WeakMap<Message, string>();

  function keep(message: Message, content: Content): Message {
    looks.set(message, content.look);
    if (content.damage) record.addViolation(`accepted, but ${content.damage}`);
    return message;
  }

  function send(fields: Fields, content: Content, file?: BotMessage["file"]): Message {
    const chat = chats.target(fields);
    const topic = chat.topicOf(fields);
    const buttons = readButtons(fields);
    const placement = chat.placement(topic, repliedTo(chat, fields));
    spend("send", chat);
    chat.botHasPosted = true;
    const { text } = content;
    const body = file ? { caption: text || undefined, ...describeUpload(file) } : { text };
    const message = keep(chat.post({ from: world.bot, ...placement, ...body }), content);
    const silent = fields.disable_notification === true;
    const threadId = topic?.toString();
    record.add({ id: chat.idOf(message), chatId: chat.id, threadId, text, buttons, file, silent });
    return message;
  }

  function sendFile(fields: Fields, field: "photo" | "document"): Message {
    const upload = uploadOf(fields, field);
    if (upload.content.length === 0) throw violation("file must be non-empty");
    if (upload.content.length > 50 * MEGABYTE) {
      throw Object.assign(new Refusal(413, "Request Entity Too Large"), { violation: true });
    }
    if (field === "photo") checkPhoto(upload);
    const file = { name: upload.name, content: new Uint8Array(upload.content), asPicture: field === "photo" };
    return send(fields, readText(fields, "caption"), file);
  }

  function edit(fields: Fields, content?: Content): Message {
    const chat = chats.target(fields);
    const old = chat.messages.get(Number(fields.message_id));
    if (!old) throw badRequest("message to edit not found");
    const shown = record.find(chat.idOf(old));
    if (!shown) throw violation("message can't be edited");
    if (content && shown.file) throw violation("there is no text in the message to edit");
    const next = content ?? { text: shown.text, look: looks.get(old) ?? "" };
    const buttons = readButtons(fields);
    if (next.look === looks.get(old) && JSON.stringify(buttons) === JSON.stringify(shown.buttons)) {
      throw badRequest(NOT_MODIFIED);
    }
    spend("edit", chat);
    const message = keep({ ...old, text: next.text }, next);
    chat.messages.set(message.message_id, message);
    record.edit(shown.id, { text: next.text, buttons });
    return message;
  }

  function draft(fields: Fields): true {
    const chat = chats.target(fields);
    if (chat.type !== "private") throw violation("TEXTDRAFT_PEER_INVALID");
    if (!Number(fields.draft_id)) throw violation("draft_id must be non-zero");
    spend("action", chat);
    return true;
  }

  return {
    sendMessage: (fields) => send(fields, readText(fields, "text")),
    sendRichMessage: (fields) => send(fields, readRichMessage(fields)),
    sendPhoto: (fields) => sendFile(fields, "photo"),
    sendDocument: (fields) => sendFile(fields, "document"),
    sendMessageDraft: draft,
    sendRichMessageDraft: draft,
    editMessageText: (fields) =>
      edit(fields, fields.rich_message ? readRichMessage(fields) : readText(fields, "text")),
    editMessageReplyMarkup: (fields) => edit(fields),
    deleteMessage(fields) {
      if (chats.target(fields).messages.delete(Number(fields.message_id))) return true;
      throw badRequest("message to delete not found");
    },
    sendChatAction(fields) {
      const chat = chats.target(fields);
      if (!fields.action) throw violation("wrong parameter action in request");
      spend("action", chat);
      if (fields.action === "typing") record.countTyping(chat.id);
      return true;
    },
    setMessageReaction(fields) {
      if (chats.target(fields).messages.has(Number(fields.message_id))) return true;
      throw badRequest("message to react not found");
    },
  };
}

function repliedTo(chat: Chat, fields: Fields): Message | undefined {
  const reply = (fields.reply_parameters ?? {}) as Fields;
  const id = reply.message_id ?? fields.reply_to_message_id;
  if (!id) return undefined;
  const message = chat.messages.get(Number(id));
  if (message || reply.allow_sending_without_reply || fields.allow_sending_without_reply) return message;
  throw badRequest("message to be replied not found");
}

function describeUpload({ name, content, asPicture }: NonNullable<BotMessage["file"]>): Fields {
  const file = { file_id: "uploaded", file_unique_id: "uploaded", file_size: content.length };
  return asPicture
    ? { photo: [{ ...file, width: 1, height: 1 }] }
    : { document: { ...file, file_name: name } };
}

/** Dimensions are read from a PNG only. */
function checkPhoto({ content }: Upload): void {
  if (content.length > 10 * MEGABYTE) throw violation("file is too big for a photo");
  const signature = content.toString("latin1", 0, 4);
  if (!/^(\x89PNG|\xff\xd8|GIF8|RIFF)/.test(signature)) throw badRequest("IMAGE_PROCESS_FAILED");
  if (signature !== "\x89PNG" || content.toString("latin1", 12, 16) !== "IHDR" || content.length < 24) return;
  const [width, height] = [content.readUInt32BE(16), content.readUInt32BE(20)];
  if (width + height > 10_000 || Math.max(width / height, height / width) > 20) {
    throw badRequest("PHOTO_INVALID_DIMENSIONS");
  }
}

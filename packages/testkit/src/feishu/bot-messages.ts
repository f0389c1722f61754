import type { BotMessage } from "../chat-platform.ts";
import { mentionsIn, type ShownCard, showCard } from "./cards.ts";
import { type Chat, type Fields, type Message, Refusal, type Tenant, violation } from "./tenant.ts";

const KEY_LIFE_MS = 3600_000;
const PATCHABLE_MS = 14 * 24 * 3600_000;
const MOST_TEXT_EDITS = 20;
const CALLS_A_SECOND = 5;

type Shown = Pick<BotMessage, "text" | "buttons" | "file">;

/** What the bot sends and edits, held to Feishu's rules. */
export class BotMessages {
  readonly #tenant: Tenant;
  readonly #byKey = new Map<string, Message>();
  readonly #recentCalls = new Map<string, number[]>();

  constructor(tenant: Tenant) {
    this.#tenant = tenant;
  }

  create(body: Fields): Message {
    if (body.receive_id_type !== "chat_id")
      throw violation(99992402, "field validation failed: receive_id_type");
    return this.#add(body, { chat: this.#tenant.chat(String(body.receive_id)) });
  }

  reply(id: string, body: Fields): Message {
    const parent = this.#tenant.message(id);
    if (parent.recalled) throw new Refusal(230011, "The message was withdrawn.");
    const thread = parent.thread ?? (body.reply_in_thread === true ? parent : undefined);
    return this.#add(body, { chat: parent.chat, ...(thread ? { thread } : { parent }) });
  }

  /** `PATCH` changes a card, and `PUT` a text. */
  edit(id: string, type: "interactive" | "text", body: Fields): void {
    const { record } = this.#tenant;
    const message = this.#tenant.message(id);
    if (message.recalled) throw new Refusal(230011, "The message was withdrawn.");
    if (message.sender || message.type !== type)
      throw violation(230001, `This is not the bot's ${type} message.`);
    if (type === "text" && (record.find(id)?.edits ?? 0) >= MOST_TEXT_EDITS)
      throw violation(230072, "The message has reached the number of times it can be edited.");
    if (this.#tenant.now() - message.createdAt > PATCHABLE_MS)
      throw new Refusal(230031, "Message can only be modified within 14 days after sending.");
    const cards = type === "interactive" ? [message.content, body.content] : [];
    if (cards.some((content) => !showCard(parseContent(type, content)).updatable))
      throw violation(230001, "A card must have update_multi before and after it is updated.");
    this.#spend(id);
    record.edit(id, this.#show(type, body.content));
    message.earlier ??= [];
    message.earlier.push(message.content);
    message.content = String(body.content);
  }

  #add(body: Fields, place: { chat: Chat; thread?: Message; parent?: Message }): Message {
    const { msg_type, content, uuid } = body;
    const { chat, thread } = place;
    if (uuid !== undefined && (typeof uuid !== "string" || uuid.length > 50))
      throw violation(99992402, "field validation failed: uuid");
    const earlier = this.#byKey.get(uuid ?? "");
    if (earlier && this.#tenant.now() - earlier.createdAt < KEY_LIFE_MS) return earlier;
    if (!chat.hasBot) throw new Refusal(230002, "The bot can not be outside the group.");
    this.#spend(chat.id);
    const shown = this.#show(String(msg_type), content);
    const message = this.#tenant.post({ ...place, type: String(msg_type), content: String(content) });
    if (uuid) this.#byKey.set(uuid, message);
    const chatId = chat.personId ?? chat.id;
    this.#tenant.record.add({ ...shown, id: message.id, chatId, ...(thread && { threadId: thread.id }) });
    return message;
  }

  #show(type: string, source: unknown): Shown {
    const { files, pings, previews } = this.#tenant;
    const content = parseContent(type, source);
    if (type === "interactive") {
      const card = showCard(content);
      pings.push(...card.pings);
      return { text: card.text, buttons: card.buttons.map(shownButton) };
    }
    if (type === "text" && typeof content.text === "string") {
      pings.push(...mentionsIn(content.text));
      previews.push(...(content.text.match(/https?:\/\/\S+/g) ?? []));
      return { text: content.text, buttons: [] };
    }
    const key = String(content[`${type}_key`]);
    const file = key.startsWith(type === "image" ? "img_" : "file_") && files.get(key);
    if (!file) throw violation(230001, `The content does not suit a message of type ${type}.`);
    return { text: "", buttons: [], file: { ...file, asPicture: type === "image" } };
  }

  #spend(bucket: string): void {
    if (!this.#tenant.options.rateLimits) return;
    const now = this.#tenant.now();
    const recent = (this.#recentCalls.get(bucket) ?? []).filter((at) => now - at < 1000);
    if (recent.length >= CALLS_A_SECOND)
      throw violation(230020, "This operation triggers the frequency limit.");
    this.#recentCalls.set(bucket, [...recent, now]);
  }
}

/** A button's value is an object. Its first field stands for it. */
function shownButton({ label, value }: ShownCard["buttons"][number]): BotMessage["buttons"][number] {
  return { label, value: String(Object.values(value)[0]) };
}

function parseContent(type: string, source: unknown): Fields {
  if (typeof source !== "string") throw violation(9499, "Invalid parameter type in json: content");
  if (Buffer.byteLength(JSON.stringify(source)) > (type === "text" ? 150_000 : 30_000))
    throw violation(230025, "The length of the message content reaches its limit.");
  try {
    return { ...JSON.parse(source) };
  } catch {
    throw violation(230001, "The content is not a string in JSON format.");
  }
}

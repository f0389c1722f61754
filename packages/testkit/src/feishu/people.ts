import type { BotMessage, Person, SayOptions, VoiceNote } from "../chat-platform.ts";
import { showCard } from "./cards.ts";
import type { Parcel } from "./long-connection.ts";
import type { FeishuSimulator } from "./simulator-types.ts";
import { BOT, type Fields, type Message, newId, placeOf, TENANT_KEY, type Tenant } from "./tenant.ts";

const OTHER_TENANT_KEY = "2ca1d211f64f6438";
const PLACEHOLDER = "@_user_1";

type PostOptions = Parameters<FeishuSimulator["sendRaw"]>[3] & Pick<Message, "mentionsBot" | "children">;

/** Turns what people do in Feishu's client into messages and events. Each returns the id of what it made. */
export class People {
  readonly #tenant: Tenant;
  readonly #publish: (parcel: Parcel, messageId?: string) => void;

  constructor(tenant: Tenant, publish: (parcel: Parcel, messageId?: string) => void) {
    this.#tenant = tenant;
    this.#publish = publish;
  }

  say(person: Person, text: string, options: SayOptions = {}): string {
    const tenant = this.#tenant;
    const { files = [], forwardedFrom, ...place } = options;
    const mentionsBot = place.group !== undefined && place.addressed !== false;
    // A file or a forward holds no words. In a group, a reply to it brings it to the bot.
    let bare: string | undefined;
    if (forwardedFrom) {
      const chat = tenant.addChat("oc_elsewhere");
      const content = JSON.stringify({ text });
      const original = tenant.post({ chat, type: "text", content, sender: senderOf(forwardedFrom) });
      bare = this.forward(person, [original.id], place);
    }
    for (const { name, content } of files.filter((file) => !file.picture)) {
      bare = this.post(
        person,
        "file",
        { file_key: tenant.addFile("file", name, content), file_name: name },
        place,
      );
    }
    const words = forwardedFrom ? "" : text;
    const pictures = files.flatMap((file) =>
      file.picture ? tenant.addFile("img", file.name, file.content) : [],
    );
    if (!words && !mentionsBot) {
      for (const image_key of pictures) bare = this.post(person, "image", { image_key }, place);
      if (bare) return bare;
    }

    const how = { ...place, mentionsBot, ...(mentionsBot && bare && { replyTo: bare }) };
    if (pictures.length === 0)
      return this.post(person, "text", { text: mentionsBot ? `${PLACEHOLDER} ${words}` : words }, how);
    const mention = mentionsBot ? [{ tag: "at", user_id: PLACEHOLDER, user_name: BOT.name, style: [] }] : [];
    const line = [...mention, { tag: "text", text: mentionsBot ? ` ${words}` : words, style: [] }];
    const content = [line, ...pictures.map((image_key) => [{ tag: "img", image_key, width: 1, height: 1 }])];
    return this.post(person, "post", { title: "", content }, how);
  }

  sayVoice(person: Person, { content, seconds }: VoiceNote, options?: SayOptions): string {
    const file_key = this.#tenant.addFile("file", "voice", content);
    return this.post(person, "audio", { file_key, duration: seconds * 1000 }, options);
  }

  forward(person: Person, messageIds: readonly string[], options?: SayOptions): string {
    const children = messageIds.map((id) => this.#tenant.message(id));
    return this.post(person, "merge_forward", "Merged and Forwarded Message", { ...options, children });
  }

  post(person: Person, type: string, content: unknown, options: PostOptions = {}): string {
    const tenant = this.#tenant;
    const { group, thread, replyTo, mentionsBot, children } = options;
    const sender = senderOf(person);
    const message = tenant.post(
      {
        chat: group ? tenant.chat(group) : tenant.privateChat(person.id),
        type,
        content: typeof content === "string" ? content : JSON.stringify(content),
        sender,
        mentionsBot,
        children,
        ...(thread ? { thread: tenant.message(thread) } : { parent: tenant.messages.get(replyTo ?? "") }),
      },
      options.sentAt?.getTime(),
    );
    const mention = { key: PLACEHOLDER, id: idsOf(BOT.openId), name: BOT.name, tenant_key: TENANT_KEY };
    const event = {
      sender: {
        sender_id: idsOf(person.id),
        sender_type: "user",
        tenant_key: sender.tenantKey,
        ...options.sender,
      },
      message: {
        ...placeOf(message),
        chat_type: group ? "group" : "p2p",
        message_type: type,
        content: message.content,
        ...(mentionsBot && { mentions: [mention] }),
        ...options.message,
      },
    };
    if (this.#reachesBot(message))
      this.#publish({ type: "im.message.receive_v1", eventId: newId(""), event }, message.id);
    return message.id;
  }

  /** The event names neither the kind of chat nor the thread. */
  tap(person: Person, shown: BotMessage, label: string): void {
    const message = this.#tenant.message(shown.id);
    const button = this.#cardAsShown(message, shown).find((each) => each.label === label);
    if (!button) throw new Error(`The message has no button "${label}".`);
    const event = {
      operator: { ...idsOf(person.id), tenant_key: senderOf(person).tenantKey },
      token: newId("c-"),
      action: { tag: "button", value: button.value },
      host: "im_message",
      context: { open_message_id: message.id, open_chat_id: message.chat.id },
    };
    this.#publish({ type: "card.action.trigger", eventId: newId(""), event });
  }

  /** Someone may tap a card that has changed since their app drew it. */
  #cardAsShown(
    { content, earlier = [] }: Message,
    { edits }: BotMessage,
  ): ReturnType<typeof showCard>["buttons"] {
    return showCard(JSON.parse(earlier[edits] ?? content)).buttons;
  }

  #reachesBot({ chat, mentionsBot }: Message): boolean {
    if (chat.personId) return this.#tenant.hasScope("im:message.p2p_msg:readonly");
    const byMention = mentionsBot ? ["im:message.group_at_msg:readonly"] : [];
    return chat.hasBot && this.#tenant.hasScope("im:message.group_msg", ...byMention);
  }
}

/** An outsider has the person's own id here, which is the worst case. */
function senderOf({ id, standIn }: Person): NonNullable<Message["sender"]> {
  return { openId: id, tenantKey: standIn ? OTHER_TENANT_KEY : TENANT_KEY };
}

function idsOf(openId: string): Fields {
  return { open_id: openId, union_id: `on_${openId}`, user_id: null };
}

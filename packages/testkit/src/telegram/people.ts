import type { Person, SayOptions, VoiceNote } from "../chat-platform.ts";
import type { Chat } from "./chats.ts";
import { addressTo, compose, storeFile, userOf } from "./composer.ts";
import type { TelegramActions } from "./telegram-simulator.ts";
import type { QueuedUpdate } from "./update-queue.ts";
import { type Fields, type Message, unixTime } from "./wire.ts";
import type { World } from "./world.ts";

const ANONYMOUS_ADMIN = { id: 1087968824, is_bot: true, first_name: "Group", username: "GroupAnonymousBot" };

/** What people do on the simulated Telegram, turned into updates. */
export function peopleActions(world: World): TelegramActions {
  const { chats, updates } = world;
  /** The updates that each action gave rise to. */
  const issued = new Map<string, QueuedUpdate[]>();
  let serial = 0;

  function find(messageId: string): { chat: Chat; message: Message } {
    const [chatId = "", id] = messageId.split(":");
    const chat = chats.get(chatId);
    const message = chat.messages.get(Number(id));
    if (!message) throw new Error(`The simulator has no message ${messageId}.`);
    return { chat, message };
  }

  function issue(id: string, fields: readonly Fields[], lane: string): string {
    const entries = fields.flatMap((update) => updates.push(update, lane) ?? []);
    issued.set(id, entries);
    return id;
  }

  function reachesBot(chat: Chat, message: Message): boolean {
    if (chat.type === "private" || !world.privacyMode) return true;
    const parent = message.reply_to_message;
    // The bot is named as every topic's opener to try adapters, which must not let all of a topic through.
    if (parent?.from?.id === world.bot.id && !parent.forum_topic_created) return true;
    const command = /^\/\w+(?:@(\w+))?/.exec(String(message.text ?? message.caption ?? ""));
    if (!command) return false;
    return command[1] ? command[1].toLowerCase() === world.bot.username?.toLowerCase() : chat.botHasPosted;
  }

  function send(person: Person, contents: readonly Fields[], options: SayOptions): string {
    if (person.standIn && !options.group)
      throw new Error("On Telegram a stand-in can write only in a group.");
    const chat = options.group ? chats.get(options.group) : chats.private(person.id, person.name);
    const common = {
      ...(person.standIn ? { from: ANONYMOUS_ADMIN, sender_chat: chat.wire } : { from: userOf(person) }),
      ...(options.sentAt && { date: Math.floor(options.sentAt.getTime() / 1000) }),
      ...chat.placement(
        options.thread ? Number(options.thread) : undefined,
        options.replyTo ? find(options.replyTo).message : undefined,
      ),
    };
    const messages = contents.map((content) => chat.post({ ...common, ...content }));
    const seen = messages.filter((message) => reachesBot(chat, message)).map((message) => ({ message }));
    return issue(chat.idOf(messages[0] as Message), seen, chat.id);
  }

  function sayVoice(person: Person, { content, seconds }: VoiceNote, options: SayOptions = {}): string {
    const voice = { ...storeFile(world, content), duration: seconds, mime_type: "audio/ogg" };
    return send(person, [{ voice }], options);
  }

  function announce(chat: Chat, fields: Fields): void {
    updates.push({ message: chat.post({ from: ANONYMOUS_ADMIN, ...fields }) }, chat.id);
  }

  return {
    say(person, text, options = {}) {
      const answersBot =
        options.replyTo !== undefined && find(options.replyTo).message.from?.id === world.bot.id;
      const addressed = options.group && options.addressed !== false && !options.forwardedFrom && !answersBot;
      return send(person, compose(world, addressed ? addressTo(world.bot, text) : text, options), options);
    },
    sendVoiceNote: (person, place) => sayVoice(person, { content: Buffer.from("OggS"), seconds: 2 }, place),
    sayVoice,
    sendRaw: (person, fields, options = {}) => send(person, [fields], options),
    pushUpdate: (fields) => issue(`update-${++serial}`, [fields], "other"),
    editMessage(messageId, text) {
      const { chat, message } = find(messageId);
      const edited_message = { ...message, text, entities: undefined, edit_date: unixTime() };
      return issue(`edit-${++serial}`, [{ edited_message }], chat.id);
    },
    tap(person, shown, label) {
      const button = shown.buttons.find((candidate) => candidate.label === label);
      if (!button) throw new Error(`The message has no button labelled "${label}".`);
      const id = String(++serial);
      world.openTaps.set(id, Date.now());
      const { chat, message } = find(shown.id);
      const callback_query = {
        id,
        from: userOf(person),
        message,
        chat_instance: chat.id,
        data: button.value,
      };
      updates.push({ callback_query }, `taps:${person.id}`);
    },

    createGroup: (options) => chats.createGroup(options?.basic ? "group" : "supergroup").id,
    createThread(chatId) {
      const chat = Number(chatId) > 0 ? chats.private(chatId) : chats.get(chatId);
      if (chat.type === "group") throw new Error("A basic group has no topics: upgrade it first.");
      if (chat.type === "supergroup") chat.wire = { ...chat.wire, is_forum: true };
      // Id 1 belongs to the General topic.
      if (chat.messages.size === 0) chat.post({ supergroup_chat_created: true });
      const { message_id } = chat.post({
        from: world.bot,
        forum_topic_created: { name: "Topic", icon_color: 0 },
      });
      chat.topics.set(message_id, "open");
      return String(message_id);
    },
    setTopicState: (chatId, thread, state) => void chats.get(chatId).topics.set(Number(thread), state),
    upgradeGroup(group, options) {
      const [old, next] = [chats.get(group), chats.createGroup("supergroup")];
      old.movedTo = next;
      if (options?.announce !== false) {
        announce(old, { migrate_to_chat_id: Number(next.id) });
        announce(next, { migrate_from_chat_id: Number(old.id) });
      }
      return next.id;
    },
    openChat: (person) => void chats.private(person.id, person.name),
    blockBot(chatId) {
      chats.get(chatId).barred = true;
    },

    acknowledged(id) {
      const entries = issued.get(id) ?? [];
      return entries.length > 0 && entries.every((entry) => entry.confirmed);
    },
    redeliver(id) {
      const entries = issued.get(id);
      if (!entries) throw new Error(`The simulator has no message ${id}.`);
      const repeats = entries.map((entry) => updates.repeat(entry));
      issued.set(id, repeats);
    },
  };
}

import type { BotMessage, Person, SayOptions } from "../chat-platform.ts";
import { fileContent } from "./endpoints.ts";
import { BOT_SEATALK_ID, groupShape, type Post, type World } from "./world.ts";

const MENTION_EVENT = "new_mentioned_message_received_from_group_chat";
const THREAD_EVENT = "new_message_received_from_thread";

/** An event's chat, its `event_type`, its `event`, and its time if that is not now. */
export type Happening = readonly [chatId: string, type: string, event: unknown, at?: number];

/** What one action posted, and the events that the bot gets for it, which may be none. */
export interface Action {
  readonly messageId: string;
  readonly events: readonly Happening[];
}

/** Turns what people do in the SeaTalk client into posts and events. */
export class People {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  createThread(chatId: string): string {
    const sender = { ...identity({ id: "1" }), sender_type: 1 };
    const content = { tag: "text", text: { plain_text: "A new topic", mentioned_list: [] } };
    return this.#world.post({ chatId, threadId: "", quotedId: "", sender, content }).id;
  }

  /** There are no captions, so each file is a message of its own. */
  say(person: Person, text: string, options: SayOptions): Action {
    const { group, thread, forwardedFrom, replyTo } = options;
    const extras = (options.files ?? []).map(({ name, content, picture }) =>
      fileContent(this.#world, name, content, picture === true),
    );
    if (forwardedFrom) extras.push(this.#forward(forwardedFrom, text, group !== undefined));
    const typed = forwardedFrom ? "" : text;
    const mention = group !== undefined && options.addressed !== false;

    const actions = extras.map((content) => this.post(person, content, options, replyTo));
    const unheard = actions.findLast((action) => action.events.length === 0);
    if (typed !== "" || extras.length === 0 || (mention && unheard)) {
      // What the bot cannot hear in a group is shown to it by quoting it in a mention.
      const quotedId = unheard?.messageId ?? replyTo;
      actions.push(this.post(person, this.#text(typed, mention), options, quotedId, mention));
    }
    if (mention && thread) this.#world.followedThreads.add(thread);
    return { messageId: actions.at(-1)?.messageId ?? "", events: actions.flatMap((action) => action.events) };
  }

  post(person: Person, content: Post["content"], place: SayOptions, quotedId = "", mention = false): Action {
    const chatId = place.group ?? person.id;
    const threadId = place.thread ?? "";
    const sender = { ...identity(person), sender_type: 1 };
    const post = this.#world.post({ chatId, threadId, quotedId, sender, content }, place.sentAt?.getTime());
    if (!person.standIn) this.#world.employees.add(person.id);
    if (place.group === undefined) return { messageId: post.id, events: [directEvent(person, post)] };

    const heardInThread =
      this.#world.followedThreads.has(threadId) && (!mention || this.#world.settings.doubleEvents);
    const types = [...(heardInThread ? [THREAD_EVENT] : []), ...(mention ? [MENTION_EVENT] : [])];
    const event = { group_id: chatId, message: groupShape(post) };
    return { messageId: post.id, events: types.map((type) => [chatId, type, event, post.at]) };
  }

  tap(person: Person, message: BotMessage, label: string): Happening {
    const button = message.buttons.find((each) => each.label === label);
    if (!button) throw new Error(`The message has no button "${label}".`);
    const event = {
      message_id: message.id,
      value: button.value,
      ...identity(person),
      group_id: this.#world.groups.has(message.chatId) ? message.chatId : "",
      thread_id: message.threadId ?? "",
    };
    return [message.chatId, "interactive_message_click", event];
  }

  #text(typed: string, mention: boolean): Post["content"] {
    const username = this.#world.settings.botName;
    const text = mention
      ? {
          plain_text: `@${username} ${typed}`,
          mentioned_list: [{ username, seatalk_id: BOT_SEATALK_ID, employee_code: "", email: "" }],
        }
      : { plain_text: typed, mentioned_list: [] };
    return { tag: "text", text };
  }

  /** The real items sit one level down. */
  #forward(author: Person, text: string, inGroup: boolean): Post["content"] {
    const tag = "combined_forwarded_chat_history";
    const from = {
      message_id: "",
      sender: identity(author),
      message_sent_time: Math.floor(this.#world.now() / 1000),
    };
    const item = { ...from, tag: "text", text: inGroup ? { plain_text: text } : { content: text } };
    return { tag, [tag]: { content: [{ ...from, tag, [tag]: { content: [item] } }] } };
  }
}

function identity({ id, name, standIn }: Person): Record<string, string> {
  const email = `${name?.replace(/\s+/g, ".") ?? id}@example.com`;
  return { seatalk_id: `91${id}`, employee_code: standIn ? "" : id, email: standIn ? "" : email };
}

function directEvent(person: Person, { id, chatId, threadId, quotedId, content, at }: Post): Happening {
  const text = content.text as { plain_text: string } | undefined;
  const body = text ? { tag: "text", text: { content: text.plain_text } } : content;
  const message = { message_id: id, quoted_message_id: quotedId, thread_id: threadId, ...body };
  return [chatId, "message_from_bot_subscriber", { ...identity(person), message }, at];
}

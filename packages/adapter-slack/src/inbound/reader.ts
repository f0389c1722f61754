import type { AdapterState, Address, Envelope, Json, Quote } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { Refusal } from "../api/failures.ts";
import { contentOf, fromMarkup, mentionOf, quoteOf } from "./content.ts";
import { NOBODY, Senders } from "./senders.ts";
import { historyPage, type Message, type Payload, type SlashCommand, type Tap, timeOf } from "./shapes.ts";
import { Threads } from "./threads.ts";

/** Slack's client keeps `/` for itself. */
export const COMMAND_PREFIX = "!";
const PREFIXED = /^\s*[!/！／]/;
/** The other subtypes are edits, deletions and notices such as "joined the channel". */
const WRITTEN = [undefined, "file_share", "thread_broadcast", "me_message", "bot_message"];

const membership = z.object({ channel: z.object({ is_member: z.boolean().optional() }) });
const parentRef = z.object({ channel: z.string(), ts: z.string() });

/** Turns what Slack sends into envelopes. A message gives the same one live and from the history. */
export class Reader {
  readonly threads: Threads = new Threads();
  readonly #client: Client;
  readonly #senders: Senders;

  constructor(client: Client) {
    this.#client = client;
    this.#senders = new Senders(client);
  }

  payload(payload: Payload, state: AdapterState, signal: AbortSignal): Promise<Envelope | undefined> {
    if (payload.type === "event_callback")
      return this.message(payload.event.channel, payload.event, state, signal);
    return payload.type === "block_actions"
      ? this.#tap(payload, signal)
      : this.#slashCommand(payload, signal);
  }

  async message(
    chatId: string,
    message: Message,
    state: AdapterState,
    signal: AbortSignal,
  ): Promise<Envelope | undefined> {
    const bot = await this.#client.identity(signal);
    const { ts, user, text = "" } = message;
    if (user === bot.userId || !WRITTEN.includes(message.subtype)) return undefined;
    const address = addressOf(chatId, message);
    const { chatKind, threadId } = address;
    const mentioned = mentionOf(bot.userId).test(text);
    const content = contentOf(message, bot.userId);
    const isPrefixed = PREFIXED.test(content.text);
    if (chatKind === "group" && !mentioned) {
      // The bot hears all that is said in its channels. Most of it need not cost a look-up of its sender.
      if (/^\s*<(@|!subteam)/.test(text) || (!threadId && !isPrefixed)) return undefined;
    }

    // A thread is Slack's only way to reply, so the first prompt under one of the bot's messages brings that
    // message along. Under anyone else's, a mention with nothing more does.
    const answersBot = threadId !== undefined && message.parent_user_id === bot.userId;
    const isBare = mentioned && !content.text && Object.keys(content).length === 1;
    const bringsParent =
      threadId &&
      (isBare || (answersBot && !isPrefixed && !(await this.threads.wasQuoted(state, chatId, threadId))));
    const parent: Quote[] = bringsParent ? [{ kind: "reply", ref: { channel: chatId, ts: threadId } }] : [];
    return {
      eventId: `${bot.teamId}:${chatId}:${ts}`,
      messageId: ts,
      sentAt: timeOf(ts),
      ...address,
      // An app can post under a person's own id, and then only `bot_id` tells.
      ...(user && !message.bot_id ? await this.#senders.find(user, message.user_team, signal) : NOBODY),
      ...content,
      ...(bringsParent && { replyTo: threadId, quotes: [...parent, ...(content.quotes ?? [])] }),
      ...(chatKind === "group" && { addressed: mentioned || answersBot }),
    };
  }

  /** The message that a thread hangs from. */
  async parent(ref: Json, signal: AbortSignal): Promise<Omit<Quote, "kind" | "ref">> {
    const parameters = { ...parentRef.parse(ref), limit: 1 };
    const [parent] = (await this.#client.read("conversations.replies", parameters, historyPage, signal))
      .messages;
    if (!parent)
      throw new Refusal("thread_not_found", {
        en: "Slack no longer has the thread's first message.",
        zh: "Slack 上已没有这个消息列的第一条消息。",
      });
    const { user, bot_id, user_team, username } = parent;
    const author =
      user && !bot_id ? (await this.#senders.find(user, user_team, signal)).senderName : username;
    return { ...quoteOf(parent), ...(author && { author }) };
  }

  async #tap({ user, channel, message, actions: [action] }: Tap, signal: AbortSignal): Promise<Envelope> {
    return {
      eventId: `tap:${channel.id}:${user.id}:${action.action_ts}`,
      messageId: message.ts,
      sentAt: timeOf(action.action_ts),
      ...addressOf(channel.id, message),
      ...(await this.#senders.find(user.id, user.team_id, signal)),
      text: "",
      tap: action.value,
    };
  }

  /** `/coffer agent codex` stands for `/agent codex`, whatever name the app has registered. */
  async #slashCommand(command: SlashCommand, signal: AbortSignal): Promise<Envelope | undefined> {
    const [sender, hasBot] = await Promise.all([
      this.#senders.find(command.user_id, undefined, signal),
      this.#hasBot(command.channel_id, signal),
    ]);
    if (!hasBot) return undefined;
    const words = fromMarkup(command.text).replace(PREFIXED, "").trim();
    const address = addressOf(command.channel_id);
    return {
      eventId: `command:${command.trigger_id}`,
      ...address,
      ...sender,
      text: words && `/${words}`,
      addressed: true,
    };
  }

  /** A slash command can be typed anywhere, and must not pair a conversation that the bot cannot write to. */
  async #hasBot(channel: string, signal: AbortSignal): Promise<boolean> {
    try {
      return (
        (await this.#client.read("conversations.info", { channel }, membership, signal)).channel.is_member ??
        true
      );
    } catch (error) {
      if (error instanceof Refusal) return error.reason !== "channel_not_found";
      throw error;
    }
  }
}

/** A message that has replies carries its own `ts` as `thread_ts`, but is not in the thread. */
function addressOf(chatId: string, message?: Pick<Message, "ts" | "thread_ts">): Address {
  const threadId = message?.thread_ts !== message?.ts && message?.thread_ts;
  return { chatId, chatKind: chatId.startsWith("D") ? "private" : "group", ...(threadId && { threadId }) };
}

import type { AdapterHost, Address, Envelope } from "@coffer/channel-core";
import { isAnyOwn } from "../own-messages.ts";
import { contentOf } from "./content.ts";
import type { HeldEvents } from "./held-events.ts";
import { BotIdentity, couldBeBot, opensWithMention, stripMention } from "./mentions.ts";
import * as shapes from "./shapes.ts";

const USER = 1;

/** An event that has been read. In a group, whether it addresses the bot depends on what is stored. */
interface Reading {
  readonly envelope: Envelope;
  readonly inGroup?: { readonly message: shapes.Message; readonly mentioned: boolean };
}

/** Turns SeaTalk's events into envelopes, whichever way they came. */
export class EventReader {
  readonly #appId: string;
  readonly #held: HeldEvents;
  readonly #bot: BotIdentity;
  /** For each group with an event on its way to the core, the latest such event. */
  readonly #lastInGroup = new Map<string, Promise<unknown>>();

  constructor(appId: string, held: HeldEvents) {
    this.#appId = appId;
    this.#held = held;
    this.#bot = new BotIdentity(appId);
  }

  /** Resolves when the event may be acknowledged: it is stored, of no interest, or never will be readable. */
  async hand(payload: unknown, host: AdapterHost): Promise<void> {
    let reading: Reading | undefined;
    try {
      reading = this.#read(payload);
    } catch {
      // Its sender has not passed the gate, so nothing of it is logged.
      host.logger.warn({}, "Skipped a SeaTalk event of an unknown shape.");
    }
    if (!reading) return;
    try {
      await this.#store(reading, host);
    } catch (error) {
      this.#held.hold((lasting) => this.#store(reading, lasting));
      throw error;
    }
  }

  async #store({ envelope, inGroup }: Reading, host: AdapterHost): Promise<void> {
    const { chatId, chatKind } = envelope;
    if (chatKind === "private") return void (await host.receive(envelope));
    // Some of a group's events need a look-up, and those behind them must not overtake.
    const offer = async (): Promise<{ receipt?: Promise<unknown> }> => {
      const settled = inGroup ? await this.#settleAddress(envelope, inGroup, host) : envelope;
      return { receipt: settled && host.receive(settled) };
    };
    const offered = (this.#lastInGroup.get(chatId) ?? Promise.resolve()).then(offer, offer);
    this.#lastInGroup.set(chatId, offered);
    try {
      await (await offered).receipt;
    } finally {
      if (this.#lastInGroup.get(chatId) === offered) this.#lastInGroup.delete(chatId);
    }
  }

  #read(payload: unknown): Reading | undefined {
    const { event_id: eventId, event_type: type, timestamp, event } = shapes.delivery.parse(payload);
    const about = (message: shapes.Message): Omit<Envelope, keyof Address> => ({
      eventId: this.#key(message.message_id, eventId),
      ...timeOf(message.message_sent_time ?? timestamp),
      ...(message.message_id && { messageId: message.message_id }),
      ...(message.quoted_message_id && { replyTo: message.quoted_message_id }),
      ...contentOf(message),
    });
    switch (type) {
      case "message_from_bot_subscriber": {
        const { message, ...person } = shapes.directMessage.parse(event);
        return {
          envelope: { ...addressOf("", person, message.thread_id), ...senderOf(person), ...about(message) },
        };
      }
      case "new_mentioned_message_received_from_group_chat":
      case "new_message_received_from_thread": {
        const { group_id, message } = shapes.groupMessage.parse(event);
        const person = (message.sender?.sender_type ?? USER) === USER ? message.sender : undefined;
        return {
          envelope: {
            ...addressOf(group_id, person, message.thread_id),
            ...senderOf(person),
            ...about(message),
          },
          inGroup: { message, mentioned: type !== "new_message_received_from_thread" },
        };
      }
      case "interactive_message_click": {
        const { message_id: messageId, value, group_id, thread_id, ...person } = shapes.click.parse(event);
        const envelope = {
          // Every tap on a card carries the card's message id.
          eventId: this.#key("", eventId),
          ...timeOf(timestamp),
          ...(messageId && { messageId }),
          ...addressOf(group_id, person, thread_id),
          ...senderOf(person),
          ...(group_id !== "" && { addressed: true }),
          text: "",
          tap: value,
        };
        return { envelope };
      }
      default:
        return undefined;
    }
  }

  /** Says whether a group's message addresses the bot, and takes the mention out. Undefined for another bot's. */
  async #settleAddress(
    envelope: Envelope,
    { message, mentioned }: NonNullable<Reading["inGroup"]>,
    host: AdapterHost,
  ): Promise<Envelope | undefined> {
    const mentions = message.text?.mentioned_list ?? [];
    const bot = await (mentioned
      ? this.#bot.pick(mentions, host.state)
      : this.#bot.find(mentions, host.state));
    const text = stripMention(envelope.text, bot, mentions);
    if (mentioned || bot) return { ...envelope, text, addressed: true };

    const repliesToBot =
      !opensWithMention(text, mentions) &&
      (await isAnyOwn(host, [envelope.threadId ?? "", envelope.replyTo ?? ""]));
    // It is for another bot, or it is for this one and comes again as a mention.
    if (mentions.some(couldBeBot) && !(repliesToBot && this.#bot.isKnown)) return undefined;
    // A file or a forward cannot hold a mention, so posting it in the bot's thread is the way to hand it over.
    const handedOver = message.tag !== "text" && envelope.unreadable === undefined;
    return { ...envelope, text, addressed: repliesToBot || handedOver };
  }

  /** The message's id comes first: one message can arrive as two events, and a retry may have a new event id. */
  #key(messageId: string, eventId: string): string {
    if (messageId === "" && eventId === "") throw new Error("The event has no id.");
    return messageId ? `${this.#appId}:message:${messageId}` : `${this.#appId}:event:${eventId}`;
  }
}

function timeOf(seconds: number | undefined): Pick<Envelope, "sentAt"> {
  return seconds ? { sentAt: seconds * 1000 } : {};
}

type MaybePerson = shapes.Person | null | undefined;

function addressOf(groupId: string, person: MaybePerson, threadId: string): Address {
  const thread = threadId !== "" && threadId !== "0" && { threadId };
  if (groupId !== "") return { chatId: groupId, chatKind: "group", ...thread };
  return {
    chatId: person?.employee_code || `outsider:${person?.seatalk_id}`,
    chatKind: "private",
    ...thread,
  };
}

/** Outsiders and bots have an empty code, which must never pass for anyone. */
function senderOf(person: MaybePerson): Pick<Envelope, "senderId" | "senderName"> {
  return { senderId: person?.employee_code || null, ...(person?.email && { senderName: person.email }) };
}

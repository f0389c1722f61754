import type { AdapterHost, Address, Envelope } from "@coffer/channel-core";
import type { RecentIds } from "../recent-ids.ts";
import { contentOf } from "./content.ts";
import { BotIdentity, couldBeBot, stripMention } from "./mentions.ts";
import * as shapes from "./shapes.ts";

const USER = 1;

/** Turns SeaTalk's events into envelopes, whichever way they came. */
export class EventReader {
  readonly #appId: string;
  readonly #ownGroupMessages: RecentIds;
  readonly #bot = new BotIdentity();

  constructor(appId: string, ownGroupMessages: RecentIds) {
    this.#appId = appId;
    this.#ownGroupMessages = ownGroupMessages;
  }

  /** Resolves when the event may be acknowledged: it is stored, of no interest, or never will be readable. */
  async hand(payload: unknown, host: AdapterHost): Promise<void> {
    let envelope: Envelope | undefined;
    try {
      envelope = this.#read(payload);
    } catch {
      // Its sender has not passed the gate, so nothing of it is logged.
      host.logger.warn({}, "Skipped a SeaTalk event of an unknown shape.");
    }
    if (envelope) await host.receive(envelope);
  }

  #read(payload: unknown): Envelope | undefined {
    const { event_id: eventId, event_type: type, event } = shapes.delivery.parse(payload);
    switch (type) {
      case "message_from_bot_subscriber": {
        const { message, ...person } = shapes.directMessage.parse(event);
        return {
          eventId: this.#key(message.message_id, eventId),
          ...addressOf("", person, message.thread_id),
          ...senderOf(person),
          ...contentOf(message),
        };
      }
      case "new_mentioned_message_received_from_group_chat":
        return this.#groupMessage(eventId, event, true);
      case "new_message_received_from_thread":
        return this.#groupMessage(eventId, event, false);
      case "interactive_message_click": {
        const { value, group_id, thread_id, ...person } = shapes.click.parse(event);
        return {
          // Every tap on a card carries the card's message id.
          eventId: this.#key("", eventId),
          ...addressOf(group_id, person, thread_id),
          ...senderOf(person),
          ...(group_id !== "" && { addressed: true }),
          text: "",
          tap: value,
        };
      }
      default:
        return undefined;
    }
  }

  #groupMessage(eventId: string, event: unknown, mentioned: boolean): Envelope | undefined {
    const { group_id, message } = shapes.groupMessage.parse(event);
    const mentions = message.text?.mentioned_list ?? [];
    const bot = mentioned ? this.#bot.pick(mentions) : this.#bot.find(mentions);
    // It is for another bot, or it is for this one and comes again as a mention.
    if (!mentioned && !bot && mentions.some(couldBeBot)) return undefined;

    const content = contentOf(message);
    const repliesToBot = [message.thread_id, message.quoted_message_id].some((id) =>
      this.#ownGroupMessages.has(id),
    );
    // A file or a forward cannot hold a mention, so posting it in the bot's thread is the way to hand it over.
    const handedOver = message.tag !== "text" && content.unreadable === undefined;
    const person = (message.sender?.sender_type ?? USER) === USER ? message.sender : undefined;
    return {
      eventId: this.#key(message.message_id, eventId),
      ...addressOf(group_id, person, message.thread_id),
      ...senderOf(person),
      ...content,
      text: stripMention(content.text, bot, mentions),
      addressed: mentioned || bot !== undefined || repliesToBot || handedOver,
    };
  }

  /** The message's id comes first: one message can arrive as two events, and a retry may have a new event id. */
  #key(messageId: string, eventId: string): string {
    if (messageId === "" && eventId === "") throw new Error("The event has no id.");
    return messageId ? `${this.#appId}:message:${messageId}` : `${this.#appId}:event:${eventId}`;
  }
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

import { type Envelope, failureOf, type MessageContent, type Quote } from "@coffer/channel-core";
import { startDeadline } from "@coffer/http";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { readContent } from "./content.ts";
import type { Memory } from "./memory.ts";
import { fetchMessage, fetchQuote } from "./quotes.ts";

/** Well within the 3 s that Feishu waits for an event to be acknowledged. */
const FORWARD_LOOK_UP_MS = 1500;
/** Files that are sent together, and the comment on a forward, come as messages of their own. */
const SENT_TOGETHER = { waitMs: 1000, group: "together" };
const COMES_IN_PARTS = ["image", "file", "media", "merge_forward", "interactive"];

const id = z.string().min(1);
const optional = z.string().nullish();
export const messageEvent = z.object({
  tenant_key: optional,
  sender: z.object({
    sender_type: z.string(),
    sender_id: z.object({ open_id: optional }).nullish(),
    tenant_key: optional,
  }),
  message: z.object({
    message_id: id,
    chat_id: id,
    chat_type: z.string(),
    create_time: z.coerce.number(),
    message_type: z.string(),
    content: z.string(),
    root_id: optional,
    parent_id: optional,
    thread_id: optional,
    mentions: z.array(z.object({ key: id, name: z.string(), id: z.object({ open_id: optional }) })).nullish(),
  }),
});
export type MessageEvent = z.infer<typeof messageEvent>;

/** Turns a message into the same envelope, whether it came as an event or from history. */
export class Reader {
  readonly #client: Client;
  readonly #memory: Memory;
  #botId: string | undefined;

  constructor(client: Client, memory: Memory) {
    this.#client = client;
    this.#memory = memory;
  }

  /** Undefined for a message that is not for the bot. */
  async read(event: MessageEvent, signal: AbortSignal): Promise<Envelope | undefined> {
    const { sender, message } = event;
    const { message_id: messageId, message_type: type } = message;
    if (type === "system") return undefined;
    const mentions = message.mentions ?? [];
    if (mentions.length > 0) this.#botId ??= (await this.#client.bot(signal)).open_id;
    const ownIds = [this.#botId, this.#client.settings.appId];
    const own = mentions.filter((one) => ownIds.includes(one.id.open_id ?? ""));
    const names = new Map(mentions.map((one) => [one.key, own.includes(one) ? "" : one.name || "?"]));
    const isGroup = message.chat_type !== "p2p";
    const senderId =
      sender.sender_type === "user" ? memberId(event, { ...sender, ...sender.sender_id }) : null;

    const content: MessageContent =
      type === "merge_forward"
        ? { text: "", quotes: [await this.#forward(messageId, signal)] }
        : readContent({ id: messageId, type, content: message.content }, names);
    const isForOthers = ["all", ...names.values()].some((name) => content.text.startsWith(`@${name}`));
    if (isGroup && own.length === 0 && isForOthers) return undefined;

    // Every reply has a root, but only one with a `thread_id` is in a thread. There, each answers the first message.
    const threadId = message.thread_id ? message.root_id || messageId : undefined;
    const replyTo = message.parent_id !== threadId && message.parent_id;
    const addressed =
      own.length > 0 || (isGroup && !!replyTo && senderId !== null && (await this.#isOwn(replyTo, signal)));
    const envelope: Envelope = {
      ...content,
      ...(own.length > 0 && { text: content.text.trim() }),
      ...(replyTo && { replyTo, quotes: [{ kind: "reply", ref: replyTo }, ...(content.quotes ?? [])] }),
      ...(COMES_IN_PARTS.includes(type) && { more: SENT_TOGETHER }),
      ...(threadId && { threadId }),
      ...(isGroup && { addressed }),
      chatId: message.chat_id,
      chatKind: isGroup ? "group" : "private",
      // A repeat may come under a new `event_id`.
      eventId: messageId,
      messageId,
      sentAt: message.create_time,
      senderId,
    };
    if (message.thread_id) this.#memory.noteThread(envelope, message.thread_id);
    return envelope;
  }

  /** If it cannot be had in time, the core fetches it when the turn starts. */
  async #forward(messageId: string, signal: AbortSignal): Promise<Quote> {
    const deadline = startDeadline(signal, FORWARD_LOOK_UP_MS);
    const quote = await fetchQuote(this.#client, messageId, deadline.signal).catch(() => ({
      ref: messageId,
    }));
    deadline.end();
    return { kind: "forward", ...quote };
  }

  async #isOwn(messageId: string, signal: AbortSignal): Promise<boolean> {
    try {
      const [{ sender }] = await fetchMessage(this.#client, messageId, signal);
      return sender?.id === this.#client.settings.appId;
    } catch (error) {
      if (failureOf(error).kind === "refused") return false;
      throw error;
    }
  }
}

/** Null for anyone outside the organisation that the app belongs to. */
export function memberId(
  app: { readonly tenant_key?: string | null },
  person: { readonly tenant_key?: string | null; readonly open_id?: string | null },
): string | null {
  return (person.tenant_key && person.tenant_key === app.tenant_key && person.open_id) || null;
}

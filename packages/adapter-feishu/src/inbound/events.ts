import {
  type AdapterHost,
  type Envelope,
  failureOf,
  type MessageContent,
  type Quote,
} from "@coffer/channel-core";
import { startDeadline } from "@coffer/http";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { readContent } from "./content.ts";
import { fetchMessage, fetchQuote } from "./quotes.ts";

/** Feishu waits 3 s for the acknowledgement. */
const FORWARD_LOOK_UP_MS = 1500;
/** Files that are sent together, and the comment on a forward, come as messages of their own. */
const SENT_TOGETHER = { waitMs: 1000, group: "together" };
const COMES_IN_PARTS = ["image", "file", "media", "merge_forward", "interactive"];

const id = z.string().min(1);
const optional = z.string().nullish();
const messageEvent = z.object({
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
const tapEvent = z.object({
  event_id: id,
  tenant_key: optional,
  operator: z.object({ open_id: optional, tenant_key: optional }),
  action: z.object({
    value: z.object({ tap: id, chatKind: z.enum(["private", "group"]), threadId: id.optional() }),
  }),
  context: z.object({ open_chat_id: id, open_message_id: id }),
});
type MessageEvent = z.infer<typeof messageEvent>;

/** Hands one connection's events to the core. Each call resolves once its event is stored, or needs no storing. */
export class Events {
  readonly #client: Client;
  readonly #host: AdapterHost;
  readonly #signal: AbortSignal;
  /** By chat. Reading a message may need a look-up, and the next must not overtake it meanwhile. */
  readonly #reading = new Map<string, Promise<unknown>>();
  #botId: string | undefined;

  constructor(client: Client, host: AdapterHost, signal: AbortSignal) {
    this.#client = client;
    this.#host = host;
    this.#signal = signal;
  }

  async takeMessage(data: unknown): Promise<void> {
    const event = messageEvent.safeParse(data).data;
    if (!event) return this.#host.logger.warn({}, "A Feishu message has an unknown shape, and was skipped");
    const chatId = event.message.chat_id;
    const reading = Promise.resolve(this.#reading.get(chatId)).then(() => this.#read(event));
    const receipt = reading.then((envelope) => envelope && this.#host.receive(envelope));
    const handedOver = reading
      .catch(() => {})
      .then(
        () => this.#reading.get(chatId) === handedOver && this.#reading.delete(chatId),
      ) as Promise<unknown>;
    this.#reading.set(chatId, handedOver);
    await receipt;
  }

  async takeTap(data: unknown): Promise<void> {
    const event = tapEvent.safeParse(data).data;
    if (!event) return;
    await this.#host.receive({
      ...event.action.value,
      chatId: event.context.open_chat_id,
      messageId: event.context.open_message_id,
      eventId: event.event_id,
      senderId: memberId(event, event.operator),
      text: "",
    });
  }

  async #read(event: MessageEvent): Promise<Envelope | undefined> {
    const { sender, message } = event;
    const { message_id: messageId, message_type: type } = message;
    if (type === "system") return undefined;
    const mentions = message.mentions ?? [];
    if (mentions.length > 0) this.#botId ??= (await this.#client.bot(this.#signal)).open_id;
    const own = mentions.filter((one) => one.id.open_id === this.#botId);
    const names = new Map(mentions.map((one) => [one.key, own.includes(one) ? "" : one.name || "?"]));
    const isGroup = message.chat_type !== "p2p";
    const senderId =
      sender.sender_type === "user" ? memberId(event, { ...sender, ...sender.sender_id }) : null;

    const content: MessageContent =
      type === "merge_forward"
        ? { text: "", quotes: [await this.#forward(messageId)] }
        : readContent({ id: messageId, type, content: message.content }, names);
    const isForOthers = ["all", ...names.values()].some((name) => content.text.startsWith(`@${name}`));
    if (isGroup && own.length === 0 && isForOthers) return undefined;

    // Every reply has a root, but only one with a `thread_id` is in a thread. There, each answers the first message.
    const threadId = message.thread_id ? message.root_id || messageId : undefined;
    const replyTo = message.parent_id !== threadId && message.parent_id;
    const addressed =
      own.length > 0 || (isGroup && !!replyTo && senderId !== null && (await this.#isOwn(replyTo)));
    return {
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
  }

  /** If it cannot be had in time, the core fetches it when the turn starts. */
  async #forward(messageId: string): Promise<Quote> {
    const deadline = startDeadline(this.#signal, FORWARD_LOOK_UP_MS);
    const quote = await fetchQuote(this.#client, messageId, deadline.signal).catch(() => ({
      ref: messageId,
    }));
    deadline.end();
    return { kind: "forward", ...quote };
  }

  async #isOwn(messageId: string): Promise<boolean> {
    try {
      const [{ sender }] = await fetchMessage(this.#client, messageId, this.#signal);
      return sender?.id === this.#client.settings.appId;
    } catch (error) {
      if (failureOf(error).kind === "refused") return false;
      throw error;
    }
  }
}

/** Null for anyone outside the organisation that the app belongs to. */
function memberId(
  app: { readonly tenant_key?: string | null },
  person: { readonly tenant_key?: string | null; readonly open_id?: string | null },
): string | null {
  return (person.tenant_key && person.tenant_key === app.tenant_key && person.open_id) || null;
}

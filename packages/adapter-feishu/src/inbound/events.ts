import type { AdapterHost, Envelope } from "@coffer/channel-core";
import { z } from "zod";
import type { Source } from "./history.ts";
import { type MessageEvent, memberId, messageEvent } from "./reader.ts";

const id = z.string().min(1);
const optional = z.string().nullish();
const tapEvent = z.object({
  event_id: id,
  tenant_key: optional,
  operator: z.object({ open_id: optional, tenant_key: optional }),
  action: z.object({
    value: z.object({ tap: id, chatKind: z.enum(["private", "group"]), threadId: id.optional() }),
  }),
  context: z.object({ open_chat_id: id, open_message_id: id }),
});

/** Hands one connection's events to the core. Each call resolves once its event is stored, or needs no storing. */
export class Events {
  readonly #source: Source;
  readonly #host: AdapterHost;
  readonly #signal: AbortSignal;
  /** Each chat's latest message. Reading one may need an API call, and the next must not overtake it. */
  readonly #reading = new Map<string, Promise<unknown>>();

  constructor(source: Source, host: AdapterHost, signal: AbortSignal) {
    this.#source = source;
    this.#host = host;
    this.#signal = signal;
  }

  async takeMessage(data: unknown): Promise<void> {
    const event = messageEvent.safeParse(data).data;
    if (!event) return this.#host.logger.warn({}, "A Feishu message has an unknown shape, and was skipped");
    const chatId = event.message.chat_id;
    const reading = Promise.resolve(this.#reading.get(chatId)).then(() => this.#read(event));
    const receipt = reading.then((envelope) => envelope && this.#host.receive(envelope));
    // The next message waits until this one is with the core, and not until it is stored.
    const handedOver = reading.catch(() => {});
    this.#reading.set(chatId, handedOver);
    void handedOver.then(() => {
      if (this.#reading.get(chatId) === handedOver) this.#reading.delete(chatId);
    });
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
    const { memory, reader } = this.#source;
    if (event.tenant_key) await memory.noteOrganisation(event.tenant_key);
    return reader.read(event, this.#signal);
  }
}

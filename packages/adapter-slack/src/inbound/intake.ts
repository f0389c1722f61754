import type { AdapterHost } from "@coffer/channel-core";
import type { Reader } from "./reader.ts";
import { type Payload, payload as payloadShape } from "./shapes.ts";

/** Takes what Slack pushes to the core. Reading it may need a call, so each chat's events are kept in line. */
export class Intake {
  readonly #reader: Reader;
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  constructor(reader: Reader) {
    this.#reader = reader;
  }

  /** Resolves once the event may be acknowledged. If one cannot be read, those in line behind it fail too. */
  async take(body: unknown, host: AdapterHost, signal: AbortSignal): Promise<void> {
    const payload = payloadShape.safeParse(body).data;
    if (!payload) return;
    const chatId = chatOf(payload);
    const handedOver = Promise.resolve(this.#lastInLine.get(chatId)).then(async () => {
      const envelope = await this.#reader.payload(payload, host.state, signal);
      // Wrapped, so that the next event does not wait for this one's commit.
      return { stored: envelope && host.receive(envelope) };
    });
    this.#lastInLine.set(chatId, handedOver);
    const { stored } = await handedOver.finally(() => {
      if (this.#lastInLine.get(chatId) === handedOver) this.#lastInLine.delete(chatId);
    });
    await stored;
  }
}

function chatOf(payload: Payload): string {
  if (payload.type === "event_callback") return payload.event.channel;
  return payload.type === "block_actions" ? payload.channel.id : payload.channel_id;
}

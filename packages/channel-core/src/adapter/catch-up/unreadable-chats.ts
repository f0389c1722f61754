import { MINUTE_MS } from "../../support/durations.ts";
import type { AdapterHost } from "../host.ts";

/** The platforms deliver again what falls in a shorter break, and a chat must not be told at each reconnection. */
const SHORT_BREAK_MS = 5 * MINUTE_MS;

/** The chats whose history one connection was refused. Each is told of it once for every outage. */
export class UnreadableChats {
  readonly #host: AdapterHost;
  readonly #keys: string[] = [];

  constructor(host: AdapterHost) {
    this.#host = host;
  }

  async report(chatId: string, error: unknown): Promise<void> {
    const key = `heard-at:${chatId}`;
    const heardAt = Number((await this.#host.state.get(key)) ?? 0);
    if (Date.now() - heardAt > SHORT_BREAK_MS) this.#host.historyUnreadable?.(chatId, error);
    this.#keys.push(key);
    await this.#mark(key);
  }

  /** Notes when listening ended. Without the note, the next connection takes the break for a long one. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#keys.map((key) => this.#mark(key)));
  }

  #mark(key: string): Promise<void> {
    return this.#host.state.set(key, Date.now(), { ttlMs: SHORT_BREAK_MS });
  }
}

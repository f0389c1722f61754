import type { Button, RichText } from "@coffer/channel-core";
import type { WebChatFile } from "./file-shelf.ts";

const MAX_MESSAGES = 1000;
const MAX_CHARACTERS = 2_000_000;

/** One message, as a page should show it now. */
export interface WebChatMessage {
  /** Its place in the chat. It stays the same when the message is edited. */
  readonly id: number;
  readonly from: "owner" | "bot";
  readonly at: number;
  readonly text: RichText;
  readonly buttons: readonly Button[];
  readonly files: readonly WebChatFile[];
  readonly silent: boolean;
}

interface Entry {
  readonly message: WebChatMessage;
  readonly revision: number;
  /** The key that the bot sent it with. */
  readonly key: string | undefined;
}

/** The newest messages, each with the revision at which it last changed. */
export class ChatLog {
  readonly #entries = new Map<number, Entry>();
  #characters = 0;
  #lastId = 0;
  revision = 0;
  /** Nothing from before this time is kept. */
  since = Date.now();

  nextId(): number {
    return ++this.#lastId;
  }

  get(id: number): WebChatMessage | undefined {
    return this.#entries.get(id)?.message;
  }

  sentWith(key: string): WebChatMessage | undefined {
    return [...this.#entries.values()].find((entry) => entry.key === key)?.message;
  }

  /** The newest message that offers a button with this value. */
  withButton(value: string): WebChatMessage | undefined {
    return this.changedAfter(0).findLast(({ buttons }) => buttons.some((button) => button.value === value));
  }

  /** Adds a message, or replaces the one with its id. */
  put(message: WebChatMessage, key = this.#entries.get(message.id)?.key): void {
    this.#characters += message.text.text.length - (this.get(message.id)?.text.text.length ?? 0);
    this.#entries.set(message.id, { message, key, revision: ++this.revision });
    for (const [id, { message: oldest }] of this.#entries) {
      if (this.#entries.size <= MAX_MESSAGES && this.#characters <= MAX_CHARACTERS) break;
      this.#entries.delete(id);
      this.#characters -= oldest.text.text.length;
      this.since = Math.max(this.since, oldest.at + 1);
    }
  }

  changedAfter(revision: number): WebChatMessage[] {
    return [...this.#entries.values()]
      .filter((entry) => entry.revision > revision)
      .map((entry) => entry.message)
      .sort((a, b) => a.id - b.id);
  }
}

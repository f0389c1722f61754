import type { AdapterHost, Button, RichText } from "@coffer/channel-core";
import type { WebChatFile } from "./file-shelf.ts";

const MAX_MESSAGES = 1000;
const MAX_CHARACTERS = 2_000_000;
const PREFIX = "message:";

type State = AdapterHost["state"];

/** One message, as a page should show it now. It is also what is stored. */
export interface WebChatMessage {
  /** Its place in the chat. It stays the same when the message is edited, and after a restart. */
  readonly id: number;
  readonly from: "owner" | "bot";
  /** An idempotency key, which its sender repeats on a retry. */
  readonly key?: string;
  readonly at: number;
  readonly text: RichText;
  readonly buttons: readonly Button[];
  readonly files: readonly WebChatFile[];
  readonly silent: boolean;
}

/** The newest messages, each with the revision at which it last changed. The adapter's state has a copy. */
export class ChatLog {
  readonly #entries = new Map<number, { readonly message: WebChatMessage; readonly revision: number }>();
  readonly #senderId: string;
  readonly #keepMs: number | undefined;
  /** The ids of messages that have changed or gone since they were stored. */
  readonly #unsaved = new Set<number>();
  #state: State | undefined;
  #characters = 0;
  #lastId = 0;
  revision = 0;
  /** Nothing from before this time is kept. */
  since = Date.now();

  constructor(senderId: string, keepMs: number | undefined) {
    this.#senderId = senderId;
    this.#keepMs = keepMs;
  }

  /** Ids follow the clock, so one that is given out before `restore` cannot clash with a stored one. */
  nextId(): number {
    this.#lastId = Math.max(this.#lastId + 1, Date.now());
    return this.#lastId;
  }

  get(id: number): WebChatMessage | undefined {
    return this.#entries.get(id)?.message;
  }

  sentWith(from: WebChatMessage["from"], key: string | undefined): WebChatMessage | undefined {
    if (key === undefined) return undefined;
    return [...this.#entries.values()].find(({ message }) => message.key === key && message.from === from)
      ?.message;
  }

  /** The newest message that offers a button with this value. */
  withButton(value: string): WebChatMessage | undefined {
    return this.changedAfter(0).findLast(({ buttons }) => buttons.some((button) => button.value === value));
  }

  /** Adds a message, or replaces the one with its id. */
  put(message: WebChatMessage): void {
    this.#hold(message);
    this.#unsaved.add(message.id);
    for (const { message: oldest } of this.#entries.values()) {
      if (this.#entries.size <= MAX_MESSAGES && this.#characters <= MAX_CHARACTERS) break;
      this.#drop(oldest);
    }
  }

  dropBefore(time: number): void {
    for (const { message } of this.#entries.values()) if (message.at < time) this.#drop(message);
  }

  changedAfter(revision: number): WebChatMessage[] {
    return [...this.#entries.values()]
      .filter((entry) => entry.revision > revision)
      .map((entry) => entry.message)
      .sort((a, b) => a.id - b.id);
  }

  /** Reads what earlier runs and other instances stored, and keeps what has come here since. */
  async restore(state: State): Promise<void> {
    const stored = (await state.entries(PREFIX)).map(([, value]) => value as unknown as WebChatMessage);
    const fresh = this.changedAfter(0).filter(({ id }) => this.#unsaved.has(id));
    this.#entries.clear();
    this.#characters = 0;
    for (const message of stored.sort((a, b) => a.id - b.id)) {
      this.#hold(message);
      this.#lastId = Math.max(this.#lastId, message.id);
    }
    for (const message of fresh) {
      const { id } = this.sentWith(message.from, message.key) ?? message;
      if (id === message.id) this.put(message);
    }
    this.#state = state;
    await this.save();
  }

  /** Stores what has changed. After a failure, the next call tries those changes again. */
  async save(): Promise<void> {
    const state = this.#state;
    if (!state) return;
    await Promise.all([...this.#unsaved].map((id) => this.#store(state, id)));
  }

  async #store(state: State, id: number): Promise<void> {
    const message = this.get(id);
    this.#unsaved.delete(id);
    try {
      if (!message) return await state.delete(PREFIX + id);
      const ttlMs = this.#keepMs && Math.max(0, message.at + this.#keepMs - Date.now());
      await state.set(PREFIX + id, JSON.parse(JSON.stringify(message)), { senderId: this.#senderId, ttlMs });
    } catch (error) {
      this.#unsaved.add(id);
      throw error;
    }
  }

  #hold(message: WebChatMessage): void {
    this.#characters += message.text.text.length - (this.get(message.id)?.text.text.length ?? 0);
    this.#entries.set(message.id, { message, revision: ++this.revision });
    this.since = Math.min(this.since, message.at);
  }

  #drop({ id, at, text }: WebChatMessage): void {
    this.#entries.delete(id);
    this.#unsaved.add(id);
    this.#characters -= text.text.length;
    this.since = Math.max(this.since, at + 1);
  }
}

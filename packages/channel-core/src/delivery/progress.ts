import type { MessageRef } from "../adapter/outgoing-message.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { plainText, type RichText } from "../text/rich-text.ts";
import type { Destination } from "./destination.ts";
import type { Outbox } from "./outbox.ts";

/** A turn that ends sooner shows nothing, and costs the platform no call. */
const TYPING_AFTER_MS = 250;
const MESSAGE_AFTER_MS = 1500;
const EDIT_EVERY_MS = 3000;
const LINES_SHOWN = 10;

/** The typing signal, and one quiet message with a line for each tool call. Both are best effort. */
export class Progress {
  /** The agent is not typing while it waits for the owner. */
  waiting = false;
  readonly #settings: ChannelSettings;
  readonly #outbox: Outbox;
  readonly #destination: Destination;
  /** The latest calls. */
  readonly #calls: { readonly id: string; readonly line: string; mark: string }[] = [];
  #count = 0;
  #revision = 0;
  #shownRevision = 0;
  #message: MessageRef | undefined;
  #nextUpdateAt = performance.now() + MESSAGE_AFTER_MS;
  #typingTimer: NodeJS.Timeout | undefined;
  #updateTimer: NodeJS.Timeout | undefined;
  #updating: Promise<void> | undefined;
  #gaveUp = false;
  #ended = false;

  constructor(settings: ChannelSettings, outbox: Outbox, destination: Destination) {
    this.#settings = settings;
    this.#outbox = outbox;
    this.#destination = destination;
  }

  start(): void {
    if (this.#settings.adapter.typing)
      this.#typingTimer = setTimeout(() => void this.#type(), TYPING_AFTER_MS);
  }

  addCall(id: string, line: string): void {
    this.#count++;
    this.#calls.push({ id, line, mark: "" });
    if (this.#calls.length > LINES_SHOWN) this.#calls.shift();
    this.#revision++;
    this.#schedule();
  }

  endCall(id: string, failed: boolean): void {
    const call = this.#calls.findLast((known) => known.id === id);
    if (!call) return;
    call.mark = failed ? " ✗" : " ✓";
    this.#revision++;
    this.#schedule();
  }

  /** Stops the timers. A message that exists is brought up to date once the summary is out. */
  end(): void {
    this.#ended = true;
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#updateTimer);
    void this.#updating?.then(() => {
      if (this.#message === undefined || this.#gaveUp || this.#shownRevision === this.#revision) return;
      return this.#outbox.editAfterReplies(this.#destination, (signal) => this.#show(signal));
    });
  }

  /** Shows nothing more. */
  abandon(): void {
    this.#gaveUp = true;
    this.end();
  }

  async #type(): Promise<void> {
    const { typing } = this.#settings.adapter;
    if (!typing) return;
    const show = (signal: AbortSignal): Promise<void> => typing.show(this.#destination.to, signal);
    const result = this.waiting
      ? "skipped"
      : await this.#outbox.sendIfIdle("typing", this.#destination, show);
    if (result === "refused" || this.#ended) return;
    const pauseMs = result === "skipped" ? Math.min(typing.everyMs, 1000) : typing.everyMs;
    this.#typingTimer = setTimeout(() => void this.#type(), pauseMs);
  }

  #schedule(): void {
    if (!this.#settings.adapter.editing || this.#updateTimer || this.#gaveUp || this.#ended) return;
    if (this.#shownRevision === this.#revision) return;
    const pauseMs = Math.max(this.#nextUpdateAt - performance.now(), 0);
    this.#updateTimer = setTimeout(() => {
      this.#updating = this.#update();
    }, pauseMs);
  }

  async #update(): Promise<void> {
    const isFirst = this.#message === undefined;
    const result = await this.#outbox.sendIfIdle(isFirst ? "send" : "edit", this.#destination, (signal) =>
      this.#show(signal),
    );
    // A first send with no id to show for it may still have arrived, and there must be only one.
    this.#gaveUp ||= result === "refused" || (result !== "skipped" && this.#message === undefined);
    this.#nextUpdateAt = performance.now() + EDIT_EVERY_MS;
    this.#updateTimer = undefined;
    this.#schedule();
  }

  async #show(signal: AbortSignal): Promise<void> {
    const { adapter } = this.#settings;
    const revision = this.#revision;
    const text = this.#text();
    if (this.#message === undefined)
      this.#message = await adapter.send(this.#destination.to, { text, silent: true }, signal);
    else await adapter.editing?.edit(this.#destination.to, this.#message, text, signal);
    this.#shownRevision = revision;
  }

  #text(shown: number = this.#calls.length): RichText {
    const { adapter, messages } = this.#settings;
    const lines = this.#calls.slice(-shown).map(({ line, mark }) => line + mark);
    const text = plainText(messages.progress(this.#count - shown, lines));
    return shown <= 1 || adapter.fits(text) ? text : this.#text(shown - 1);
  }
}

import type { MessageRef } from "../adapter/channel-adapter.ts";
import type { Route } from "../channel/draft.ts";
import type { HeldContext } from "../context.ts";
import { plainText, type RichText } from "../text/rich-text.ts";

/** A turn that ends sooner shows nothing, and costs the platform no call. */
const TYPING_AFTER_MS = 250;
const MESSAGE_AFTER_MS = 1500;
const EDIT_EVERY_MS = 3000;
const LINES_SHOWN = 10;

/** The typing signal, and one quiet message with a line for each tool call. Both are best effort. */
export class Progress {
  /** The agent is not typing while it waits for the owner. */
  waiting = false;
  readonly #context: HeldContext;
  readonly #route: Route;
  readonly #lines: string[] = [];
  #count = 0;
  #shownCount = 0;
  #message: MessageRef | undefined;
  #nextUpdateAt = performance.now() + MESSAGE_AFTER_MS;
  #typingTimer: NodeJS.Timeout | undefined;
  #updateTimer: NodeJS.Timeout | undefined;
  #updating: Promise<void> | undefined;
  #gaveUp = false;
  #ended = false;

  constructor(context: HeldContext, route: Route) {
    this.#context = context;
    this.#route = route;
    if (context.adapter.typing) this.#typingTimer = setTimeout(() => void this.#type(), TYPING_AFTER_MS);
  }

  addLine(line: string): void {
    this.#count++;
    if (this.#lines.push(line) > LINES_SHOWN) this.#lines.shift();
    this.#schedule();
  }

  /** Stops the timers. A message that exists is brought up to date once the summary is out. */
  end(): void {
    this.#ended = true;
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#updateTimer);
    void this.#updating?.then(() => {
      if (this.#message === undefined || this.#gaveUp || this.#shownCount === this.#count) return;
      return this.#context.outbox.afterReplies("edit", this.#route, (signal) => this.#show(signal));
    });
  }

  /** Shows nothing more. */
  abandon(): void {
    this.#gaveUp = true;
    this.end();
  }

  async #type(): Promise<void> {
    const { adapter, outbox } = this.#context;
    const { typing } = adapter;
    if (!typing) return;
    const show = (signal: AbortSignal): Promise<void> => typing.show(this.#route.to, signal);
    const result = this.waiting ? "skipped" : await outbox.spare("typing", this.#route, show);
    if (result === "refused" || this.#ended) return;
    const pauseMs = result === "skipped" ? Math.min(typing.everyMs, 1000) : typing.everyMs;
    this.#typingTimer = setTimeout(() => void this.#type(), pauseMs);
  }

  #schedule(): void {
    if (!this.#context.adapter.editing || this.#updateTimer || this.#gaveUp || this.#ended) return;
    if (this.#shownCount === this.#count) return;
    const pauseMs = Math.max(this.#nextUpdateAt - performance.now(), 0);
    this.#updateTimer = setTimeout(() => {
      this.#updating = this.#update();
    }, pauseMs);
  }

  async #update(): Promise<void> {
    const isFirst = this.#message === undefined;
    const result = await this.#context.outbox.spare(isFirst ? "send" : "edit", this.#route, (signal) =>
      this.#show(signal),
    );
    // A first send with no id to show for it may still have arrived, and there must be only one.
    this.#gaveUp ||= result === "refused" || (result !== "skipped" && this.#message === undefined);
    this.#nextUpdateAt = performance.now() + EDIT_EVERY_MS;
    this.#updateTimer = undefined;
    this.#schedule();
  }

  async #show(signal: AbortSignal): Promise<void> {
    const { adapter } = this.#context;
    const count = this.#count;
    const text = this.#text();
    if (this.#message === undefined)
      this.#message = await adapter.send(this.#route.to, { text, silent: true }, signal);
    else await adapter.editing?.edit(this.#route.to, this.#message, text, signal);
    this.#shownCount = count;
  }

  #text(shown: number = this.#lines.length): RichText {
    const { adapter, messages } = this.#context;
    const text = plainText(messages.progress(this.#count - shown, this.#lines.slice(-shown)));
    return shown <= 1 || adapter.fits(text) ? text : this.#text(shown - 1);
  }
}

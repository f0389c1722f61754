import type { BotMessage, ChatPlatform, Person, SayOptions } from "@coffer/testkit";
import { ECHO, markerFor, markersIn } from "./markers.ts";

/** How long anything may stay silent before its trial fails. */
export const STALL_MS = 90_000;

/** One message, and what has come of it. Times are by `performance.now()`, and NaN until they happen. */
export interface Exchange {
  readonly chatId: string;
  readonly sentAt: number;
  repliedAt: number;
  /** At its summary where the bot sends one, otherwise at its reply. */
  finishedAt: number;
  replies: number;
  /** A summary named it as interrupted. */
  interrupted: boolean;
}

export interface TrafficOptions {
  /** Whether a turn is finished only at its summary. */
  readonly summarises: boolean;
  /** What the bot has printed, to explain a failure. */
  output(): string;
}

/** Sends marked messages and matches what the bot says to them. */
export class Traffic {
  readonly #platform: ChatPlatform;
  readonly #bot: TrafficOptions;
  readonly #exchanges = new Map<string, Exchange>();
  readonly #awaitingSummary = new Map<string, Exchange>();
  readonly #notices = new Map<string, string>();
  readonly #waiters = new Set<() => void>();
  #finished = 0;
  #replied = 0;
  #repeats = 0;
  #fault: string | undefined;

  constructor(platform: ChatPlatform, bot: TrafficOptions) {
    this.#platform = platform;
    this.#bot = bot;
    platform.onMessage((message) => {
      this.#read(message, performance.now());
      for (const wake of this.#waiters) wake();
    });
  }

  get unfinished(): number {
    return this.#exchanges.size - this.#finished;
  }

  get replied(): number {
    return this.#replied;
  }

  /** The bot's last message in a chat that was neither a reply nor a summary. */
  lastNotice(chatId: string): string | undefined {
    return this.#notices.get(chatId);
  }

  send(person: Person, options?: SayOptions, filler = ""): Exchange {
    const marker = markerFor(this.#exchanges.size);
    const exchange: Exchange = {
      chatId: person.id,
      sentAt: performance.now(),
      repliedAt: Number.NaN,
      finishedAt: Number.NaN,
      replies: 0,
      interrupted: false,
    };
    this.#exchanges.set(marker, exchange);
    this.#platform.say(person, `Please answer ${marker} ${filler}`.trim(), options);
    return exchange;
  }

  async turn(person: Person, options?: SayOptions): Promise<Exchange> {
    const exchange = this.send(person, options);
    await this.drain();
    return exchange;
  }

  /** Sends something that no agent sees, and waits for the bot's own answer. */
  async command(person: Person, text: string, answer: RegExp): Promise<void> {
    this.#notices.delete(person.id);
    this.#platform.say(person, text);
    await this.until(() => this.#notices.has(person.id));
    const notice = this.#notices.get(person.id);
    if (!answer.test(notice ?? "")) throw this.failure(`${text} was answered with: ${notice ?? "nothing"}`);
  }

  /** Rejects unless every message so far gets exactly one reply, in its own chat, and any summary due. */
  async drain(): Promise<void> {
    const done = await this.until(() => this.unfinished === 0);
    if (!done) throw this.failure(`${this.unfinished} of ${this.#exchanges.size} messages never finished.`);
    const unanswered = this.#exchanges.size - this.#replied;
    if (unanswered > 0) throw this.failure(`${unanswered} turns were interrupted.`);
    if (this.#repeats > 0) throw this.failure(`${this.#repeats} replies were repeats.`);
  }

  /** Resolves with true once the condition holds, or with false once the bot has been quiet for that long. */
  until(condition: () => boolean, quietMs: number = STALL_MS): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const settle = (met: boolean): void => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        if (this.#fault) reject(this.failure(this.#fault));
        else resolve(met);
      };
      const timer = setTimeout(settle, quietMs, false).unref();
      const check = (): void => void (this.#fault || condition() ? settle(true) : timer.refresh());
      this.#waiters.add(check);
      check();
    });
  }

  failure(what: string): Error {
    return new Error(`${what}\n${this.#bot.output().slice(-2000)}`.trim());
  }

  #read({ chatId, text }: BotMessage, at: number): void {
    if (text.includes(ECHO)) {
      for (const exchange of this.#namedIn(text)) this.#reply(exchange, chatId, at);
    } else if (text.startsWith("✅ done")) {
      const exchange = this.#awaitingSummary.get(chatId);
      if (exchange) this.#finish(exchange, at);
    } else if (text.startsWith("⏹ interrupted")) {
      for (const exchange of this.#namedIn(text)) {
        exchange.interrupted = true;
        this.#finish(exchange, at);
      }
    } else if (text.startsWith("❌ error")) {
      this.#fault ??= `A turn failed: ${text}`;
    } else {
      this.#notices.set(chatId, text);
    }
  }

  #namedIn(text: string): Exchange[] {
    return markersIn(text).flatMap((marker) => this.#exchanges.get(marker) ?? []);
  }

  #reply(exchange: Exchange, chatId: string, at: number): void {
    if (chatId !== exchange.chatId) this.#fault ??= `A reply for chat ${exchange.chatId} went to ${chatId}.`;
    if (exchange.replies++ > 0) return void this.#repeats++;
    this.#replied++;
    exchange.repliedAt = at;
    if (this.#bot.summarises) this.#awaitingSummary.set(chatId, exchange);
    else this.#finish(exchange, at);
  }

  #finish(exchange: Exchange, at: number): void {
    if (!Number.isNaN(exchange.finishedAt)) return;
    exchange.finishedAt = at;
    this.#finished++;
  }
}

import type { Address } from "../adapter/envelope.ts";
import { type Failure, failureOf } from "../adapter/platform-error.ts";
import type { CallScope, Operation } from "../adapter/rate-limit.ts";
import type { Committer } from "../commit/committer.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { MINUTE_MS } from "../support/durations.ts";
import { Serial } from "../support/serial.ts";
import { backoff, type Deferred, deferred, pause } from "../support/waiting.ts";
import { Pacer } from "./pacer.ts";
import type { SendFailures } from "./send-failures.ts";

const LONGEST_RETRY_PAUSE_MS = 10_000;
/** One try that seems to take longer has been through a sleep of the machine, which is no time spent trying. */
const LONGEST_TRY_MS = 5 * MINUTE_MS;

export type Call<Result> = (signal: AbortSignal) => Promise<Result>;

/** How a call that had to get through ended. */
export type CallResult<Result> =
  | { readonly status: "done"; readonly value: Result }
  | { readonly status: "refused" | "expired"; readonly error: unknown; readonly gone?: "thread" | "chat" }
  | { readonly status: "unwanted" };

/** Every outgoing platform call passes through here, to be paced, retried and held. */
export class PlatformClient {
  readonly #settings: ChannelSettings;
  readonly #committer: Committer;
  readonly #onUnauthorized: (error: unknown) => void;
  readonly #failures: SendFailures;
  readonly #pacer = new Pacer();
  /** Sends get the channel's room in the order they came. A limit can be for one kind of chat, so each has a line. */
  readonly #line = new Serial();
  #suspension: Deferred<void> | undefined = deferred();

  /** It begins suspended, and ends with the committer. */
  constructor(
    settings: ChannelSettings,
    committer: Committer,
    failures: SendFailures,
    onUnauthorized: (error: unknown) => void,
  ) {
    this.#settings = settings;
    this.#committer = committer;
    this.#failures = failures;
    this.#onUnauthorized = onUnauthorized;
    this.readLimits();
    committer.signal.addEventListener("abort", () => this.resume());
  }

  readLimits(): void {
    const { pacing, adapter } = this.#settings;
    this.#pacer.setLimits(pacing ? (adapter.rateLimits ?? []) : []);
  }

  get isSuspended(): boolean {
    return this.#suspension !== undefined;
  }

  suspend(): void {
    this.#suspension ??= deferred();
  }

  resume(): void {
    this.#suspension?.resolve();
    this.#suspension = undefined;
  }

  /** Sends, through rate limits and outages, for as long as `wanted` holds. Rejects only once the channel is let go. */
  async sendWithRetry<Result>(
    to: Address,
    call: Call<Result>,
    wanted: () => boolean,
    giveUpAfterMs: number,
  ): Promise<CallResult<Result>> {
    const { describe, report } = this.#settings;
    const { signal } = this.#committer;
    const { chatId } = to;
    let triedMs = 0;
    let last: { readonly at: number; readonly waitMs: number } | undefined;
    for (let failures = 0; ; ) {
      const delay = await this.#line.run(to.chatKind, () => this.#takeRoom(to, wanted));
      if (delay === undefined) {
        this.#failures.clear(chatId);
        return { status: "unwanted" };
      }
      if (delay > 0) {
        await pause(delay, signal);
        continue;
      }
      try {
        const value = await call(signal);
        this.#failures.clear(chatId);
        return { status: "done", value };
      } catch (error) {
        signal.throwIfAborted();
        const failure = this.#heed(to, error);
        const cause = describe(error);
        if (failure.kind === "unauthorized") continue;
        if (failure.kind === "refused") {
          this.#failures.failed({ chatId, cause, isRetrying: false }, failure.gone === "chat");
          return { status: "refused", error, gone: failure.gone };
        }
        this.#failures.failed({ chatId, cause, isRetrying: true });
        if (last) triedMs += Math.min(performance.now() - last.at, last.waitMs + LONGEST_TRY_MS);
        else report("A send failed and will be retried", error, "warn");
        if (triedMs > giveUpAfterMs) return { status: "expired", error };
        last = { at: performance.now(), waitMs: failure.kind === "wait" ? failure.ms : 0 };
        // A wait is held by the pacer; the least pause keeps a wait of nothing from spinning.
        await pause(backoff(failure.kind === "retry" ? ++failures : 1, LONGEST_RETRY_PAUSE_MS), signal);
      }
    }
  }

  /** Makes a call that can be done without, if there is room for it right now. Never rejects. */
  async sendIfRoom(
    operation: Operation,
    to: Address,
    call: Call<unknown>,
  ): Promise<"done" | "skipped" | "failed" | "refused"> {
    try {
      await this.#committer.confirmed();
      const isFull = (per: CallScope["per"]): boolean => this.#pacer.delay(per, operation, to, true) > 0;
      if (this.#suspension || isFull("chat") || isFull("channel")) return "skipped";
      this.#pacer.count(operation, to);
      await call(this.#committer.signal);
      return "done";
    } catch (error) {
      const { kind } = this.#heed(to, error);
      if (kind === "refused") return "refused";
      return kind === "wait" ? "skipped" : "failed";
    }
  }

  forgetExpired(): void {
    this.#pacer.forgetExpired();
  }

  /** Waits for room in the channel and takes it, or returns how long the chat has none. Undefined if unwanted. */
  async #takeRoom(to: Address, wanted: () => boolean): Promise<number | undefined> {
    for (;;) {
      await this.#suspension?.promise;
      await this.#committer.confirmed();
      if (!wanted()) return undefined;
      const chatDelay = this.#pacer.delay("chat", "send", to);
      if (chatDelay > 0) return chatDelay;
      const channelDelay = this.#pacer.delay("channel", "send", to);
      if (channelDelay === 0) break;
      await pause(channelDelay, this.#committer.signal);
    }
    this.#pacer.count("send", to);
    return 0;
  }

  #heed(to: Address, error: unknown): Failure {
    const failure = failureOf(error);
    if (failure.kind === "wait") this.#pacer.hold(to, failure.ms, failure.holds);
    if (failure.kind === "unauthorized") {
      this.suspend();
      this.#onUnauthorized(error);
    }
    return failure;
  }
}

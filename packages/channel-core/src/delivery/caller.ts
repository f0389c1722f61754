import type { Address } from "../adapter/envelope.ts";
import { type Failure, failureOf } from "../adapter/platform-error.ts";
import type { Operation } from "../adapter/rate-limit.ts";
import { type Journal, leaseLost } from "../channel/journal.ts";
import type { ChannelContext } from "../context.ts";
import { LIMITS } from "../limits.ts";
import { backoff, type Deferred, deferred, pause, sharedAbortController } from "../support/waiting.ts";
import { Pacer } from "./pacer.ts";

const LONGEST_RETRY_PAUSE_MS = 10_000;

export type Call<Result> = (signal: AbortSignal) => Promise<Result>;

/** How a call that had to get through ended. */
export type CallResult<Result> =
  | { readonly status: "done"; readonly value: Result }
  | { readonly status: "refused" | "expired"; readonly cause: string }
  | { readonly status: "unwanted" };

/** Every outgoing platform call passes through here, to be paced, retried and held. */
export class Caller {
  readonly #context: ChannelContext;
  readonly #journal: Journal;
  readonly #onUnauthorized: (error: unknown) => void;
  readonly #pacer: Pacer;
  readonly #closed = sharedAbortController();
  #suspension: Deferred<void> | undefined = deferred();

  /** It begins suspended. */
  constructor(context: ChannelContext, journal: Journal, onUnauthorized: (error: unknown) => void) {
    this.#context = context;
    this.#journal = journal;
    this.#onUnauthorized = onUnauthorized;
    this.#pacer = new Pacer(context.pacing ? (context.adapter.rateLimits ?? []) : []);
  }

  get signal(): AbortSignal {
    return this.#closed.signal;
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

  /** Sends, through rate limits and outages, for as long as `wanted` holds. Rejects only once closed. */
  async insist<Result>(to: Address, call: Call<Result>, wanted: () => boolean): Promise<CallResult<Result>> {
    const { describe, logger, name: channel } = this.#context;
    let firstFailureAt: number | undefined;
    for (let failures = 0; ; ) {
      await this.#suspension?.promise;
      await this.#journal.confirmed();
      if (!wanted()) return { status: "unwanted" };
      const delay = this.#pacer.take("send", to);
      if (delay > 0) {
        await pause(delay, this.signal);
        continue;
      }
      try {
        return { status: "done", value: await call(this.signal) };
      } catch (error) {
        this.signal.throwIfAborted();
        const { kind } = this.#heed(to, error);
        if (kind === "refused") return { status: "refused", cause: describe(error) };
        if (kind === "unauthorized") continue;
        if (firstFailureAt === undefined)
          logger.warn({ channel, cause: describe(error) }, "A send failed and will be retried");
        firstFailureAt ??= Date.now();
        if (Date.now() - firstFailureAt > LIMITS.sendRetryMs)
          return { status: "expired", cause: describe(error) };
        // A wait is held by the pacer; the least pause keeps a wait of nothing from spinning.
        await pause(backoff(kind === "retry" ? ++failures : 1, LONGEST_RETRY_PAUSE_MS), this.signal);
      }
    }
  }

  /** Makes a call that can be done without, if there is room for it right now. Never rejects. */
  async attempt(
    operation: Operation,
    to: Address,
    call: Call<unknown>,
  ): Promise<"done" | "skipped" | "failed" | "refused"> {
    try {
      await this.#journal.confirmed();
      if (this.#suspension || this.#pacer.take(operation, to, true) > 0) return "skipped";
      await call(this.signal);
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

  /** Close the journal first: its error is what ends the calls that are waiting. */
  close(): void {
    this.#closed.abort(leaseLost());
    this.resume();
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

import type { Address } from "../adapter/envelope.ts";
import type { CallScope, Operation, RateLimit } from "../adapter/rate-limit.ts";

/** The platform counts a call when it arrives, which is a little after we count it. */
const WINDOW_MARGIN = 1.05;

interface Hold {
  readonly scope: CallScope;
  readonly until: number;
}

const covers = (scope: CallScope, operation: Operation, to: Address): boolean =>
  (scope.operations?.includes(operation) ?? true) && (scope.chatKind ?? to.chatKind) === to.chatKind;

const keyOf = (scope: CallScope, to: Address): string =>
  scope.per === "chat" ? `chat ${to.chatId}` : "channel";

/** Says when a call may go, from the limits that the adapter states and the waits that the platform asks for. */
export class Pacer {
  /** For each limit, the times of the latest calls by key. */
  readonly #budgets: { readonly limit: RateLimit; readonly calls: Map<string, number[]> }[];
  readonly #holds = new Map<string, Hold[]>();

  constructor(limits: readonly RateLimit[]) {
    this.#budgets = limits.map((limit) => ({ limit, calls: new Map() }));
  }

  /**
   * Counts the call and returns 0, or returns how long to wait before asking again.
   * A `spare` call may use only half of any budget that replies draw on.
   */
  take(operation: Operation, to: Address, spare = false): number {
    const now = performance.now();
    const budgets = this.#budgets.filter(({ limit }) => covers(limit, operation, to));
    let readyAt = this.#heldUntil(operation, to);
    for (const { limit, calls } of budgets) {
      const allowed = spare && covers(limit, "send", to) ? Math.ceil(limit.calls / 2) : limit.calls;
      const blocking = calls.get(keyOf(limit, to))?.at(-allowed);
      if (blocking !== undefined) readyAt = Math.max(readyAt, blocking + limit.windowMs * WINDOW_MARGIN);
    }
    if (readyAt > now) return Math.ceil(readyAt - now);
    for (const { limit, calls } of budgets) {
      calls.set(keyOf(limit, to), [...(calls.get(keyOf(limit, to)) ?? []), now].slice(-limit.calls));
    }
    return 0;
  }

  hold(to: Address, ms: number, scope: CallScope = { per: "chat" }): void {
    const now = performance.now();
    const standing = (this.#holds.get(keyOf(scope, to)) ?? []).filter(({ until }) => until > now);
    this.#holds.set(keyOf(scope, to), [...standing, { scope, until: now + ms }]);
  }

  forgetExpired(): void {
    const now = performance.now();
    for (const [key, holds] of this.#holds)
      if (holds.every(({ until }) => until <= now)) this.#holds.delete(key);
    for (const { limit, calls } of this.#budgets) {
      for (const [key, times] of calls) {
        if ((times.at(-1) ?? 0) + limit.windowMs * WINDOW_MARGIN < now) calls.delete(key);
      }
    }
  }

  #heldUntil(operation: Operation, to: Address): number {
    if (this.#holds.size === 0) return 0;
    return (["chat", "channel"] as const)
      .flatMap((per) => this.#holds.get(keyOf({ per }, to)) ?? [])
      .reduce(
        (latest, { scope, until }) => (covers(scope, operation, to) ? Math.max(latest, until) : latest),
        0,
      );
  }
}

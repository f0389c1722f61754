import { isDeepStrictEqual } from "node:util";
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
  #budgets: { readonly limit: RateLimit; readonly calls: Map<string, number[]> }[] = [];
  readonly #holds = new Map<string, Hold[]>();

  /** A limit that stays the same keeps its count. */
  setLimits(limits: readonly RateLimit[]): void {
    const countOf = (limit: RateLimit) =>
      this.#budgets.find((known) => isDeepStrictEqual(known.limit, limit))?.calls;
    this.#budgets = limits.map((limit) => ({ limit, calls: countOf(limit) ?? new Map() }));
  }

  /**
   * How long a call must wait for its chat's limits, or for the channel's.
   * A `spare` call may use only half of any budget that replies draw on.
   */
  delay(per: CallScope["per"], operation: Operation, to: Address, spare = false): number {
    const key = keyOf({ per }, to);
    let readyAt = 0;
    for (const { scope, until } of this.#holds.get(key) ?? []) {
      if (covers(scope, operation, to)) readyAt = Math.max(readyAt, until);
    }
    for (const { limit, calls } of this.#budgets) {
      if (!covers(limit, operation, to)) continue;
      const allowed = spare && covers(limit, "send", to) ? Math.ceil(limit.calls / 2) : limit.calls;
      const blocking = calls.get(key)?.at(-allowed);
      if (blocking !== undefined) readyAt = Math.max(readyAt, blocking + limit.windowMs * WINDOW_MARGIN);
    }
    return Math.max(Math.ceil(readyAt - performance.now()), 0);
  }

  count(operation: Operation, to: Address): void {
    for (const { limit, calls } of this.#budgets) {
      if (!covers(limit, operation, to)) continue;
      const key = keyOf(limit, to);
      calls.set(key, [...(calls.get(key) ?? []), performance.now()].slice(-limit.calls));
    }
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
}

import type { ServerResponse } from "node:http";
import type { UpdateQueue } from "./update-queue.ts";
import { type Fields, Refusal } from "./wire.ts";

const REPEAT_PENALTY_MS = 3000;

interface WaitingPoll {
  readonly limit: number;
  readonly answer: (updates: Fields[] | Promise<never>) => void;
}

/** `getUpdates`: at most one call waits at a time. */
export class LongPoll {
  readonly #queue: UpdateQueue;
  #waiting: WaitingPoll | undefined;
  #previous = { offset: -1, at: 0 };
  #lastConflictAt = 0;

  constructor(queue: UpdateQueue) {
    this.#queue = queue;
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  poll(fields: Fields, response: ServerResponse): Fields[] | Promise<Fields[]> {
    const offset = Number(fields.offset ?? 0);
    const repeatedAfterMs = offset === this.#previous.offset ? Date.now() - this.#previous.at : Infinity;
    this.#previous = { offset, at: Date.now() };
    const limit = repeatedAfterMs < 500 ? 1 : Math.min(Math.max(Number(fields.limit ?? 100), 1), 100);
    const askedMs = Math.min(Number(fields.timeout ?? 0), 50) * 1000;
    const timeoutMs = repeatedAfterMs < REPEAT_PENALTY_MS ? Math.max(askedMs, REPEAT_PENALTY_MS) : askedMs;

    this.#queue.confirm(offset);
    const updates = this.#take(limit);
    if (updates.length > 0 || timeoutMs <= 0) return updates;

    this.terminate("other getUpdates request; make sure that only one bot instance is running");
    return new Promise((resolve) => {
      const answer: WaitingPoll["answer"] = (result) => {
        clearTimeout(timer);
        response.off("close", giveUp);
        this.#waiting = undefined;
        resolve(result);
      };
      const giveUp = (): void => answer([]);
      const timer = setTimeout(giveUp, timeoutMs);
      response.once("close", giveUp);
      this.#waiting = { limit, answer };
    });
  }

  /** Answers the waiting call, with everything that is issued before the current task ends. */
  wake(): void {
    queueMicrotask(() => {
      const updates = this.#waiting ? this.#take(this.#waiting.limit) : [];
      if (updates.length > 0) this.#waiting?.answer(updates);
    });
  }

  /** Ends the waiting call with a 409. */
  terminate(by: string): void {
    this.#waiting?.answer(this.conflict(`terminated by ${by}`));
  }

  /** Ends the waiting call with any other refusal. */
  refuse(refusal: Refusal): void {
    this.#waiting?.answer(Promise.reject(refusal));
  }

  /** A 409, which is held back when it follows another closely. */
  async conflict(description: string): Promise<never> {
    if (Date.now() - this.#lastConflictAt < REPEAT_PENALTY_MS) {
      await new Promise((resolve) => setTimeout(resolve, REPEAT_PENALTY_MS).unref());
    } else {
      this.#lastConflictAt = Date.now();
    }
    throw new Refusal(409, `Conflict: ${description}`);
  }

  #take(limit: number): Fields[] {
    return this.#queue.due(limit).map((entry) => entry.update);
  }
}

import { randomUUID } from "node:crypto";
import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import type { Lease } from "../store/store.ts";
import { backoff, retry, sharedAbortController } from "../support/waiting.ts";
import type { Draft } from "./draft.ts";

const BATCH_CHANGES = 2000;
const LONGEST_RETRY_PAUSE_MS = 1000;

interface Waiting {
  readonly draft: Draft;
  resolve(): void;
  reject(error: unknown): void;
}

export interface CommitterObserver {
  /** The store is failing with this error, or, with none, answers again. */
  outage(error?: unknown): void;
  leaseLost(error: unknown): void;
}

/** Everything fails with this once this instance has let go of the channel. */
export function isLeaseLost(error: unknown): boolean {
  return isCofferError(error, "LEASE_LOST");
}

export function isOutage(error: unknown): boolean {
  return isCofferError(error, "STORE_UNAVAILABLE");
}

export function outagePause(failures: number): number {
  return backoff(failures, LONGEST_RETRY_PAUSE_MS);
}

/** An active channel's way to the store. Drafts that wait together go as one commit. */
export class Committer {
  readonly #lease: Lease;
  readonly #observer: CommitterObserver;
  readonly #closed = sharedAbortController();
  readonly #waiting: Waiting[] = [];
  #writing = false;

  constructor(lease: Lease, observer: CommitterObserver) {
    this.#lease = lease;
    this.#observer = observer;
  }

  /** Aborts once the channel has been let go. */
  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  /** Resolves once the draft is stored and its effects have run. */
  async commit(draft: Draft): Promise<void> {
    if (draft.changes.length === 0) return applyEffects(draft);
    await new Promise<void>((resolve, reject) => {
      this.#waiting.push({ draft, resolve, reject });
      if (!this.#writing) void this.#writeAll();
    });
  }

  /** Repeats a store call for as long as the store is unavailable. */
  async waitOutOutage<Result>(call: () => Promise<Result>): Promise<Result> {
    let hasFailed = false;
    const pauseAfter = (error: unknown, failures: number): number | undefined => {
      if (!isOutage(error)) return undefined;
      hasFailed = true;
      this.#observer.outage(error);
      return outagePause(failures);
    };
    try {
      return await retry(call, pauseAfter, this.signal);
    } finally {
      if (hasFailed) this.#observer.outage();
    }
  }

  /** Awaited before anything is done in the outside world, in case this process was frozen. */
  async confirmed(): Promise<void> {
    await this.#lease.confirmed();
    this.signal.throwIfAborted();
  }

  close(): void {
    this.#closed.abort(new CofferError("LEASE_LOST", "This instance no longer holds the channel."));
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    do {
      // Lets the rest of a poll's batch, and whatever the last commit set going, join this one.
      await nextTurnOfLoop();
      let count = 0;
      for (let size = 0; size < BATCH_CHANGES && count < this.#waiting.length; count++) {
        size += this.#waiting[count]?.draft.changes.length ?? 0;
      }
      await this.#write(this.#waiting.splice(0, count));
    } while (this.#waiting.length > 0);
    this.#writing = false;
  }

  async #write(batch: readonly Waiting[]): Promise<void> {
    const id = randomUUID();
    const changes = batch.flatMap(({ draft }) => draft.changes);
    try {
      await this.waitOutOutage(() => this.#lease.commit(id, changes));
    } catch (error) {
      if (isLeaseLost(error)) this.#observer.leaseLost(error);
      if (batch.length === 1 || isLeaseLost(error)) {
        for (const { reject } of batch) reject(error);
        return;
      }
      // Halving finds the draft that was refused, so that it fails alone.
      const half = Math.floor(batch.length / 2);
      await this.#write(batch.slice(0, half));
      await this.#write(batch.slice(half));
      return;
    }
    for (const { draft, resolve, reject } of batch) {
      try {
        applyEffects(draft);
        resolve();
      } catch (error) {
        reject(error);
      }
    }
  }
}

function applyEffects(draft: Draft): void {
  for (const effect of draft.effects) effect();
}

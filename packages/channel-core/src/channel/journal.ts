import { randomUUID } from "node:crypto";
import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import type { Change } from "../store/change.ts";
import type { Lease } from "../store/store.ts";
import { backoff, pause, sharedAbortController } from "../support/waiting.ts";
import type { Draft } from "./draft.ts";

const BATCH_CHANGES = 2000;
const LONGEST_RETRY_PAUSE_MS = 1000;

interface Waiting {
  readonly draft: Draft;
  resolve(): void;
  reject(error: unknown): void;
}

export interface JournalObserver {
  /** Memory follows the store through this call. */
  committed(change: Change): void;
  /** The store is failing with this error, or, with none, answers again. */
  outage(error?: unknown): void;
  leaseLost(): void;
}

/** The error that everything gets once this instance has let go of the channel. */
export function leaseLost(): CofferError {
  return new CofferError("LEASE_LOST", "This instance no longer holds the channel.");
}

export function isLeaseLost(error: unknown): boolean {
  return isCofferError(error, "LEASE_LOST");
}

/** A holder's way to the store. Drafts that wait together go as one commit, and outages are waited out. */
export class Journal {
  readonly #lease: Lease;
  readonly #observer: JournalObserver;
  readonly #closed = sharedAbortController();
  readonly #waiting: Waiting[] = [];
  #writing = false;

  constructor(lease: Lease, observer: JournalObserver) {
    this.#lease = lease;
    this.#observer = observer;
  }

  /** Resolves once the draft is stored and its effects have run. */
  commit(draft: Draft): Promise<void> {
    if (draft.changes.length === 0) {
      this.#apply(draft);
      return Promise.resolve();
    }
    return new Promise((resolve, reject) => {
      this.#waiting.push({ draft, resolve, reject });
      if (!this.#writing) void this.#writeAll();
    });
  }

  /** Repeats a store call for as long as the store is unavailable. */
  async patiently<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let failures = 0; ; ) {
      this.#closed.signal.throwIfAborted();
      try {
        const result = await call();
        if (failures > 0) this.#observer.outage();
        return result;
      } catch (error) {
        if (!isCofferError(error, "STORE_UNAVAILABLE")) {
          if (failures > 0) this.#observer.outage();
          throw error;
        }
        this.#observer.outage(error);
        await pause(backoff(++failures, LONGEST_RETRY_PAUSE_MS), this.#closed.signal);
      }
    }
  }

  /** Awaited before anything is done in the outside world, in case this process was frozen. */
  async confirmed(): Promise<void> {
    await this.#lease.confirmed();
    this.#closed.signal.throwIfAborted();
  }

  close(): void {
    this.#closed.abort(leaseLost());
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    do {
      // Lets the rest of a poll's batch, and whatever the last commit set going, join this one.
      await nextTurnOfLoop();
      let size = 0;
      const full = this.#waiting.findIndex(({ draft }) => {
        const fits = size < BATCH_CHANGES;
        size += draft.changes.length;
        return !fits;
      });
      await this.#write(this.#waiting.splice(0, full < 0 ? this.#waiting.length : full));
    } while (this.#waiting.length > 0);
    this.#writing = false;
  }

  async #write(batch: readonly Waiting[]): Promise<void> {
    const id = randomUUID();
    const changes = batch.flatMap(({ draft }) => draft.changes);
    try {
      await this.patiently(() => this.#lease.commit(id, changes));
    } catch (error) {
      if (isLeaseLost(error)) this.#observer.leaseLost();
      if (batch.length === 1 || isLeaseLost(error)) {
        for (const { reject } of batch) reject(error);
        return;
      }
      // Halving finds the draft that was refused, so that it fails alone.
      await this.#write(batch.slice(0, batch.length >> 1));
      await this.#write(batch.slice(batch.length >> 1));
      return;
    }
    for (const { draft, resolve, reject } of batch) {
      try {
        this.#apply(draft);
        resolve();
      } catch (error) {
        reject(error);
      }
    }
  }

  #apply(draft: Draft): void {
    for (const change of draft.changes) this.#observer.committed(change);
    for (const effect of draft.effects) effect();
  }
}

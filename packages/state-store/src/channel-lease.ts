import { randomUUID } from "node:crypto";
import {
  type Change,
  CofferError,
  isCofferError,
  type Lease,
  type LeaseObserver,
} from "@coffer/channel-core";
import { commitStatement } from "./commit-statement.ts";
import type { Query, Statement } from "./engine.ts";
import { leaseLost } from "./errors.ts";
import { SCHEMA_VERSION } from "./schema/history.ts";

/** The lock behind a lease. */
export interface ChannelLock {
  /** Whether it is known, at this moment, to be held. */
  isCertain(): boolean;
  unlock(): Promise<void>;
}

/** A lease as its holder sees it. Whoever keeps the lock reports through `suspend`, `confirm` and `lose`. */
export class ChannelLease implements Lease {
  readonly channel: string;
  readonly epoch = randomUUID();
  /** Why its last commit has to be repeated, until one gets an answer. */
  stalledBy: Error | undefined;
  readonly #observer: LeaseObserver;
  readonly #query: Query;
  readonly #lock: ChannelLock;
  readonly #waiting: (() => void)[] = [];
  #state: "held" | "suspended" | "ended" = "held";
  #lastCommit: { readonly id?: string; readonly number: number } = { number: 0 };

  constructor(channel: string, observer: LeaseObserver, query: Query, lock: ChannelLock) {
    this.channel = channel;
    this.#observer = observer;
    this.#query = query;
    this.#lock = lock;
  }

  /** Makes this the only epoch in which the channel can be written. */
  claim(): Statement {
    return {
      text: `insert into coffer.channels (name, epoch)
        select $1::text, $2::uuid from set_config('coffer.version', '${SCHEMA_VERSION}', true)
        on conflict (name) do update set epoch = excluded.epoch, last_commit = 0`,
      values: [this.channel, this.epoch],
    };
  }

  async commit(id: string, changes: readonly Change[]): Promise<void> {
    if (this.#state === "ended") throw leaseLost(this.channel);
    if (id !== this.#lastCommit.id) this.#lastCommit = { id, number: this.#lastCommit.number + 1 };
    const fence = { channel: this.channel, epoch: this.epoch, number: this.#lastCommit.number };
    try {
      await this.#query(commitStatement(fence, changes));
      this.stalledBy = undefined;
    } catch (error) {
      this.stalledBy = isCofferError(error, "STORE_UNAVAILABLE") ? error : undefined;
      if (isCofferError(error, "SCHEMA_TOO_NEW")) {
        this.lose(error.message);
        throw new CofferError("LEASE_LOST", error.message);
      }
      if (isCofferError(error, "LEASE_LOST")) this.lose();
      throw error;
    }
  }

  async confirmed(): Promise<void> {
    while (this.#state !== "held" || !this.#lock.isCertain()) {
      if (this.#state === "ended") throw leaseLost(this.channel);
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
  }

  async release(): Promise<void> {
    if (this.#state === "ended") return;
    this.#state = "ended";
    this.#wake();
    await this.#lock.unlock();
  }

  suspend(): void {
    if (this.#state !== "held") return;
    this.#state = "suspended";
    this.#observer.suspended();
  }

  confirm(): void {
    this.#wake();
    if (this.#state !== "suspended") return;
    this.#state = "held";
    this.#observer.resumed();
    // Notifications were not heard meanwhile.
    this.inboxChanged();
  }

  lose(reason?: string): void {
    if (this.#state === "ended") return;
    void this.release();
    this.#observer.lost(reason);
  }

  inboxChanged(): void {
    if (this.#state === "held") this.#observer.inboxChanged();
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

import {
  errorMessage,
  isCofferError,
  type Lease,
  type LeaseObserver,
  type Logger,
} from "@coffer/channel-core";
import type pg from "pg";
import { ChannelLease } from "../channel-lease.ts";
import { COMMIT_PREFIX } from "../commit-statement.ts";
import { withDeadline } from "../deadline.ts";
import type { Leases, Query, Statement } from "../engine.ts";
import { runningError, storeClosed } from "../errors.ts";
import { SCHEMA_VERSION } from "../schema/history.ts";
import { LockSession } from "./lock-session.ts";

const HEARTBEATS_PER_TIMEOUT = 10;
const RECONNECT_MS = 250;
const UNLOCK_WAIT_MS = 1000;
/** A standby asks every second, and keeps its connection in between. */
const LINGER_MS = 3000;

/**
 * A commit whose client froze or was cut off half way keeps the channel's row locked, for hours.
 * One that waits for anything else is left to finish: it may be waiting for a synchronous replica.
 */
function endStuckCommit(channel: string): Statement {
  return {
    text: `select pg_terminate_backend(pid) from pg_stat_activity, coffer.channels
      where name = $1 and backend_xid = channels.xmax and wait_event_type = 'Client'
        and usename = current_user and starts_with(query, $2)`,
    values: [channel, COMMIT_PREFIX],
  };
}

const CHECK_VERSION: Statement = { text: `select coffer.check_version(${SCHEMA_VERSION})` };

interface Settings {
  readonly newClient: () => pg.Client;
  readonly query: Query;
  readonly timeoutMs: number;
  readonly logger: Logger;
}

/** Shares channels out among processes, with an advisory lock for each and one heartbeat for all. */
export class ServerLeases implements Leases {
  readonly #settings: Settings;
  readonly #leases = new Map<string, ChannelLease>();
  /** A session may take its own lock twice, so this is what keeps out a second taker in this process. */
  readonly #acquiring = new Set<string>();
  #session: LockSession | undefined;
  #timer: NodeJS.Timeout | undefined;
  #beating = false;
  #lingerUntil = 0;
  #closed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async acquire(channel: string, observer: LeaseObserver): Promise<Lease | undefined> {
    if (this.#leases.has(channel) || this.#acquiring.has(channel)) return undefined;
    this.#acquiring.add(channel);
    let session: LockSession | undefined;
    try {
      session = this.#connect();
      this.#lingerUntil = performance.now() + LINGER_MS;
      // Before the lock, so that an outdated instance never keeps a newer one from it.
      await session.query(CHECK_VERSION);
      if (!(await session.tryLock(channel))) return undefined;
      this.#lingerUntil = 0;
      const lease = new ChannelLease(channel, observer, (statement) => this.#commit(channel, statement), {
        isCertain: () => this.#session?.isFresh === true,
        unlock: () => this.#unlock(channel),
      });
      await session.query(endStuckCommit(channel));
      await session.query(lease.claim());
      if (session !== this.#session) throw new Error("the connection was lost");
      this.#leases.set(channel, lease);
      return lease;
    } catch (error) {
      await session?.unlock(channel);
      throw runningError(error);
    } finally {
      this.#acquiring.delete(channel);
      this.#schedule();
    }
  }

  held(): Iterable<ChannelLease> {
    return this.#leases.values();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(Array.from(this.#leases.values(), (lease) => lease.release()));
    this.#disconnect();
  }

  async #commit<Row>(channel: string, statement: Statement): Promise<Row[]> {
    try {
      return await this.#settings.query<Row>(statement);
    } catch (error) {
      if (isCofferError(error, "STORE_UNAVAILABLE") && this.#session?.locked.has(channel)) {
        this.#session.query(endStuckCommit(channel)).catch(() => {});
      }
      throw error;
    }
  }

  #connect(): LockSession {
    if (this.#closed) throw storeClosed();
    this.#session ??= new LockSession(this.#settings.newClient(), this.#settings.timeoutMs, {
      notified: (channel) => this.#leases.get(channel)?.inboxChanged(),
      failed: (error) => {
        this.#settings.logger.debug(
          { cause: errorMessage(error) },
          "the connection for channel locks failed",
        );
        this.#disconnect();
        this.#schedule();
        for (const lease of this.#leases.values()) lease.suspend();
      },
    });
    return this.#session;
  }

  #disconnect(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#session?.close();
    this.#session = undefined;
  }

  async #unlock(channel: string): Promise<void> {
    this.#leases.delete(channel);
    // A server that does not answer frees the lock by itself.
    if (this.#session) await withDeadline(this.#session.unlock(channel), UNLOCK_WAIT_MS).catch(() => {});
    this.#schedule();
  }

  /** Arranges the next heartbeat, or lets the connection go when nothing needs it. */
  #schedule(): void {
    const holding = this.#leases.size > 0 || this.#acquiring.size > 0;
    if (this.#closed) return;
    if (!holding && performance.now() >= this.#lingerUntil) {
      this.#disconnect();
      return;
    }
    this.#session?.keepProcessAlive(holding);
    if (this.#beating) return;
    const interval = this.#settings.timeoutMs / HEARTBEATS_PER_TIMEOUT;
    this.#timer ??= setTimeout(
      () => this.#beat(),
      this.#session ? interval : Math.min(interval, RECONNECT_MS),
    );
    if (holding) this.#timer.ref();
    else this.#timer.unref();
  }

  async #beat(): Promise<void> {
    this.#timer = undefined;
    this.#beating = true;
    try {
      if (this.#leases.size > 0) await this.#check(this.#connect());
    } catch (error) {
      const { code, message } = runningError(error);
      if (code === "SCHEMA_TOO_NEW") for (const lease of this.held()) lease.lose(message);
      else this.#settings.logger.debug({ cause: errorMessage(error) }, "a heartbeat failed");
    } finally {
      this.#beating = false;
      this.#schedule();
    }
  }

  /** Takes back the locks that a former connection held, and compares each epoch with the database's. */
  async #check(session: LockSession): Promise<void> {
    await session.query(CHECK_VERSION);
    const leases = [...this.#leases.values()];
    const isCurrent = (lease: ChannelLease): boolean => this.#leases.get(lease.channel) === lease;
    for (const lease of leases) {
      if (session.locked.has(lease.channel) || !isCurrent(lease)) continue;
      if ((await session.tryLock(lease.channel)) && !isCurrent(lease)) await session.unlock(lease.channel);
    }
    const rows = await session.query<{ epoch: string }>({
      text: "select epoch from coffer.channels where name = any($1)",
      values: [leases.map((lease) => lease.channel)],
    });
    const epochs = new Set(rows.map((row) => row.epoch));
    for (const lease of leases) {
      if (!epochs.has(lease.epoch)) lease.lose();
      else if (session.locked.has(lease.channel) && session.isFresh) lease.confirm();
    }
  }
}

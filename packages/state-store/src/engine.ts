import type { Lease, LeaseObserver } from "@coffer/channel-core";

/** The Postgres channel on which a holder hears of work in its inbox. The payload is its channel's name. */
export const INBOX_TOPIC = "coffer_inbox";

/** Selected by a write, so that it is on disk when it returns even where the server would not wait for that. */
export const DURABLY =
  "case current_setting('synchronous_commit') when 'off' then set_config('synchronous_commit', 'on', true) end";

/** One SQL statement. Without `values`, the text may hold several. */
export interface Statement {
  readonly text: string;
  readonly values?: readonly unknown[];
  /** Has a server keep it prepared on each connection. */
  readonly name?: string;
  /** Replaces the usual deadline. */
  readonly timeoutMs?: number;
}

/** Runs a statement. JSON comes back parsed, and integers of any size as numbers. */
export type Query = <Row>(statement: Statement) => Promise<Row[]>;

/** A connection that is the caller's alone until it is released. It throws the driver's own errors. */
export interface Connection {
  readonly query: Query;
  release(): void;
}

/** Decides who holds each channel. */
export interface Leases {
  acquire(channel: string, observer: LeaseObserver): Promise<Lease | undefined>;
  /** Called once work for a channel's holder is stored. */
  submitted?(channel: string): void;
  /** The leases that this process holds. */
  held(): Iterable<{ readonly stalledBy: Error | undefined; lose(reason: string): void }>;
}

/** All that differs between a server and the embedded database. */
export interface Engine {
  connect(): Promise<Connection>;
  /** For long work, which must not starve a small pool. */
  connectAside(): Promise<Connection>;
  /** Declares cursors, by name, that see one moment of the database while others go on writing. */
  openCursors(selects: ReadonlyMap<string, string>): Promise<Connection>;
  /** Throws while the disk is full, where that can be seen from here. */
  checkRoom?(): void;
  /** Takes deleted rows out of its files, where those are Coffer's to rewrite. */
  scrub?(): Promise<void>;
  /** `query` is what their commits go through. */
  leases(query: Query): Leases;
  close(): Promise<void>;
}

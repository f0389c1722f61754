import type pg from "pg";
import { withDeadline } from "../deadline.ts";
import { INBOX_TOPIC, type Statement } from "../engine.ts";
import { isStatementError } from "../errors.ts";
import { hangUp, runOn } from "./client-connection.ts";
import { sessionSettings } from "./session-settings.ts";

/** What a session reports. */
export interface SessionListener {
  notified(channel: string): void;
  /** Its locks are gone, or soon will be. */
  failed(error: unknown): void;
}

// As shares of the time after which the server ends a silent session. With a heartbeat every tenth,
// a holder that is cut off gives up at eight tenths, before anyone else can have its locks.
const ANSWER_WITHIN = 0.7;
const TRUST_FOR = 0.8;
const LOCK_WAIT = 0.2;

/** The connection that holds this process's advisory locks, for as long as it keeps talking. */
export class LockSession {
  /** The channels that it has locked. */
  readonly locked = new Set<string>();
  readonly #client: pg.Client;
  readonly #timeoutMs: number;
  readonly #listener: SessionListener;
  #queue: Promise<unknown>;
  #failure: unknown;
  /** When the last statement that was answered had been sent. The server's idle timer began no earlier. */
  #heard = { monotonic: Number.NEGATIVE_INFINITY, wall: 0 };

  constructor(client: pg.Client, timeoutMs: number, listener: SessionListener) {
    this.#client = client;
    this.#timeoutMs = timeoutMs;
    this.#listener = listener;
    client.on("error", (error) => this.#fail(error));
    client.on("notification", ({ payload = "" }) => listener.notified(payload));
    this.#queue = this.#open().catch((error) => this.#fail(error));
  }

  /** Both clocks, since the monotonic one stands still while the machine sleeps. */
  get isFresh(): boolean {
    const age = Math.max(performance.now() - this.#heard.monotonic, Date.now() - this.#heard.wall);
    return !this.#failure && age < this.#timeoutMs * TRUST_FOR;
  }

  /** Statements run one at a time, in the order of the calls. */
  query<Row>(statement: Statement): Promise<Row[]> {
    const result = this.#queue.then(() => this.#run<Row>(statement));
    this.#queue = result.catch(() => {});
    return result;
  }

  async tryLock(channel: string): Promise<boolean> {
    const [row] = await this.query<{ done: boolean }>(lockCall("pg_try_advisory_lock", channel));
    if (row?.done) this.locked.add(channel);
    return row?.done === true;
  }

  async unlock(channel: string): Promise<void> {
    if (!this.locked.delete(channel)) return;
    await this.query(lockCall("pg_advisory_unlock", channel)).catch((error) => this.#fail(error));
  }

  /** Whether this connection alone keeps the process running. */
  keepProcessAlive(keep: boolean): void {
    (this.#client as pg.Client & Record<"ref" | "unref", () => void>)[keep ? "ref" : "unref"]();
  }

  close(): void {
    this.#failure ??= new Error("the connection was closed");
    hangUp(this.#client);
  }

  async #open(): Promise<void> {
    const timeout = Math.ceil(this.#timeoutMs);
    await withDeadline(this.#client.connect(), timeout * ANSWER_WITHIN);
    // These free the locks of a holder that is frozen while idle, in a transaction or with a full socket.
    await this.#run(
      sessionSettings({
        idle_session_timeout: timeout,
        idle_in_transaction_session_timeout: timeout,
        tcp_user_timeout: timeout,
        lock_timeout: Math.ceil(timeout * LOCK_WAIT),
      }),
    );
    // This frees those of one that is killed during a statement. A server on Windows refuses it.
    await this.#run({ text: "set client_connection_check_interval = 250" }).catch(() => {});
    await this.#run({ text: `listen ${INBOX_TOPIC}` });
  }

  async #run<Row>(statement: Statement): Promise<Row[]> {
    if (this.#failure) throw this.#failure;
    const sent = { monotonic: performance.now(), wall: Date.now() };
    try {
      const rows = await runOn<Row>(this.#client, statement, Math.ceil(this.#timeoutMs * ANSWER_WITHIN));
      this.#heard = sent;
      return rows;
    } catch (error) {
      if (!isStatementError(error)) this.#fail(error);
      throw error;
    }
  }

  #fail(error: unknown): void {
    if (this.#failure) return;
    this.#failure = error;
    this.close();
    this.#listener.failed(error);
  }
}

function lockCall(name: string, channel: string): Statement {
  return { text: `select ${name}(hashtextextended($1, 0)) as done`, values: [`coffer:channel:${channel}`] };
}

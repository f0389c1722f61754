import { awaitWriters } from "@coffer/audit-store";
import { errorMessage, isCofferError, type Logger } from "@coffer/channel-core";
import { type Kysely, sql } from "kysely";
import type { Tables } from "../schema/tables.ts";
import { buildSegment } from "./build-segment.ts";
import { LARGE_SPAN, readSegments, SMALL_SPAN, sweepSegments } from "./segments.ts";

const CHECK_EVERY_MS = 5000;
const REPORT_EVERY_MS = 2000;
/** A burst of messages goes first, for up to so many checks. */
const MOST_CHECKS_PUT_OFF = 6;

/** Keeps the search index up with the turns, away from any commit. Several instances may do so at once. */
export class Indexer {
  readonly #db: Kysely<Tables>;
  readonly #logger: Logger;
  #queue: Promise<unknown> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;
  #lastSeen = Infinity;
  #checksPutOff = 0;
  /** The end of the last small span that this instance has seen indexed. */
  #indexedTo = 0;

  constructor(db: Kysely<Tables>, logger: Logger) {
    this.#db = db;
    this.#logger = logger;
  }

  /** Goes on in the background until `stop`. */
  start(): void {
    if (!this.#timer) this.#checkLater();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  /** Resolves once every segment that is due or stale has been built. */
  catchUp(): Promise<void> {
    const run = this.#queue.then(() => this.#buildAll());
    this.#queue = run.catch(() => {});
    return run;
  }

  #checkLater(): void {
    if (this.#stopped) return;
    this.#timer = setTimeout(() => void this.#check(), CHECK_EVERY_MS).unref();
  }

  async #check(): Promise<void> {
    try {
      const drawn = await this.#lastDrawn();
      const isBusy = drawn - this.#lastSeen > SMALL_SPAN && this.#checksPutOff < MOST_CHECKS_PUT_OFF;
      this.#lastSeen = drawn;
      this.#checksPutOff = isBusy ? this.#checksPutOff + 1 : 0;
      if (!isBusy && floorTo(drawn, SMALL_SPAN) !== this.#indexedTo) await this.catchUp();
    } catch (error) {
      // An outage is reported by whatever needs the database more.
      const level = this.#stopped || isCofferError(error, "STORE_UNAVAILABLE") ? "debug" : "warn";
      this.#logger[level]({ cause: errorMessage(error) }, "Could not index turns for search");
    }
    this.#checkLater();
  }

  async #buildAll(): Promise<void> {
    const end = floorTo(await this.#lastDrawn(), SMALL_SPAN);
    if (end > 0) await awaitWriters(this.#db, "coffer.seq");
    let most = 0;
    let reportedAt: number | undefined;
    for (;;) {
      await sweepSegments(this.#db);
      const due = await this.#due(end);
      const left = due.reduce((sum, { span }) => sum + span, 0);
      most = Math.max(most, left);
      // Keeping up is not worth a line, but indexing a whole history is.
      if (most > LARGE_SPAN * 2 && (left === 0 || Date.now() - (reportedAt ?? 0) >= REPORT_EVERY_MS)) {
        const percent = Math.floor((100 * (most - left)) / most);
        this.#logger.info({ percent }, `Indexing turns for search: ${percent}%`);
        reportedAt = Date.now();
      }
      const newest = due.at(-1);
      if (!newest) break;
      await buildSegment(this.#db, newest.start, newest.span);
    }
    this.#indexedTo = end;
  }

  /** The ranges before `end` that no fresh segment covers. */
  async #due(end: number): Promise<{ start: number; span: number }[]> {
    const segments = await readSegments(this.#db);
    const due: { start: number; span: number }[] = [];
    for (let start = 0; start < end; ) {
      const existing = segments.find((segment) => segment.start === start);
      const span = Math.max(
        existing?.span ?? 0,
        start + LARGE_SPAN <= end && start % LARGE_SPAN === 0 ? LARGE_SPAN : SMALL_SPAN,
      );
      if (existing?.span !== span || existing.stale) due.push({ start, span });
      start += span;
    }
    return due;
  }

  async #lastDrawn(): Promise<number> {
    const { rows } = await sql<{ last_value: number }>`select last_value from coffer.seq`.execute(this.#db);
    return rows[0]?.last_value ?? 0;
  }
}

function floorTo(value: number, step: number): number {
  return value - (value % step);
}

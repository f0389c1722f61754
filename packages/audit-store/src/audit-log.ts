import { type Kysely, sql } from "kysely";
import { expire } from "./expiry.ts";
import {
  type AuditEntry,
  type AuditFilter,
  type AuditRecord,
  type AuditTables,
  auditBatch,
  toRecord,
} from "./records.ts";
import { recordsAfter } from "./records-after.ts";
import { type Stretch, selectPage } from "./select-page.ts";
import { type AuditVerdict, type VerifyOptions, verify } from "./verify.ts";

/** An append-only log. Records are listed by time, and in the order of appending within one millisecond. */
export interface AuditLog {
  /** Appends all of the events or none. Other writers to the same resources wait for the transaction. */
  append(events: readonly AuditEntry[]): Promise<void>;
  /** The newest `limit` records that match, oldest first. To page back, pass the first id as `before`. */
  query(filter?: AuditFilter): Promise<AuditRecord[]>;
  /** The records that match when it starts, oldest first, in constant memory. */
  stream(filter?: AuditFilter): AsyncIterable<AuditRecord>;
  /** Checks every chain, in constant memory. Writers may carry on meanwhile. */
  verify(options?: VerifyOptions): Promise<AuditVerdict>;
  /**
   * Removes the records at the beginning of the log that are older than that time, and gives their number.
   * Each chain that loses some gets an `AUDIT_EXPIRED` record, with the hash from which the rest follows.
   */
  expire(before: Date): Promise<number>;
}

const DEFAULT_LIMIT = 100;
const PAGE_SIZE = 2000;

/**
 * The log in a database that `migrate(db, [auditSchema])` has prepared.
 * Given a transaction, it appends inside that transaction.
 *
 * ```ts
 * await migrate(db, [auditSchema]);
 * const { ok } = await auditLog(db).verify();
 * ```
 */
export function auditLog<Tables>(database: Kysely<Tables>): AuditLog {
  const db = database.withoutPlugins() as unknown as Kysely<AuditTables>;

  async function page(filter: AuditFilter, stretch: Stretch): Promise<AuditRecord[]> {
    return (await selectPage(db, filter, stretch)).map(toRecord);
  }

  /** The record that `count - 1` matching records follow, or else the oldest that matches. */
  async function countBack(filter: AuditFilter, count: number): Promise<AuditRecord | undefined> {
    let oldest: AuditRecord | undefined;
    for (let left = count; left > 0; left -= PAGE_SIZE) {
      const before = oldest?.id ?? filter.before;
      const [found] = await page(filter, { take: "newest", count: Math.min(left, PAGE_SIZE), before });
      if (!found) break;
      oldest = found;
    }
    return oldest;
  }

  async function* stream(filter: AuditFilter = {}): AsyncGenerator<AuditRecord> {
    if (filter.after !== undefined) return yield* recordsAfter(db, filter.after, filter);
    const last = await countBack(filter, 1);
    if (!last) return;
    const first = await countBack({ ...filter, before: last.id }, (filter.limit || 1) - 1);
    if (first) yield first;
    for (let after = first?.id, more = !filter.limit || first !== undefined; more; ) {
      const records = await page(filter, { take: "oldest", count: PAGE_SIZE, after, before: last.id });
      yield* records;
      after = records.at(-1)?.id;
      more = records.length === PAGE_SIZE;
    }
    yield last;
  }

  return {
    async append(events) {
      await sql`select coffer.append_audit(${auditBatch(events)}::text::json)`.execute(db);
    },
    async query({ limit = DEFAULT_LIMIT, ...filter } = {}) {
      if (filter.after === undefined) {
        return page(filter, {
          take: "newest",
          count: limit || Number.MAX_SAFE_INTEGER,
          before: filter.before,
        });
      }
      const records: AuditRecord[] = [];
      for await (const record of stream({ ...filter, limit })) records.push(record);
      return records;
    },
    stream,
    expire: (before) => expire(db, before),
    verify: (options = {}) => verify(db, options),
  };
}

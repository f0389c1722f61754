import { createHash } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { type AuditCheckpoint, checkpoints } from "./expiry.ts";
import { type AuditRow, type AuditTables, rowColumns } from "./records.ts";
import { searchKey } from "./schema.ts";

/** The last record of a resource's chain. Its hash vouches for every record before it. */
export interface AuditHead {
  readonly resource: string;
  readonly id: number;
  readonly hash: string;
}

/** Options for `AuditLog.verify`. */
export interface VerifyOptions {
  /** Heads from an earlier verdict, kept elsewhere. Each has to be in its chain still, unless it has expired. */
  readonly heads?: readonly AuditHead[];
  /** Called now and then with the number of records checked so far. */
  readonly onProgress?: (records: number) => void;
}

/** Where a chain breaks. */
export interface AuditFault {
  readonly id: number;
  readonly resource: string;
  /** A whole sentence, which names the record. */
  readonly reason: string;
}

/** What `AuditLog.verify` found. After a fault, `records` and `heads` cover what came before it. */
export interface AuditVerdict {
  readonly ok: boolean;
  readonly records: number;
  readonly heads: readonly AuditHead[];
  /** Where the chains begin whose first records have expired. Left out if none has. */
  readonly checkpoints?: readonly AuditCheckpoint[];
  /** Set unless `ok`. */
  readonly firstBad?: AuditFault;
}

const PAGE_SIZE = 2000;

export async function verify(db: Kysely<AuditTables>, options: VerifyOptions): Promise<AuditVerdict> {
  for (let starts = await checkpoints(db); ; ) {
    const verdict = await verifyFrom(db, starts, options);
    if (verdict.ok) return verdict;
    // Records that expire during the check look as if they had been removed.
    const later = await checkpoints(db);
    if (JSON.stringify(later) === JSON.stringify(starts)) return verdict;
    starts = later;
  }
}

async function verifyFrom(
  db: Kysely<AuditTables>,
  starts: readonly AuditCheckpoint[],
  options: VerifyOptions,
): Promise<AuditVerdict> {
  const stored = await db
    .selectFrom("coffer.audit_heads")
    .select((eb) => ["resource", eb.cast<string>("id", "text").as("id"), "hash"])
    .execute();
  const ends = new Map(stored.map((head) => [head.resource, Number(head.id)]));
  const unseen = new Map(options.heads?.map((head) => [head.hash.trim().toLowerCase(), head]));
  const heads = new Map<string, AuditHead>();
  const firstHashes = new Map(starts.map(({ resource, hash }) => [resource, hash]));
  for (const [hash, head] of unseen) {
    const start = starts.find(({ resource }) => resource === head.resource);
    if (start && (head.id < start.id || hash === start.hash)) unseen.delete(hash);
  }
  let records = 0;

  const verdict = (firstBad?: AuditFault): AuditVerdict => ({
    ok: !firstBad,
    records,
    heads: [...heads.values()],
    ...(starts.length > 0 && { checkpoints: starts }),
    ...(firstBad && { firstBad }),
  });
  const badRecord = ({ id, resource }: AuditRow, problem: string): AuditVerdict =>
    verdict({ id: Number(id), resource, reason: `Record ${id} of ${resource} ${problem}.` });

  for await (const rows of pages(db)) {
    for (const row of rows) {
      if (row.place === "beyond") return badRecord(row, "lies beyond the end of its chain: it was inserted");
      // Appended since the check began. An earlier page may have been read before its predecessor was in.
      if (Number(row.id) > (ends.get(row.resource) ?? 0)) continue;
      const previous = heads.get(row.resource)?.hash ?? firstHashes.get(row.resource) ?? "";
      if (row.hash !== hashOf(previous, row)) {
        return badRecord(
          row,
          "does not match its hash: it was changed or inserted, or the record before it was removed",
        );
      }
      if (row.filing === "wrong") return badRecord(row, "was changed so that searches miss it");
      if (unseen.get(row.hash)?.resource === row.resource) unseen.delete(row.hash);
      heads.set(row.resource, { resource: row.resource, id: Number(row.id), hash: row.hash });
      records++;
    }
    options.onProgress?.(records);
  }

  for (const { resource, id, hash } of stored) {
    if (heads.get(resource)?.hash === hash) continue;
    const reason = `Record ${id}, the last of ${resource}, was removed or replaced.`;
    return verdict({ id: Number(id), resource, reason });
  }
  for (const { resource, id } of unseen.values()) {
    const reason = `Record ${id}, an earlier head of ${resource}, is gone: the chain was cut short or rewritten.`;
    return verdict({ id, resource, reason });
  }
  return verdict();
}

/** Written apart from the SQL function that appends, so that the check does not trust the database. */
function hashOf(previous: string, row: AuditRow): string {
  const fields = JSON.stringify([previous, Number(row.id), row.at, row.event_type, row.actor, row.resource]);
  return createHash("sha256")
    .update(`${fields.slice(0, -1)},${row.details}]`)
    .digest("hex");
}

type PlacedRow = AuditRow & { readonly place: "within" | "beyond"; readonly filing: "right" | "wrong" };

/** What searches go by and the hash does not cover: the two derived columns, and the era of the year. */
const WELL_FILED = `audit.at >= '0001-01-01Z'
  and audit.agent_key = ${searchKey("agent_key", "agent:")}
  and audit.sender_id = ${searchKey("sender_id", "sender:")}`;

async function* pages(db: Kysely<AuditTables>): AsyncGenerator<PlacedRow[]> {
  const first = db.selectFrom("coffer.audit").selectAll().orderBy("id").limit(PAGE_SIZE);
  for (let page = first; ; ) {
    const rows = await db
      .selectFrom(page.as("audit"))
      .leftJoin("coffer.audit_heads as head", "head.resource", "audit.resource")
      .select(rowColumns())
      .select((eb) => [
        eb.case().when("audit.id", "<=", eb.ref("head.id")).then("within").else("beyond").end().as("place"),
        eb.case().when(sql.raw<boolean>(WELL_FILED)).then("right").else("wrong").end().as("filing"),
      ])
      .orderBy("audit.id")
      .$castTo<PlacedRow>()
      .execute();
    yield rows;
    const last = rows[PAGE_SIZE - 1];
    if (!last) return;
    page = first.where("id", ">", Number(last.id));
  }
}

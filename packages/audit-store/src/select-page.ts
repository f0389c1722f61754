import { type Expression, expressionBuilder, type Kysely, type SqlBool, sql } from "kysely";
import { type AuditFilter, type AuditRow, type AuditTables, rowColumns } from "./records.ts";

/** A stretch of the records that match a filter. Records are ordered by time, then id. */
export interface Stretch {
  readonly take: "newest" | "oldest";
  readonly count: number;
  /** The ids of the records that bound it. Those are left out. */
  readonly after?: number;
  readonly before?: number;
}

const KIND = ["resource", "event_type", "agent_key"] as const;

/** Selects a stretch, oldest first, reading about as much whether its records are common, rare or absent. */
export function selectPage(
  db: Kysely<AuditTables>,
  filter: AuditFilter,
  stretch: Stretch,
): Promise<AuditRow[]> {
  const { type, channel, agent, sender, since, until } = filter;
  const eb = expressionBuilder<AuditTables, "coffer.audit">();
  const all = (conditions: readonly (Expression<SqlBool> | false)[]): Expression<SqlBool> =>
    eb.and(conditions.filter((condition) => condition !== false));
  const records = db.selectFrom("coffer.audit");
  const direction = stretch.take === "newest" ? "desc" : "asc";
  const lies = (side: "<" | ">", id: number): Expression<SqlBool> =>
    eb(
      eb.refTuple("at", "id"),
      side,
      eb.tuple(records.select("at").where("id", "=", id).$asScalar(), eb.cast<number>(eb.val(id), "bigint")),
    );
  const page = records
    .where(
      all([
        since !== undefined && eb("at", ">=", since.toISOString()),
        until !== undefined && eb("at", "<", until.toISOString()),
        stretch.after !== undefined && lies(">", stretch.after),
        stretch.before !== undefined && lies("<", stretch.before),
      ]),
    )
    .orderBy("at", direction)
    .orderBy("id", direction)
    .limit(stretch.count);

  // A kind is a resource, an event type and an agent. There are few, so the query hops through the index
  // from one to the next, takes a page from each that matches, and merges those pages.
  const firstKind = records
    .select(KIND)
    .orderBy("resource")
    .orderBy("event_type")
    .orderBy("agent_key")
    .limit(1);
  const thisKind = sql<never>`(kind.resource, kind.event_type, kind.agent_key)`;
  const kinds = sql<Record<(typeof KIND)[number], string>>`(${firstKind} union all
    select next.* from kind, lateral ${firstKind.where(eb.refTuple(...KIND), ">", thisKind)} next)`;
  const ofKind = page
    .select(["at", "id"])
    .where(eb.refTuple(...KIND), "=", thisKind)
    .where(all([sender !== undefined && eb("sender_id", "=", sender)]));
  const ofKinds = db
    .withRecursive("kind", () => kinds)
    .selectFrom("kind")
    .crossJoinLateral(ofKind.as("page"))
    .select("id")
    .where(
      all([
        channel !== undefined && eb("resource", "=", `channel:${channel}`),
        type !== undefined && eb("event_type", "=", type),
        agent !== undefined && eb("agent_key", "=", agent),
      ]),
    )
    .orderBy("at", direction)
    .orderBy("id", direction)
    .limit(stretch.count);

  const ids = [type, channel, agent, sender].some((value) => value !== undefined)
    ? ofKinds
    : page.select("id").where("hash", "<>", sql.lit(""));
  return db
    .selectFrom("coffer.audit as audit")
    .select(rowColumns())
    .where(sql<SqlBool>`id = any(array${ids})`)
    .orderBy("audit.at")
    .orderBy("audit.id")
    .$castTo<AuditRow>()
    .execute();
}

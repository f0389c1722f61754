import { type RawBuilder, sql } from "kysely";
import { type AuditFilter, type AuditRow, rowColumns } from "./records.ts";

/** A stretch of the records that match a filter. Records are ordered by time, then id. */
export interface Stretch {
  readonly take: "newest" | "oldest";
  readonly count: number;
  /** The ids of the records that bound it. Those are left out. */
  readonly after?: number;
  readonly before?: number;
}

type Condition = RawBuilder<unknown> | false;

/** Selects a stretch, oldest first, reading about as much whether its records are common, rare or absent. */
export function selectPage(filter: AuditFilter, stretch: Stretch): RawBuilder<AuditRow> {
  const { type, channel, agent, sender, since, until } = filter;
  const order = sql.raw(stretch.take === "newest" ? "at desc, id desc" : "at, id");
  const first = sql`order by ${order} limit ${stretch.count}`;
  const placeOf = (id: number) => sql`((select at from coffer.audit where id = ${id}), ${id}::bigint)`;
  const inRange = all([
    since !== undefined && sql`at >= ${since.toISOString()}::timestamptz`,
    until !== undefined && sql`at < ${until.toISOString()}::timestamptz`,
    stretch.after !== undefined && sql`(at, id) > ${placeOf(stretch.after)}`,
    stretch.before !== undefined && sql`(at, id) < ${placeOf(stretch.before)}`,
  ]);

  // A kind is a resource, an event type and an agent. There are few, so the query hops through the index
  // from one to the next, takes a page from each that matches, and merges those pages.
  const ofKinds = sql`
    with recursive kind as (
      (select resource, event_type, agent_key from coffer.audit order by 1, 2, 3 limit 1)
      union all
      select next.* from kind, lateral (
        select resource, event_type, agent_key from coffer.audit
        where (resource, event_type, agent_key) > (kind.resource, kind.event_type, kind.agent_key)
        order by 1, 2, 3 limit 1
      ) next
    )
    select id from kind, lateral (
      select at, id from coffer.audit
      where (resource, event_type, agent_key) = (kind.resource, kind.event_type, kind.agent_key)
        and ${all([sender !== undefined && sql`sender_id = ${sender}`, inRange])}
      ${first}
    ) page
    where ${all([
      channel !== undefined && sql`resource = ${`channel:${channel}`}`,
      type !== undefined && sql`event_type = ${type}`,
      agent !== undefined && sql`agent_key = ${agent}`,
    ])}
    ${first}`;

  const ids = [type, channel, agent, sender].some((value) => value !== undefined)
    ? ofKinds
    : sql`select id from coffer.audit where hash <> '' and ${inRange} ${first}`;
  return sql`select ${rowColumns()} from coffer.audit where id = any(array(${ids})) order by audit.at, audit.id`;
}

function all(conditions: readonly Condition[]): RawBuilder<unknown> {
  return sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `);
}

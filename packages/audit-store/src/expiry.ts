import { type Kysely, sql } from "kysely";
import { type AuditTables, ISO_TIME } from "./records.ts";

/** The type of the record that says, in a chain itself, up to where that chain has expired. */
const EXPIRED = "AUDIT_EXPIRED";

const BATCH = 2000;

/** The last record that has expired from a chain. The rest of the chain follows from its hash. */
export interface AuditCheckpoint {
  readonly resource: string;
  readonly id: number;
  readonly hash: string;
  /** When it expired. */
  readonly at: string;
}

export const EXPIRY_FUNCTIONS: readonly string[] = [
  `create or replace function coffer.refuse_audit_change() returns trigger language plpgsql as $$
  begin
    if tg_op = 'DELETE' and current_setting('coffer.expiring', true) = 'on' then return null; end if;
    raise exception 'coffer.audit is append-only: % is refused', tg_op;
  end $$`,
  // Only the beginning of the log can go, or what is left of a chain would not follow from one hash.
  `create or replace function coffer.expire_audit(_before timestamptz, _batch integer) returns integer
  language plpgsql set enable_seqscan = off set jit = off as $$
  declare
    _ids bigint[];
    _checkpoints json;
  begin
    perform pg_advisory_xact_lock(hashtextextended('coffer:audit-expiry', 0));
    -- Checkpoints alone stay, because removing them would only write more.
    select array_agg(id) into _ids from (
      select id, event_type, bool_and(at < _before) over (order by id) as is_old
      from (select id, at, event_type from coffer.audit order by id limit _batch) oldest
    ) marked where is_old having bool_or(event_type <> '${EXPIRED}') or count(*) = _batch;
    if _ids is null then return 0; end if;

    perform set_config('coffer.expiring', 'on', true);
    with gone as (delete from coffer.audit where id = any(_ids) returning resource, id, hash)
    select json_agg(json_build_object(
      'at', now(), 'event_type', '${EXPIRED}', 'actor', 'system', 'resource', resource,
      'details_json', format('{"through_id":%s,"through_hash":"%s","records":%s}', id, hash, records)::json))
    into _checkpoints
    from (select distinct on (resource) *, count(*) over (partition by resource) as records
      from gone order by resource, id desc) ends;
    perform set_config('coffer.expiring', '', true);
    perform coffer.append_audit(_checkpoints);
    return cardinality(_ids);
  end $$`,
];

export async function expire(db: Kysely<AuditTables>, before: Date): Promise<number> {
  const batch = sql<{ count: string }>`select coffer.expire_audit(
    least(${before.toISOString()}::text::timestamptz, now()), ${sql.lit(BATCH)})::text as count`;
  let total = 0;
  for (let count = BATCH; count === BATCH; total += count) {
    count = Number((await batch.execute(db)).rows[0]?.count);
  }
  return total;
}

/** The latest checkpoint of each chain that has one. */
export async function checkpoints(db: Kysely<AuditTables>): Promise<AuditCheckpoint[]> {
  const rows = await db
    .selectFrom("coffer.audit")
    .distinctOn("resource")
    .select(({ cast }) => [
      "resource",
      cast<string>("details_json", "text").as("details"),
      sql.raw<string>(`to_char(at at time zone 'UTC', ${ISO_TIME})`).as("at"),
    ])
    .where(sql<boolean>`resource = any(array(select resource from coffer.audit_heads))`)
    .where("event_type", "=", EXPIRED)
    .orderBy("resource")
    .orderBy("id", "desc")
    .execute();
  return rows.map(({ resource, details, at }) => {
    const { through_id, through_hash } = Object(JSON.parse(details));
    return { resource, id: Number(through_id), hash: String(through_hash), at };
  });
}

import { EXPIRY_FUNCTIONS } from "./expiry.ts";
import type { SchemaHistory } from "./migrate.ts";
import { ISO_TIME } from "./records.ts";

/** What a record is found under: a field of its details, or else what follows a prefix of its actor. */
export function searchKey(field: string, prefix: string): string {
  const fromActor = `case when starts_with(actor, '${prefix}') then substr(actor, ${prefix.length + 1}) end`;
  return `coalesce(details_json ->> '${field}', ${fromActor}, '')`;
}

/** The audit table, for `migrate`. */
export const auditSchema: SchemaHistory = {
  name: "audit",
  versions: [
    [
      `create table coffer.audit (
        id bigserial primary key,
        at timestamptz(3) not null,
        event_type text collate "C" not null,
        actor text not null,
        resource text collate "C" not null,
        details_json json not null, -- not jsonb, which would not keep the text that was hashed
        hash text not null,
        agent_key text collate "C" generated always as (${searchKey("agent_key", "agent:")}) stored,
        sender_id text collate "C" generated always as (${searchKey("sender_id", "sender:")}) stored
      )`,
      "create index audit_by_kind on coffer.audit (resource, event_type, agent_key, at, id)",
      "create index audit_by_sender on coffer.audit (sender_id, resource, event_type, agent_key, at, id)",
      // It holds every record. The condition only keeps the planner from walking it for a filtered page.
      "create index audit_by_time on coffer.audit (at, id) where hash <> ''",

      // The last record of each chain. Its row is also the lock that keeps the chain from forking.
      `create table coffer.audit_heads (
        resource text collate "C" primary key,
        id bigint not null default 0,
        hash text not null default ''
      )`,

      `create function coffer.refuse_audit_change() returns trigger language plpgsql as $$
      begin
        raise exception 'coffer.audit is append-only: % is refused', tg_op;
      end $$`,
      `create trigger append_only before update or delete or truncate on coffer.audit
        for each statement execute function coffer.refuse_audit_change()`,

      `create function coffer.append_audit(entries json) returns void language plpgsql
      set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
      declare
        batch coffer.audit[];
        entry coffer.audit;
        resources text[];
        heads coffer.audit_heads[];
        head coffer.audit_heads;
        chain integer;
      begin
        -- Not two aggregates: since Postgres 16, one that sorts its rows also sorts those of the other.
        select given, array(select distinct resource from unnest(given) order by 1) into batch, resources
        from (select array_agg(e) as given from json_populate_recordset(null::coffer.audit, entries) e) parsed;
        if batch is null then return; end if;

        for chain in 1 .. cardinality(resources) loop
          select * into head from coffer.audit_heads where resource = resources[chain] for update;
          if not found then
            insert into coffer.audit_heads (resource) values (resources[chain])
            on conflict (resource) do update set resource = excluded.resource returning * into head;
          end if;
          heads[chain] := head;
        end loop;

        for i in 1 .. cardinality(batch) loop
          entry := batch[i];
          chain := array_position(resources, entry.resource);
          entry.id := nextval('coffer.audit_id_seq');
          entry.hash := encode(sha256(convert_to(format('["%s",%s,"%s",%s,%s,%s,%s]',
            heads[chain].hash, entry.id, to_char(entry.at at time zone 'UTC', ${ISO_TIME}),
            to_json(entry.event_type), to_json(entry.actor), to_json(entry.resource), entry.details_json
          ), 'UTF8')), 'hex');
          heads[chain] := row(entry.resource, entry.id, entry.hash);
          batch[i] := entry;
        end loop;

        insert into coffer.audit (id, at, event_type, actor, resource, details_json, hash)
        select id, at, event_type, actor, resource, details_json, hash from unnest(batch);
        foreach head in array heads loop
          update coffer.audit_heads set id = head.id, hash = head.hash where resource = head.resource;
        end loop;
      end $$`,
    ],
  ],
  repeatable: EXPIRY_FUNCTIONS,
};

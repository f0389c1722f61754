import { LEASE_LOST_STATE } from "../errors.ts";

/**
 * Applies one commit, already folded to its net effect. `commitStatement` writes its argument.
 *
 * A connection keeps the plans that it made while the tables were empty, and the embedded database has no
 * statistics at all. So each statement leaves the planner one good way only: scans are off, rows are found
 * by `key = any(...)` or `on conflict`, and `is not distinct from` checks the channel without offering an index.
 */
export const COMMIT_FUNCTION = `
create or replace function coffer.commit(_commit json) returns void language plpgsql
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
  given record;
begin
  -- Taken apart once: each use of -> would parse all of it again. A member that is absent is null.
  select * into given from json_to_record(_commit) as members (
    version integer, channel text, epoch uuid, number bigint, now timestamptz, enabled boolean,
    events text[], handled text[], codes_removed text[], codes json,
    peers_removed uuid[], peers_added json, peers_updated json, lanes json, conversations json, turns json,
    sent uuid[], undelivered json, outbox json, records_removed json, records json, audit json);

  update coffer.channels set last_commit = given.number, enabled = coalesce(given.enabled, enabled)
  where name = given.channel and epoch = given.epoch and last_commit < given.number;
  if not found then
    -- A repeat, or a first attempt that the network has held up until now.
    perform from coffer.channels where name = given.channel and epoch = given.epoch;
    if found then return; end if;
    perform coffer.check_version(given.version);
    raise exception 'Another instance has held the channel "%".', given.channel using errcode = '${LEASE_LOST_STATE}';
  end if;

  if given.events is not null then
    insert into coffer.received_events select given.channel, unnest(given.events), given.now;
  end if;
  if given.handled is not null then
    delete from coffer.inbox where id = any(given.handled) and channel is not distinct from given.channel;
  end if;

  if given.codes_removed is not null then
    delete from coffer.pairing_codes where code_hash = any(given.codes_removed) and channel is not distinct from given.channel;
  end if;
  if given.codes is not null then
    insert into coffer.pairing_codes (code_hash, channel, record)
    select code ->> 'hash', given.channel, code from json_array_elements(given.codes) code
    on conflict (code_hash, channel) do update set record = excluded.record;
  end if;

  if given.peers_removed is not null then
    delete from coffer.peers where id = any(given.peers_removed) and channel is not distinct from given.channel;
  end if;
  if given.peers_added is not null then
    insert into coffer.peers (id, channel, chat_id, record)
    select (peer ->> 'id')::uuid, given.channel, peer ->> 'chatId', peer from json_array_elements(given.peers_added) peer
    on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
  end if;
  if given.peers_updated is not null then
    insert into coffer.peers (id, channel, chat_id, record)
    select (peer ->> 'id')::uuid, given.channel, peer ->> 'chatId', peer from json_array_elements(given.peers_updated) peer
    where (select channel from coffer.peers where id = (peer ->> 'id')::uuid) = given.channel
    on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
  end if;

  if given.lanes is not null then
    insert into coffer.lanes
    select lane ->> 'id', (lane ->> 'activeConversationId')::uuid, lane from json_array_elements(given.lanes) lane
    on conflict (id) do update set conversation_id = excluded.conversation_id, record = excluded.record;
  end if;
  if given.conversations is not null then
    insert into coffer.conversations (id, channel, lane_id, number, record)
    select c.id, given.channel, c."laneId", c.number, record
    from json_array_elements(given.conversations) record, json_to_record(record) c (id uuid, "laneId" text, number integer)
    on conflict (id) do update set record = excluded.record;
  end if;

  if given.turns is not null then
    with saved as materialized (
      select t.*, t.state in ('queued', 'running') as is_open,
        coalesce((select seq from coffer.open_turns where id = t.id), nextval('coffer.seq')) as seq,
        (select true from coffer.ended_turns where id = t.id) is not null as had_ended
      from json_to_recordset(given.turns) t (
        id uuid, lane_id text, conversation_id uuid, state text, retried boolean, record json, usage json)
    ), opened as (
      insert into coffer.open_turns
      select id, seq, given.channel, lane_id, conversation_id, state, retried, record from saved
      where is_open and not had_ended
      on conflict (id) do update set state = excluded.state, retried = excluded.retried, record = excluded.record
    ), closed as (
      delete from coffer.open_turns where id = any(array(select id from saved where not is_open))
    ), ended as (
      insert into coffer.ended_turns
      select id, seq, given.channel, lane_id, conversation_id, state, retried, record from saved
      where had_ended or not is_open
      on conflict (id) do update set retried = excluded.retried
    )
    insert into coffer.daily_usage as total
    select peer_id, day, given.channel, "agentKey", model, coalesce(sha256(convert_to(model, 'UTF8')), ''),
      sum(turns), sum("inputTokens"), sum("outputTokens")
    from saved, unnest(array['', split_part(lane_id, '/', 1)]) peer_id, json_to_recordset(usage) share (
      day date, "agentKey" text, model text, turns integer, "inputTokens" numeric, "outputTokens" numeric)
    where usage is not null and not had_ended
    group by peer_id, day, "agentKey", model
    on conflict (peer_id, day, channel, agent_key, model_hash) do update set
      turns = total.turns + excluded.turns,
      input_tokens = total.input_tokens + excluded.input_tokens,
      output_tokens = total.output_tokens + excluded.output_tokens;
  end if;

  if given.outbox is not null then
    insert into coffer.outbox (id, channel, created_at, record)
    select id, given.channel, to_timestamp(created_at / 1000), record
    from json_to_recordset(given.outbox) entry (id uuid, created_at float8, record json)
    on conflict (id) do update set record = excluded.record, failure = null;
  end if;
  if given.sent is not null then
    delete from coffer.outbox where id = any(given.sent) and channel is not distinct from given.channel and failure is null;
  end if;
  if given.undelivered is not null then
    declare
      failures jsonb := given.undelivered;
    begin
      update coffer.outbox set failure = failures ->> id::text
      where id = any(array(select jsonb_object_keys(failures)::uuid))
        and channel is not distinct from given.channel and failure is null;
    end;
  end if;

  if given.records_removed is not null then
    declare
      gone record;
    begin
      for gone in select * from json_to_recordset(given.records_removed) r (kind text, key text) loop
        delete from coffer.records where channel = given.channel and kind = gone.kind and key = gone.key;
      end loop;
    end;
  end if;
  if given.records is not null then
    insert into coffer.records (channel, kind, key, expires_at, record)
    select given.channel, r.kind, r.key, r."expiresAt", record
    from json_array_elements(given.records) record, json_to_record(record) r (kind text, key text, "expiresAt" float8)
    on conflict (channel, kind, key) do update set expires_at = excluded.expires_at, record = excluded.record;
  end if;

  if given.audit is not null then
    perform coffer.append_audit(given.audit);
  end if;
end $$`;

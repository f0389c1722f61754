import { LEASE_LOST_STATE } from "./errors.ts";

/**
 * Applies one commit, already folded to its net effect. A null argument means nothing of that kind.
 *
 * A connection keeps the plans that it made while the tables were empty, and the embedded database has no
 * statistics at all. So each statement leaves the planner one good way only: scans are off, rows are found
 * by `key = any(...)` or `on conflict`, and `is not distinct from` checks the channel without offering an index.
 */
export const COMMIT_FUNCTION = `
create function coffer.commit(
  _channel text, _epoch uuid, _number bigint, _now timestamptz, _enabled boolean,
  _events text[], _handled text[], _codes_removed text[], _codes json,
  _peers_removed uuid[], _peers_added json, _peers_updated json, _lanes json, _conversations json, _turns json,
  _sent uuid[], _undelivered json, _outbox json, _audit json
) returns void language plpgsql
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
begin
  update coffer.channels set last_commit = _number, enabled = coalesce(_enabled, enabled)
  where name = _channel and epoch = _epoch and last_commit < _number;
  if not found then
    -- A repeat, or a first attempt that the network has held up until now.
    perform from coffer.channels where name = _channel and epoch = _epoch;
    if found then return; end if;
    raise exception 'Another instance has held the channel "%".', _channel using errcode = '${LEASE_LOST_STATE}';
  end if;

  if _events is not null then
    insert into coffer.received_events select _channel, unnest(_events), _now;
  end if;
  if _handled is not null then
    delete from coffer.inbox where id = any(_handled) and channel is not distinct from _channel;
  end if;

  if _codes_removed is not null then
    delete from coffer.pairing_codes where hash = any(_codes_removed) and channel is not distinct from _channel;
  end if;
  if _codes is not null then
    insert into coffer.pairing_codes (hash, channel, record)
    select code ->> 'hash', _channel, code from json_array_elements(_codes) code
    on conflict (hash, channel) do update set record = excluded.record;
  end if;

  if _peers_removed is not null then
    delete from coffer.peers where id = any(_peers_removed) and channel is not distinct from _channel;
  end if;
  if _peers_added is not null then
    insert into coffer.peers (id, channel, chat_id, record)
    select (peer ->> 'id')::uuid, _channel, peer ->> 'chatId', peer from json_array_elements(_peers_added) peer
    on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
  end if;
  if _peers_updated is not null then
    insert into coffer.peers (id, channel, chat_id, record)
    select (peer ->> 'id')::uuid, _channel, peer ->> 'chatId', peer from json_array_elements(_peers_updated) peer
    where (select channel from coffer.peers where id = (peer ->> 'id')::uuid) = _channel
    on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
  end if;

  if _lanes is not null then
    insert into coffer.lanes
    select lane ->> 'id', (lane ->> 'activeConversationId')::uuid, lane from json_array_elements(_lanes) lane
    on conflict (id) do update set conversation_id = excluded.conversation_id, record = excluded.record;
  end if;
  if _conversations is not null then
    insert into coffer.conversations (id, channel, lane_id, number, record)
    select c.id, _channel, c."laneId", c.number, record
    from json_array_elements(_conversations) record, json_to_record(record) c (id uuid, "laneId" text, number integer)
    on conflict (id) do update set record = excluded.record;
  end if;

  if _turns is not null then
    with saved as materialized (
      select t.*, t.state in ('queued', 'running') as is_open,
        coalesce((select seq from coffer.open_turns where id = t.id), nextval('coffer.seq')) as seq,
        (select true from coffer.ended_turns where id = t.id) is not null as had_ended
      from json_to_recordset(_turns) t (
        id uuid, lane_id text, conversation_id uuid, state text, retried boolean, record json,
        day date, agent_key text, model text, input_tokens numeric, output_tokens numeric)
    ), opened as (
      insert into coffer.open_turns
      select id, seq, _channel, lane_id, conversation_id, state, retried, record from saved
      where is_open and not had_ended
      on conflict (id) do update set state = excluded.state, retried = excluded.retried, record = excluded.record
    ), closed as (
      delete from coffer.open_turns where id = any(array(select id from saved where not is_open))
    ), ended as (
      insert into coffer.ended_turns
      select id, seq, _channel, lane_id, conversation_id, state, retried, record from saved
      where had_ended or not is_open
      on conflict (id) do update set retried = excluded.retried
    )
    insert into coffer.daily_usage as total
    select peer_id, day, _channel, agent_key, model, coalesce(sha256(convert_to(model, 'UTF8')), ''),
      count(*), sum(input_tokens), sum(output_tokens)
    from saved, unnest(array['', split_part(lane_id, '/', 1)]) peer_id
    where day is not null and not had_ended
    group by peer_id, day, agent_key, model
    on conflict (peer_id, day, channel, agent_key, model_hash) do update set
      turns = total.turns + excluded.turns,
      input_tokens = total.input_tokens + excluded.input_tokens,
      output_tokens = total.output_tokens + excluded.output_tokens;
  end if;

  if _outbox is not null then
    insert into coffer.outbox (id, channel, created_at, record)
    select id, _channel, to_timestamp(created_at / 1000), record
    from json_to_recordset(_outbox) entry (id uuid, created_at float8, record json)
    on conflict (id) do update set record = excluded.record, failure = null;
  end if;
  if _sent is not null then
    delete from coffer.outbox where id = any(_sent) and channel is not distinct from _channel and failure is null;
  end if;
  if _undelivered is not null then
    declare
      failures jsonb := _undelivered;
    begin
      update coffer.outbox set failure = failures ->> id::text
      where id = any(array(select jsonb_object_keys(failures)::uuid))
        and channel is not distinct from _channel and failure is null;
    end;
  end if;

  if _audit is not null then
    perform coffer.append_audit(_audit);
  end if;
end $$`;

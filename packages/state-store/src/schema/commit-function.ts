import { LEASE_LOST_STATE } from "../errors.ts";

const TURN = "id uuid, lane_id text, conversation_id uuid, state text, retried boolean, line integer";

/**
 * Applies one commit, already folded to its net effect. `commitStatement` writes its arguments.
 * `_commit` has the columns, and for each row the number of its record's line in `_lines`. So a record is
 * neither escaped nor parsed a second time, and is stored as it was written.
 *
 * A connection keeps the plans that it made while the tables were empty, and the embedded database has no
 * statistics at all. So each statement leaves the planner one good way only: scans are off, rows are found
 * by `key = any(...)` or `on conflict`, and `is not distinct from` checks the channel without offering an index.
 */
export const COMMIT_FUNCTION = `
create or replace function coffer.commit(
  _channel text, _epoch uuid, _number bigint, _commit jsonb, _lines text, _audit json
) returns void language plpgsql
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
  _records text[] := string_to_array(_lines, chr(10));
  _saved integer;
  _row record;
begin
  update coffer.channels set last_commit = _number, enabled = coalesce((_commit -> 'enabled')::boolean, enabled)
  where name = _channel and epoch = _epoch and last_commit < _number;
  if not found then
    -- A repeat, or a first attempt that the network has held up until now.
    perform from coffer.channels where name = _channel and epoch = _epoch;
    if found then return; end if;
    perform coffer.check_version((_commit -> 'version')::integer);
    raise exception 'Another instance has held the channel "%".', _channel using errcode = '${LEASE_LOST_STATE}';
  end if;

  if _commit ? 'events' then
    insert into coffer.received_events
    select _channel, jsonb_array_elements_text(_commit -> 'events'), (_commit ->> 'now')::timestamptz;
  end if;

  -- Each condition is prepared anew in every transaction, so those that a usual message skips share one.
  if _commit ?| '{handled,codes_removed,codes,peers_removed,peers_added,peers_updated,lanes,conversations}' then
    if _commit ? 'handled' then
      delete from coffer.inbox where id = any(array(select jsonb_array_elements_text(_commit -> 'handled')))
        and channel is not distinct from _channel;
    end if;

    if _commit ? 'codes_removed' then
      delete from coffer.pairing_codes
      where code_hash = any(array(select jsonb_array_elements_text(_commit -> 'codes_removed')))
        and channel is not distinct from _channel;
    end if;
    if _commit ? 'codes' then
      insert into coffer.pairing_codes (code_hash, channel, record)
      select hash, _channel, _records[line]::json from jsonb_to_recordset(_commit -> 'codes') code (hash text, line integer)
      on conflict (code_hash, channel) do update set record = excluded.record;
    end if;

    if _commit ? 'peers_removed' then
      delete from coffer.peers where id = any(array(select jsonb_array_elements_text(_commit -> 'peers_removed')::uuid))
        and channel is not distinct from _channel;
    end if;
    if _commit ? 'peers_added' then
      insert into coffer.peers (id, channel, chat_id, record)
      select id, _channel, chat_id, _records[line]::json
      from jsonb_to_recordset(_commit -> 'peers_added') peer (id uuid, chat_id text, line integer)
      on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
    end if;
    if _commit ? 'peers_updated' then
      insert into coffer.peers (id, channel, chat_id, record)
      select id, _channel, chat_id, _records[line]::json
      from jsonb_to_recordset(_commit -> 'peers_updated') peer (id uuid, chat_id text, line integer)
      where (select channel from coffer.peers where id = peer.id) = _channel
      on conflict (id) do update set chat_id = excluded.chat_id, record = excluded.record;
    end if;

    if _commit ? 'lanes' then
      insert into coffer.lanes
      select id, conversation_id, _records[line]::json
      from jsonb_to_recordset(_commit -> 'lanes') lane (id text, conversation_id uuid, line integer)
      on conflict (id) do update set conversation_id = excluded.conversation_id, record = excluded.record;
    end if;
    if _commit ? 'conversations' then
      insert into coffer.conversations (id, channel, lane_id, number, record)
      select id, _channel, lane_id, number, _records[line]::json
      from jsonb_to_recordset(_commit -> 'conversations') c (id uuid, lane_id text, number integer, line integer)
      on conflict (id) do update set record = excluded.record;
    end if;
  end if;

  -- Before the turns, while it can still be seen which of them had ended already.
  if _commit ? 'usage' then
    insert into coffer.daily_usage as total
    select peer_id, day, _channel, "agentKey", model, coalesce(sha256(convert_to(model, 'UTF8')), ''),
      sum(turns), sum("inputTokens"), sum("outputTokens"), sum("costUsd")
    from jsonb_to_recordset(_commit -> 'usage') share (turn_id uuid, lane_id text, day date, "agentKey" text, model text,
        turns integer, "inputTokens" numeric, "outputTokens" numeric, "costUsd" numeric),
      unnest(array['', split_part(lane_id, '/', 1)]) peer_id
    where (select true from coffer.ended_turns where id = turn_id) is null
    group by peer_id, day, "agentKey", model
    on conflict (peer_id, day, channel, agent_key, model_hash) do update set
      turns = total.turns + excluded.turns,
      input_tokens = total.input_tokens + excluded.input_tokens,
      output_tokens = total.output_tokens + excluded.output_tokens,
      cost_usd = coalesce(total.cost_usd + excluded.cost_usd, total.cost_usd, excluded.cost_usd);
  end if;
  -- The two usual cases of the last statement for turns, each with fewer tables and indexes opened for writing.
  if _commit ? 'open_turns' then
    insert into coffer.open_turns
    select id, coalesce((select seq from coffer.open_turns where id = t.id), nextval('coffer.seq')),
      _channel, lane_id, conversation_id, state, retried, _records[line]::json
    from jsonb_to_recordset(_commit -> 'open_turns') t (${TURN})
    where (select true from coffer.ended_turns where id = t.id) is null
    on conflict (id) do update set state = excluded.state, retried = excluded.retried, record = excluded.record;
    get diagnostics _saved = row_count;
    if _saved < jsonb_array_length(_commit -> 'open_turns') then
      for _row in select id, retried from jsonb_to_recordset(_commit -> 'open_turns') t (${TURN}) loop
        update coffer.ended_turns set retried = _row.retried where id = _row.id;
      end loop;
    end if;
  elsif _commit ? 'ended_turns' then
    with closed as (
      delete from coffer.open_turns
      where id = any(array(select id from jsonb_to_recordset(_commit -> 'ended_turns') t (id uuid)))
    )
    insert into coffer.ended_turns
    select id, coalesce((select seq from coffer.open_turns where id = t.id), nextval('coffer.seq')),
      _channel, lane_id, conversation_id, state, retried, _records[line]::json
    from jsonb_to_recordset(_commit -> 'ended_turns') t (${TURN})
    on conflict (id) do update set retried = excluded.retried;
  elsif _commit ? 'turns' then
    with saved as materialized (
      select t.*, t.state in ('queued', 'running') as is_open,
        coalesce((select seq from coffer.open_turns where id = t.id), nextval('coffer.seq')) as seq,
        (select true from coffer.ended_turns where id = t.id) is not null as had_ended
      from jsonb_to_recordset(_commit -> 'turns') t (${TURN})
    ), opened as (
      insert into coffer.open_turns
      select id, seq, _channel, lane_id, conversation_id, state, retried, _records[line]::json from saved
      where is_open and not had_ended
      on conflict (id) do update set state = excluded.state, retried = excluded.retried, record = excluded.record
    ), closed as (
      delete from coffer.open_turns where id = any(array(select id from saved where not is_open))
    )
    insert into coffer.ended_turns
    select id, seq, _channel, lane_id, conversation_id, state, retried, _records[line]::json from saved
    where had_ended or not is_open
    on conflict (id) do update set retried = excluded.retried;
  end if;

  if _commit ? 'outbox' then
    insert into coffer.outbox (id, channel, created_at, record)
    select id, _channel, to_timestamp(created_at / 1000), _records[line]::json
    from jsonb_to_recordset(_commit -> 'outbox') entry (id uuid, created_at float8, line integer)
    on conflict (id) do update set record = excluded.record, failure = null;
  end if;
  if _commit ? 'sent' then
    delete from coffer.outbox where id = any(array(select jsonb_array_elements_text(_commit -> 'sent')::uuid))
      and channel is not distinct from _channel and failure is null;
  end if;
  if _commit ?| '{undelivered,records_removed,records}' then
    if _commit ? 'undelivered' then
      update coffer.outbox set failure = _commit #>> array['undelivered', id::text]
      where id = any(array(select jsonb_object_keys(_commit -> 'undelivered')::uuid))
        and channel is not distinct from _channel and failure is null;
    end if;

    if _commit ? 'records_removed' then
      for _row in select * from jsonb_to_recordset(_commit -> 'records_removed') r (kind text, key text) loop
        delete from coffer.records where channel = _channel and kind = _row.kind and key = _row.key;
      end loop;
    end if;
    if _commit ? 'records' then
      insert into coffer.records (channel, kind, key, expires_at, record)
      select _channel, kind, key, expires_at, _records[line]::json
      from jsonb_to_recordset(_commit -> 'records') r (kind text, key text, expires_at float8, line integer)
      on conflict (channel, kind, key) do update set expires_at = excluded.expires_at, record = excluded.record;
    end if;
  end if;

  if _audit is not null then
    perform coffer.append_audit(_audit);
  end if;
end $$`;

// Released, and so never edited.

const KEY = 'text collate "C" not null';
const SEQ = "seq bigint not null default nextval('coffer.seq')";
const TURN_COLUMNS = `id uuid primary key, seq bigint not null, channel ${KEY}, lane_id ${KEY},
  conversation_id uuid not null, state text not null, retried boolean not null, record json not null`;

const COMMIT_FUNCTION = `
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
    raise exception 'Another instance has held the channel "%".', _channel using errcode = 'CF001';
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

/**
 * A row keeps its record whole, in `record`, beside the columns that it is found by.
 * `seq` is the order of first commit. Tables that stay small have no index but their key.
 */
export const VERSION_1: readonly string[] = [
  "create sequence coffer.seq",
  `create table coffer.channels (
        name ${KEY} primary key, enabled boolean not null default true,
        epoch uuid, last_commit bigint not null default 0)`,
  `create table coffer.received_events (
        channel ${KEY}, event_id ${KEY}, received_at timestamptz not null, primary key (channel, event_id))`,
  `create table coffer.inbox (
        id ${KEY}, channel ${KEY}, ${SEQ}, record json not null, primary key (id, channel))`,
  "create index inbox_by_channel on coffer.inbox (channel, seq)",
  `create table coffer.pairing_codes (
        hash ${KEY}, channel ${KEY}, ${SEQ}, record json not null, primary key (hash, channel))`,
  `create table coffer.peers (
        id uuid primary key, ${SEQ}, channel ${KEY}, chat_id ${KEY}, record json not null)`,
  "create index peers_by_chat on coffer.peers (channel, chat_id)",
  `create table coffer.lanes (id ${KEY} primary key, conversation_id uuid not null, record json not null)`,
  `create table coffer.conversations (
        id uuid primary key, ${SEQ}, channel ${KEY}, lane_id ${KEY}, number integer not null, record json not null)`,
  "create index conversations_by_channel on coffer.conversations (channel, seq)",
  "create index conversations_by_lane on coffer.conversations (lane_id, seq)",

  // A turn moves over when it ends, so the large table and its indexes are written once for each turn.
  `create table coffer.open_turns (${TURN_COLUMNS})`,
  `create table coffer.ended_turns (${TURN_COLUMNS})`,
  "create index turns_by_channel on coffer.ended_turns (channel, seq)",
  "create index turns_by_lane on coffer.ended_turns (lane_id, seq)",
  "create index turns_by_conversation on coffer.ended_turns (conversation_id, seq)",
  "create index failures_by_channel on coffer.ended_turns (channel, seq) where state <> 'done' or retried",
  "create index failures_by_lane on coffer.ended_turns (lane_id, seq) where state <> 'done' or retried",
  `create view coffer.turns as
        select *, true as is_open from coffer.open_turns union all select *, false from coffer.ended_turns`,

  // An entry with a failure is undelivered. One that was sent is deleted.
  `create table coffer.outbox (
        id uuid primary key, ${SEQ}, channel ${KEY}, created_at timestamptz not null, failure text,
        record json not null)`,

  // An empty peer_id is the whole channel. A model's name is any text, so the key holds its hash.
  `create table coffer.daily_usage (
        peer_id ${KEY}, day date not null, channel ${KEY}, agent_key ${KEY}, model text collate "C",
        model_hash bytea not null, turns bigint not null, input_tokens numeric not null,
        output_tokens numeric not null, primary key (peer_id, day, channel, agent_key, model_hash))`,

  COMMIT_FUNCTION,
];

import type { PairingRecord, PersonQuery } from "@coffer/channel-core";
import { type Kysely, type RawBuilder, sql } from "kysely";
import type { Tables } from "./schema/tables.ts";

// History names a lane, and a lane names a peer. `coffer.pairings` keeps whose that peer was after it has gone.

export const PEER_OF_LANE: RawBuilder<string> = sql`split_part(lane_id, '/', 1)`;

const PERSON = (peer: string): string =>
  `coalesce('sender:' || (${peer} ->> 'senderId'), 'chat:' || (${peer} ->> 'chatId'))`;

export const PAIRING_TRIGGER: readonly string[] = [
  `create or replace function coffer.keep_pairing() returns trigger language plpgsql as $$
  begin
    insert into coffer.pairings as known
    values (new.id::text, new.channel, ${PERSON("new.record")}, new.record ->> 'senderName')
    on conflict (peer_id) do update set person = excluded.person, name = excluded.name
    where (known.person, known.name) is distinct from (excluded.person, excluded.name);
    return null;
  end $$`,
  `create or replace trigger keep_pairing after insert or update on coffer.peers
    for each row execute function coffer.keep_pairing()`,
];

/** For data of version 1, which kept no such table. The audit log knows who began the turns of a peer that is gone. */
export const RECOVER_PAIRINGS: readonly string[] = [
  `insert into coffer.pairings
  select id::text, channel, ${PERSON("record")}, record ->> 'senderName' from coffer.peers on conflict do nothing`,
  `insert into coffer.pairings
  select peer_id, channel, actor from (
    select split_part(lane_id, '/', 1) as peer_id, channel, array_agg(id) as ids
    from coffer.conversations group by 1, 2
  ) lanes, lateral (
    select actor from (
      select id, to_timestamp((record ->> 'startedAt')::float8 / 1000) as started
      from unnest(ids) conversation, lateral (
        select * from coffer.ended_turns where conversation_id = conversation order by seq offset 0) turns
      where record ->> 'kind' <> 'unprompted' and record ->> 'startedAt' is not null limit 3
    ) turn, lateral (
      select * from coffer.audit
      where hash <> '' and at between started - interval '1 minute' and started + interval '1 minute' offset 0
    ) audit
    where event_type = 'CHANNEL_TURN_STARTED' and details_json ->> 'turn_id' = turn.id::text limit 1
  ) starter
  where not exists (select from coffer.pairings known where known.peer_id = lanes.peer_id)
  on conflict do nothing`,
];

export function readPairings(
  db: Kysely<Tables>,
  { channel, person }: PersonQuery = {},
): Promise<PairingRecord[]> {
  const latestName = db
    .selectFrom("coffer.records")
    .select(sql<string | null>`record #>> '{value,name}'`.as("name"))
    .where(sql<boolean>`(records.channel, kind, key) = (pairings.channel, 'person', person)`);
  let found = db
    .selectFrom("coffer.pairings")
    .select(({ fn }) => [
      "peer_id as peerId",
      "channel",
      "person",
      fn.coalesce(latestName, "name").as("name"),
    ])
    .orderBy("peer_id");
  if (channel !== undefined) found = found.where("channel", "=", channel);
  if (person !== undefined) found = found.where("person", "=", person);
  return found.execute();
}

import type { ChannelSummary, Conversation, Page, Store, Turn } from "@coffer/channel-core";
import { type Kysely, type RawBuilder, sql } from "kysely";
import { isOpen } from "./net-effect.ts";
import type { Tables } from "./schema/tables.ts";

type Reads = Omit<Store, "acquire" | "submit" | "prune" | "auditTrail">;
type Condition = RawBuilder<unknown> | false;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The reads of the store contract, one round trip each. */
export function createReads(db: Kysely<Tables>): Reads {
  return {
    async summary(channel) {
      const { rows } = await sql<ChannelSummary>`
        select coalesce((select enabled from coffer.channels where name = ${channel}), true) as enabled, *
        from (
          select count(*) filter (where state = 'queued') as queued,
            count(*) filter (where state = 'running') as running
          from coffer.open_turns where channel = ${channel}
        ) turns, (
          select count(*) - count(failure) as unsent, count(failure) as undelivered
          from coffer.outbox where channel = ${channel}
        ) entries`.execute(db);
      return rows[0] as ChannelSummary;
    },

    peers(channel, chatId) {
      const all = db
        .selectFrom("coffer.peers")
        .select("record")
        .where("channel", "=", channel)
        .orderBy("seq");
      return records(chatId === undefined ? all : all.where("chat_id", "=", chatId));
    },

    codes: (channel) =>
      records(
        db.selectFrom("coffer.pairing_codes").select("record").where("channel", "=", channel).orderBy("seq"),
      ),

    inbox: (channel, limit, skip = []) =>
      records(
        db
          .selectFrom("coffer.inbox")
          .select("record")
          .where("channel", "=", channel)
          .where((eb) => eb("id", "<>", eb.fn<string>("all", [eb.val(skip)])))
          .orderBy("seq")
          .limit(limit),
      ),

    records(channel, kind, { key, prefix } = {}) {
      let found = db
        .selectFrom("coffer.records")
        .select("record")
        .where("channel", "=", channel)
        .where("kind", "=", kind);
      if (key !== undefined) found = found.where("key", "=", key);
      if (prefix) found = found.where("key", "like", `${prefix.replaceAll(/[\\%_]/g, "\\$&")}%`);
      return records(found.orderBy("key"));
    },

    async wasReceived(channel, eventId) {
      const event = db.selectFrom("coffer.received_events").select("event_id").where("channel", "=", channel);
      return (await event.where("event_id", "=", eventId).executeTakeFirst()) !== undefined;
    },

    async openTurns(channel) {
      const open = db
        .selectFrom("coffer.open_turns")
        .select(["record", "retried"])
        .where("channel", "=", channel);
      return (await open.orderBy("seq").execute()).map(toTurn);
    },

    outbox: (channel) =>
      records(
        db
          .selectFrom("coffer.outbox")
          .select("record")
          .where("channel", "=", channel)
          .where("failure", "is", null)
          .orderBy("seq"),
      ),

    lane: (laneId) =>
      db
        .selectFrom("coffer.lanes as lane")
        .innerJoin("coffer.conversations as active", "active.id", "lane.conversation_id")
        .select(["lane.record as lane", "active.record as conversation"])
        .where("lane.id", "=", laneId)
        .executeTakeFirst(),

    async conversation(id) {
      if (!UUID.test(id)) return undefined;
      return (await records(db.selectFrom("coffer.conversations").select("record").where("id", "=", id)))[0];
    },

    async conversations({ channel, laneId, number, ...page }) {
      const search = {
        keys: { lane_id: laneId, channel },
        filters: [number !== undefined && sql`number = ${number}::numeric`],
      };
      const { rows } = await newest<{ record: Conversation }>("coffer.conversations", search, page).execute(
        db,
      );
      return rows.map((row) => row.record);
    },

    async turns({ channel, laneId, conversationId, states, retried, ...page }) {
      if (states?.length === 0 || (conversationId !== undefined && !UUID.test(conversationId))) return [];
      const search = {
        keys: { conversation_id: conversationId, lane_id: laneId, channel },
        filters: [
          states !== undefined && sql`state = any(${states})`,
          retried !== undefined && sql`retried = ${retried}`,
        ],
        hints: [
          states?.every(isOpen) === true && sql`is_open`,
          (retried === true || states?.includes("done") === false) && sql`(state <> 'done' or retried)`,
        ],
      };
      const { rows } = await newest<Tables["coffer.turns"]>("coffer.turns", search, page).execute(db);
      return rows.map(toTurn);
    },

    usage({ channel, peerId, sinceDay, byDay }) {
      const groups = byDay ? (["day", "agent_key", "model"] as const) : (["agent_key", "model"] as const);
      let totals = db
        .selectFrom("coffer.daily_usage")
        .$if(byDay === true, (days) => days.select(sql<string>`to_char(day, 'YYYY-MM-DD')`.as("day")))
        .select(({ fn }) => [
          "agent_key as agentKey",
          "model",
          fn.sum<number>("turns").as("turns"),
          fn.sum<number>("input_tokens").as("inputTokens"),
          fn.sum<number>("output_tokens").as("outputTokens"),
        ])
        .where("peer_id", "=", peerId ?? "")
        .groupBy(groups);
      if (channel !== undefined) totals = totals.where("channel", "=", channel);
      if (sinceDay !== undefined) totals = totals.where("day", ">=", sql<string>`${sinceDay}::text::date`);
      for (const group of groups) totals = totals.orderBy(group, (order) => order.nullsFirst());
      return totals.execute();
    },
  };
}

interface Search {
  /** From the most selective column to the least. The first that has a value picks the index. */
  readonly keys: Readonly<Record<string, string | undefined>>;
  readonly filters: readonly Condition[];
  /** What the filters imply that leads to a smaller table or a partial index. */
  readonly hints?: readonly Condition[];
}

/** A page of a history, newest first. With no key, the channels' pages are merged. */
function newest<Row>(
  table: "coffer.conversations" | "coffer.turns",
  { keys, filters, hints = [] }: Search,
  { before, limit }: Page,
): RawBuilder<Row> {
  const [key, ...otherKeys] = Object.entries(keys)
    .filter(([, value]) => value !== undefined)
    .map(([column, value]) => sql`${sql.ref(column)} = ${value}`);
  const conditions = all([
    key ?? sql`channel = name`,
    before !== undefined &&
      sql`seq < (select seq from ${sql.table(table)} where id = ${UUID.test(before) ? before : null})`,
    ...hints,
    // Opaque to the planner, which could take these for rare and then read and sort all that the key matches.
    sql`coalesce(${all([...otherKeys, ...filters])}, false)`,
  ]);
  const first = sql`order by seq desc limit ${limit}`;
  const page = sql<Row>`select * from ${sql.table(table)} where ${conditions} ${first}`;
  // As an array, because the planner takes a small table that was never analysed for hundreds of rows.
  const channels = sql`unnest(array(select name from coffer.channels)) name`;
  return key ? page : sql`select page.* from ${channels}, lateral (${page}) page ${first}`;
}

function all(conditions: readonly Condition[]): RawBuilder<unknown> {
  return conditions.reduce<RawBuilder<unknown>>(
    (left, next) => (next ? sql`${left} and ${next}` : left),
    sql`true`,
  );
}

async function records<Record>(query: { execute(): Promise<{ record: Record }[]> }): Promise<Record[]> {
  return (await query.execute()).map((row) => row.record);
}

function toTurn({ record, retried }: Pick<Tables["coffer.turns"], "record" | "retried">): Turn {
  return { ...record, retried };
}

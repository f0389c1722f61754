import type { ChannelSummary, Store } from "@coffer/channel-core";
import { expressionBuilder, type Kysely, sql } from "kysely";
import { historyPage, UUID } from "./history-page.ts";
import { readPairings } from "./pairings.ts";
import type { Tables } from "./schema/tables.ts";
import { type Records, upgrade } from "./schema/upgrade.ts";
import { searchTurns } from "./search/search-turns.ts";
import { readTurns, toTurn } from "./turn-page.ts";

type Reads = Omit<Store, "acquire" | "submit" | "prune" | "forget" | "auditTrail">;

/** The reads of the store contract. Each is one round trip, except for a search. */
export function createReads(db: Kysely<Tables>): Reads {
  return {
    async summary(channel) {
      const turns = db
        .selectFrom("coffer.open_turns")
        .select(({ fn }) => fn.countAll().as("count"))
        .where("channel", "=", channel);
      const entries = db
        .selectFrom("coffer.outbox")
        .select(({ fn }) => fn.countAll().as("count"))
        .where("channel", "=", channel);
      const summary = db.selectNoFrom((eb) => [
        eb.fn
          .coalesce(
            eb.selectFrom("coffer.channels").select("enabled").where("name", "=", channel),
            eb.lit(true),
          )
          .as("enabled"),
        turns.where("state", "=", "queued").as("queued"),
        turns.where("state", "=", "running").as("running"),
        entries.where("failure", "is", null).as("unsent"),
        entries.where("failure", "is not", null).as("undelivered"),
      ]);
      return summary.$castTo<ChannelSummary>().executeTakeFirstOrThrow();
    },

    peers(channel, chatId) {
      const all = db
        .selectFrom("coffer.peers")
        .select("record")
        .where("channel", "=", channel)
        .orderBy("seq");
      return records("peer", chatId === undefined ? all : all.where("chat_id", "=", chatId));
    },

    pairings: (query) => readPairings(db, query),

    codes: (channel) =>
      records(
        "code",
        db.selectFrom("coffer.pairing_codes").select("record").where("channel", "=", channel).orderBy("seq"),
      ),

    inbox: (channel, limit, skip = []) =>
      records(
        "item",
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
      return records("keyed", found.orderBy("key"));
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
        "entry",
        db
          .selectFrom("coffer.outbox")
          .select("record")
          .where("channel", "=", channel)
          .where("failure", "is", null)
          .orderBy("seq"),
      ),

    async lane(laneId) {
      const row = await db
        .selectFrom("coffer.lanes as lane")
        .innerJoin("coffer.conversations as active", "active.id", "lane.conversation_id")
        .select(["lane.record as lane", "active.record as conversation"])
        .where("lane.id", "=", laneId)
        .executeTakeFirst();
      return (
        row && { lane: upgrade("lane", row.lane), conversation: upgrade("conversation", row.conversation) }
      );
    },

    async conversation(id) {
      if (!UUID.test(id)) return undefined;
      const found = db.selectFrom("coffer.conversations").select("record").where("id", "=", id);
      return (await records("conversation", found))[0];
    },

    async conversations({ channel, laneId, number, ...page }) {
      const eb = expressionBuilder<Tables, "coffer.conversations">();
      const search = {
        keys: { lane_id: laneId, channel },
        filters: [number !== undefined && eb("number", "=", eb.cast<number>(eb.val(number), "numeric"))],
      };
      const rising = page.after !== undefined;
      const found = await records(
        "conversation",
        historyPage(db, "coffer.conversations", search, { ...page, rising }),
      );
      return rising ? found.reverse() : found;
    },

    async turns({ text, person, limit, before, after, ...query }) {
      const { id, channel, conversationId, states, since, until, latest } = query;
      const ids = [id, conversationId].filter((given) => given !== undefined);
      const pairings = person === undefined ? undefined : await readPairings(db, { channel, person });
      if (limit < 1 || states?.length === 0 || pairings?.length === 0) return [];
      if (!ids.every((given) => UUID.test(given))) return [];
      const filter = { ...query, peerIds: pairings?.map(({ peerId }) => peerId) };
      const page = { limit, before, after };
      if (latest || [text, person, since, until].some((given) => given !== undefined)) {
        return searchTurns(db, filter, text ?? "", page);
      }
      const rising = after !== undefined;
      const turns = (await readTurns(db, filter, { ...page, rising })).map(({ turn }) => turn);
      return rising ? turns.reverse() : turns;
    },

    async usage({ channel, peerId, person, sinceDay, byDay }) {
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
          fn.sum<number | null>("cost_usd").as("costUsd"),
        ])
        .groupBy(groups);
      if (person === undefined || peerId !== undefined) totals = totals.where("peer_id", "=", peerId ?? "");
      if (person !== undefined) {
        const peers = db.selectFrom("coffer.pairings").select("peer_id").where("person", "=", person);
        totals = totals.where(sql<boolean>`peer_id = any(array${peers})`);
      }
      if (channel !== undefined) totals = totals.where("channel", "=", channel);
      if (sinceDay !== undefined) totals = totals.where("day", ">=", sql<string>`${sinceDay}::text::date`);
      for (const group of groups) totals = totals.orderBy(group, (order) => order.nullsFirst());
      return (await totals.execute()).map(({ costUsd, ...row }) => ({
        ...row,
        ...(costUsd !== null && { costUsd }),
      }));
    },
  };
}

async function records<Kind extends keyof Records>(
  kind: Kind,
  query: { execute(): Promise<{ record: Records[Kind] }[]> },
): Promise<Records[Kind][]> {
  return (await query.execute()).map((row) => upgrade(kind, row.record));
}

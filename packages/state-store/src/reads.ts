import type { ChannelSummary, Store, Turn } from "@coffer/channel-core";
import { expressionBuilder, type Kysely, sql } from "kysely";
import { newest, UUID } from "./history-page.ts";
import { isOpen } from "./net-effect.ts";
import type { Tables } from "./schema/tables.ts";
import { type Records, upgrade } from "./schema/upgrade.ts";

type Reads = Omit<Store, "acquire" | "submit" | "prune" | "auditTrail">;

/** The reads of the store contract, one round trip each. */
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

    conversations({ channel, laneId, number, ...page }) {
      const eb = expressionBuilder<Tables, "coffer.conversations">();
      const search = {
        keys: { lane_id: laneId, channel },
        filters: [number !== undefined && eb("number", "=", eb.cast<number>(eb.val(number), "numeric"))],
      };
      return records("conversation", newest(db, "coffer.conversations", search, page));
    },

    async turns({ id, channel, laneId, conversationId, states, retried, ...page }) {
      const ids = [id, conversationId].filter((given) => given !== undefined);
      if (states?.length === 0 || !ids.every((given) => UUID.test(given))) return [];
      const eb = expressionBuilder<Tables, "coffer.turns">();
      const search = {
        keys: { id, conversation_id: conversationId, lane_id: laneId, channel },
        filters: [
          states !== undefined && eb("state", "in", states),
          retried !== undefined && eb("retried", "=", retried),
        ],
        hints: [
          states?.every(isOpen) === true && eb.ref("is_open"),
          (retried === true || states?.includes("done") === false) &&
            eb.or([eb("state", "<>", sql.lit("done")), eb.ref("retried")]),
        ],
      };
      return (await newest(db, "coffer.turns", search, page).execute()).map(toTurn);
    },

    async usage({ channel, peerId, sinceDay, byDay }) {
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
        .where("peer_id", "=", peerId ?? "")
        .groupBy(groups);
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

function toTurn({ record, retried }: Pick<Tables["coffer.turns"], "record" | "retried">): Turn {
  return { ...upgrade("turn", record), retried };
}

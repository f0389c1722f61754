import { setTimeout as sleep } from "node:timers/promises";
import { serverStore } from "@coffer/state-store";
import pg from "pg";
import { CHANNEL, type CofferBot, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage, ownerAt } from "../rig/stage.ts";
import { time, typicalTime } from "../rig/statistics.ts";
import { runCoffer } from "./commands.ts";
import { seedDatabase } from "./seed.ts";
import { usualAndTenfold } from "./sizes.ts";

const CHATS = 100;
const EXPIRED_BEFORE_MS = 328 * 24 * 3_600_000;

const SEARCHES = {
  "a common word": ["the", "gateway", "的", "消息"],
  "a word that no turn has": ["zebra", "麒麟", "7f3a9c1", "thethe"],
  "a phrase that some turns have": ["the audit log", "is not", "请稍后"],
  "common words in an order that no turn has": [
    "returns the server",
    "the the and the",
    "of of",
    "a a",
    "a a a",
    "a the",
    "to to",
    "in the of the",
    "and the gateway is the agent of the",
    "的的了的",
  ],
};

// The history's own tables are the same in both versions.
const BACK_TO_VERSION_1 = `
  drop table coffer.pairings, coffer.search_segments, coffer.search_terms, coffer.records;
  drop function coffer.keep_pairing cascade;
  alter table coffer.pairing_codes rename code_hash to hash;
  alter table coffer.daily_usage drop column cost_usd;
  delete from coffer.migrations where name like 'state%' and (name, version) <> ('state', 1)`;

export const upkeep: Measure = {
  name: "upkeep",
  title: "Migration, search, erasure and retention",
  note:
    `A year of turns from ${CHATS} people, in English and Chinese, on a Postgres server. A search asks for 50 turns, ` +
    "and its row gives the slowest text of its kind. Retention removes the oldest tenth.",
  repeats: 1,
  columns: usualAndTenfold(100_000, "turns", async (lab, turns) => {
    const database = await seedDatabase(lab, { chats: CHATS, turns, turnsPerConversation: 50 });
    const upgrade = await timeUpgrade(lab, database);
    const { bot } = await openStage(lab, coffer, { agent: "model", database }, 0);
    return [...upgrade, ...(await timeSearches(lab, bot)), ...(await timeDeletions(lab, bot, database))];
  }),
};

async function timeUpgrade(lab: Lab, database: string): Promise<Figure[]> {
  const client = new pg.Client(database);
  await client.connect();
  lab.defer(() => client.end());
  await client.query(BACK_TO_VERSION_1);
  const store = await lab.own(serverStore(database));
  const migrationMs = await time(() => store.ready());
  const indexingMs = await time(() => store.indexTurns());
  await client.query("vacuum analyze coffer.search_terms");
  const megabytes = async (table: string): Promise<number> =>
    (await client.query("select pg_total_relation_size($1) as size", [table])).rows[0].size / 2 ** 20;
  return [
    figure("migration from schema 1", migrationMs, "ms"),
    figure("indexing all turns afterwards", indexingMs, "ms"),
    figure("the turns on disk", await megabytes("coffer.ended_turns"), "MB"),
    figure("the search index on disk", await megabytes("coffer.search_terms"), "MB"),
  ];
}

async function timeSearches(lab: Lab, bot: CofferBot): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [kind, texts] of Object.entries(SEARCHES)) {
    let slowest = { text: "", ms: 0 };
    for (const text of texts) {
      const path = `/api/turns?limit=50&q=${encodeURIComponent(text)}`;
      const ms = await typicalTime(async () => (await bot.api(path)).json());
      if (ms > slowest.ms) slowest = { text, ms };
    }
    const commandMs = await typicalTime(() => runCoffer(lab, bot, "history", "--search", slowest.text), 3);
    figures.push(figure(`API: ${kind}`, slowest.ms, "ms"), figure(`command: ${kind}`, commandMs, "ms"));
  }
  return figures;
}

async function timeDeletions(lab: Lab, bot: CofferBot, database: string): Promise<Figure[]> {
  const store = await lab.own(serverStore(database));
  const sender = ownerAt(1).id;
  const person = { channel: CHANNEL, person: `sender:${sender}`, limit: 1 };
  if ((await store.turns(person)).length === 0) throw new Error("The person to erase has no turn.");

  let peak = 0;
  let isErasing = true;
  const erasure = time(() => runCoffer(lab, bot, "forget", CHANNEL, "--sender", sender, "--yes"));
  const ended = erasure.catch(() => {}).then(() => (isErasing = false));
  while (isErasing) {
    peak = Math.max(peak, residentMegabytes(bot.pid));
    await Promise.race([ended, sleep(1000)]);
  }
  const erasureMs = await erasure;
  if ((await store.turns(person)).length > 0) throw new Error("The erased person still has a turn.");

  const before = new Date(Date.now() - EXPIRED_BEFORE_MS);
  const expired = { turns: 0, records: 0 };
  const turnsMs = await time(async () => Object.assign(expired, await store.expireTranscripts(before)));
  const auditMs = await time(async () =>
    Object.assign(expired, { records: await store.audit.expire(before) }),
  );
  if (expired.turns === 0 || expired.records === 0) throw new Error("Nothing expired.");
  return [
    figure("coffer forget, one person", erasureMs, "ms"),
    figure("most memory meanwhile", peak, "MB"),
    figure("expiring transcripts", turnsMs, "ms"),
    figure("turns expired", expired.turns, ""),
    figure("expiring audit records", auditMs, "ms"),
    figure("audit records expired", expired.records, ""),
  ];
}

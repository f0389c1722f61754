import { serverStore } from "@coffer/state-store";
import { CHANNEL, type CofferBot, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage, type Stage } from "../rig/stage.ts";
import { median, typicalTime } from "../rig/statistics.ts";
import { oneByOne, replyMs, restartToReplyMs } from "../rig/workloads.ts";
import { runCoffer } from "./commands.ts";
import { consolePages } from "./console-pages.ts";
import { type History, seedDatabase } from "./seed.ts";
import { usualAndTenfold } from "./sizes.ts";

const NOTE =
  "A year of generated turns, with their audit records, on a Postgres server. " +
  "Turns go through builtin, which reads the history. Console pages are timed where Chromium is installed.";

const CHAT_COMMANDS = { "/status": /^Agent:/, "/history": /\(active\)/, "/usage": /\d+ turns/ };

// ID stands for a conversation's id, and SENDER for its owner's.
const REPORTS = [
  "status",
  "usage",
  "usage --by-day",
  "history",
  "history ID",
  "audit",
  "audit --sender SENDER --since 30d",
  "audit --agent absent",
  "audit --limit 0 --csv",
  "audit verify",
];
const ROUTES = [
  "GET /readyz",
  "GET /metrics",
  "GET /api/status",
  "GET /api/usage",
  "GET /api/usage?by=day",
  "GET /api/conversations",
  "GET /api/conversations/ID",
  "GET /api/conversations/ID/turns?replies=styled",
  "GET /api/turns",
  "GET /api/turns?q=gateway",
  "GET /api/turns?q=zebra",
  "GET /api/conversations?order=activity",
  "GET /api/turns?state=error,interrupted",
  "GET /api/chat",
  "GET /api/audit",
  "GET /api/audit?type=CHANNEL_PAIRED",
  "GET /api/audit?until=180d",
  "GET /api/backup",
  "POST /api/audit/verify",
  `POST /api/channels/${CHANNEL}/pairing-codes`,
];

export const longConversation: Measure = {
  name: "long-conversation",
  title: "A long conversation",
  note: NOTE,
  repeats: 1,
  columns: usualAndTenfold(500, "turns", (lab, turns) =>
    timeEverything(lab, { chats: 1, turns, turnsPerConversation: turns }),
  ),
};

export const largeDatabase: Measure = {
  name: "large-database",
  title: "A large database",
  note: NOTE,
  repeats: 1,
  columns: usualAndTenfold(100_000, "turns", (lab, turns) =>
    timeEverything(lab, { chats: lab.scaled(100), turns, turnsPerConversation: 50 }),
  ),
};

async function timeEverything(lab: Lab, history: History): Promise<Figure[]> {
  const database = await seedDatabase(lab, history);
  await (await lab.own(serverStore(database))).indexTurns();
  const stage = await openStage(lab, coffer, { agent: "model", database }, history.chats);
  const { bot, traffic, owner } = stage;
  const conversation = await seededConversation(stage, history);
  const filled = (text: string): string => text.replace("ID", conversation).replace("SENDER", owner.id);

  const figures = [
    figure("restart to first reply", await restartToReplyMs(stage), "ms"),
    figure("a turn", median((await oneByOne(stage, lab.scaled(20))).map(replyMs)), "ms"),
  ];
  const add = async (label: string, action: () => Promise<unknown>): Promise<void> => {
    figures.push(figure(label, await typicalTime(action, lab.scaled(5)), "ms"));
  };
  for (const [command, answer] of Object.entries(CHAT_COMMANDS)) {
    await add(command, () => traffic.command(owner, command, answer));
  }
  for (const report of REPORTS) {
    await add(`coffer ${report}`, () => runCoffer(lab, bot, ...filled(report).split(" ")));
  }
  for (const route of ROUTES) await add(route, () => call(bot, filled(route)));
  for (const [name, load] of await consolePages(lab, bot, conversation)) await add(`console: ${name}`, load);
  return [...figures, figure("memory after all that", residentMegabytes(bot.pid), "MB")];
}

/** The newest one's id, once the gateway has shown that it sees all the turns that were seeded. */
async function seededConversation({ bot, traffic }: Stage<CofferBot>, history: History): Promise<string> {
  const usage = (await (await bot.api("/api/usage")).json()) as { turns: number }[];
  const turns = usage.reduce((sum, row) => sum + row.turns, 0);
  const [newest] = (await (await bot.api("/api/conversations?limit=1")).json()) as { id: string }[];
  if (newest && turns >= history.turns) return newest.id;
  throw traffic.failure(`The gateway counts ${turns} of the ${history.turns} turns that were seeded.`);
}

async function call(bot: CofferBot, route: string): Promise<void> {
  const [method, path = ""] = route.split(" ");
  const response = await bot.api(path, method === "POST" ? {} : undefined);
  await response.body?.pipeTo(new WritableStream());
}

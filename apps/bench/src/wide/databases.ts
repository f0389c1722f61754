import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startTcpProxy } from "@coffer/testkit/postgres";
import { coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import { CHATS, MESSAGES_EACH, speedFigures } from "../measures/speed.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { median, repeat } from "../rig/statistics.ts";
import {
  finishMs,
  oneByOne,
  PAUSE_MS,
  replyMs,
  restartToReplyMs,
  turnsPerSecond,
  warmUp,
} from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

export const distantDatabase: Measure = {
  name: "distant-database",
  title: "A distant database",
  note: "A proxy adds this much to each round trip, and counts them on all connections, heartbeats included.",
  repeats: 1,
  columns: [5, 50].map((delayMs) => ({
    heading: `${delayMs} ms away`,
    contender: "coffer",
    trial: (lab) => throughProxy(lab, delayMs),
  })),
};

export const embeddedDatabase: Measure = {
  name: "embedded",
  title: "The embedded database",
  note: "The load of `instant`, then more of it up to that many turns. Its size includes the write-ahead log.",
  repeats: 1,
  columns: usualAndTenfold(10_000, "turns", async (lab, turns) => {
    const stage = await openStage(lab, coffer, { agent: "echo", database: "embedded" }, lab.scaled(CHATS));
    const { bot, traffic, owners } = stage;
    const data = join(bot.gateway.home, "data");
    const emptyMegabytes = megabytesIn(data);
    const atFirst = await speedFigures(lab, stage);
    const floods = Math.max(Math.ceil((turns - traffic.replied) / (owners.length * MESSAGES_EACH)), 1);
    const rates = await repeat(floods, () => turnsPerSecond(stage, MESSAGES_EACH));
    return [
      ...atFirst,
      figure("throughput from then on, median", median(rates), "turns/s"),
      figure("throughput from then on, worst", Math.min(...rates), "turns/s"),
      figure("memory at the end", residentMegabytes(bot.pid), "MB"),
      figure("turns stored", traffic.replied, ""),
      figure("on disk before any turn", emptyMegabytes, "MB"),
      figure("on disk at the end", megabytesIn(data), "MB"),
      figure("restart to first reply", await restartToReplyMs(stage), "ms"),
    ];
  }),
};

async function throughProxy(lab: Lab, delayMs: number): Promise<Figure[]> {
  const proxy = await lab.own(startTcpProxy(await lab.createDatabase()));
  const stage = await openStage(lab, coffer, { agent: "echo", database: proxy.url }, lab.scaled(CHATS));
  await warmUp(stage);
  await sleep(PAUSE_MS);
  proxy.delay(delayMs);

  let counted = proxy.roundTrips;
  const roundTripsPer = (turns: number): number => {
    const since = proxy.roundTrips - counted;
    counted = proxy.roundTrips;
    return since / turns;
  };
  // Long enough for the commit that follows a summary, which would hold up the next message's.
  const pauseMs = 2 * delayMs + PAUSE_MS;
  const exchanges = await oneByOne(stage, lab.scaled(50), pauseMs);
  await sleep(pauseMs);
  const alone = roundTripsPer(exchanges.length);
  const rate = await turnsPerSecond(stage, MESSAGES_EACH);
  return [
    figure("message to reply, p50", median(exchanges.map(replyMs)), "ms"),
    figure("message to end of turn, p50", median(exchanges.map(finishMs)), "ms"),
    figure("round trips per turn, one at a time", alone, ""),
    figure("throughput", rate, "turns/s"),
    figure("round trips per turn, under that load", roundTripsPer(stage.owners.length * MESSAGES_EACH), ""),
    figure("restart to first reply", await restartToReplyMs(stage), "ms"),
  ];
}

function megabytesIn(directory: string): number {
  const sizes = readdirSync(directory, { recursive: true, encoding: "utf8" }).map(
    (path) => statSync(join(directory, path), { throwIfNoEntry: false })?.size ?? 0,
  );
  return sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
}

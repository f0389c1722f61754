import { setTimeout as sleep } from "node:timers/promises";
import { coffer } from "../contenders/coffer.ts";
import { figure, type Measure } from "../measure.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { percentile, time, typicalTime } from "../rig/statistics.ts";
import { finishMs, flood, oneByOne, replyMs, restartToReplyMs, turnsPerSecond } from "../rig/workloads.ts";
import { runCoffer } from "./commands.ts";
import { usualAndTenfold } from "./sizes.ts";

const SLOW_AGENT_MS = 5000;

export const manyChats: Measure = {
  name: "many-chats",
  title: "Many paired chats",
  note: "Each is paired with a code of its own. Latency is timed after the restart, on chats not yet in memory.",
  repeats: 1,
  columns: usualAndTenfold(1000, "chats", async (lab, chats) => {
    const began = performance.now();
    const stage = await openStage(lab, coffer, { agent: "echo" }, chats);
    const pairingMs = performance.now() - began;
    const rate = await turnsPerSecond(stage, 1);
    const busy = residentMegabytes(stage.bot.pid);
    const restartMs = await restartToReplyMs(stage);
    const fresh = residentMegabytes(stage.bot.pid);
    const latencies = (await oneByOne(stage, lab.scaled(200))).map(replyMs);
    return [
      figure("starting and pairing them all", pairingMs, "ms"),
      figure("a first message from each, at once", rate, "turns/s"),
      figure("memory after that", busy, "MB"),
      figure("restart to first reply", restartMs, "ms"),
      figure("memory after the restart", fresh, "MB"),
      figure("message to reply, p50", percentile(latencies, 50), "ms"),
      figure("message to reply, p99", percentile(latencies, 99), "ms"),
      figure("coffer status", await typicalTime(() => runCoffer(lab, stage.bot, "status")), "ms"),
    ];
  }),
};

export const manyTurns: Measure = {
  name: "many-turns",
  title: "Many turns at once",
  note: `One message from each chat in the same instant, to an agent that takes ${SLOW_AGENT_MS / 1000} s.`,
  repeats: 1,
  columns: usualAndTenfold(100, "turns", async (lab, turns) => {
    const thinkMs = SLOW_AGENT_MS;
    const stage = await openStage(lab, coffer, { agent: "echo", thinkMs }, turns);
    const { bot, traffic, owner } = stage;
    const before = residentMegabytes(bot.pid);
    const exchanges = flood(stage, 1);
    await sleep(thinkMs / 2);
    const statusMs = await time(() => traffic.command(owner, "/status", /^Agent:/));
    const during = residentMegabytes(bot.pid);
    await traffic.drain();
    return [
      figure("added to the agent's time, p50", percentile(exchanges.map(replyMs), 50) - thinkMs, "ms"),
      figure("added to the agent's time, p99", percentile(exchanges.map(replyMs), 99) - thinkMs, "ms"),
      figure("added by the last summary", percentile(exchanges.map(finishMs), 100) - thinkMs, "ms"),
      figure("/status meanwhile", statusMs, "ms"),
      figure("memory before", before, "MB"),
      figure("memory meanwhile", during, "MB"),
      figure(
        "restart to first reply, less the agent's time",
        (await restartToReplyMs(stage)) - thinkMs,
        "ms",
      ),
    ];
  }),
};

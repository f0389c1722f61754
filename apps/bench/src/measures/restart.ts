import { setTimeout as sleep } from "node:timers/promises";
import { coffer } from "../contenders/coffer.ts";
import type { Contender } from "../contenders/contender.ts";
import { openclaw } from "../contenders/openclaw.ts";
import { chatSdk, grammy } from "../contenders/peers.ts";
import { figure, type Measure, type Trial } from "../measure.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { oneByOne, restartToReplyMs } from "../rig/workloads.ts";
import { atMost, sideBySide } from "./side-by-side.ts";

// Time for a bot to confirm its last message, which it would otherwise be sent again.
const BEFORE_STOP_MS = 300;

export const restart: Measure = {
  name: "restart",
  title: "Restart",
  note:
    "From starting the process on existing state to the scripted model's reply to a waiting message. " +
    "Coffer and OpenClaw use their embedded databases; Chat SDK's Postgres is already up and not counted. " +
    "Memory is read 2 s later, and 2 minutes later for OpenClaw, which also runs a whole agent loop.",
  repeats: 3,
  columns: sideBySide({
    coffer: trial((lab, telegram, setup) => coffer(lab, telegram, { ...setup, database: "embedded" })),
    openclaw: trial(openclaw),
    "chat-sdk": trial(chatSdk("queue")),
    grammy: trial(grammy),
  }),
};

function trial(contender: Contender): Trial {
  return async (lab) => {
    const stage = await openStage(lab, contender, { agent: "model" });
    await oneByOne(stage, 2);
    await sleep(BEFORE_STOP_MS);
    const ms = await restartToReplyMs(stage);
    await sleep(lab.scaled(stage.bot.settleMs));
    return [
      figure("start to first reply", ms, "ms", atMost(1 / 20, "openclaw")),
      figure("idle memory", residentMegabytes(stage.bot.pid), "MB", atMost(1 / 5, "openclaw")),
    ];
  };
}

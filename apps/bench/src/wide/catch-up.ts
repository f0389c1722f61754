import { setTimeout as sleep } from "node:timers/promises";
import type { ChatPlatform } from "@coffer/testkit";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { coffer } from "../contenders/coffer.ts";
import { figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { startOn } from "../rig/stage.ts";
import { flood } from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

const CHATS = 10;
/** The messages are then a backlog, and Discord allows a new session. */
const AWAY_MS = 5500;
const SAMPLE_EVERY_MS = 500;

interface Outage {
  readonly platform: ChatPlatform;
  isListening(): boolean;
  /** What `act` says is only in the history. */
  miss(act: () => void): void;
}

export const slackCatchUp: Measure = catchUp("Slack", async (lab) => {
  const platform = await lab.own(startSlackSimulator({ mode: "socket" }));
  return { platform, isListening: () => platform.socketCount() > 0, miss: platform.withoutEvents };
});

export const discordCatchUp: Measure = catchUp("Discord", async (lab) => {
  const platform = await lab.own(startDiscordSimulator({ logCalls: false }));
  const miss = (act: () => void): void => {
    platform.expireSession();
    act();
  };
  return { platform, isListening: platform.connected, miss };
});

function catchUp(name: string, startPlatform: (lab: Lab) => Promise<Outage>): Measure {
  return {
    name: `${name.toLowerCase()}-catch-up`,
    title: `Catching up on ${name}`,
    note:
      `The messages are sent in ${CHATS} private chats while the gateway is stopped, and only the history has them. ` +
      "Each is a turn of the instant agent. Times are from the gateway's start, and the simulator sets no rate limit.",
    repeats: 1,
    columns: usualAndTenfold(1000, "messages", async (lab, messages) => {
      const { platform, isListening, miss } = await startPlatform(lab);
      const stage = await startOn(
        platform,
        await coffer(lab, platform, { agent: "echo" }),
        CHATS,
        isListening,
      );
      const { bot, traffic } = stage;
      await bot.stop();
      let missed: ReturnType<typeof flood> = [];
      miss(() => {
        missed = flood(stage, Math.ceil(messages / CHATS));
      });
      await sleep(AWAY_MS);

      const began = performance.now();
      await bot.start();
      const memory: number[] = [];
      const sampler = setInterval(() => memory.push(residentMegabytes(bot.pid)), SAMPLE_EVERY_MS);
      await traffic.drain().finally(() => clearInterval(sampler));
      const allMs = performance.now() - began;
      const firstMs = Math.min(...missed.map(({ repliedAt }) => repliedAt)) - began;
      return [
        figure("to the first reply", firstMs, "ms"),
        figure("to the end of the last turn", allMs, "ms"),
        figure("throughput after the first reply", (missed.length * 1000) / (allMs - firstMs), "turns/s"),
        figure("most memory seen", Math.max(...memory, residentMegabytes(bot.pid)), "MB"),
      ];
    }),
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Status } from "@coffer/admin-api/client";
import type { ChatPlatform } from "@coffer/testkit";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { CHANNEL, type CofferBot, coffer } from "../contenders/coffer.ts";
import { figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { startOn } from "../rig/stage.ts";
import { STALL_MS } from "../rig/traffic.ts";
import { flood } from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

const CHATS = 10;
/** The messages are then a backlog, and Discord allows a new session. */
const AWAY_MS = 5500;
const SAMPLE_EVERY_MS = 200;
const NEVER_MS = 3_600_000;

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
      "The time is from the gateway's start until all are stored as turns. The agent never answers, since the " +
      "platform's limit on sending would then set the pace.",
    repeats: 1,
    columns: usualAndTenfold(1000, "messages", async (lab, size) => {
      const { platform, isListening, miss } = await startPlatform(lab);
      const bot = await coffer(lab, platform, { agent: "echo", thinkMs: NEVER_MS });
      const stage = await startOn(platform, bot, CHATS, isListening);
      const each = Math.ceil(size / CHATS);
      await bot.stop();
      miss(() => flood(stage, each));
      await sleep(AWAY_MS);

      const began = performance.now();
      await bot.start();
      const startMs = performance.now() - began;
      let mostMegabytes = 0;
      for (let stored = 0; stored !== each * CHATS; stored = await openTurns(bot)) {
        if (performance.now() - began > STALL_MS)
          throw stage.traffic.failure(`${stored} turns were stored for ${each * CHATS} messages.`);
        await sleep(SAMPLE_EVERY_MS);
        mostMegabytes = Math.max(mostMegabytes, residentMegabytes(bot.pid));
      }
      const allMs = performance.now() - began;
      await bot.kill();
      return [
        figure("until all are stored", allMs, "ms"),
        figure("of which the gateway's start", startMs, "ms"),
        figure("most memory seen", mostMegabytes, "MB"),
      ];
    }),
  };
}

async function openTurns(bot: CofferBot): Promise<number> {
  const { channels } = (await (await bot.api("/api/status?agents=false")).json()) as Status;
  const { queued = 0, running = 0 } = channels.find(({ name }) => name === CHANNEL) ?? {};
  return queued + running;
}

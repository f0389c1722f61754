import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type CofferBot, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import { scriptedCli } from "../measures/agent-turns.ts";
import type { Lab } from "../rig/lab.ts";
import { processTree, residentMegabytes } from "../rig/processes.ts";
import { openStage, type Stage } from "../rig/stage.ts";
import { repeat } from "../rig/statistics.ts";
import { flood } from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

const CHATS = 60;
const MINUTES = 60;
// Long enough for idle connections to close, and for V8 to give memory back.
const REST_MS = 40_000;

export const hour: Measure = {
  name: "hour",
  title: "An hour's traffic, without the pauses",
  note:
    `${CHATS} chats with tool calls. Each minute also brings commands, a file, strangers, a scrape and a ` +
    "Claude Code turn, and every tenth a new Claude Code conversation. Idle agents end after 1 s. " +
    `The first reading follows one such minute, and both follow a rest of ${REST_MS / 1000} s.`,
  repeats: 1,
  columns: usualAndTenfold(3600, "turns", async (lab, turns) => {
    const agents = {
      main: { type: "echo", tools: 3 },
      claude: { type: "claude_code", ...(await scriptedCli(lab, "claude_code")) },
    };
    const config = { agents, processes: { idle_timeout: "1s" } };
    const stage = await openStage(lab, coffer, { agent: "echo", config }, lab.scaled(CHATS) + 1);
    await stage.traffic.command(stage.owner, "/agent claude", /^Switched/);
    const minutes = lab.scaled(MINUTES);
    const each = Math.ceil(turns / minutes / (stage.owners.length - 1));

    await playMinute(stage, 0, each);
    const before = await restingFigures(lab, stage.bot, "before");
    const peaks = await repeat(minutes, (minute) => playMinute(stage, minute + 1, each));
    const after = await restingFigures(lab, stage.bot, "after");
    const pairs = before.flatMap((first, index) => [first, ...after.slice(index, index + 1)]);
    return [...pairs, figure("memory at its highest", Math.max(...peaks), "MB")];
  }),
};

/** Resolves with the memory in use at its end. */
async function playMinute(stage: Stage<CofferBot>, minute: number, each: number): Promise<number> {
  const { bot, telegram, traffic, owner: coder } = stage;
  const owners = stage.owners.slice(1);
  const busiest = owners[minute % owners.length] ?? coder;
  if (minute % 10 === 0) await traffic.command(coder, "/new", /^New conversation/);
  await traffic.command(busiest, "/new", /^New conversation/);
  await traffic.command(busiest, "/history", /\(active\)/);
  await traffic.turn(busiest, { files: [{ name: "notes.txt", content: Buffer.alloc(100_000, "notes ") }] });
  for (let index = 0; index < 20; index++) telegram.say({ id: `${900_000 + minute * 20 + index}` }, "Hello?");
  traffic.send(coder);
  flood({ ...stage, owners }, each);
  await traffic.drain();
  for (const path of ["/metrics", "/api/status"]) await (await bot.api(path)).text();
  return residentMegabytes(bot.pid);
}

async function restingFigures(lab: Lab, { pid }: CofferBot, when: string): Promise<Figure[]> {
  await sleep(lab.scaled(REST_MS));
  const onLinux = process.platform === "linux";
  return [
    figure(`memory ${when}`, residentMegabytes(pid), "MB"),
    figure(`processes ${when}`, processTree(pid).length, ""),
    ...(onLinux ? [figure(`open handles ${when}`, readdirSync(`/proc/${pid}/fd`).length, "")] : []),
  ];
}

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { CHANNEL, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import { scriptedCli } from "../measures/agent-turns.ts";
import type { Lab } from "../rig/lab.ts";
import { processTree } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { repeat } from "../rig/statistics.ts";

const PEOPLE = 6;
const TURNS = 5;
const REST_MS = 5000;
/** Linux reports processor time in hundredths of a second. */
const TICK_MS = 10;

export const activePeople: Measure = {
  name: "active-people",
  title: "What an active person costs",
  note:
    `One owner and ${PEOPLE} members, with the real CLI and the scripted model, on Linux. Figures cover the gateway ` +
    "and all of its processes. Memory is PSS, which counts a shared page once. No turn runs a tool.",
  repeats: 1,
  columns: [
    { heading: "Claude Code", contender: "coffer", trial: (lab) => costOfPeople(lab, "claude_code") },
    { heading: "Codex", contender: "coffer", trial: (lab) => costOfPeople(lab, "codex") },
  ],
};

async function costOfPeople(lab: Lab, type: "claude_code" | "codex"): Promise<Figure[]> {
  const config = { agents: { main: { type, ...(await scriptedCli(lab, type)) } }, plugins: [] };
  const { bot, traffic, owner } = await openStage(lab, coffer, { agent: "echo", config });
  const members = Array.from({ length: lab.scaled(PEOPLE) }, (_, index) => ({
    id: `${200_000 + index}`,
    name: "Member",
  }));
  // Pairing starts a member's agent, so it counts as part of their first turn.
  const join = async (): Promise<void> => {
    for (const member of members) {
      const invitation = await bot.api(`/api/channels/${CHANNEL}/invitations`, {});
      await traffic.command(member, ((await invitation.json()) as { code: string }).code, /^Paired/);
      await traffic.turn(member);
    }
  };
  const round = async (): Promise<void> => {
    for (const member of members) await traffic.turn(member);
  };
  const costEach = async (work: () => Promise<unknown>): Promise<number> => {
    const before = usage(bot.pid).cpuMs;
    await work();
    return (usage(bot.pid).cpuMs - before) / members.length;
  };

  await traffic.turn(owner);
  const restMs = lab.scaled(REST_MS);
  await sleep(restMs);
  const alone = usage(bot.pid).megabytes;
  const firstMs = await costEach(join);
  const warmMs = (await costEach(() => repeat(TURNS, round))) / TURNS;
  await sleep(restMs);
  const idleMs = await costEach(() => sleep(restMs));
  return [
    figure("memory with the owner alone", alone, "MB"),
    figure("memory for each member", (usage(bot.pid).megabytes - alone) / members.length, "MB"),
    figure("processor time of pairing and a first turn", firstMs, "ms"),
    figure("processor time of a later turn", warmMs, "ms"),
    figure("processor time for each idle second", idleMs / (restMs / 1000), "ms"),
  ];
}

/** Of a process and its descendants. The processor time includes children that have ended. */
function usage(root: number): { megabytes: number; cpuMs: number } {
  const total = { megabytes: 0, cpuMs: 0 };
  for (const { pid } of processTree(root)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
      for (const ticks of fields.slice(11, 15)) total.cpuMs += Number(ticks) * TICK_MS;
      total.megabytes +=
        Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0) / 1024;
    } catch (error) {
      // A descendant may have ended since it was listed.
      if (pid === root) throw error;
    }
  }
  return total;
}

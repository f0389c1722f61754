import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { claudePerTurn, claudeWarm } from "../contenders/bare-agents.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { markerFor } from "../rig/markers.ts";
import { processTree } from "../rig/processes.ts";
import { type Stage, untilPolling } from "../rig/stage.ts";
import { median, repeat } from "../rig/statistics.ts";
import { replyMs } from "../rig/workloads.ts";
import { bareTurnMs, openAgentStage, scriptedCli } from "./agent-turns.ts";
import { atMost, sideBySide } from "./side-by-side.ts";

/** About how long it takes to type a short prompt. */
const TYPING_MS = 2000;
const NEW_CONVERSATIONS = 10;
const TIMED = 3;
const LONG_TURNS = 40;
const FILLER = "Some words of an earlier message. ".repeat(100);

const FIRST_TURN = "first turn";
const AFTER_RESTART = "first turn after a restart";
const AFTER_COMMAND = "first turn after an idle timeout and a command";
const UNANNOUNCED = "first turn after an idle timeout, with no warning";

export const claudeNew: Measure = {
  name: "claude-new",
  title: "Claude Code, new conversations",
  note:
    `The median of ${TIMED} turns, each sent ${TYPING_MS / 1000} s after /new, with the sandbox on. ` +
    `Memory is the proportional set size of the gateway and all its processes, ${TYPING_MS / 1000} s after a turn. ` +
    `Each of the ${NEW_CONVERSATIONS} later conversations has one turn. It is measured on Linux only.`,
  repeats: 3,
  columns: sideBySide({ coffer: newThroughCoffer, "claude-per-turn": newBare }),
};

export const claudeResume: Measure = {
  name: "claude-resume",
  title: "Claude Code, a long conversation with no process",
  note:
    `The conversation has ${LONG_TURNS} turns of ${FILLER.length.toLocaleString("en")} characters. The prompt is sent ` +
    `${TYPING_MS / 1000} s after the restart or the command, which is /status. The process is killed in place of a ` +
    "timeout, and the bare CLI runs with --resume.",
  repeats: 3,
  columns: sideBySide({ coffer: resumeThroughCoffer, "claude-per-turn": resumeBare }),
};

async function turnAfter(stage: Stage, pauseMs: number): Promise<number> {
  await sleep(pauseMs);
  await untilPolling(stage);
  return replyMs(await stage.traffic.turn(stage.owner));
}

async function newThroughCoffer(lab: Lab): Promise<Figure[]> {
  const stage = await openAgentStage(lab, "claude_code");
  const settledMegabytes = () =>
    sleep(lab.scaled(TYPING_MS)).then(() => proportionalMegabytes(stage.bot.pid));
  const firstTurn = async (pauseMs: number): Promise<number> => {
    await stage.traffic.command(stage.owner, "/new", /new conversation/i);
    return turnAfter(stage, pauseMs);
  };
  await turnAfter(stage, 0);
  const one = await settledMegabytes();
  await repeat(NEW_CONVERSATIONS - TIMED, () => firstTurn(0));
  const times = await repeat(TIMED, () => firstTurn(lab.scaled(TYPING_MS)));
  const ten = await settledMegabytes();
  const speed = figure(FIRST_TURN, median(times), "ms", atMost(1 / 3, "claude-per-turn"));
  if (!one || !ten) return [speed];
  return [
    speed,
    figure("memory with one conversation", one, "MB"),
    figure("memory after ten /new", ten, "MB"),
    figure("memory after ten /new, in percent of one", (100 * ten) / one, "", atMost(125)),
  ];
}

async function newBare(lab: Lab): Promise<Figure[]> {
  const launch = await scriptedCli(lab, "claude_code");
  const times = await repeat(1 + TIMED, async (index) => {
    const agent = await claudePerTurn(lab, launch);
    return bareTurnMs(agent, index).finally(agent.rest);
  });
  return [figure(FIRST_TURN, median(times.slice(1)), "ms")];
}

async function resumeThroughCoffer(lab: Lab): Promise<Figure[]> {
  const stage = await openAgentStage(lab, "claude_code");
  const { bot, traffic, owner } = stage;
  await repeat(lab.scaled(LONG_TURNS), () => {
    traffic.send(owner, undefined, FILLER);
    return traffic.drain();
  });
  const endAgents = async (): Promise<void> => {
    for (const { pid } of agentsOf(bot.pid)) process.kill(pid, "SIGTERM");
    while (processTree(bot.pid).length > 1) await sleep(50);
  };

  await endAgents();
  const unannounced = await turnAfter(stage, 0);
  await endAgents();
  await traffic.command(owner, "/status", /main/);
  const afterCommand = await turnAfter(stage, lab.scaled(TYPING_MS));
  await bot.stop();
  await bot.start();
  await untilPolling(stage);
  const afterRestart = await turnAfter(stage, lab.scaled(TYPING_MS));
  const goal = atMost(1 / 2, "claude-per-turn");
  return [
    figure(AFTER_RESTART, afterRestart, "ms", goal),
    figure(AFTER_COMMAND, afterCommand, "ms", goal),
    figure(UNANNOUNCED, unannounced, "ms"),
  ];
}

async function resumeBare(lab: Lab): Promise<Figure[]> {
  const launch = await scriptedCli(lab, "claude_code");
  const turns = lab.scaled(LONG_TURNS);
  const builder = await claudeWarm(lab, launch);
  await repeat(turns, (index) => builder.ask(`Please answer ${markerFor(index)} ${FILLER}`));
  const agent = await claudePerTurn(lab, launch, await builder.end?.());
  const ms = median(await repeat(TIMED, (index) => bareTurnMs(agent, turns + index)));
  return [AFTER_RESTART, AFTER_COMMAND, UNANNOUNCED].map((label) => figure(label, ms, "ms"));
}

function agentsOf(gateway: number): { pid: number }[] {
  return processTree(gateway).filter(
    ({ parent, command }) => parent === gateway && !command.includes("coffer-guard"),
  );
}

/** Of a process and its descendants, with each shared page counted once. Undefined where the system cannot say. */
function proportionalMegabytes(root: number): number | undefined {
  if (process.platform !== "linux") return undefined;
  const kibibytesOf = (pid: number): number =>
    Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]);
  return processTree(root).reduce((sum, { pid }) => sum + kibibytesOf(pid), 0) / 1024;
}

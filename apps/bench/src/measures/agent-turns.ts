import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentLaunch, scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import {
  type BareAgent,
  claudePerTurn,
  claudeWarm,
  codexServer,
  type StartBareAgent,
} from "../contenders/bare-agents.ts";
import { type CofferBot, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Goal, type Measure, type Trial } from "../measure.ts";
import { startEchoModel } from "../rig/echo-model.ts";
import type { Lab } from "../rig/lab.ts";
import { markerFor, markersIn } from "../rig/markers.ts";
import { BENCH } from "../rig/paths.ts";
import { openStage, type Stage } from "../rig/stage.ts";
import { median, repeat, time } from "../rig/statistics.ts";
import { oneByOne, PAUSE_MS, replyMs } from "../rig/workloads.ts";
import { atMost, sideBySide } from "./side-by-side.ts";

const WARM_UP_TURNS = 3;
const TIMED_TURNS = 15;
export const LAUNCHERS: Record<Bridge, typeof scriptedClaudeCode> = {
  claude_code: scriptedClaudeCode,
  codex: scriptedCodex,
};
const NOTE =
  `The median of ${TIMED_TURNS} turns of one conversation, with the real CLI and the scripted model. ` +
  "Only Coffer's time includes Telegram and a database; the others run from prompt to result.";

type Bridge = "claude_code" | "codex";

export const claude: Measure = {
  name: "claude",
  title: "Claude Code",
  note: NOTE,
  repeats: 3,
  columns: sideBySide({
    coffer: throughCoffer("claude_code", atMost(1 / 6, "claude-per-turn")),
    "claude-per-turn": bare("claude_code", claudePerTurn),
    "claude-warm": bare("claude_code", claudeWarm),
  }),
};

export const codex: Measure = {
  name: "codex",
  title: "Codex",
  note: `${NOTE} Under Coffer's default permissions, Codex starts its sandbox on every turn. The same profile is the one that a gateway gave it.`,
  repeats: 3,
  columns: sideBySide({
    coffer: throughCoffer("codex", atMost(1.2, "codex-profile")),
    "codex-profile": bare("codex", async (lab, launch) =>
      codexServer(lab, launch, await coffersProfile(lab, launch)),
    ),
    "coffer-allow": throughCoffer("codex", undefined, "allow"),
    "codex-server": bare("codex", codexServer),
  }),
};

/** The project's own copy of a CLI, in a throw-away home, pointed at the scripted model. */
export async function scriptedCli(lab: Lab, type: Bridge): Promise<AgentLaunch> {
  const model = await startEchoModel(lab);
  return LAUNCHERS[type](model.url, lab.scratchDirectory(), { from: BENCH });
}

/** A gateway whose one agent is that CLI. `settings` are the agent's, and `config` has other top-level keys. */
export async function openAgentStage(
  lab: Lab,
  type: Bridge,
  settings?: object,
  config?: object,
): Promise<Stage<CofferBot>> {
  const agents = { main: { type, ...(settings ?? (await scriptedCli(lab, type))) } };
  return openStage(lab, coffer, { agent: "echo", config: { agents, plugins: [], ...config } });
}

export async function bareTurnMs(agent: BareAgent, index: number): Promise<number> {
  const marker = markerFor(index);
  await agent.rest?.();
  await sleep(PAUSE_MS);
  return time(async () => {
    const reply = await agent.ask(`Please answer ${marker}`);
    if (!markersIn(reply ?? "").includes(marker)) throw new Error(`The CLI answered: ${reply}`);
  });
}

/** The permissions that a gateway starts a Codex thread with. It stays up, idle, since they name its files. */
async function coffersProfile(lab: Lab, launch: AgentLaunch): Promise<object> {
  const directory = lab.scratchDirectory();
  const [command, log] = [join(directory, "codex"), join(directory, "input")];
  writeFileSync(command, `#!/bin/sh\ntee -a '${log}' | '${launch.command}' "$@"\n`, { mode: 0o700 });
  await oneByOne(await openAgentStage(lab, "codex", { ...launch, command }), 1);
  const lines = readFileSync(log, "utf8").split("\n");
  const { cwd, config } = JSON.parse(lines.find((line) => line.includes('"thread/start"')) ?? "{}").params;
  const { permissions, default_permissions, projects, features } = config;
  if (!permissions) throw new Error("Codex has no sandbox on this machine.");
  return { cwd, config: { permissions, default_permissions, projects, features } };
}

function throughCoffer(type: Bridge, goal: Goal | undefined, permissions = "ask"): Trial {
  return async (lab) => {
    const stage = await openAgentStage(lab, type, { permissions, ...(await scriptedCli(lab, type)) });
    const exchanges = await oneByOne(stage, WARM_UP_TURNS + lab.scaled(TIMED_TURNS));
    return warmTurn(exchanges.map(replyMs), goal);
  };
}

function bare(type: Bridge, start: StartBareAgent): Trial {
  return async (lab) => {
    const agent = await start(lab, await scriptedCli(lab, type));
    const times = await repeat(WARM_UP_TURNS + lab.scaled(TIMED_TURNS), (index) => bareTurnMs(agent, index));
    return warmTurn(times);
  };
}

function warmTurn(times: readonly number[], goal?: Goal): Figure[] {
  return [figure("a warm turn", median(times.slice(WARM_UP_TURNS)), "ms", goal)];
}

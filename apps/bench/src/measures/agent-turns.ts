import { setTimeout as sleep } from "node:timers/promises";
import { type AgentLaunch, scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { claudePerTurn, claudeWarm, codexServer, type StartBareAgent } from "../contenders/bare-agents.ts";
import { coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Goal, type Measure, type Trial } from "../measure.ts";
import { startEchoModel } from "../rig/echo-model.ts";
import type { Lab } from "../rig/lab.ts";
import { markerFor, markersIn } from "../rig/markers.ts";
import { BENCH } from "../rig/paths.ts";
import { openStage } from "../rig/stage.ts";
import { median, repeat, time } from "../rig/statistics.ts";
import { oneByOne, PAUSE_MS, replyMs } from "../rig/workloads.ts";
import { atMost, sideBySide } from "./side-by-side.ts";

const WARM_UP_TURNS = 3;
const TIMED_TURNS = 15;
const LAUNCHERS = { claude_code: scriptedClaudeCode, codex: scriptedCodex };
const NOTE =
  `The median of ${TIMED_TURNS} turns of one conversation, with the real CLI and the scripted model. ` +
  "Only Coffer's time includes Telegram and a database; the others run from prompt to result.";

type Bridge = keyof typeof LAUNCHERS;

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
  note: `${NOTE} Under Coffer's default permissions, Codex starts its sandbox on every turn.`,
  repeats: 3,
  columns: sideBySide({
    coffer: throughCoffer("codex", atMost(1.2, "codex-server")),
    "coffer-allow": throughCoffer("codex", undefined, "allow"),
    "codex-server": bare("codex", codexServer),
  }),
};

/** The project's own copy of a CLI, in a throw-away home, pointed at the scripted model. */
export async function scriptedCli(lab: Lab, type: Bridge): Promise<AgentLaunch> {
  const model = await startEchoModel(lab);
  return LAUNCHERS[type](model.url, lab.scratchDirectory(), { from: BENCH });
}

function throughCoffer(type: Bridge, goal: Goal | undefined, permissions = "ask"): Trial {
  return async (lab) => {
    const agents = { main: { type, permissions, ...(await scriptedCli(lab, type)) } };
    const stage = await openStage(lab, coffer, { agent: "echo", config: { agents, plugins: [] } });
    const exchanges = await oneByOne(stage, WARM_UP_TURNS + lab.scaled(TIMED_TURNS));
    return warmTurn(exchanges.map(replyMs), goal);
  };
}

function bare(type: Bridge, start: StartBareAgent): Trial {
  return async (lab) => {
    const agent = await start(lab, await scriptedCli(lab, type));
    const times = await repeat(WARM_UP_TURNS + lab.scaled(TIMED_TURNS), async (index) => {
      const marker = markerFor(index);
      await agent.rest?.();
      await sleep(PAUSE_MS);
      return time(async () => {
        const reply = await agent.ask(`Please answer ${marker}`);
        if (!markersIn(reply ?? "").includes(marker)) throw new Error(`The CLI answered: ${reply}`);
      });
    });
    return warmTurn(times);
  };
}

function warmTurn(times: readonly number[], goal?: Goal): Figure[] {
  return [figure("a warm turn", median(times.slice(WARM_UP_TURNS)), "ms", goal)];
}

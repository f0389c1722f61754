import { type CofferBot, coffer } from "../contenders/coffer.ts";
import { type Figure, figure, type Measure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";
import { BENCH } from "../rig/paths.ts";
import { runToEnd } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { typicalTime } from "../rig/statistics.ts";

export const commands: Measure = {
  name: "commands",
  title: "Commands",
  note: "From starting the process to its exit, with the embedded database.",
  repeats: 1,
  columns: [{ heading: "Coffer", contender: "coffer", trial: timeCommands }],
};

/** Runs a `coffer` command in the gateway's home, and throws away what it prints. */
export function runCoffer(lab: Lab, { gateway }: CofferBot, ...args: string[]): Promise<void> {
  const { directory: cwd, env } = gateway;
  return runToEnd(lab, { command: process.execPath, args: [lab.settings.gateway, ...args], cwd, env });
}

async function timeCommands(lab: Lab): Promise<Figure[]> {
  const { bot, traffic, owner } = await openStage(lab, coffer, { agent: "model", database: "embedded" });
  await traffic.turn(owner);
  const timeCoffer = (command: string): Promise<number> => typicalTime(() => runCoffer(lab, bot, command));
  const timeModule = (source: string): Promise<number> => {
    const args = ["--input-type=module", "--eval", source];
    return typicalTime(() => runToEnd(lab, { command: process.execPath, args, cwd: BENCH, env: {} }));
  };

  const statusMs = await timeCoffer("status");
  await bot.stop();
  return [
    figure("node with nothing to do", await timeModule("0"), "ms"),
    figure("importing @coffer/channel-core", await timeModule('import "@coffer/channel-core"'), "ms"),
    figure("coffer --help", await timeCoffer("--help"), "ms"),
    figure("coffer status, gateway running", statusMs, "ms"),
    figure("coffer status, gateway stopped", await timeCoffer("status"), "ms"),
  ];
}

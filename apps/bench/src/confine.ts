import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Figure } from "./measure.ts";
import type { Lab } from "./rig/lab.ts";
import { startChild } from "./rig/processes.ts";

const TRIAL_SCRIPT = fileURLToPath(new URL("confined-trial.ts", import.meta.url));
const LOOPBACK_ONLY = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const env = { PATH: "/usr/bin:/bin:/usr/sbin:/sbin" };

/** Whether this machine lets a user make a network namespace. */
export function canConfine(): boolean {
  return spawnSync("unshare", [...LOOPBACK_ONLY, "true"], { env }).status === 0;
}

/** Runs a trial, with its simulator and model, where there is no network but a loopback of its own. */
export async function runConfined(lab: Lab, measure: string, contender: string): Promise<Figure[]> {
  const trial = [process.execPath, TRIAL_SCRIPT, measure, contender, JSON.stringify(lab.settings)];
  const args = [...LOOPBACK_ONLY, ...trial];
  const cwd = lab.scratchDirectory();
  const child = startChild(lab, { command: "unshare", args, cwd, env: { ...env, TMPDIR: cwd } });
  let printed = "";
  child.process.stdout.setEncoding("utf8").on("data", (text: string) => {
    printed += text;
  });
  if ((await child.ended) !== 0) throw new Error(child.output());
  return JSON.parse(printed);
}

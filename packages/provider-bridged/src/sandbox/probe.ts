import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import type { Environment } from "../process/environment.ts";
import { findCommand } from "../process/find-command.ts";

const PROBE_MS = 10_000;
const PROBE_ARGS = "--ro-bind / / --dev /dev --unshare-user --unshare-pid --unshare-net --proc /proc";
const UBUNTU_RESTRICTION = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const PACKAGES = { bwrap: "bubblewrap", socat: "socat" };

/**
 * Why no sandbox can run here, with what to install or set, or undefined if one can. On Linux it starts one
 * to find out. `programs` are those that the agent's sandbox needs on the `PATH` there.
 */
export async function sandboxProblem(
  environment: Environment,
  programs: readonly (keyof typeof PACKAGES)[] = ["bwrap", "socat"],
): Promise<string | undefined> {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux") return "Sandboxes need Linux or macOS.";
  const missing = programs.filter((name) => !findCommand(name, environment)).map((name) => PACKAGES[name]);
  if (missing.length > 0) {
    return `The sandbox needs ${missing.join(" and ")}. On Debian or Ubuntu, run "sudo apt install ${missing.join(" ")}".`;
  }
  const bwrap = findCommand("bwrap", environment);
  if (!bwrap) return undefined;
  try {
    await promisify(execFile)(bwrap, [...PROBE_ARGS.split(" "), "/bin/sh", "-c", ":"], {
      env: {},
      timeout: PROBE_MS,
    });
    return undefined;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    return `The system does not let a sandbox start (${(stderr || message).trim()}). ${remedy()}`;
  }
}

/** The warning of an agent that works on without a sandbox. */
export function unsandboxedWarning(agent: string, problem: string): string {
  return `${agent} has no sandbox here, so it asks before each command. ${problem}`;
}

function remedy(): string {
  if (existsSync("/.dockerenv") || existsSync("/run/.containerenv")) {
    return "Run the container with the security options seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.";
  }
  if (existsSync(UBUNTU_RESTRICTION) && readFileSync(UBUNTU_RESTRICTION, "utf8").trim() === "1") {
    return `Give bwrap an AppArmor profile that allows user namespaces, or run "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0".`;
  }
  return "Allow unprivileged user namespaces: see the sysctl settings user.max_user_namespaces and kernel.unprivileged_userns_clone.";
}

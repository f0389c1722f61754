import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import type { Translated } from "@coffer/agent-registry";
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
export async function whyNoSandbox(
  environment: Environment,
  programs: readonly (keyof typeof PACKAGES)[] = ["bwrap", "socat"],
): Promise<Translated | undefined> {
  if (process.platform === "darwin") return undefined;
  if (process.platform !== "linux")
    return { en: "Sandboxes need Linux or macOS.", zh: "沙箱需要 Linux 或 macOS。" };
  const missing = programs.filter((name) => !findCommand(name, environment)).map((name) => PACKAGES[name]);
  if (missing.length > 0) {
    const install = `sudo apt install ${missing.join(" ")}`;
    return {
      en: `The sandbox needs ${missing.join(" and ")}. On Debian or Ubuntu, run "${install}".`,
      zh: `沙箱需要 ${missing.join(" 和 ")}。在 Debian 或 Ubuntu 上，请运行“${install}”。`,
    };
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
    const cause = (stderr || message).trim();
    const { en, zh } = remedy();
    return {
      en: `The system does not let a sandbox start (${cause}). ${en}`,
      zh: `系统不允许启动沙箱（${cause}）。${zh}`,
    };
  }
}

/** The same in English, for the operator. */
export async function sandboxProblem(...given: Parameters<typeof whyNoSandbox>): Promise<string | undefined> {
  return (await whyNoSandbox(...given))?.en;
}

/** The warning of an agent that works on without a sandbox. */
export function unsandboxedWarning(agent: string, problem: string): string {
  return `${agent} has no sandbox here, so it asks before each command. ${problem}`;
}

function remedy(): Translated {
  if (existsSync("/.dockerenv") || existsSync("/run/.containerenv")) {
    return {
      en: "Run the container with the security options seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.",
      zh: "请用安全选项 seccomp=unconfined、apparmor=unconfined 和 systempaths=unconfined 运行容器。",
    };
  }
  if (existsSync(UBUNTU_RESTRICTION) && readFileSync(UBUNTU_RESTRICTION, "utf8").trim() === "1") {
    const lift = "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
    return {
      en: `Give bwrap an AppArmor profile that allows user namespaces, or run "${lift}".`,
      zh: `请为 bwrap 配置允许用户命名空间的 AppArmor 规则，或运行“${lift}”。`,
    };
  }
  return {
    en: "Allow unprivileged user namespaces: see the sysctl settings user.max_user_namespaces and kernel.unprivileged_userns_clone.",
    zh: "请允许非特权用户命名空间：参见 sysctl 设置 user.max_user_namespaces 和 kernel.unprivileged_userns_clone。",
  };
}

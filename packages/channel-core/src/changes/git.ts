import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";

/** Where systems install git. The operator's own `PATH` may name a directory that agents write to. */
const PATH = "/usr/local/bin:/opt/homebrew/bin:/usr/bin:/bin:/run/current-system/sw/bin";

/** How git is run. `env` is all of its environment, besides the `PATH`. */
export interface GitCall {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly signal: AbortSignal;
  readonly input?: string;
}

export function git(args: readonly string[], { cwd, env, signal, input }: GitCall): Promise<Buffer> {
  const options = {
    cwd,
    signal,
    env: { PATH, ...env },
    encoding: "buffer",
    maxBuffer: 2 * LIMITS.diffBytes,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === "ENOENT") reject(noGit());
      else reject(new Error(stderr.toString().trim().split("\n").at(-1) || error.message));
    });
    // Git's exit tells why it stopped reading.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The operator's own list of ignored files. It is the only one of their git settings that is used. */
export async function globalIgnoreFile(cwd: string, signal: AbortSignal): Promise<string> {
  const env = { HOME: homedir() };
  const named = await git(["config", "--global", "--path", "core.excludesFile"], { cwd, env, signal }).catch(
    () => "",
  );
  return named.toString().trim() || join(homedir(), ".config/git/ignore");
}

function noGit(): CofferError {
  return new CofferError("NO_GIT", {
    en: "git is not installed on the gateway's machine",
    zh: "网关所在的机器没有安装 git",
  });
}

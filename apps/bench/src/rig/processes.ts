import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { dirname } from "node:path";
import type { Lab } from "./lab.ts";

const KEPT_CHARACTERS = 2000;

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** All that the process gets, but for a `PATH` with this Node on it. */
  readonly env: Readonly<Record<string, string | undefined>>;
}

export interface Child {
  readonly pid: number;
  readonly process: ChildProcessWithoutNullStreams;
  /** Resolves with the exit code, or null after a signal. */
  readonly ended: Promise<number | null>;
  /** The end of what it has printed. */
  output(): string;
  /** `kill -9`, for it and its descendants. */
  kill(): Promise<unknown>;
}

export function startChild(lab: Lab, { command, args, cwd, env }: Command): Child {
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const child = spawn(command, args, { cwd, env: { PATH, ...env } });
  const pid = Number(child.pid);
  let output = "";
  const keep = (text: unknown): void => {
    output = `${output}${text}`.slice(-KEPT_CHARACTERS);
  };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", keep);
  for (const emitter of [child, child.stdin]) emitter.on("error", keep);
  const ended = new Promise<number | null>((resolve) => child.on("close", resolve));

  function kill(): Promise<unknown> {
    if (child.exitCode !== null || child.signalCode !== null) return ended;
    for (const member of processTree(pid)) {
      try {
        process.kill(member.pid, "SIGKILL");
      } catch {
        // It ended with its parent.
      }
    }
    return ended;
  }
  lab.defer(kill);
  return { pid, process: child, ended, output: () => output, kill };
}

/** Runs a command to its end, and rejects unless it succeeds. Output of any size is fine. */
export async function runToEnd(lab: Lab, command: Command): Promise<void> {
  const child = startChild(lab, command);
  child.process.stdin.end();
  if ((await child.ended) !== 0) throw new Error(`${command.args.join(" ")} failed:\n${child.output()}`);
}

/** A process and its descendants, parents first. */
export function processTree(
  root: number,
): { pid: number; parent: number; residentKiB: number; command: string }[] {
  const all = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss=,command=", "-ww"], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => {
      const [pid = 0, parent = 0, residentKiB = 0] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, residentKiB, command: line.replace(/^(\s*\d+){3}\s*/, "") };
    });
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

/** The resident memory of a process and its descendants. */
export function residentMegabytes(root: number): number {
  const tree = processTree(root);
  if (tree.length === 0) throw new Error("The process has ended, so it has no memory to measure.");
  return tree.reduce((sum, { residentKiB }) => sum + residentKiB, 0) / 1024;
}

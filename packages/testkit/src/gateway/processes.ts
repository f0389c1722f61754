import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** A live process, as `ps` shows it. */
export interface ListedProcess {
  readonly pid: number;
  /** Its command line, which every user of the machine can read. */
  readonly command: string;
  /** The command line, and then its environment as `NAME=value` words. */
  readonly withEnvironment: string;
}

/** The processes that name `directory` in their environment, which an orphan still does, and their descendants. */
export async function processesUnder(directory: string): Promise<ListedProcess[]> {
  const all = await list("axeww");
  const family = new Set(all.filter(({ text }) => text.includes(directory)));
  for (const { pid } of family) for (const other of all) if (other.parent === pid) family.add(other);
  if (family.size === 0) return [];
  const commands = new Map((await list("axww")).map(({ pid, text }) => [pid, text]));
  return [...family].map(({ pid, text }) => ({
    pid,
    command: commands.get(pid) ?? "",
    withEnvironment: text,
  }));
}

async function list(flags: string): Promise<{ pid: number; parent: number; text: string }[]> {
  const args = [flags, "-o", "pid=", "-o", "ppid=", "-o", "command="];
  const { stdout } = await promisify(execFile)("ps", args, { maxBuffer: Number.POSITIVE_INFINITY });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, text = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    text,
  }));
}

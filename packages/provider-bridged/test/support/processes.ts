import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { expect } from "vitest";

/** Polls gently: each look at the process table starts `ps`. */
export const soon = <T>(look: () => T) => expect.poll(look, { interval: 150 });

/** Every live process. */
export function processes() {
  const table = execFileSync("ps", ["axww", "-o", "pid=", "-o", "ppid=", "-o", "state=", "-o", "command="]);
  return [...table.toString().matchAll(/^\s*(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.*)$/gm)]
    .map(([, pid, parent, command = ""]) => ({ pid: Number(pid), parent: Number(parent), command }))
    .filter(({ command }) => !command.startsWith("ps "));
}

export function descendantsOf(root: number) {
  const all = processes();
  const family = new Set([root]);
  for (const ancestor of family) for (const { pid, parent } of all) if (parent === ancestor) family.add(pid);
  return all.filter(({ pid }) => pid !== root && family.has(pid));
}

export const isAlive = (pid: number) => processes().some((entry) => entry.pid === pid);

/** The agent processes that this test process has started. */
export const agentPids = () =>
  processes()
    .filter(({ parent, command }) => parent === process.pid && !command.includes("coffer-guard"))
    .map(({ pid }) => pid);

/** A command that runs for two minutes, and can be told from every other on the machine. */
export const sleeper = () => `sleep 120.${randomInt(1e9)}`;

/** How many processes run each of these commands, from one look at the process table. */
export function running(...commands: string[]) {
  const all = processes();
  return commands.map((wanted) => all.filter(({ command }) => command === wanted).length);
}

/** Runs `command` where neither its parent nor its process group leads to it. */
export const detach = (command: string) => `(setsid nohup ${command} >/dev/null 2>&1 &)`;

import { execFileSync } from "node:child_process";

interface RunningProcess {
  readonly pid: number;
  readonly parent: number;
  readonly name: string;
}

/** Every live process but the `ps` that lists them. */
export function runningProcesses(): RunningProcess[] {
  const table = execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=", "-o", "comm="]);
  return [...table.toString().matchAll(/^\s*(\d+)\s+(\d+)\s+[^Z\s]\S*\s+(.*)$/gm)]
    .map(([, pid, parent, name = ""]) => ({ pid: Number(pid), parent: Number(parent), name }))
    .filter(({ name }) => name !== "ps");
}

/** The ids of this process's children, of theirs, and so on. */
export function descendants(): Set<number> {
  const all = runningProcesses();
  const family = new Set([process.pid]);
  for (const ancestor of family) {
    for (const { pid, parent } of all) if (parent === ancestor) family.add(pid);
  }
  family.delete(process.pid);
  return family;
}

import { readFileSync } from "node:fs";
import { namesIn } from "../../workspace/paths.ts";

const SHOWN_CHARACTERS = 200;

interface Listed {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/**
 * One line for each command that is running in the sandbox that `bubblewrap` started, less those that the agent
 * has marked with one of the `others`, which are session ids. An agent's own processes share its process group and have a living parent.
 */
export function commandsInSandbox(bubblewrap: number, others: readonly string[]): string[] {
  const all = namesIn("/proc").flatMap(describe);
  const childrenOf = ({ pid }: Pick<Listed, "pid">) => all.filter(({ parent }) => parent === pid);
  const [init] = childrenOf({ pid: bubblewrap });
  if (!init) return [];
  const isRelay = ({ pid }: Listed) => /NSpid:.*\s2\n/.test(procFile(pid, "status"));
  const startedBy = (own: Listed): Listed[] =>
    childrenOf(own).flatMap((child) => (child.group === own.group ? startedBy(child) : child));
  return childrenOf(init)
    .flatMap((child) => (isRelay(child) ? startedBy(child) : child))
    .filter(({ pid }) => {
      const [, session = ""] = /QWEN_CODE_SESSION_ID=([^\0]*)/.exec(procFile(pid, "environ")) ?? [];
      return !others.includes(session);
    })
    .map(({ pid }) =>
      procFile(pid, "cmdline")
        .replace(/[\0\s]+/g, " ")
        .trim()
        .slice(0, SHOWN_CHARACTERS),
    );
}

function describe(name: string): Listed | [] {
  if (!/^\d+$/.test(name)) return [];
  const stat = procFile(name, "stat");
  const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return state === "Z" ? [] : { pid: Number(name), parent: Number(parent), group: Number(group) };
}

/** Empty once the process has gone. */
function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

import { type BigIntStats, lstatSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Linux follows no more in one path. */
const MOST_LINKS = 40;
/** Two changes within one tick of the kernel's clock can get the same time. A tick is at most half of this. */
const SETTLING_MS = 20;

/** One name that is looked up on the way to a file. */
interface Step {
  readonly path: string;
  readonly entry: BigIntStats | undefined;
  readonly directory: BigIntStats | undefined;
}

/**
 * Returns a check of whether the paths have led to the same places ever since. It also notices a link that was
 * put in and taken out again, since that changes the times of both the entry and its directory.
 */
export async function watchPaths(paths: readonly string[]): Promise<() => boolean> {
  const before = paths.flatMap(stepsTo);
  const isFresh = (stats?: BigIntStats) => stats && Date.now() - Number(stats.ctimeMs) < SETTLING_MS;
  if (before.some(({ entry, directory }) => isFresh(entry) || isFresh(directory))) await sleep(SETTLING_MS);
  return () => {
    const after = paths.flatMap(stepsTo);
    return after.length === before.length && before.every((step, index) => isSameStep(step, after[index]));
  };
}

/** Either is enough, so a log may grow, and a directory may get other files. */
function isSameStep(before: Step, after: Step | undefined): boolean {
  if (before.path !== after?.path) return false;
  return isUnchanged(before.entry, after.entry) || isUnchanged(before.directory, after.directory);
}

function isUnchanged(before?: BigIntStats, after?: BigIntStats): boolean {
  return before !== undefined && before.ino === after?.ino && before.ctimeNs === after.ctimeNs;
}

function stepsTo(path: string): Step[] {
  const steps: Step[] = [];
  const names = path.split("/");
  let directory = "/";
  let links = 0;
  for (let name = names.shift(); name !== undefined && links <= MOST_LINKS; name = names.shift()) {
    const next = join(directory, name);
    if (["", ".", ".."].includes(name)) {
      directory = next;
      continue;
    }
    // The target is read first, so that the times vouch for it.
    const target = attempt(() => readlinkSync(next));
    const [entry, parent] = [next, dirname(next)].map((one) =>
      attempt(() => lstatSync(one, { bigint: true })),
    );
    steps.push({ path: next, entry, directory: parent });
    if (!entry) break;
    if (target === undefined) directory = next;
    else {
      links++;
      names.unshift(...target.split("/"));
      if (isAbsolute(target)) directory = "/";
    }
  }
  return steps;
}

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

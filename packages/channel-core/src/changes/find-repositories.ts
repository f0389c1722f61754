import { lstat, readdir, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Workplace } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";

const SKIPPED = new Set([".git", "node_modules", ".venv", "venv", ".cache"]);
const MOST_DIRECTORIES = 20_000;

/** The directories that may be read. */
export type Roots = Pick<Workplace, "workspace" | "repositories">;

export interface Repository {
  /** Its path as seen from the workspace. Empty for the workspace itself. */
  readonly name: string;
  /** Its real path. */
  readonly path: string;
}

/** The repositories in the workspace and the operator's checkouts, shallow ones first. No link is followed. */
export async function findRepositories({ workspace, repositories = [] }: Roots): Promise<Repository[]> {
  const names = new Map(repositories.map((path) => [path, basename(path)]));
  let level: Repository[] = [{ name: "", path: workspace }];
  // A checkout is linked under the name that the operator gave, which may not be its real one.
  for (const entry of await readdir(workspace, { withFileTypes: true }).catch(() => [])) {
    const target = entry.isSymbolicLink() && (await realpath(join(workspace, entry.name)).catch(() => ""));
    if (target && names.has(target)) names.set(target, entry.name);
  }
  level.push(...[...names].map(([path, name]) => ({ name, path })));

  const found = new Map<string, Repository>();
  let room = MOST_DIRECTORIES;
  for (let depth = 0; depth <= LIMITS.repositoryDepth; depth++) {
    const next: Repository[] = [];
    for (const directory of level.slice(0, room)) {
      room--;
      for (const entry of await readdir(directory.path, { withFileTypes: true }).catch(() => [])) {
        if (entry.name === ".git" && !found.has(directory.path) && !(await isPlaceholder(directory.path)))
          found.set(directory.path, directory);
        if (entry.isDirectory() && !SKIPPED.has(entry.name))
          next.push({ name: join(directory.name, entry.name), path: join(directory.path, entry.name) });
      }
    }
    level = next;
  }
  return [...found.values()];
}

/** A sandbox may keep a `.git` directory with no `HEAD`, which git does not take for a repository either. */
async function isPlaceholder(directory: string): Promise<boolean> {
  const statsOf = (path: string) => lstat(join(directory, path)).catch(() => undefined);
  return (await statsOf(".git"))?.isDirectory() === true && !(await statsOf(".git/HEAD"));
}

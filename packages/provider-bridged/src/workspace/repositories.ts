import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn, realPath } from "./paths.ts";

const DEPTH = 2;

/** A clone, or a worktree, whose `.git` is a file that points at its clone. */
export interface Repository {
  readonly path: string;
  readonly kind: "clone" | "worktree";
}

/** The repositories in the workspace's first two levels. It runs before every turn, so it looks no deeper. */
export function repositoriesIn(directory: string, depth = DEPTH): Repository[] {
  return namesIn(directory, "directories")
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((name): Repository[] => {
      const path = join(directory, name);
      const git = join(path, ".git");
      // Known by its config, since an agent can remove anything else in it.
      if (existsSync(join(git, "config"))) return [{ path, kind: "clone" }];
      if (existsSync(git) && statSync(git).isFile()) return [{ path, kind: "worktree" }];
      return depth > 1 ? repositoriesIn(path, depth - 1) : [];
    });
}

/** Whether git would find a repository at or above `directory`. */
export function isInRepository(directory: string): boolean {
  for (let path = realPath(directory); ; path = dirname(path)) {
    // While Codex runs a command, it guards the name with an empty file or directory.
    const git = statSync(join(path, ".git"), { throwIfNoEntry: false });
    if (git?.isFile() ? git.size > 0 : existsSync(join(path, ".git", "HEAD"))) return true;
    if (path === dirname(path)) return false;
  }
}

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "./off-limits.ts";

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

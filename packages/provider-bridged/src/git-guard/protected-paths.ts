import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PolicyOptions, PolicyRequest } from "../sandbox/policy.ts";
import { isAmong, namesIn, realPath } from "../workspace/paths.ts";
import { statsOf } from "./files.ts";
import { ConfigReader } from "./git-config.ts";
import { follow, gitDirectoriesOf, obeyedFiles, TOOL_SETTINGS } from "./obeyed-files.ts";

/**
 * What a sandbox must keep read-only among the places that it lets commands write: the hooks of the operator's
 * checkouts, and other programs' settings there and in the workspace. All are real paths that exist.
 * It runs git, so call it per session and not per turn.
 */
export function protectedPaths(
  options: PolicyOptions,
  { workspace, repositories = [] }: PolicyRequest,
): string[] {
  const reader = new ConfigReader({ ...options.environment, ...options.env });
  const tops = [realPath(workspace), ...repositories];
  const paths = tops
    .flatMap((top) => TOOL_SETTINGS.map((name) => join(top, name)))
    .filter((path) => !isPlaceholder(path, repositories));
  for (const path of repositories) {
    paths.push(join(gitDirectoriesOf(path).common, "hooks"));
    for (const file of obeyedFiles({ path, kind: "worktree" }, reader)) {
      if (file.kind === "hook" || file.kind === "script") paths.push(file.path, file.directory ?? file.path);
    }
  }
  const writable = [...tops, ...sharedGitDirectories(repositories)];
  // A link could lead anywhere, and listing its target would make that readable.
  const inside = [...new Set(paths.filter(existsSync).map(realPath))].filter((path) =>
    isAmong(writable, dirname(path)),
  );
  return inside.filter((path) => !isAmong(inside, dirname(path))).sort();
}

/**
 * While a command runs, its sandbox stands an empty file or directory in for a missing path that it guards. A
 * second sandbox that guarded the same path would fail to start whenever the first took it away.
 */
function isPlaceholder(path: string, repositories: readonly string[]): boolean {
  const stats = statsOf(path);
  if (stats?.isFile()) return stats.size === 0;
  // Those in the workspace are Coffer's own, and stay.
  return repositories.includes(dirname(path)) && stats?.isDirectory() === true && namesIn(path).length === 0;
}

/** For checkouts that are linked worktrees, the repositories that their commits are written to. */
export function sharedGitDirectories(repositories: readonly string[] = []): string[] {
  return repositories.flatMap((path) => {
    const { gitdir, common } = gitDirectoriesOf(path);
    // An agent can rewrite the checkout's `.git`, but not the repository's pointer back to it.
    const isOwn = follow(join(gitdir, "gitdir"), gitdir) === join(path, ".git");
    // A checkout at `~/worktrees/app` could otherwise pass itself off as such a pointer, and name the home.
    const isRepository = existsSync(join(common, "HEAD"));
    return isOwn && isRepository && dirname(gitdir) === join(common, "worktrees") ? [common] : [];
  });
}

import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { privatePaths, SECRET_FILES, SETTINGS_DIRECTORIES, SETTINGS_FILES } from "../workspace/off-limits.ts";
import { isLink, realPath } from "../workspace/paths.ts";
import { type Repository, repositoriesIn } from "../workspace/repositories.ts";

/** A path with one of these is taken for a pattern, which does not match the path itself. */
const PATTERN_CHARACTER = /[*?[\]{}\\]/;

/** What commands may do, by path. The most specific path decides. */
export type FileAccess = Record<string, "read" | "write" | "deny">;

/** Undefined under `permissions: allow`, which has no sandbox. */
export function fileAccess({ home, permissions }: BridgeOptions, workspace: string): FileAccess | undefined {
  if (permissions === "allow") return undefined;
  const root = realPath(workspace);
  const hidden = home ? privatePaths(home, root) : [];
  for (const path of [root, ...hidden]) requireLiteral(path);
  const access: FileAccess = home ? homeAccess(realPath(home), hidden) : {};
  access[root] = "write";
  for (const name of [...SETTINGS_DIRECTORIES, ...SETTINGS_FILES]) access[join(root, name)] = "read";
  return Object.assign(access, ...repositoriesIn(root).map(repositoryAccess));
}

function requireLiteral(path: string): void {
  if (!PATTERN_CHARACTER.test(path)) return;
  throw new CofferError(
    "UNPROTECTED_PATH",
    `Codex's sandbox cannot protect "${path}". Rename it so that the path has none of * ? [ ] { } \\`,
  );
}

/**
 * With any denial, Codex starts its sandbox on each turn just to look for the workspace's skills.
 * No setting turns that off, and nothing cheaper keeps it from reading.
 */
function homeAccess(home: string, hidden: readonly string[]): FileAccess {
  const access: FileAccess = { [home]: "read" };
  for (const path of hidden) access[path] = "deny";
  // As patterns, which are matched anew for each command. A plain path that is missing would be created.
  for (const name of SECRET_FILES) access[join(home, `${name}*`)] = "deny";
  return access;
}

/** Commits work unasked, while the files that make git run programs are read-only. */
function repositoryAccess({ path, kind }: Repository): FileAccess {
  const git = join(path, ".git");
  // An entry that Codex cannot enforce would fail every command, in every conversation.
  if (PATTERN_CHARACTER.test(path) || isLink(git)) return {};
  // A directory with an entry of its own cannot be moved aside and replaced by an edited copy.
  const access: FileAccess = { [dirname(path)]: "write", [path]: "write", [git]: "read" };
  if (kind === "worktree") return access;
  const optional = ["config.worktree", "modules"].filter((name) => existsSync(join(git, name)));
  const settings = ["config", "hooks", ...optional].map((name) => join(git, name));
  // A link is safe only in a directory that is read-only as a whole.
  if (settings.some(isLink)) return access;
  access[git] = "write";
  for (const setting of settings) access[setting] = "read";
  return access;
}

/** Codex guards a missing path with an empty file, which a killed process leaves where a directory belongs. */
export function prepareWorkspace({ permissions }: BridgeOptions, workspace: string): void {
  mkdirSync(workspace, { recursive: true });
  if (permissions === "allow") return;
  for (const path of SETTINGS_DIRECTORIES.map((name) => join(workspace, name))) {
    if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
  }
}

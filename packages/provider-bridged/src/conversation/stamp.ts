import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { Workplace } from "@coffer/agent-registry";
import { gitDirectoriesOf, TOOL_SETTINGS } from "../git-guard/index.ts";
import { namesIn } from "../workspace/paths.ts";

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function versionOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "";
}

/** Changes when one of these files does, or anything directly in one of these directories. */
export function stampOfFiles(paths: readonly string[]): string {
  return paths
    .flatMap((path) => [path, ...namesIn(path).map((name) => join(path, name))])
    .map(versionOf)
    .join();
}

/** Changes when a sandbox that started now would keep other paths of the operator's checkouts read-only. */
export function stampOfCheckouts({ repositories = [] }: Workplace): string {
  return repositories
    .flatMap((top) => {
      const { common } = gitDirectoriesOf(top);
      const guarded = [join(common, "hooks"), ...TOOL_SETTINGS.map((name) => join(top, name))];
      return [versionOf(join(common, "config")), ...guarded.map((path) => statsOf(path)?.ino)];
    })
    .join();
}

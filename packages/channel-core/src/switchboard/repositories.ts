import { realpathSync } from "node:fs";
import { lstat, mkdir, readlink, symlink, unlink } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { CofferError } from "@coffer/agent-registry";

/** The operator's checkouts: for each folder's name, its real path. */
export function findRepositories(paths: readonly string[]): Map<string, string> {
  const repositories = new Map<string, string>();
  for (const path of paths) {
    const name = basename(resolve(path));
    if (repositories.has(name))
      throw invalid(`Two repositories are named ${name}. Keep one, or rename its folder.`);
    try {
      repositories.set(name, realpathSync(path));
    } catch {
      throw invalid(`The repository ${path} does not exist. Correct its path, or take it out of the list.`);
    }
  }
  return repositories;
}

/** Links each checkout into the workspace. The link is only a way there: access comes from the list. */
export async function linkRepositories(
  workspace: string,
  repositories: ReadonlyMap<string, string>,
): Promise<void> {
  for (const [name, target] of repositories) {
    await mkdir(workspace, { recursive: true });
    const link = join(workspace, name);
    const existing = await lstat(link).catch(() => undefined);
    if (existing && !existing.isSymbolicLink())
      throw invalid(
        `The repository ${target} cannot appear in the workspace, since ${link} exists. Move that away.`,
      );
    if (existing && (await readlink(link)) === target) continue;
    if (existing) await unlink(link);
    await symlink(target, link);
  }
}

function invalid(message: string): CofferError {
  return new CofferError("INVALID_OPTION", message);
}

/** Takes away the links to checkouts that are no longer listed. */
export async function unlinkRepositories(
  workspace: string,
  repositories: ReadonlyMap<string, string>,
): Promise<void> {
  for (const [name, target] of repositories) {
    const link = join(workspace, name);
    if ((await readlink(link).catch(() => undefined)) === target) await unlink(link);
  }
}

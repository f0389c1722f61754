import { mkdir, mkdtemp, readdir, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { isCofferError } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import { findRepositories, type Repository, type Roots } from "./find-repositories.ts";
import { globalIgnoreFile } from "./git.ts";
import { type Changes, changesOf, type Survey } from "./repository-changes.ts";

const AT_ONCE = 4;
const TRIES = 3;
const SCRATCH_PREFIX = "coffer-diff-";

/** One repository's changes, or why they are not known. */
export type RepositoryReport = Repository & ({ readonly changes: Changes } | { readonly error: unknown });

/** The uncommitted changes of each repository. Scratch files go in `preferred`, unless agents can write there. */
export async function workspaceChanges(
  { workspace, repositories }: Roots,
  preferred: string,
  signal: AbortSignal,
): Promise<RepositoryReport[]> {
  const roots = { workspace: await realpath(workspace).catch(() => workspace), repositories };
  const waiting = await findRepositories(roots);
  if (waiting.length === 0) return [];
  const isExposed = [workspace, roots.workspace, ...(repositories ?? [])].some((root) =>
    join(preferred, sep).startsWith(root + sep),
  );
  const scratch = isExposed ? tmpdir() : preferred;
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  await clearLeftovers(scratch);
  const ignoreFile = await globalIgnoreFile(scratch, signal);
  const survey: Survey = { roots, ignoreFile, signal, bytesLeft: LIMITS.diffBytes };

  async function report(repository: Repository, tries = 1): Promise<RepositoryReport> {
    const directory = await mkdtemp(join(scratch, SCRATCH_PREFIX));
    try {
      signal.throwIfAborted();
      return { ...repository, changes: await changesOf(survey, repository, directory) };
    } catch (error) {
      if (isCofferError(error, "NO_GIT")) throw error;
      const mayPass = isCofferError(error, "REPOSITORY_CHANGING") && tries < TRIES;
      if (mayPass) return await report(repository, tries + 1);
      return { ...repository, error: signal.aborted ? signal.reason : error };
    } finally {
      await rm(directory, { recursive: true, force: true });
    }
  }

  const reports: RepositoryReport[] = [];
  const work = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) reports.push(await report(next));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return reports.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Clears the copies that a crash left behind. Those of another user stay. */
async function clearLeftovers(scratch: string): Promise<void> {
  for (const name of await readdir(scratch)) {
    if (!name.startsWith(SCRATCH_PREFIX)) continue;
    const stats = await stat(join(scratch, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > 10 * LIMITS.diffMs)
      await rm(join(scratch, name), { recursive: true, force: true }).catch(() => {});
  }
}

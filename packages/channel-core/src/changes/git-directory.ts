import { lstat, mkdir, readdir, realpath, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { CofferError, readWorkspaceFile } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import type { Roots } from "./find-repositories.ts";

const OBJECT_ID = /^([\da-f]{40}|[\da-f]{64})$/;
const PATH_BYTES = 4096;

/** A stand-in for a repository's git directory. */
export interface StandIn {
  /** Undefined before the first commit. */
  readonly head: string | undefined;
  /** Throws if the objects may have been swapped for others since they were checked. */
  verify(): Promise<void>;
}

/**
 * Builds a git directory at `target` with a repository's commit, index and objects, and nothing else of it.
 * Git then never sees the config or hooks that an agent may have written, so there is nothing for it to run.
 */
export async function buildStandIn(given: Roots, repository: string, target: string): Promise<StandIn> {
  const roots = await withMainRepository(given, repository);
  const read = (...path: string[]) => readWorkspaceFile(roots, resolve(...path), LIMITS.diffBytes);
  const text = async (...path: string[]) => (await read(...path))?.content.toString().trim();

  const pointer = (await text(repository, ".git"))?.replace(/^gitdir:\s*/, "");
  const own = resolve(repository, pointer ?? ".git");
  const common = resolve(own, (await text(own, "commondir")) ?? ".");
  const objects = await realpath(join(common, "objects")).catch(() => "");
  const seal = await sealOf(roots, objects);

  let head = await text(own, "HEAD");
  if (head?.startsWith("ref: ")) {
    const ref = head.slice("ref: ".length);
    if (ref.endsWith("/.invalid")) throw unreadable();
    const packed = async () =>
      (await text(common, "packed-refs"))?.split("\n").find((line) => line.endsWith(` ${ref}`));
    head = (await text(common, ref)) ?? (await packed())?.split(" ")[0];
  } else if (head === undefined) throw unreadable();
  if (head !== undefined && !OBJECT_ID.test(head)) throw unreadable();

  for (const directory of ["refs", "info", "objects/info"])
    await mkdir(join(target, directory), { recursive: true });
  const sha256 = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n";
  await writeFile(join(target, "config"), head?.length === 64 ? sha256 : "");
  await writeFile(join(target, "HEAD"), `${head ?? "ref: refs/heads/unborn"}\n`);
  await writeFile(join(target, "info/exclude"), (await text(common, "info/exclude")) ?? "");
  await writeFile(join(target, "objects/info/alternates"), `${objects}\n`);
  const index = await read(own, "index");
  if (index) {
    await writeFile(join(target, "index"), index.content);
    // Git compares the content of files that are as new as the index, since their times prove nothing.
    const { mtime } = await stat(index.path);
    await utimes(join(target, "index"), mtime, mtime);
  }
  return {
    head,
    async verify() {
      if ((await sealOf(roots, objects)) !== seal) throw changing();
    },
  };
}

/** Adds the git directory that holds a checkout's history, if the operator's checkout is a linked worktree. */
async function withMainRepository(roots: Roots, checkout: string): Promise<Roots> {
  if (!roots.repositories?.includes(checkout)) return roots;
  const follow = async (directory: string, name: string): Promise<string | undefined> => {
    const file = await readWorkspaceFile({ workspace: directory }, name, PATH_BYTES);
    const path = file?.content
      .toString()
      .trim()
      .replace(/^gitdir:\s*/, "");
    return path ? realpath(resolve(directory, path)).catch(() => undefined) : undefined;
  };
  const own = await follow(checkout, ".git");
  if (own === undefined || basename(dirname(own)) !== "worktrees") return roots;
  const main = dirname(dirname(own));
  // An agent can rewrite the checkout's `.git`, but not a repository's pointer back to it.
  const pointsBack = (await follow(own, "gitdir")) === join(checkout, ".git");
  const isRepository = await readWorkspaceFile({ workspace: main }, "HEAD", 0);
  return pointsBack && isRepository ? { ...roots, repositories: [...roots.repositories, main] } : roots;
}

/** Checks that nothing among the objects leads elsewhere. The result changes if anything on the way to them does. */
async function sealOf({ workspace, repositories = [] }: Roots, objects: string): Promise<string> {
  const root = [workspace, ...repositories].find((directory) => objects.startsWith(directory + sep));
  if (root === undefined || objects.includes("\n")) throw leadsOutside();
  const marks: string[] = [];
  const mark = async (directory: string): Promise<void> => {
    const stats = await lstat(directory, { bigint: true });
    if (!stats.isDirectory()) throw leadsOutside();
    marks.push(`${stats.ino}:${stats.ctimeNs}`);
  };
  const check = async (directory: string): Promise<void> => {
    await mark(directory);
    const entries = await readdir(directory, { withFileTypes: true });
    for (const { name } of entries.filter(({ name }) => name.toLowerCase() === "alternates")) {
      // A sandbox leaves an empty one behind, which borrows nothing for as long as it is unchanged.
      const stats = await lstat(join(directory, name), { bigint: true });
      if (!stats.isFile() || stats.size > 0) throw leadsOutside();
      marks.push(`${stats.ino}:${stats.ctimeNs}`);
    }
    const others = entries.filter((entry) => !entry.isFile());
    await Promise.all(others.map(({ name }) => check(join(directory, name))));
  };
  for (let above = dirname(objects); above !== root; above = dirname(above)) await mark(above);
  await check(objects);
  return marks.sort().join();
}

function leadsOutside(): CofferError {
  return new CofferError("REPOSITORY_UNREADABLE", {
    en: "its history is missing, borrowed or outside the workspace",
    zh: "它的历史记录缺失、借自别处或位于工作区之外",
  });
}

function unreadable(): CofferError {
  return new CofferError("REPOSITORY_UNREADABLE", {
    en: "its current commit could not be found",
    zh: "找不到它的当前提交",
  });
}

function changing(): CofferError {
  return new CofferError("REPOSITORY_CHANGING", {
    en: "it kept changing while it was read",
    zh: "读取期间它一直在变动",
  });
}

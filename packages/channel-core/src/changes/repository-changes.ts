import { lstat, mkdir, readlink, realpath, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readWorkspaceFile } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import type { Repository, Roots } from "./find-repositories.ts";
import { git } from "./git.ts";
import { buildStandIn } from "./git-directory.ts";

export interface ChangedFile {
  /** As seen from the workspace. */
  readonly path: string;
  /** Lines. Both are 0 for a binary file. */
  readonly added: number;
  readonly removed: number;
}

export interface Changes {
  readonly files: readonly ChangedFile[];
  /** How many more files changed than fit the limits. */
  readonly leftOut: number;
  readonly patch: Buffer;
}

/** What the repositories of one `/diff` share. */
export interface Survey {
  readonly roots: Roots;
  readonly ignoreFile: string;
  readonly signal: AbortSignal;
  /** How much more of the changed files may be read. */
  bytesLeft: number;
}

/**
 * How a repository's files differ from its last commit. Git only names the files that may have changed. They are
 * then copied to `scratch`, by a read that no link can lead astray, and the patch is made from the copies.
 */
export async function changesOf(survey: Survey, repository: Repository, scratch: string): Promise<Changes> {
  const [gitDirectory, copies] = [join(scratch, "git"), join(scratch, "copies")];
  const standIn = await buildStandIn(survey.roots, repository.path, gitDirectory);
  const settings = [`core.excludesFile=${survey.ignoreFile}`, "core.quotePath=false", "core.compression=0"];
  const run = (tree: string, args: readonly string[], input?: string): Promise<Buffer> => {
    const own = { HOME: scratch, GIT_DIR: gitDirectory, GIT_WORK_TREE: tree };
    const env = { ...own, GIT_CONFIG_NOSYSTEM: "1", GIT_ATTR_NOSYSTEM: "1", GIT_OPTIONAL_LOCKS: "0" };
    const call = { cwd: tree === copies ? copies : scratch, env, input, signal: survey.signal };
    return git([...settings.flatMap((setting) => ["-c", setting]), ...args], call);
  };

  const status = ["status", "--porcelain", "-z", "-uall", "--no-renames", "--ignore-submodules=all"];
  const listed = (await run(repository.path, status)).toString().split("\0");
  // A name that ends in a slash is a repository of its own.
  const named = [...new Set(listed.map((line) => line.slice(3)))].filter((path) => /[^/]$/.test(path));
  const untracked = new Set(listed.filter((line) => line.startsWith("??")).map((line) => line.slice(3)));
  const paths: string[] = [];
  const links: string[] = [];
  let leftOut = Math.max(named.length - LIMITS.diffFiles, 0);
  await mkdir(copies);
  for (const path of named.slice(0, LIMITS.diffFiles)) {
    survey.signal.throwIfAborted();
    if (untracked.has(path) && (await isPlaceholder(join(repository.path, path)))) continue;
    const kind = await copy(survey, repository.path, path, copies);
    if (kind === "unread") leftOut++;
    else if (kind !== "checkout") paths.push(path);
    if (kind === "link") links.push(path);
  }
  if (paths.length === 0) return { files: [], leftOut, patch: Buffer.alloc(0) };

  const update = (options: readonly string[], names: readonly string[]): Promise<Buffer> =>
    run(copies, ["update-index", ...options, "-z", "--stdin"], names.map((name) => `${name}\0`).join(""));
  await run(copies, ["read-tree", standIn.head ?? "--empty"]);
  await update(["--add", "--remove", "--replace"], paths);
  if (links.length > 0) {
    const entries = (await run(copies, ["ls-files", "--stage", "-z"])).toString().split("\0");
    const isLink = (entry: string): boolean => links.includes(entry.slice(entry.indexOf("\t") + 1));
    const asLinks = entries.filter(isLink).map((entry) => `${entry.replace(/^\d+/, "120000")}\0`);
    await run(copies, ["update-index", "-z", "--index-info"], asLinks.join(""));
  }
  const prefix = repository.name && `${repository.name}/`;
  const format = ["--numstat", "--patch", "-z", `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  const output = await run(copies, [
    "diff",
    "--cached",
    "--no-renames",
    "--ignore-submodules=all",
    ...format,
  ]);
  await standIn.verify();

  const end = Math.max(output.indexOf("\0\0"), 0);
  const files = [...output.toString("utf8", 0, end).matchAll(/([\d-]+)\t([\d-]+)\t([^\0]+)/g)].map(
    ([, added, removed, path]) => ({
      path: prefix + path,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
    }),
  );
  return { files, leftOut, patch: output.subarray(end + 2) };
}

/** While a command runs, a sandbox guards some names with empty files that cannot be written. */
async function isPlaceholder(path: string): Promise<boolean> {
  const stats = await lstat(path).catch(() => undefined);
  return stats?.size === 0 && (stats.mode & 0o222) === 0;
}

/** A link is copied as a file that holds its target, so that nothing is ever written through one. */
async function copy(
  survey: Survey,
  repository: string,
  path: string,
  copies: string,
): Promise<"file" | "link" | "gone" | "checkout" | "unread"> {
  // An index can name any path.
  if (path.split("/").some((part) => /^(|\.|\.\.|\.git)$/i.test(part))) return "unread";
  const source = join(repository, path);
  const isDirect = (await realpath(dirname(source)).catch(() => undefined)) === dirname(source);
  const stats = isDirect ? await lstat(source).catch(() => undefined) : undefined;
  if (!stats || stats.isDirectory()) return "gone";
  if (stats.size > survey.bytesLeft) return "unread";
  survey.bytesLeft -= stats.size;
  const link = stats.isSymbolicLink() ? await readlink(source) : undefined;
  if (link && survey.roots.repositories?.includes(link)) return "checkout";
  const content = link ?? (await readWorkspaceFile(survey.roots, source, stats.size))?.content;
  if (content === undefined) return "unread";
  await mkdir(dirname(join(copies, path)), { recursive: true });
  await writeFile(join(copies, path), content, { mode: stats.mode & 0o100 ? 0o700 : 0o600 });
  return link ? "link" : "file";
}

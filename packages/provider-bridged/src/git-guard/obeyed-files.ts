import { basename, dirname, join, resolve } from "node:path";
import { expandHome, isWithin, namesIn, realPath } from "../workspace/paths.ts";
import { copyOf, DISABLED, decode, statsOf } from "./files.ts";
import type { Place } from "./find-repositories.ts";
import { type ConfigReader, isHarmless, type Setting } from "./git-config.ts";

/** The directories in a checkout from which the agents that Coffer runs load their settings. */
export const AGENT_DIRECTORIES: readonly string[] = [".claude", ".codex", ".agents", ".qwen", ".gemini"];

/** Where agents and editors find hooks, servers, tasks and permissions at the top of a checkout. */
export const TOOL_SETTINGS: readonly string[] = [...AGENT_DIRECTORIES, ".cursor", ".vscode", ".mcp.json"];

/** What the hooks of pre-commit and lefthook read their commands from. */
const HOOK_MANAGERS = [".pre-commit-config.yaml", "lefthook.yml", ".lefthook.yml", "lefthook-local.yml"];

const HOOK_NAME =
  /^((pre|post|prepare|p4)-[a-z-]+|(applypatch|commit)-msg|update|proc-receive|reference-transaction|push-to-checkout|sendemail-validate|fsmonitor-watchman)$/i;

/** An unfinished rebase or cherry-pick keeps its next steps here, and a step can be a command. */
const PENDING_STEPS = [
  ...["rebase-merge/git-rebase-todo", "rebase-merge/strategy", "rebase-apply/strategy"],
  ...["sequencer/todo", "sequencer/opts"],
];

const DEEPEST = 4;

/** A file that can make git, or another of the operator's programs, run something. It may not exist. */
export interface ObeyedFile {
  readonly path: string;
  readonly kind: "config" | "commondir" | "steps" | "hook" | "script" | "tool settings";
  /** The directory that holds only files of this kind, if there is one. */
  readonly directory?: string;
}

/** The repository of a working tree, and the one that has its hooks and config. They differ in a linked worktree. */
export function gitDirectoriesOf(worktree: string): { gitdir: string; common: string } {
  const dotGit = realPath(join(worktree, ".git"));
  const gitdir = follow(dotGit, worktree, "gitdir: ") ?? dotGit;
  return { gitdir, common: commonDirectoryOf(gitdir) };
}

export function commonDirectoryOf(gitdir: string): string {
  return follow(join(gitdir, "commondir"), gitdir) ?? gitdir;
}

/** The real path that a file of git's names. */
export function follow(file: string, base: string, prefix = ""): string | undefined {
  const copy = statsOf(file) && copyOf(realPath(file));
  if (copy?.type !== "file" || !copy.text.startsWith(prefix)) return undefined;
  return pathFrom(base, decode(copy.text.slice(prefix.length)).replace(/[\r\n]+$/, ""));
}

/** Not `resolve`, which would drop a `..` before the link that precedes it is followed. */
export function pathFrom(base: string, path: string): string {
  return realPath(path.startsWith("/") ? path : `${base}/${path}`);
}

/**
 * The files that git obeys in a place. Each is given before it is used to find more, so a caller that mends
 * them as they come is never led anywhere by an agent's settings.
 */
export function* obeyedFiles({ path, kind }: Place, reader: ConfigReader): Generator<ObeyedFile> {
  const gitdir = kind === "gitdir" ? path : gitDirectoriesOf(path).gitdir;
  yield { path: join(gitdir, "commondir"), kind: "commondir" };
  const common = commonDirectoryOf(gitdir);
  const settings = [...reader.operators];
  yield* configFiles(join(common, "config"), settings, reader);
  yield* configFiles(join(gitdir, "config.worktree"), settings, reader);
  for (const name of PENDING_STEPS) yield { path: join(gitdir, name), kind: "steps" };

  let hasHooks = false;
  const hookDirectories = [join(common, "hooks")];
  for (const setting of settings) {
    if (setting.key === "core.hookspath") hookDirectories.push(resolve(path, pathIn(setting.value, reader)));
    else yield* scriptsNamedBy(setting, path, reader);
  }
  for (const directory of hookDirectories) {
    for (const hook of hooksIn(directory, path)) {
      hasHooks = true;
      yield hook;
    }
  }
  if (hasHooks) for (const name of HOOK_MANAGERS) yield { path: join(path, name), kind: "script" };
}

export function* toolSettingsIn(checkout: string): Generator<ObeyedFile> {
  for (const name of TOOL_SETTINGS) {
    const directory = join(checkout, name);
    for (const path of filesUnder(directory)) yield { path, kind: "tool settings", directory };
  }
}

/** A config file and those that it includes. Their settings are added to `settings`. */
function* configFiles(
  path: string,
  settings: Setting[],
  reader: ConfigReader,
  depth = 0,
): Generator<ObeyedFile> {
  for (const file of withTarget(path)) yield { path: file, kind: "config" };
  if (!statsOf(path)) return;
  const copy = copyOf(realPath(path));
  for (const setting of (copy?.type === "file" && reader.parse(copy.text)) || []) {
    if (!/^include(if\..+)?\.path$/.test(setting.key)) settings.push(setting);
    else if (depth < DEEPEST) {
      yield* configFiles(resolve(dirname(path), pathIn(setting.value, reader)), settings, reader, depth + 1);
    }
  }
}

function* hooksIn(hooksPath: string, worktree: string): Generator<ObeyedFile> {
  // Husky's hooks only call the scripts one level up.
  const directory = basename(hooksPath) === "_" ? dirname(hooksPath) : hooksPath;
  if (!isWithin(directory, worktree)) {
    for (const path of filesUnder(directory)) yield { path, kind: "hook", directory };
    return;
  }
  for (const name of namesIn(directory).filter((name) => HOOK_NAME.test(name)))
    for (const path of withTarget(join(directory, name))) yield { path, kind: "hook" };
}

/** The scripts in a setting such as `filter.x.clean = sh tools/clean.sh`. An alias runs only when it is typed. */
function* scriptsNamedBy(setting: Setting, worktree: string, reader: ConfigReader): Generator<ObeyedFile> {
  if (isHarmless(setting) || setting.key.startsWith("alias.")) return;
  for (const word of setting.value.split(/[\s"'!;|&]+/).filter((word) => word && word.length < 256)) {
    const path = resolve(worktree, pathIn(word, reader));
    const stats = statsOf(path);
    if (!stats || stats.isDirectory()) continue;
    if ((stats.mode & 0o111) === 0 && !/\.(sh|[cm]?js|py|rb|pl)$/.test(word)) continue;
    for (const file of withTarget(path)) yield { path: file, kind: "script" };
  }
}

function* filesUnder(path: string, depth = 0): Generator<string> {
  const stats = statsOf(path);
  if (!stats) return;
  const isLeaf = !stats.isDirectory() || depth > DEEPEST;
  if (isLeaf && path.endsWith(DISABLED)) return;
  if (isLeaf) yield path;
  if (depth > DEEPEST) return;
  if (stats.isSymbolicLink()) {
    if (realPath(path) !== path) yield* filesUnder(realPath(path), depth + 1);
    return;
  }
  for (const name of namesIn(path)) {
    // Claude Code keeps whole working trees in `worktrees`, and git runs no sample.
    if (depth === 0 && (name === "worktrees" || name.endsWith(".sample"))) continue;
    yield* filesUnder(join(path, name), depth + 1);
  }
}

function* withTarget(path: string): Generator<string> {
  yield path;
  if (statsOf(path)?.isSymbolicLink()) yield realPath(path);
}

function pathIn(value: string, { home }: ConfigReader): string {
  return expandHome(decode(value), home);
}

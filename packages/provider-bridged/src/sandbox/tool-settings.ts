import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Requester } from "@coffer/agent-registry";
import { allowListed, type Environment } from "../process/environment.ts";
import { findCommand } from "../process/find-command.ts";
import { saveText, textOf } from "../workspace/text-files.ts";

/** The variable that moves each tool's cache, and its directory among the workspace's caches. */
const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
  PNPM_HOME: "pnpm",
  COREPACK_HOME: "corepack",
  YARN_CACHE_FOLDER: "yarn",
  YARN_GLOBAL_FOLDER: "yarn-global",
  BUN_INSTALL_CACHE_DIR: "bun",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  CARGO_HOME: "cargo",
  GOMODCACHE: "go-modules",
  GOCACHE: "go-build",
  GRADLE_USER_HOME: "gradle",
  NUGET_PACKAGES: "nuget",
};

/** A tool that looks for a newer version of itself would have the owner asked about its host, even by `npm test`. */
const NO_UPDATE_CHECKS = {
  npm_config_update_notifier: "false",
  pnpm_config_update_notifier: "false",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
};

/** The operator's git settings that shape a commit. Others may hold a token, or need a key. */
const GIT_SETTINGS = "^(user\\.(name|email)|init\\.defaultbranch|core\\.(autocrlf|eol)|pull\\.(rebase|ff))$";

/** A line of `.npmrc` that names a registry, with no password in its address. */
const NPM_REGISTRY = /^\s*(@[\w.-]+:)?registry\s*=[^@]*$/;

interface Places {
  readonly environment: Environment;
  readonly repositories: readonly string[];
  /** Set for a member, whose commits are made under their own name. */
  readonly member: Requester | undefined;
  readonly cache: string;
  /** Where the copies are written. Commands may read it, and not write it. */
  readonly directory: string;
}

/**
 * Stands in for the settings in the hidden home, with copies that hold no credentials. Each copy takes the
 * place of the tool's system-wide file, so a repository's own settings still win, and outside the sandbox
 * so do the operator's.
 */
export function toolSettings(places: Places): { env: Record<string, string>; read: string[] } {
  const { environment, cache, directory } = places;
  mkdirSync(directory, { recursive: true });
  const home = environment.HOME ?? "/";
  const env: Record<string, string> = { ...NO_UPDATE_CHECKS };
  for (const [variable, name] of Object.entries(CACHES)) env[variable] = join(cache, name);
  env.GIT_CONFIG_SYSTEM = copyGitSettings(places);

  const registries = textOf(join(home, ".npmrc"))
    .split(/\r?\n/)
    .filter((line) => NPM_REGISTRY.test(line));
  if (registries.length > 0) env.npm_config_globalconfig = save(join(directory, "npmrc"), registries);

  const ignore = join(environment.XDG_CONFIG_HOME || join(home, ".config"), "git", "ignore");
  return { env, read: [directory, ignore].filter(existsSync) };
}

function copyGitSettings({ environment, repositories, member, directory }: Places): string {
  const git = findCommand("git", environment);
  const env = allowListed(environment, [/^GIT_/]);
  const config = (cwd: string, ...args: string[]): string[] => {
    const { stdout } = git ? spawnSync(git, ["config", "--null", ...args], { cwd, env }) : {};
    return String(stdout ?? "")
      .split("\0")
      .filter(Boolean);
  };
  const settingsIn = (cwd: string) =>
    config(cwd, "--global", "--includes", "--get-regexp", GIT_SETTINGS).map((entry) => {
      const [key = "", value = "true"] = entry.split("\n");
      const [section, name] = key.split(".");
      return `[${section}] ${name} = ${JSON.stringify(value)}`;
    });

  const [origin] = config("/", "--system", "--list", "--show-origin");
  const lines = origin ? [`[include] path = ${JSON.stringify(origin.replace(/^file:/, ""))}`] : [];
  const everywhere = settingsIn("/");
  lines.push(...everywhere.filter((line) => !member || !line.startsWith("[user]")));
  if (member) {
    const name = member.name?.replace(/[\p{C}<>]/gu, "").trim() || (member.senderId ?? member.personId);
    lines.push(`[user] name = ${JSON.stringify(name)}`, `[user] email = ${member.personId}@members.invalid`);
  }
  // An `includeIf` may give a checkout another identity, such as a work address.
  const varies =
    repositories.length > 0 &&
    config("/", "--global", "--includes", "--get-regexp", "^includeif\\.").length > 0;
  for (const [index, repository] of (varies ? repositories : []).entries()) {
    const copy = save(join(directory, `gitconfig-${index}`), settingsIn(repository));
    lines.push(`[includeIf ${JSON.stringify(`gitdir:${repository}/`)}] path = ${JSON.stringify(copy)}`);
  }
  return save(join(directory, "gitconfig"), lines);
}

function save(path: string, lines: readonly string[]): string {
  saveText(path, `${lines.join("\n")}\n`);
  return path;
}

import { createHash } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { TurnRequest } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { isMember } from "../members/member.ts";
import type { Environment } from "../process/environment.ts";
import { expandHome, isAmong, isLink, isWithin, namesIn, realPath } from "../workspace/paths.ts";
import { toolSettings } from "./tool-settings.ts";
import { toolchains } from "./toolchains.ts";

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt", "/nix", "/snap"],
  ...(process.platform === "darwin"
    ? ["/System", "/Library", "/Applications", "/private/etc", "/private/var/db", "/private/var/select"]
    : []),
];

/** Each sandbox provides these itself. */
const KERNEL = ["/dev", "/proc", "/sys"];

/** Where agents keep their logins and transcripts, unless a variable names another place. */
const AGENT_HOMES = [".claude", ".claude.json", ".codex", ".qwen", ".gemini", ".copilot"];
const AGENT_HOME_VARIABLES = ["CLAUDE_CONFIG_DIR", "CODEX_HOME"];

/**
 * What one person's commands may do unasked. `read` and `write` are allow lists of paths that exist, and no
 * path in them has a secret beneath it, so a sandbox needs no denials to enforce them.
 */
export interface SandboxPolicy {
  /** The workspace's real path. */
  readonly workspace: string;
  /** The workspace, the operator's repositories, the package caches, `temp`, and `sandbox.write`. */
  readonly write: readonly string[];
  /** The system, the toolchains and `sandbox.read`. A toolchain reached by a link is listed both ways. */
  readonly read: readonly string[];
  /** For a sandbox that starts from the whole disk: hide these, then put `read` and `write` back. */
  readonly hidden: readonly string[];
  /** Hosts that need no approval. `*.example.com` stands for its subdomains. */
  readonly hosts: readonly string[];
  /**
   * Points tools at the caches, `temp` and git's identity. Give it to commands only: an MCP server that `npx`
   * starts outside the sandbox would run whatever a command had put in the cache.
   */
  readonly env: Readonly<Record<string, string>>;
  /** This person's temporary directory. The system's is hidden, since other people's files lie there. */
  readonly temp: string;
  /** For what an agent keeps about this person, such as its memory. Commands see only `temp` in it. */
  readonly personal: string;
}

export type PolicyOptions = Pick<BridgeOptions, "environment" | "env" | "home" | "sandbox">;
export type PolicyRequest = Pick<TurnRequest, "workspace" | "repositories" | "requester">;

/** Where the bridges keep their own files. No command can read it. */
export function stateDirectory({ home, env, environment }: PolicyOptions): string {
  return home ? join(home, "sandbox") : join(env?.HOME || environment.HOME || homedir(), ".cache", "coffer");
}

/** Holds all that the bridges keep about one person. */
export function personalDirectory(options: PolicyOptions, personId: string): string {
  return join(stateDirectory(options), "people", personId);
}

/** Works out the policy and makes its directories. It runs git, so call it per session and not per turn. */
export function sandboxPolicy(options: PolicyOptions, request: PolicyRequest): SandboxPolicy {
  const environment: Environment = { ...options.environment, ...options.env };
  const userHomes = [environment.HOME, options.environment.HOME, homedir()].flatMap((path) => path || []);
  const [userHome = "/"] = userHomes;
  const expand = (path: string) => expandHome(path, options.environment.HOME ?? userHome);

  const workspace = makeDirectory(request.workspace);
  const state = stateDirectory(options);
  const { requester } = request;
  const personal = makeDirectory(personalDirectory(options, requester?.personId ?? digest(workspace)));
  const member = isMember(request) ? requester : undefined;
  // A member's caches are theirs alone, and are erased with the rest.
  const shared = makeDirectory(
    member ? join(personal, "tools") : join(state, "workspaces", digest(workspace)),
  );
  const cache = makeDirectory(join(shared, "cache"));
  const temp = makeDirectory(join(personal, "tmp"));

  const secrets = [
    options.home ?? state,
    ...userHomes.flatMap((home) => AGENT_HOMES.map((name) => join(home, name))),
    ...AGENT_HOME_VARIABLES.flatMap((name) =>
      [options.environment[name] || [], environment[name] || []].flat(),
    ),
    // Other members' workspaces lie beside this one.
    ...(member ? [dirname(workspace)] : []),
  ].map(realPath);
  const withoutSecrets = (path: string) => around(secrets, path);

  const repositories = request.repositories ?? [];
  const own = [workspace, cache, temp];
  const extraWrite = (options.sandbox?.write ?? []).map(expand);
  const writable = [...own, ...repositories, ...extraWrite.map(realPath)];
  // An agent could turn such a path into a link to anything.
  const isFixed = (path: string) => isAbsolute(path) && !passesThrough(writable, dirname(path));
  const granted = (paths: readonly string[]) => paths.filter(isFixed).filter(existsSync).map(realPath);

  const settings = toolSettings({
    environment,
    repositories,
    member,
    cache,
    directory: join(shared, "settings"),
  });
  const system = SYSTEM.filter(existsSync);
  const read = [
    // A home may lie inside the system, as under /opt.
    ...system.flatMap((path) => around([...secrets, ...userHomes.map(realPath)], path)),
    ...toolchains(environment, { userHomes, system, isFixed }).flatMap(withoutSecrets),
    ...granted((options.sandbox?.read ?? []).map(expand)).flatMap(withoutSecrets),
    ...settings.read,
  ];
  const hidden = [
    ...namesIn("/", "directories")
      .map((name) => `/${name}`)
      .filter((path) => !SYSTEM.includes(path) && !KERNEL.includes(path)),
    ...[...userHomes.map(realPath), ...secrets].filter((path) => path !== "/" && existsSync(path)),
  ];
  return {
    workspace,
    write: outermost([...own, ...[...repositories, ...granted(extraWrite)].flatMap(withoutSecrets)]),
    read: outermost(read),
    hidden: outermost(hidden),
    hosts: options.sandbox?.hosts ?? [],
    env: { ...settings.env, TMPDIR: temp },
    temp,
    personal,
  };
}

/** Whether a session that was opened for one request has the policy that another needs. */
export function samePolicy(one: PolicyRequest, other: PolicyRequest): boolean {
  const key = ({ workspace, repositories = [], requester }: PolicyRequest) =>
    JSON.stringify([workspace, repositories, requester?.personId]);
  return key(one) === key(other);
}

/** The path, or if a secret lies beneath it, all that is in it beside the secret. */
function around(secrets: readonly string[], path: string): string[] {
  const real = realPath(path);
  if (secrets.includes(real)) return [];
  if (!secrets.some((secret) => isWithin(real, secret) && existsSync(secret))) return [path];
  return namesIn(real)
    .map((name) => join(real, name))
    .filter((entry) => !isLink(entry))
    .flatMap((entry) => around(secrets, entry));
}

/** Whether the way to `path` leads through one of the directories. */
export function passesThrough(directories: readonly string[], path: string): boolean {
  const real = realPath(path);
  if (isAmong(directories, real)) return true;
  return path !== dirname(path) && passesThrough(directories, dirname(path));
}

function outermost(paths: readonly string[]): string[] {
  const unique = [...new Set(paths)];
  return unique.filter((path) => !unique.some((other) => other !== path && isWithin(other, path)));
}

function makeDirectory(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return realPath(path);
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

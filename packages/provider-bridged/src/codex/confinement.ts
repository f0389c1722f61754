import { existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CofferError, type Translated, type Workplace } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import {
  AGENT_DIRECTORIES,
  gitDirectoriesOf,
  protectedPaths,
  sharedGitDirectories,
} from "../git-guard/index.ts";
import type { Program } from "../process/program.ts";
import { type SandboxPolicy, sandboxPolicy } from "../sandbox/policy.ts";
import { isAmong, isLink, isWithin, namesIn, realPath } from "../workspace/paths.ts";
import { Network } from "./network.ts";
import { RELAY_SCRIPT } from "./relay-script.ts";
import { shellHook } from "./shell-hook.ts";

/** A path with one of these is taken for a pattern, which does not match the path itself. */
const PATTERN_CHARACTER = /[*?[\]{}\\]/;

/** Codex makes these read-only at the top of each writable path, unless they have an entry of their own. */
const GUARDED_NAMES = [".git", ".codex", ".agents", ".aws"];

/** What commands may do, by path. The most specific path decides, and what is not listed does not exist. */
type FileAccess = Record<string, "read" | "write">;

/** The shared policy as one of Codex's threads needs it. */
export interface Confinement {
  /** Codex's permission profile. It denies nothing, since a denial would bind approved commands too. */
  readonly profile: object;
  /** The same, with nothing writable but temporary files and caches. */
  readonly planProfile: object;
  readonly variables: Readonly<Record<string, string>>;
  readonly hosts: readonly string[];
  readonly network: Network;
  readonly warnings: readonly Translated[];
  /** Has the shell refuse this call outside the sandbox. False if it did that the last time for this command. */
  keepInside(callId: string, command: string): boolean;
  /** False once a writable path has become a link, which Codex would follow. Another agent could make one. */
  isIntact(): boolean;
  remove(): void;
}

/** Where the running Codex keeps itself. */
export interface Installation {
  readonly home: string;
  readonly executable: string | undefined;
}

export async function confine(
  { options, program }: { options: BridgeOptions; program: Program },
  installation: Installation,
  request: Workplace,
): Promise<Confinement> {
  const policy = sandboxPolicy(options, request);
  const access = fileAccess(options, request, policy, ownFiles(installation, program, policy));
  const directory = mkdtempSync(join(policy.personal, "codex-"));
  const subdirectory = (name: string) => mkdirSync(join(directory, name), { recursive: true }) ?? "";
  const [shell, pipes, unasked] = [subdirectory("shell"), subdirectory("pipes"), subdirectory("unasked")];
  const [hook, relay, requests] = [join(shell, ".zshenv"), join(shell, "relay.cjs"), join(shell, "requests")];
  writeFileSync(relay, RELAY_SCRIPT);
  writeFileSync(
    hook,
    shellHook({ unasked, temp: policy.temp, requests, relay: [process.execPath, relay, requests, pipes] }),
  );
  const network = await Network.open(requests, pipes, program.env);
  // The hook sets TMPDIR instead. Codex's sandboxes must all start with the same one, since they keep track of
  // their placeholders there.
  const { TMPDIR: _temp, ...variables } = policy.env;
  const lastCalls = new Map<string, string>();
  const domains = Object.fromEntries(policy.hosts.map((host) => [host, "allow"]));
  const profileOf = (files: FileAccess) => ({
    filesystem: { ...files, [shell]: "read", [pipes]: "write" },
    // Without its proxy, Codex lets no command listen on a port or connect to one.
    network: { enabled: true, allow_local_binding: true, domains },
  });
  const whilePlanning = Object.entries(access).map(([path, right]) => [
    path,
    isWithin(policy.personal, path) ? right : "read",
  ]);
  return {
    profile: profileOf(access),
    planProfile: profileOf(Object.fromEntries(whilePlanning)),
    // Bash expands what is in BASH_ENV.
    variables: { ...variables, BASH_ENV: hook.replace(/[$`\\]/g, "\\$&"), ZDOTDIR: shell },
    hosts: policy.hosts,
    network,
    warnings: policy.write
      .flatMap((root) => (root !== policy.workspace && guardedLinkIn(root)) || [])
      .map((link) => ({
        en: `Codex must ask before it writes in ${dirname(link)}, since its sandbox cannot guard the link ${link}. Replace the link with a directory.`,
        zh: `Codex 的沙箱无法保护链接 ${link}，因此它每次写入 ${dirname(link)} 之前都要询问。请把该链接换成目录。`,
      })),
    keepInside(callId, command) {
      const last = lastCalls.get(command);
      if (last && existsSync(join(unasked, `${last}.refused`))) return false;
      lastCalls.set(command, callId);
      writeFileSync(join(unasked, callId), "");
      return true;
    },
    isIntact: () => Object.keys(access).every((path) => access[path] !== "write" || realPath(path) === path),
    remove() {
      network.close();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function fileAccess(
  options: BridgeOptions,
  request: Workplace,
  policy: SandboxPolicy,
  own: readonly string[],
): FileAccess {
  const { workspace } = policy;
  // Codex guards a missing path with an empty file, which a killed process leaves where a directory belongs.
  for (const path of AGENT_DIRECTORIES.map((name) => join(workspace, name))) {
    if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
  }
  keepGitPlaceholder(join(workspace, ".git"));
  const roots = [...policy.write, ...sharedGitDirectories(request.repositories)];
  const writable = roots.filter((root) => root === workspace || !guardedLinkIn(root));
  const isWritable = (path: string) => isAmong(writable, path);
  // Without an entry of its own, the repository at the top of a writable directory would be read-only.
  const repositories = writable
    .filter((path) => existsSync(join(path, ".git")))
    .map((path) => gitDirectoriesOf(path).gitdir)
    .filter((gitdir) => existsSync(join(gitdir, "HEAD")));
  // Codex follows links in these paths anew for each command. A directory with an entry cannot become one.
  const withParents = (path: string): string[] =>
    isWritable(path) && path !== "/" ? [path, ...withParents(dirname(path))] : [];
  // Only what exists. Claude Code has its own placeholder for a missing `.mcp.json`, and each would remove the other's.
  const readOnly = protectedPaths(options, request);
  for (const path of [...roots, ...readOnly]) requireLiteral(path);

  const access: FileAccess = { ":minimal": "read" };
  for (const path of [...policy.read, ...own, ...roots]) {
    if (!PATTERN_CHARACTER.test(path) && !isWritable(path)) access[path] = "read";
  }
  for (const path of [...writable, ...repositories.flatMap(withParents)]) access[path] = "write";
  // Codex would try to guard these names beneath a writable file too, and then run no command.
  for (const file of writable.filter((path) => statSync(path).isFile())) {
    for (const name of GUARDED_NAMES) access[join(file, name)] = "write";
  }
  for (const path of readOnly) access[path] = "read";
  return access;
}

/**
 * Codex makes an empty `.git` for each command and then removes it. A sandbox of Claude Code's that saw it just
 * before would fail to start. Codex leaves one that holds a file, and git takes it for no repository.
 */
function keepGitPlaceholder(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isDirectory() || namesIn(path).length > 0)) return;
  mkdirSync(path, { recursive: true });
  const note = "This is no repository. Coffer keeps it so that the agents' sandboxes can run side by side.\n";
  writeFileSync(join(path, "placeholder.txt"), note, { flag: "wx" });
}

/** Codex's programs, Node for the relay, and the operator's own skills, which the model reads with a command. */
function ownFiles({ home, executable }: Installation, program: Program, policy: SandboxPolicy): string[] {
  const bundled = executable
    ? ["codex-path", "codex-resources"].map((name) => join(dirname(executable), "..", name))
    : [];
  const bases = [home, join(program.env.HOME ?? "/", ".agents")].map(realPath);
  const skillDirectories = bases.map((base) => join(base, "skills"));
  // A link among them could lead through a checkout, where an agent can point it at anything.
  const direct = [...skillDirectories, join(realPath(home), "plugins", "cache")].filter(
    (path) => realPath(path) === path,
  );
  const linked = skillDirectories
    .flatMap((parent) => namesIn(parent).map((name) => realPath(join(parent, name))))
    .filter((path) => existsSync(join(path, "SKILL.md")) && !isAmong(direct, path))
    .filter((path) => !policy.hidden.some((hidden) => isWithin(path, hidden)));
  return [executable ?? [], bundled, process.execPath, direct, linked]
    .flat()
    .filter(existsSync)
    .map(realPath);
}

/** Codex runs no command at all while one of these is a link at the top of a writable directory. */
function guardedLinkIn(root: string): string | undefined {
  return GUARDED_NAMES.map((name) => join(root, name)).find((path) => existsSync(path) && isLink(path));
}

function requireLiteral(path: string): void {
  if (!PATTERN_CHARACTER.test(path)) return;
  throw new CofferError("UNPROTECTED_PATH", {
    en: `Codex's sandbox cannot work with "${path}". Rename it so that the path has none of * ? [ ] { } \\`,
    zh: `Codex 的沙箱无法使用“${path}”。请重命名，使路径中不含 * ? [ ] { } \\`,
  });
}

import { existsSync, lstatSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import { protectedPaths, sharedGitDirectories } from "../../git-guard/index.ts";
import { isMember } from "../../members/member.ts";
import { searchPath } from "../../process/find-command.ts";
import { locate, type Program } from "../../process/program.ts";
import {
  type PolicyOptions,
  type PolicyRequest,
  type SandboxPolicy,
  sandboxPolicy,
} from "../../sandbox/policy.ts";
import { isAmong, realPath } from "../../workspace/paths.ts";
import { programFiles } from "../known-agents.ts";
import type { Mount } from "./mounts.ts";
import { copyOf, membersDirectory, ownDirectory } from "./own-directory.ts";

/** Folders of the workspace from which agents load settings, hooks and servers. */
const WORKSPACE_SETTINGS = [".qwen", ".gemini", ".agents"];

/** Nix's daemon would fetch and build for whoever reaches it. */
const DAEMON_SOCKETS = ["/nix/var/nix/daemon-socket"];

/** The shared policy, widened by what it takes to run the agent itself and the Node.js of the helpers. */
export function agentPolicy(program: Program, options: PolicyOptions, request: PolicyRequest): SandboxPolicy {
  const programs = [locate(program), process.execPath].map((path) => dirname(path));
  const PATH = [...searchPath(program.env), ...programs].join(delimiter);
  const installed = programFiles(program)
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .map((path) => /^.*?\/node_modules(?=\/)/.exec(realPath(path))?.[0] ?? path);
  const read = [...(options.sandbox?.read ?? []), ...installed];
  return sandboxPolicy(
    { ...options, env: { ...options.env, PATH }, sandbox: { ...options.sandbox, read } },
    request,
  );
}

/** All that the sandbox holds, but for its helpers. `directories` are the agent's own. */
export function layOut(
  program: Program,
  options: PolicyOptions,
  request: PolicyRequest,
  { policy, directories }: { readonly policy: SandboxPolicy; readonly directories: readonly string[] },
): Mount[] {
  const all = (kind: Mount["kind"], paths: readonly string[]) => paths.map((at): Mount => ({ kind, at }));
  const home = program.env.HOME ?? homedir();
  const uncovered = [...policy.hidden, ...DAEMON_SOCKETS].filter(
    (path) => isAmong(policy.read, path) && existsSync(path) && statSync(path).isDirectory(),
  );
  const granted = [...policy.read, ...policy.write];
  const linked = [request.workspace, ...programFiles(program)].filter(
    (path) => !isAmong(granted, path) && isAmong(granted, realPath(path)),
  );
  // A mount cannot be moved aside, or replaced by a link.
  const gitDirectories = (request.repositories ?? [])
    .map((repository) => join(repository, ".git"))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory());
  const mountOwn = isMember(request) ? membersDirectory : ownDirectory;
  const blank = settingsFolders(policy.workspace);
  return [
    ...all(
      "scratch",
      [...new Set(["/tmp", "/var/tmp", home, ...uncovered])].filter((path) => path !== "/"),
    ),
    ...all("read", policy.read),
    ...all("write", [...policy.write, ...gitDirectories, ...sharedGitDirectories(request.repositories)]),
    ...directories.flatMap((directory) =>
      mountOwn(directory, copyOf(directory, program.name, policy.personal, policy.workspace)),
    ),
    ...[...new Set(linked)].map((at): Mount => ({ kind: "link", at, from: realPath(at) })),
    ...all(
      "read",
      protectedPaths(options, request).filter((path) => !isAmong(blank, path)),
    ),
    ...all("blank", blank),
    // Qwen Code tells its model to put drafts here.
    { kind: "scratch", at: join(policy.workspace, ".qwen", "tmp") },
  ];
}

function settingsFolders(workspace: string): string[] {
  const folders = WORKSPACE_SETTINGS.map((name) => join(workspace, name));
  const odd = folders.find((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false);
  if (!odd) return folders;
  throw new CofferError("SANDBOX_FAILED", {
    en: `${odd} is a link or a file, so the sandbox cannot keep an agent from loading settings there. Remove it.`,
    zh: `${odd} 是链接或文件，沙箱无法阻止智能体从那里加载设置。请删除它。`,
  });
}

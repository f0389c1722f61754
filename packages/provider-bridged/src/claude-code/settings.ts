import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../process/shell-word.ts";
import type { SandboxPolicy } from "../sandbox/policy.ts";
import { isAmong, isWithin, namesIn, realPath } from "../workspace/paths.ts";

const UNWANTED_TOOLS = [
  // A scheduled prompt could run the CLI's own commands, and would be lost with its idle process.
  "CronCreate",
  "ScheduleWakeup",
  // It lists the sessions of other people, and those in the operator's terminals.
  "ListAgents",
];

/** What may appear in Coffer's home at any moment, and must be out of reach from that moment. */
const SECRET_FILES = [".env", "admin-token", "config.yaml"];

/** While a command runs, the sandbox guards these names with empty files, on which `git add --all` fails. */
const PLACEHOLDERS = [
  "/.mcp.json",
  "/.claude/agents",
  "/.claude/commands",
  "/.claude/hooks",
  "/.claude/output-styles",
  "/.claude/routines",
  "/.claude/skills",
  "/.claude/workflows",
  "/.claude/.cc-writes",
  "/.claude/launch.json",
  "/.claude/loop.md",
  "/.claude/scheduled_tasks.json",
  "/.claude/settings.json",
  "/.claude/settings.local.json",
];

/** It guards these too, in the directory where Claude Code started. */
const ROOT_PLACEHOLDERS = [
  ".bash_profile",
  ".bashrc",
  ".gitconfig",
  ".gitmodules",
  ".idea",
  ".profile",
  ".ripgreprc",
  ".vscode",
  ".zprofile",
  ".zshrc",
];

/** `coffer_relay HOST PORT` forwards a port of the command's loopback to the proxy, and returns once it listens. */
const RELAY_FUNCTION = `coffer_relay() (
  login=\${HTTP_PROXY#*//}
  socat "TCP-LISTEN:$2,bind=127.0.0.1,fork,reuseaddr" \\
    "PROXY:127.0.0.1:$1:$2,proxyport=\${HTTP_PROXY##*:},proxyauth=\${login%@*}" >/dev/null 2>&1 &
  while kill -0 $! 2>/dev/null && ! command grep -q ":$(printf %04X "$2") 0*:0000 0A" /proc/net/tcp; do sleep 0.005; done
)
`;

/** Settings that hold with or without a sandbox. */
export function commonSettings(policy: SandboxPolicy): object {
  return {
    // Otherwise a second model, and not the owner, decides on the commands of plan mode.
    useAutoModeDuringPlan: false,
    // Otherwise it is kept by workspace, which two people can share.
    autoMemoryDirectory: memoryOf(policy),
    crossSessionInbound: "refuse",
    // For these it runs `git status` outside the sandbox, which runs what a repository's settings name.
    includeGitInstructions: false,
    bashEditDiffEnabled: false,
  };
}

export function permissionSettings(
  policy: SandboxPolicy,
  directories: readonly string[],
  home?: string,
): object {
  return {
    deny: [...UNWANTED_TOOLS, ...(home ? coffersFiles(realPath(home), policy) : [])],
    // The shell stays in these, and none of their settings load. Within them Claude Code follows no link unasked.
    additionalDirectories: directories,
    disableAutoMode: "disable",
  };
}

export function memoryOf(policy: SandboxPolicy): string {
  return join(policy.personal, "claude-code-memory");
}

interface Extras {
  readonly read: readonly string[];
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  readonly credentials: readonly string[];
}

/** The policy in the terms of Claude Code's sandbox. Each `false` overrides the operator's own setting. */
export function sandboxSettings(policy: SandboxPolicy, extras: Extras): object {
  const hidden = [...policy.hidden, ...extras.hidden];
  const readable = [...policy.read, ...policy.write, ...extras.read];
  return {
    enabled: true,
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: true,
    allowUnsandboxedCommands: true,
    enableWeakerNestedSandbox: false,
    filesystem: {
      disabled: false,
      denyRead: hidden,
      allowRead: readable.filter((path) => isAmong(hidden, path)),
      allowWrite: policy.write,
      denyWrite: extras.readOnly,
    },
    // Only macOS needs leave to listen. On Linux each command has a loopback of its own.
    network: { allowedDomains: policy.hosts, allowAllUnixSockets: false, allowLocalBinding: true },
    credentials: { envVars: extras.credentials.map((name) => ({ name, mode: "deny" })) },
  };
}

/** What git ignores inside the sandbox: the placeholders, and what the operator always ignores. */
export function ignoredFiles(policy: SandboxPolicy): string {
  const own = policy.read
    .filter((path) => path.endsWith("/git/ignore"))
    .map((path) => readFileSync(path, "utf8"));
  const atRoot = existsSync(join(policy.workspace, ".git", "HEAD")) ? ROOT_PLACEHOLDERS : [];
  return [...own, ...PLACEHOLDERS, ...atRoot.map((name) => `/${name}`)].join("\n");
}

/** The shell code that runs before each command. It changes nothing for one that runs outside the sandbox. */
export function commandPreamble(policy: SandboxPolicy, ignoreFile: string): string {
  const variables = {
    ...policy.env,
    // The sandbox's own list has private networks too, which a command could then not even ask for.
    NO_PROXY: "localhost,127.0.0.1,::1",
    no_proxy: "localhost,127.0.0.1,::1",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "core.excludesFile",
    GIT_CONFIG_VALUE_0: ignoreFile,
  };
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`);
  return `if [ -n "$SANDBOX_RUNTIME" ]; then export ${assignments.join(" ")}; fi\n${RELAY_FUNCTION}`;
}

/** Rules that refuse Coffer's files outright. The home as a whole cannot be denied: the workspace is in it. */
function coffersFiles(home: string, { workspace, personal }: SandboxPolicy): string[] {
  const paths = [...new Set([...namesIn(home), ...SECRET_FILES])]
    .map((name) => realPath(join(home, name)))
    .filter((path) => !isWithin(path, workspace) && !isWithin(path, personal));
  return paths
    .map(literal)
    .flatMap((path) => ["Read", "Edit"].flatMap((tool) => [`${tool}(/${path})`, `${tool}(/${path}/**)`]));
}

/** A rule is a gitignore pattern in brackets. `?` stands in for each character that is special in either. */
function literal(path: string): string {
  return path.replace(/[\\*[\](){}]/g, "?");
}

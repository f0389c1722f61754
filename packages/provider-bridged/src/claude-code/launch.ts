import { join } from "node:path";
import type { TurnRequest } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { describeProgram, type Program } from "../process/program.ts";
import { privatePaths, SECRET_FILES, SETTINGS_DIRECTORIES } from "../workspace/off-limits.ts";
import { realPath } from "../workspace/paths.ts";

export const NAME = "Claude Code";

const OWN_VARIABLES = [
  /^(ANTHROPIC|CLAUDE|MCP|DISABLE|BASH_(DEFAULT|MAX))_/,
  /^MAX_(THINKING|MCP_OUTPUT)_TOKENS$/,
];

/** A cloud's credentials are passed on only when Claude Code is set to use that cloud. */
const CLOUD_VARIABLES = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
};

const BRIDGE_VARIABLES = {
  // With `--add-dir`, this brings back the workspace's CLAUDE.md and none of its settings.
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1",
  // Every command starts in the workspace, so the owner sees all that it would do, `cd` included.
  CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1",
};

/** A scheduled prompt could run the CLI's own commands, and would be lost with its idle process. */
const SCHEDULING_TOOLS = ["CronCreate", "ScheduleWakeup"];

/**
 * Claude Code runs `git status` and the like unasked, if they stay in the workspace. Where that is part of
 * a repository, they enter the repositories nested in it, and run whatever an agent put in their settings.
 */
const GIT_COMMANDS = ["Bash(git *)"];

const STREAM_ARGS = [
  "--print",
  "--verbose",
  "--input-format=stream-json",
  "--output-format=stream-json",
  // Settings in the workspace could have been written by an agent.
  "--setting-sources=user",
];

/** For a process that is only asked about itself: it starts none of the owner's hooks and servers. */
export const SURVEY_ARGS = [
  ...STREAM_ARGS,
  "--strict-mcp-config",
  `--settings=${JSON.stringify({ disableAllHooks: true })}`,
];

export function claudeProgram(options: BridgeOptions): Program {
  const given = { ...options.environment, ...options.env };
  const clouds = Object.entries(CLOUD_VARIABLES).flatMap(([choice, pattern]) =>
    given[choice] ? pattern : [],
  );
  return describeProgram(
    { ...options, env: { ...BRIDGE_VARIABLES, ...options.env } },
    { name: NAME, command: "claude", variables: [...OWN_VARIABLES, ...clouds] },
  );
}

/** Values are joined to their flags, so that none can be read as a flag itself. */
export function sessionArgs(
  options: BridgeOptions,
  request: TurnRequest,
  { resume, asksForGit }: { resume: string | undefined; asksForGit: boolean },
): string[] {
  const deny = [...SCHEDULING_TOOLS, ...deniedPaths(options.home, request.workspace)];
  return [
    ...STREAM_ARGS,
    // Also under `permissions: allow`, where the bridge grants each request: `bypassPermissions` refuses root.
    "--permission-mode=acceptEdits",
    "--permission-prompt-tool=stdio",
    `--settings=${JSON.stringify({ permissions: { deny, ask: asksForGit ? GIT_COMMANDS : [] } })}`,
    `--add-dir=${request.workspace}`,
    `--append-system-prompt=${request.instructions}`,
    ...(options.model ? [`--model=${options.model}`] : []),
    ...(resume ? [`--resume=${resume}`] : []),
  ];
}

function deniedPaths(home: string | undefined, workspace: string): string[] {
  const secrets = home
    ? [...privatePaths(home, workspace), ...SECRET_FILES.map((name) => join(realPath(home), name))]
    : [];
  // It asks before it writes its own settings and git's. An `ask` rule for the rest would miss `>` in a shell.
  const settings = SETTINGS_DIRECTORIES.filter((name) => name !== ".claude").map(
    (name) => `${literal(realPath(workspace))}/**/${name}`,
  );
  const rules = (tool: string, pattern: string) => [`${tool}(/${pattern})`, `${tool}(/${pattern}/**)`];
  return [
    ...[...new Set(secrets)].map(literal).flatMap((path) => [...rules("Read", path), ...rules("Edit", path)]),
    ...settings.flatMap((pattern) => rules("Edit", pattern)),
  ];
}

/** A rule is a gitignore pattern in brackets. `?` stands in for each character that is special in either. */
function literal(path: string): string {
  return path.replace(/[\\*[\](){}]/g, "?");
}

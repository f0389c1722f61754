import { CofferError } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";

import { WORKING_MODE } from "./planning.ts";

const STREAM_ARGS = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"];

/** Settings in the workspace could have been written by an agent. */
const OPERATORS_SETTINGS = "--setting-sources=user";

/** For a process that is only asked about itself: it starts none of the owner's hooks and servers. */
export const SURVEY_ARGS = [
  ...STREAM_ARGS,
  OPERATORS_SETTINGS,
  "--strict-mcp-config",
  `--settings=${JSON.stringify({ disableAllHooks: true })}`,
];

/** Flags that Coffer's own would override, or that would undo them, with what to use in their place. */
const RESERVED_FLAGS: readonly (readonly [flags: RegExp, advice: string])[] = [
  [
    /^--(permission-(mode|prompt-tool|prompts)|(allow-)?dangerously-skip-permissions)$/,
    'Use "permissions: ask" or "permissions: allow". For a plan first, send /plan in the chat.',
  ],
  [/^--(settings|setting-sources)$/, "Put the settings in Claude Code's own settings.json."],
  [/^--add-dir$/, 'List the directory under "repositories" or "sandbox".'],
  [/^--append-system-prompt(-file)?$/, "Put the text in the workspace's CLAUDE.md."],
  [
    /^--(continue|resume|session-id|fork-session|worktree|no-session-persistence|(in|out)put-format)$/,
    "Remove it: Coffer runs each conversation as a session of its own.",
  ],
];

/** What is wrong with the operator's arguments, if anything. */
export function argumentsProblem({
  args = [],
  model,
}: Pick<BridgeOptions, "args" | "model">): string | undefined {
  for (const [flag = ""] of args.map((arg) => arg.trim().split(/[=\s]/))) {
    const [, advice] = RESERVED_FLAGS.find(([flags]) => flags.test(flag)) ?? [];
    if (advice) return `"${flag}" cannot be given in args, since Coffer controls it. ${advice}`;
    if (flag === "--model" && model)
      return `"--model" in args would be overridden by "model". Keep only "model".`;
  }
  return undefined;
}

export function checkArguments(options: BridgeOptions): void {
  const problem = argumentsProblem(options);
  if (problem) throw new CofferError("INVALID_AGENT_ARGS", problem);
}

export interface Launch {
  readonly model: string | undefined;
  readonly resume?: string;
  readonly settings: object;
  readonly promptFile: string;
  readonly plugins: readonly string[];
}

export function sessionArgs(launch: Launch): string[] {
  return [...STREAM_ARGS, "--permission-prompt-tool=stdio", ...terminalArgs(launch)];
}

/** Values are joined to their flags, so that none can be read as a flag itself. */
export function terminalArgs({ model, resume, settings, promptFile, plugins }: Launch): string[] {
  return [
    OPERATORS_SETTINGS,
    // Also under `permissions: allow`, where the bridge grants each request: `bypassPermissions` refuses root.
    `--permission-mode=${WORKING_MODE}`,
    `--settings=${JSON.stringify(settings)}`,
    `--append-system-prompt-file=${promptFile}`,
    // Otherwise a resumed conversation keeps the instructions of its first turn.
    "--system-prompt-snapshot=off",
    ...plugins.map((directory) => `--plugin-dir=${directory}`),
    ...(model ? [`--model=${model}`] : []),
    ...(resume ? [`--resume=${resume}`] : []),
  ];
}

import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { passesThrough, type SandboxPolicy } from "../sandbox/policy.ts";
import { expandHome, isAmong, isLink, isWithin, realPath } from "../workspace/paths.ts";
import type { HookInput } from "./protocol.ts";
import { memoryOf } from "./settings.ts";

const SHELL_TOOLS = ["Bash", "Monitor", "PowerShell"];
const WRITING_TOOLS = ["Write", "Edit", "NotebookEdit"];
export const READING_TOOLS: readonly string[] = ["Read", "Grep", "Glob", "LSP"];
const PATH_INPUTS = ["file_path", "notebook_path", "path", "filePath", "scriptPath"];

/** Some agent loads hooks, servers or permissions from each of these, and git from its own. */
const SETTINGS = /\/(\.claude(?!\/worktrees\/)|\.codex|\.agents|\.qwen|\.gemini|\.git|\.mcp\.json)(\/|$)/i;

/** The tools that reach nothing beyond their session. Others may act through the operator's account. */
const WITHIN_SESSION = /^(Agent|Task\w*|TodoWrite|Skill|ToolSearch|AskUserQuestion|(Enter|Exit)PlanMode)$/;

const SUB_AGENT_ID = /^a[0-9a-f]{16}$/;

/**
 * `inside` needs no approval, whatever Claude Code thinks. `outside` and `unconfined` need one, whatever the
 * operator's allow rules say, and `unconfined` runs a program with no sandbox. Claude Code judges the rest.
 */
export type Verdict = "inside" | "outside" | "unconfined" | undefined;

/** What a conversation's tools are held to. */
export interface Bounds {
  readonly policy: SandboxPolicy;
  readonly sandboxed: boolean;
  readonly forMember: boolean;
  readonly userHome: string;
  /** Claude Code's own directory. */
  readonly directory: string;
  /** Readable beside the policy's paths: the operator's skills, and the output of this session's tasks. */
  readonly read: readonly string[];
  readonly readOnly: readonly string[];
  /** Claude Code's temporary directory, which commands can write too. */
  readonly temp: string;
}

/** Holds a tool call to the policy. Only commands run in the sandbox: the other tools run in the CLI itself. */
export function judge(call: HookInput, bounds: Bounds): Verdict {
  const { tool_name: tool = "", tool_input: input } = call;
  if (isShell(tool)) {
    // Monitor can watch a WebSocket instead, which the CLI opens itself.
    if (typeof input.command !== "string") return "outside";
    if (!bounds.sandboxed || input.dangerouslyDisableSandbox) return "unconfined";
    return "inside";
  }
  // Claude Code checks a worktree out itself, and git then runs the repository's filters.
  if (tool === "EnterWorktree" || tool === "ExitWorktree" || input.isolation) return "unconfined";
  if (tool === "WebFetch" || tool.startsWith("mcp__")) return "outside";
  if (tool === "SendMessage") return SUB_AGENT_ID.test(String(input.to)) ? undefined : "outside";

  // Any other tool may do more with a file than read it, such as publish it.
  const onlyOpensFiles = isEdit(tool) || READING_TOOLS.includes(tool);
  if (bounds.forMember && !onlyOpensFiles && !WITHIN_SESSION.test(tool)) return "outside";
  const paths = pathsOf(call, bounds.userHome);
  if (paths.length === 0) return undefined;
  // It allows the plan of its own session, and asks about the others.
  if (paths.every((path) => isWithin(realPath(join(bounds.directory, "plans")), path))) return undefined;
  const writes = isEdit(tool);
  if (!paths.every((path) => (writes ? mayWrite(path, bounds) : mayRead(path, call, bounds))))
    return "outside";
  return onlyOpensFiles ? "inside" : undefined;
}

export function isEdit(tool: string): boolean {
  return WRITING_TOOLS.includes(tool);
}

export function isShell(tool: string): boolean {
  return SHELL_TOOLS.includes(tool);
}

/** The real paths that one of Claude Code's own tools would open. */
export function pathsOf(call: HookInput, userHome: string): string[] {
  return namedPaths(call, userHome).map(destination);
}

/** Whether a command could make one of the call's paths lead elsewhere after it was judged. */
export function canBeRedirected(call: HookInput, { policy, temp, userHome }: Bounds): boolean {
  return namedPaths(call, userHome).some((path) => passesThrough([...policy.write, temp], path));
}

export function namedPaths(
  { tool_name: tool = "", tool_input: input, cwd }: HookInput,
  userHome: string,
): string[] {
  if (tool.startsWith("mcp__")) return [];
  const named = PATH_INPUTS.map((key) => input[key]).filter((value) => typeof value === "string");
  const absolute = (path: string, from = cwd) => resolve(from, expandHome(path.trim(), userHome));
  const paths = named.map((path) => absolute(path));
  if (tool === "Glob" || tool === "Grep") paths[0] ??= cwd;
  if (tool === "Glob") paths.push(absolute(String(input.pattern).replace(/[*?[{].*/s, ""), paths[0]));
  return paths;
}

function mayWrite(path: string, { policy, readOnly }: Bounds): boolean {
  if (isWithin(memoryOf(policy), path)) return true;
  const root = policy.write.find((directory) => isWithin(directory, path));
  return root !== undefined && !SETTINGS.test(path.slice(dirname(root).length)) && !isAmong(readOnly, path);
}

function mayRead(path: string, call: HookInput, { policy, read }: Bounds): boolean {
  // Claude Code saves a long output beside the session's transcript, and tells the model to read it there.
  const outputs = realPath(join(dirname(call.transcript_path), call.session_id));
  return isAmong([...policy.read, ...policy.write, ...read, memoryOf(policy), outputs], path);
}

/** Where a path leads, even if it does not exist yet. A link to nothing could lead anywhere, so it gives `/`. */
function destination(path: string): string {
  if (existsSync(path)) return realPath(path);
  const parent = destination(dirname(path));
  try {
    return parent === "/" || isLink(path) ? "/" : join(parent, basename(path));
  } catch {
    return "/";
  }
}

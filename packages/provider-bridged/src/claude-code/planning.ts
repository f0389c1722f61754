import type { Asker } from "../conversation/asker.ts";
import { isWithin, realPath } from "../workspace/paths.ts";
import { isEdit, isShell, pathsOf } from "./gate.ts";
import type { HookInput, ToolRequest } from "./protocol.ts";

/** The mode of a session that is not planning. */
export const WORKING_MODE = "acceptEdits";

const READERS =
  /^(cat|cd|cut|diff|du|echo|find|grep|head|ls|nl|pwd|rg|stat|tail|wc|which|sed -n '?[\d,]+p'?( [^-\s]\S*)*$|git (-C \S+ )?(blame|diff|grep|log|ls-files|rev-parse|show|status))(\s|$)/;
/** Redirections, expansions, and the options by which one of those programs writes or runs something. */
const SIDE_EFFECTS = /[>`$]|<\(|\s-(delete|exec|ok|fls|fprint|O|-out|-op|-pre|-host)/;

/**
 * Whether plan mode must ask about a call. Claude Code would, but not where an allow rule of the operator or of
 * a skill covers it. A command that passes here must still pass Claude Code's own check.
 */
export function mayChange(call: HookInput, plans: string, userHome: string): boolean {
  const { tool_name: tool = "", tool_input: input } = call;
  if (isEdit(tool)) return !pathsOf(call, userHome).every((path) => isWithin(realPath(plans), path));
  if (!isShell(tool)) return tool.startsWith("mcp__");
  const command = String(input.command).replace(/\s2>(\/dev\/null|&1)(?![^\s;|&])/g, "");
  if (SIDE_EFFECTS.test(command.replace(/['"\\]/g, ""))) return true;
  return !command.split(/[;&|\n]+/).every((part) => READERS.test(part.trim()));
}

/** Answers Claude Code's request to leave plan mode. */
export async function reviewPlan(
  { input }: ToolRequest,
  owner: Asker,
  withdrawn: AbortSignal,
): Promise<object> {
  const { plan } = input;
  if (typeof plan !== "string" || !plan.trim())
    return { behavior: "deny", message: "The user has no plan to read. Write it to the plan file first." };
  const { approved, feedback } = await owner.reviewPlan(plan, withdrawn);
  if (approved) {
    const updatedPermissions = [{ type: "setMode", mode: WORKING_MODE, destination: "session" }];
    return { behavior: "allow", updatedInput: input, updatedPermissions };
  }
  const message = feedback
    ? `The user wants the plan changed, and then proposed again. They said:\n${feedback}`
    : "The user did not approve the plan. End your turn, and wait for their next message.";
  return { behavior: "deny", message };
}

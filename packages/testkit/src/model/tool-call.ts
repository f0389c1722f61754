import type { OfferedTool, ToolCall } from "./protocol.ts";
import type { ModelReply } from "./script.ts";

/** Puts a reply's command or tool call in the terms of whichever client offered `tools`. */
export function toolCallOf(reply: ModelReply, tools: readonly OfferedTool[]): ToolCall | undefined {
  const find = (name: string) => tools.find((tool) => tool.name === name);
  const wanted = reply.shell === undefined ? reply.tool : shellCall(reply, (name) => Boolean(find(name)));
  if (!wanted) return undefined;
  const { name, input } = wanted;
  const direct = find(name);
  if (direct) return { ...direct, input };

  // With its own models, Codex reaches most tools only from JavaScript.
  const codeMode = find("exec");
  if (codeMode) {
    const call = `await tools[${JSON.stringify(name)}](${JSON.stringify(input)})`;
    return { ...codeMode, input: `const result = ${call}; text(result?.output ?? result);` };
  }
  // Qwen Code reaches the tools that it does not declare through one that it does.
  const dispatcher = find("tool_call");
  return dispatcher ? { ...dispatcher, input: { name, arguments: input } } : wanted;
}

function shellCall({ shell, escalate, background }: ModelReply, offers: (name: string) => boolean): ToolCall {
  if (offers("Bash")) {
    const input = { command: shell, run_in_background: background, dangerouslyDisableSandbox: escalate };
    return { name: "Bash", input };
  }
  if (offers("exec_command") || offers("exec")) {
    const escalation = {
      sandbox_permissions: "require_escalated",
      justification: "The script asked for it.",
    };
    const input = { cmd: shell, yield_time_ms: background ? 250 : 30_000, ...(escalate && escalation) };
    return { name: "exec_command", input };
  }
  if (offers("run_shell_command")) {
    const command = escalate ? `unsandboxed '${shell?.replaceAll("'", "'\\''")}'` : shell;
    return { name: "run_shell_command", input: { command, is_background: background ?? false } };
  }
  throw new Error("The script answered with a shell command, but this client offers no shell tool.");
}

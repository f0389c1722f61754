import type { AvailableCommand } from "@agentclientprotocol/sdk";
import type { Skill } from "@coffer/agent-registry";

/** An agent announces its commands some time after a session opens, or never. */
export const COMMANDS_MS = 3_000;

/** Names under which agents ship a command that is only a prompt. */
const PROMPTS = new Set(["review", "code-review", "security-review", "simplify"]);

/** Qwen Code's names for what the operator has added. */
const OPERATORS = new Set<unknown>(["skill-dir-command", "plugin-command", "mcp-prompt"]);

/**
 * The commands that a chat may run. The protocol does not say which ones change the agent's settings or session,
 * so a command is left out unless it is known to be a prompt.
 */
export function promptCommands(commands: readonly AvailableCommand[]): Skill[] {
  return commands
    .filter(({ name, _meta }) => PROMPTS.has(name) || OPERATORS.has(_meta?.source))
    .map(({ name, description }) => ({ name, description }));
}

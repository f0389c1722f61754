import type { Models } from "./models.ts";

/**
 * The default for `agents:`: those that are installed, and those that a channel names.
 * An agent that is named and not installed then reports how to install it.
 */
export async function discoverAgents(
  models: Models,
  wanted: readonly string[],
): Promise<Record<string, { type: string }>> {
  const { findCommand } = await import("@coffer/provider-bridged");
  const present = {
    claude_code: findCommand("claude", process.env) !== undefined,
    codex: findCommand("codex", process.env) !== undefined,
    builtin: Object.keys(models).length > 0,
  };
  return Object.fromEntries(
    Object.entries(present)
      .filter(([type, found]) => found || wanted.includes(type))
      .map(([type]) => [type, { type }]),
  );
}

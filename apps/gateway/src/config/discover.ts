import type { Models } from "./models.ts";

/**
 * The `agents:` that a config without any stands for: what is installed, and what a channel asks for by name.
 * One that is asked for and missing then reports how to install it.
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

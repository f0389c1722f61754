import { join } from "node:path";
import { type AgentLaunch, DUMMY_KEY, installedBin, type ScriptedAgentOptions, writeHome } from "./launch.ts";

/**
 * The project's own Claude Code, talking to the model at `modelUrl` from a home inside `directory`.
 *
 * ```ts
 * const model = await startScriptedModel();
 * const config = { agents: { main: { type: "claude_code", ...scriptedClaudeCode(model.url, directory) } } };
 * ```
 */
export function scriptedClaudeCode(
  modelUrl: string,
  directory: string,
  { from, model, retries = 0 }: ScriptedAgentOptions = {},
): AgentLaunch {
  const home = writeHome(join(directory, "claude-home"), ".claude/settings.json", JSON.stringify({ model }));
  return {
    command: installedBin("@anthropic-ai/claude-code", "claude", from),
    args: [],
    env: {
      ...home,
      CLAUDE_CONFIG_DIR: join(home.HOME, ".claude"),
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_MAX_RETRIES: String(retries),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  };
}

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type AgentLaunch, DUMMY_KEY, installedBin, type ScriptedAgentOptions, writeHome } from "./launch.ts";

/** The project's own Codex, talking to the model at `modelUrl` from a home inside `directory`. */
export function scriptedCodex(
  modelUrl: string,
  directory: string,
  { from, model, retries = 0 }: ScriptedAgentOptions = {},
): AgentLaunch {
  const config = `${model ? `model = ${JSON.stringify(model)}` : ""}
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, unbounded_connection_retries = false }

[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = ${retries}
`;
  const home = writeHome(join(directory, "codex-home"), ".codex/config.toml", config);
  // Each sandbox makes and removes placeholders in /tmp, and learns only through TMPDIR that another needs them.
  const TMPDIR = `/tmp/scripted-codex-${process.getuid?.()}`;
  mkdirSync(TMPDIR, { recursive: true, mode: 0o700 });
  return {
    command: installedBin("@openai/codex", "codex", from),
    args: [],
    env: { ...home, TMPDIR, CODEX_HOME: join(home.HOME, ".codex"), SCRIPTED_API_KEY: DUMMY_KEY },
  };
}

import { join } from "node:path";
import {
  type AgentLaunch,
  DUMMY_KEY,
  installedBin,
  SCRIPTED_MODELS,
  type ScriptedAgentOptions,
  writeHome,
} from "./launch.ts";

/**
 * The project's own Qwen Code as an ACP agent, talking to the model at `modelUrl` from a home inside
 * `directory`. It offers `SCRIPTED_MODELS`, and runs on the current Node, which must be 22 or later.
 */
export function scriptedQwenCode(
  modelUrl: string,
  directory: string,
  { from, model = SCRIPTED_MODELS.default, retries = 0 }: ScriptedAgentOptions = {},
): AgentLaunch {
  const models = [...new Set([model, ...Object.values(SCRIPTED_MODELS)])].map((id) => ({
    id,
    baseUrl: `${modelUrl}/v1`,
    envKey: "OPENAI_API_KEY",
    generationConfig: { maxRetries: retries, modalities: { image: true } },
  }));
  const settings = {
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    // Left on, it makes model calls of its own after every turn.
    memory: { enableManagedAutoMemory: false },
    // As over ACP. With `-p` it would otherwise stop reading at a command's exit, and can miss the output.
    tools: { shell: { enableInteractiveShell: true } },
    security: { auth: { selectedType: "openai" } },
    model: { name: model },
    modelProviders: { openai: models },
  };
  const home = writeHome(join(directory, "qwen-home"), ".qwen/settings.json", JSON.stringify(settings));
  return {
    command: process.execPath,
    args: [installedBin("@qwen-code/qwen-code", "qwen", from), "--acp", "--approval-mode", "default"],
    // Without the last, it starts a second copy of itself for a larger heap.
    env: { ...home, OPENAI_API_KEY: DUMMY_KEY, QWEN_CODE_NO_RELAUNCH: "1" },
  };
}

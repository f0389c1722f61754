import { type AgentPlugin, defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";
import { builtinAgent } from "./builtin-agent.ts";
import type { ModelEntries } from "./model-entries.ts";

/** The agent type `builtin`, over the gateway's model registry. Its one key, `model`, names the default. */
export function builtinPlugin(models: ModelEntries): AgentPlugin<{ model?: string }> {
  return defineAgentPlugin({
    type: "builtin",
    contract: 1,
    options: z.strictObject({ model: z.string().trim().min(1).optional() }),
    create: ({ model }, { environment }) => builtinAgent({ models, model, environment }),
  });
}

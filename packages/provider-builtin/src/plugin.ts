import { type AgentPlugin, defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";
import { builtinAgent } from "./builtin-agent.ts";
import type { ModelEntries } from "./model-entries.ts";
import { type McpServerEntries, mcpSecrets, mcpServersSchema } from "./tools/mcp-entries.ts";

/** The built-in agent's keys in the config file. */
interface BuiltinConfig {
  model?: string;
  instructions?: string;
  mcp_servers?: McpServerEntries;
  max_steps?: number;
}

/** The agent type `builtin`, over the gateway's model registry. */
export function builtinPlugin(models: ModelEntries): AgentPlugin<BuiltinConfig> {
  return defineAgentPlugin<BuiltinConfig>({
    type: "builtin",
    contract: 1,
    options: z.strictObject({
      model: z.string().trim().min(1).optional(),
      instructions: z.string().optional(),
      mcp_servers: mcpServersSchema.optional(),
      max_steps: z.coerce.number().int().min(1).optional(),
    }),
    secretsIn: ({ mcp_servers }) => mcpSecrets(mcp_servers),
    create: ({ model, instructions, mcp_servers: mcpServers, max_steps: maxSteps }, { environment }) =>
      builtinAgent({ models, model, instructions, mcpServers, maxSteps, environment }),
  });
}

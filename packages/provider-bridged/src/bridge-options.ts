import type {
  AgentPlugin,
  AgentPluginContext,
  AgentProvider,
  Logger,
  SandboxOptions,
} from "@coffer/agent-registry";
import { z } from "zod";
import type { Environment } from "./process/environment.ts";
import type { ProcessPool } from "./process/pool.ts";

/** What every bridge is set up with. */
export interface BridgeOptions {
  /** Usually `process.env`. Only an allow-listed part of it reaches the agent. */
  readonly environment: Environment;
  /** The program: a name on the environment's `PATH`, or a path. */
  readonly command?: string;
  /** Passed before the bridge's own arguments. */
  readonly args?: readonly string[];
  /** More variables for the agent. They are not filtered, and they win over `environment`. */
  readonly env?: Readonly<Record<string, string>>;
  /** The default model. Left out, the agent's own settings decide. */
  readonly model?: string;
  /** With `ask`, the default, the owner decides on the agent's requests. `allow` grants them all. */
  readonly permissions?: "ask" | "allow";
  /** Coffer's own directory. The agent is kept out of all of it but the workspace. */
  readonly home?: string;
  /** Widens what commands may do unasked. */
  readonly sandbox?: SandboxOptions;
  /** Share one pool among bridges to cap their processes together. Left out, the bridge has its own. */
  readonly pool?: ProcessPool;
  readonly logger?: Logger;
}

// YAML reads `DEBUG: 1` and `--port, 80` as numbers, where a process takes only text.
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** The config keys that all bridges share. */
export const bridgeConfig = z.strictObject({
  command: z.string().trim().min(1).optional(),
  args: z.array(scalar).optional(),
  env: z.record(z.string(), scalar).optional(),
  model: z.string().trim().min(1).optional(),
  permissions: z.enum(["ask", "allow"]).optional(),
});

/** A bridge's keys in the config file. */
export type BridgeConfig = Pick<BridgeOptions, "command" | "args" | "env" | "model" | "permissions">;

/** Joins a plugin's config with what the gateway provides. */
export function bridgeOptions<Config extends BridgeConfig>(
  config: Config,
  { environment, home, sandbox, logger }: AgentPluginContext,
  pool: ProcessPool,
): Config & BridgeOptions {
  return { ...config, environment, home, sandbox, logger, pool };
}

/** The plugin of a bridge that takes the shared keys and no others. `argumentsProblem` checks its `args`. */
export function bridgePlugin(
  type: string,
  bridge: (options: BridgeOptions) => AgentProvider,
  pool: ProcessPool,
  argumentsProblem: (config: BridgeConfig) => string | undefined,
): AgentPlugin<BridgeConfig> {
  return {
    kind: "agent",
    type,
    contract: 1,
    options: bridgeConfig.superRefine((config, context) => {
      const message = argumentsProblem(config);
      if (message) context.addIssue({ code: "custom", path: ["args"], message });
    }),
    create: (config, context) => bridge(bridgeOptions(config, context, pool)),
  };
}

export const BRIDGE_KEYS = [
  "environment",
  "command",
  "args",
  "env",
  "model",
  "permissions",
  "home",
  "sandbox",
  "pool",
  "logger",
] as const;

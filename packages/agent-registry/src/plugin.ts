import type { ZodType } from "zod";
import type { Logger } from "./logger.ts";
import type { AgentProvider } from "./provider.ts";

/** The version of the adapter and provider contracts. The gateway refuses a plugin built for another. */
export const CONTRACT_VERSION = 1;

/** What every plugin states about itself. */
export interface PluginManifest<Options> {
  /** The word after `type:` in the config. */
  readonly type: string;
  /** The contract version that the plugin was written for, as a literal. */
  readonly contract: typeof CONTRACT_VERSION;
  /** Its keys in the config, without those that the gateway reads for every channel or agent. */
  readonly options: ZodType<Options>;
  /** The options whose values must never be shown. */
  readonly secrets?: readonly (keyof Options & string)[];
  /** More such values, where only a part of an option is secret. */
  secretsIn?(options: Options): readonly string[];
}

/** What agents' commands may do unasked, beyond the default. Paths are absolute, or start with `~`. */
export interface SandboxOptions {
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  /** Host names. `*.example.com` stands for that domain's subdomains. */
  readonly hosts?: readonly string[];
}

/** What the gateway gives an agent plugin. */
export interface AgentPluginContext {
  readonly key: string;
  readonly logger: Logger;
  /** The environment that the gateway was started in, less its `.env` file and its own secrets. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Coffer's own directory. Agents must be kept out of all of it but the workspace. */
  readonly home: string;
  /** The config's `sandbox`. */
  readonly sandbox?: SandboxOptions;
}

/** Adds an agent type to the gateway. */
export interface AgentPlugin<Options = Record<string, unknown>> extends PluginManifest<Options> {
  readonly kind: "agent";
  /** Builds the provider without starting anything. */
  create(options: Options, context: AgentPluginContext): AgentProvider;
}

/**
 * Types a plugin's `create` from its schema. Export the result as the package's default.
 *
 * ```ts
 * export default defineAgentPlugin({
 *   type: "greeter",
 *   contract: 1,
 *   options: z.strictObject({ greeting: z.string() }),
 *   create: ({ greeting }) => textAgent((prompt) => `${greeting} You said: ${prompt}`),
 * });
 * ```
 */
export function defineAgentPlugin<Options>(plugin: Omit<AgentPlugin<Options>, "kind">): AgentPlugin<Options> {
  return { kind: "agent", ...plugin };
}

import type { CONTRACT_VERSION } from "@coffer/agent-registry";
import type { CustomCommand } from "./custom-command.ts";

/** Adds chat commands to every channel of the gateway. */
export interface CommandPlugin {
  readonly kind: "commands";
  /** The contract version that the plugin was written for, as a literal. */
  readonly contract: typeof CONTRACT_VERSION;
  /** By name. One with the name of a built-in command takes its place. */
  readonly commands: Readonly<Record<string, CustomCommand>>;
}

/** Export the result as the package's default, alone or in a list with other plugins. */
export function defineCommandPlugin(plugin: Omit<CommandPlugin, "kind">): CommandPlugin {
  return { kind: "commands", ...plugin };
}

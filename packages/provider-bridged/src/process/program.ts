import { CofferError, type Logger, silentLogger } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { allowListed } from "./environment.ts";
import { findCommand } from "./find-command.ts";

/** An agent's program, as the operator set it up. */
export interface Program {
  /** What error messages call it. */
  readonly name: string;
  readonly command: string;
  readonly args: readonly string[];
  /** Its whole environment. */
  readonly env: Readonly<Record<string, string>>;
  readonly logger: Logger;
}

/** What a bridge knows of its CLI. */
export interface ProgramDefaults {
  readonly name: string;
  readonly command: string;
  /** The CLI's own variables, which join the allow-list. */
  readonly variables?: readonly RegExp[];
}

/** Applies the operator's options to a bridge's defaults. */
export function describeProgram(options: BridgeOptions, defaults: ProgramDefaults): Program {
  return {
    name: defaults.name,
    command: options.command ?? defaults.command,
    args: options.args ?? [],
    env: { ...allowListed(options.environment, defaults.variables ?? []), ...options.env },
    logger: options.logger ?? silentLogger,
  };
}

/** The program's path. It is looked up on each start, so a CLI can be installed while Coffer runs. */
export function locate({ name, command, env }: Program): string {
  const path = findCommand(command, env);
  if (path) return path;
  throw new CofferError("AGENT_NOT_INSTALLED", {
    en: `${name} is not installed: "${command}" was not found. Install it, or set the agent's "command" to its path.`,
    zh: `${name} 尚未安装：找不到“${command}”。请安装它，或把该智能体的 command 设为它的路径。`,
  });
}

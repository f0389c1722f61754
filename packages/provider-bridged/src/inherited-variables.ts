import { acpProgram } from "./acp/set-up.ts";
import type { BridgeOptions } from "./bridge-options.ts";
import { installation } from "./claude-code/environment.ts";
import { codexProgram } from "./codex/codex.ts";
import type { Program } from "./process/program.ts";

type Options = BridgeOptions & { readonly name?: string };

const PROGRAMS = new Map<string, (options: Options) => Program>([
  ["claude_code", (options) => installation(options).program],
  ["codex", codexProgram],
  ["acp", acpProgram],
]);

/**
 * The names in `options.environment` that an agent of this type is given, for a host that must carry them into
 * a service. A type that is not one of this package's has none.
 */
export function inheritedVariables(type: string, options: Options): string[] {
  const env = PROGRAMS.get(type)?.(options).env ?? {};
  return Object.keys(env).filter((name) => options.environment[name] && options.env?.[name] === undefined);
}

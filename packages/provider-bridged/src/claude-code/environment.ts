import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import type { BridgeOptions } from "../bridge-options.ts";
import { operatorsVariables } from "../members/member.ts";
import type { Environment } from "../process/environment.ts";
import { describeProgram, type Program } from "../process/program.ts";

export const NAME = "Claude Code";

const OWN_VARIABLES = [
  /^(ANTHROPIC|CLAUDE|MCP|DISABLE|BASH_(DEFAULT|MAX))_/,
  /^MAX_(THINKING|MCP_OUTPUT)_TOKENS$/,
];

/** A cloud's credentials are passed on only when Claude Code is set to use that cloud. */
const CLOUD_VARIABLES = {
  CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
  CLAUDE_CODE_USE_VERTEX: /^(GOOGLE_|GCLOUD_|CLOUD_ML_|VERTEX_)/,
  CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
};

/** The model's keys, and the ways to the operator's SSH agent and keyring. */
const CREDENTIALS =
  /^(ANTHROPIC_|MCP_|CLAUDE_\w*(TOKEN|KEY|SECRET|PASSPHRASE)|SSH_AUTH_SOCK$|DBUS_SESSION_BUS_ADDRESS$)/;

const ownSettings = z.object({ env: z.record(z.string(), z.coerce.string()).catch({}) }).catch({ env: {} });
const ownServers = z.object({ mcpServers: z.unknown() }).catch({ mcpServers: {} });

/** Claude Code as the operator has set it up. */
export interface Installation {
  readonly program: Program;
  /** Holds its settings, login and transcripts. */
  readonly directory: string;
  /** The variables that it has for its own use, and that a sandboxed command must not see. */
  readonly credentials: readonly string[];
  /** The credentials, and every other variable that a member's command must not see. */
  readonly hiddenFromMembers: readonly string[];
  /** The operator's MCP servers, as they are written. */
  readonly servers: unknown;
  /** Variables that the operator's MCP servers name, and that are not set. */
  readonly missing: readonly string[];
}

/** Reads Claude Code's own settings, so call it for each new process. */
export function installation(options: BridgeOptions): Installation {
  const given: Environment = { ...options.environment, ...options.env };
  const home = given.HOME ?? homedir();
  const directory = given.CLAUDE_CONFIG_DIR || join(home, ".claude");
  const { env: inSettings } = ownSettings.parse(jsonIn(join(directory, "settings.json")));
  const { mcpServers } = ownServers.parse(jsonIn(join(given.CLAUDE_CONFIG_DIR || home, ".claude.json")));

  const clouds = Object.entries(CLOUD_VARIABLES).flatMap(([choice, pattern]) =>
    given[choice] || inSettings[choice] ? pattern : [],
  );
  const references = [...JSON.stringify(mcpServers ?? {}).matchAll(/\$\{(\w+)(:-)?/g)];
  const forServers = references.map(([, name]) => new RegExp(`^${name}$`));
  const describe = (variables: RegExp[]) =>
    describeProgram(options, { name: NAME, command: "claude", variables });
  const program = describe([...OWN_VARIABLES, ...clouds, ...forServers]);
  const forWork = describe([]).env;
  const isCredential = (name: string) =>
    [CREDENTIALS, ...clouds].some((pattern) => pattern.test(name)) ||
    (!(name in forWork) && forServers.some((pattern) => pattern.test(name)));
  const all = { ...program.env, ...inSettings };
  return {
    program,
    directory,
    servers: mcpServers ?? {},
    credentials: Object.keys(all).filter(isCredential),
    hiddenFromMembers: [...new Set([...Object.keys(all).filter(isCredential), ...operatorsVariables(all)])],
    missing: references.flatMap(([, name = "", hasDefault]) => (hasDefault || name in all ? [] : name)),
  };
}

/** The program without a key that it only inherited, or undefined if it has no such key. */
export function withoutInheritedKey(program: Program, options: BridgeOptions): Program | undefined {
  const { ANTHROPIC_API_KEY, ...env } = program.env;
  return ANTHROPIC_API_KEY && !options.env?.ANTHROPIC_API_KEY ? { ...program, env } : undefined;
}

/** Claude Code itself reports a file that is broken. */
export function jsonIn(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, "utf8").trim());
  } catch {
    return undefined;
  }
}

import { join } from "node:path";
import type { CofferError } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import type { Survey } from "../conversation/survey.ts";
import { tooOld } from "../conversation/version.ts";
import { joinWords } from "../conversation/words.ts";
import { startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { sandboxProblem, unsandboxedWarning } from "../sandbox/probe.ts";
import { runnable } from "./commands.ts";
import { connect } from "./connection.ts";
import { installation, jsonIn, NAME, withoutInheritedKey } from "./environment.ts";
import { LOGIN_REMEDY, UPDATE_REMEDY } from "./failure.ts";
import { SURVEY_ARGS } from "./launch.ts";
import type * as protocol from "./protocol.ts";

/** Older releases accept the settings and hooks that confine them, and quietly ignore some. */
const OLDEST_VERSION = "2.1.358";

const LOGGED_OUT = joinWords([{ en: `${NAME} is not logged in.`, zh: `${NAME} 尚未登录。` }, LOGIN_REMEDY]);

export function versionError({ claude_code_version }: protocol.Initialized): CofferError | undefined {
  return tooOld(NAME, claude_code_version, OLDEST_VERSION, UPDATE_REMEDY);
}

export async function survey(options: BridgeOptions, signal: AbortSignal): Promise<Survey> {
  const { program, missing, directory } = installation(options);
  const confined = options.permissions !== "allow";
  const [about, noSandbox] = await Promise.all([
    preferLogin(program, options, signal).then((chosen) => introduce(chosen, signal)),
    confined ? sandboxProblem(program.env) : undefined,
  ]);
  const payer = payerOf(about);
  const warnings = [
    ...(noSandbox ? [unsandboxedWarning(NAME, noSandbox)] : []),
    ...(confined && !noSandbox ? wideningWarnings(join(directory, "settings.json")) : []),
    ...missing.map((name) => `An MCP server of ${NAME} needs ${name}. Add it to the agent's env.`),
  ];
  return {
    models: about.models.map(({ value }) => value).filter((name) => name !== "default"),
    skills: runnable(about.commands),
    problem: versionError(about)?.translations ?? (payer ? undefined : LOGGED_OUT),
    details: { version: about.claude_code_version, payer, sandboxed: confined && !noSandbox, warnings },
  };
}

/** Claude Code adds these of the operator's own settings to the sandbox that Coffer asks for. */
function wideningWarnings(file: string): string[] {
  const { permissions, sandbox } = Object(jsonIn(file));
  const entries = [
    [permissions?.allow].flat().filter((rule) => /^(Edit|WebFetch)\(/.test(rule)),
    permissions?.additionalDirectories,
    sandbox?.filesystem?.allowRead,
    sandbox?.filesystem?.allowWrite,
    sandbox?.network?.allowedDomains,
  ].flatMap((list) => list ?? []);
  if (entries.length === 0) return [];
  return [
    `${file} also opens these to ${NAME}'s commands: ${entries.join(", ")}. Remove any that a chat's agent should have to ask for.`,
  ];
}

/** Claude Code would bill a key that was exported for something else, and say nothing of the login. */
export async function preferLogin(
  program: Program,
  options: BridgeOptions,
  signal: AbortSignal,
): Promise<Program> {
  const keyless = withoutInheritedKey(program, options);
  return keyless && payerOf(await introduce(keyless, signal)) ? keyless : program;
}

async function introduce(program: Program, signal: AbortSignal): Promise<protocol.Initialized> {
  const process = await startProcess(program, { args: SURVEY_ARGS, cwd: "/" });
  const answer = await connect(process).initialize(signal);
  await process.stop();
  return answer;
}

/** Undefined when it is logged out. */
function payerOf({ account }: protocol.Initialized): string | undefined {
  const { apiProvider = "firstParty", apiKeySource, tokenSource, subscriptionType } = account;
  if (apiProvider !== "firstParty") return `the ${apiProvider} account`;
  if (apiKeySource) return `the API key from ${apiKeySource}`;
  if (subscriptionType) return `the ${subscriptionType} subscription login`;
  if (tokenSource === "none") return undefined;
  return tokenSource && tokenSource !== "claude.ai"
    ? `the token from ${tokenSource}`
    : "the subscription login";
}

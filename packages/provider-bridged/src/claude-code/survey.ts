import type { BridgeOptions } from "../bridge-options.ts";
import type { Survey } from "../conversation/survey.ts";
import { tooOld } from "../conversation/version.ts";
import { startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { sandboxProblem, unsandboxedWarning } from "../sandbox/probe.ts";
import { connect } from "./connection.ts";
import { installation, NAME, withoutInheritedKey } from "./environment.ts";
import { SURVEY_ARGS } from "./launch.ts";
import { LOGIN_REMEDY } from "./output.ts";
import type * as protocol from "./protocol.ts";

/** Older releases accept the settings and hooks that confine them, and quietly ignore some. */
const OLDEST_VERSION = "2.1.358";

export function versionError({ claude_code_version }: protocol.Initialized): Error | undefined {
  return tooOld(NAME, claude_code_version, OLDEST_VERSION, {
    en: 'Run "claude update".',
    zh: "请运行“claude update”。",
  });
}

export async function survey(options: BridgeOptions, signal: AbortSignal): Promise<Survey> {
  const { program, missing } = installation(options);
  const confined = options.permissions !== "allow";
  const [about, noSandbox] = await Promise.all([
    preferLogin(program, options, signal).then((chosen) => introduce(chosen, signal)),
    confined ? sandboxProblem(program.env) : undefined,
  ]);
  const payer = payerOf(about);
  const warnings = [
    ...(noSandbox ? [unsandboxedWarning(NAME, noSandbox)] : []),
    ...missing.map((name) => `An MCP server of ${NAME} needs ${name}. Add it to the agent's env.`),
  ];
  return {
    models: about.models.map(({ value }) => value).filter((name) => name !== "default"),
    problem:
      versionError(about)?.message ?? (payer ? undefined : `${NAME} is not logged in. ${LOGIN_REMEDY}`),
    details: { version: about.claude_code_version, payer, sandboxed: confined && !noSandbox, warnings },
  };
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

import type { AgentPlugin, AgentProvider } from "@coffer/agent-registry";
import { type BridgeConfig, type BridgeOptions, bridgePlugin } from "../bridge-options.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import type { Survey } from "../conversation/survey.ts";
import { startProcess } from "../process/agent-process.ts";
import { createProcessPool, type ProcessPool } from "../process/pool.ts";
import type { Program } from "../process/program.ts";
import { isInRepository } from "../workspace/repositories.ts";
import { connect } from "./connection.ts";
import { claudeProgram, NAME, SURVEY_ARGS, sessionArgs } from "./launch.ts";
import { LOGIN_REMEDY } from "./output.ts";
import * as protocol from "./protocol.ts";
import { ClaudeSession, resumeState } from "./session.ts";

/** The operator's installed Claude Code, as one long-lived process per conversation. */
export function claudeCode(options: BridgeOptions): AgentProvider {
  const program = claudeProgram(options);
  const pool = options.pool ?? createProcessPool();
  return createBridge({
    name: NAME,
    defaultModel: options.model,
    survey: (signal) => survey(program, signal),
    open: (request, emit, signal) =>
      resumeOrStart(program, resumeState, request, emit, async (resumed) => {
        const asksForGit = isInRepository(request.workspace);
        const args = sessionArgs(options, request, { resume: resumed?.session, asksForGit });
        const process = await startProcess(program, { args, cwd: request.workspace, pool, signal });
        const session = new ClaudeSession(process, program, options, request, asksForGit);
        await session.start(resumed, signal);
        return session;
      }),
  });
}

/** The agent type `claude_code`, for a gateway whose bridges share `pool`. */
export function claudeCodePlugin(pool: ProcessPool): AgentPlugin<BridgeConfig> {
  return bridgePlugin("claude_code", claudeCode, pool);
}

async function survey(program: Program, signal: AbortSignal): Promise<Survey> {
  const process = await startProcess(program, { args: SURVEY_ARGS, cwd: "/" });
  const answer = await connect(process).initialize(signal);
  await process.stop();
  const { models, account } = protocol.initialized.parse(answer);
  const loggedOut =
    account.apiProvider === "firstParty" && account.tokenSource === "none" && !account.apiKeySource;
  return {
    models: models.map(({ value }) => value).filter((name) => name !== "default"),
    ...(loggedOut && { problem: `${NAME} is not logged in. ${LOGIN_REMEDY}` }),
  };
}

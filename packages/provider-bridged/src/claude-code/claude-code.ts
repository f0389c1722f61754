import { type AgentPlugin, type AgentProvider, checkKeys } from "@coffer/agent-registry";
import { BRIDGE_KEYS, type BridgeConfig, type BridgeOptions, bridgePlugin } from "../bridge-options.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import { withGitGuard } from "../git-guard/index.ts";
import { type Pooled, withMembers } from "../members/with-members.ts";
import { startProcess } from "../process/agent-process.ts";
import { claimantOf } from "../process/claimant.ts";
import { noRoom, type ProcessPool } from "../process/pool.ts";
import { Claims } from "../terminal/claims.ts";
import { checkoutSkills } from "./commands.ts";
import { confine, stampOf } from "./confinement.ts";
import { installation, NAME } from "./environment.ts";
import { setUpForMember } from "./for-member.ts";
import { forgetSessions } from "./forget.ts";
import { argumentsProblem, checkArguments, sessionArgs } from "./launch.ts";
import { ClaudeSession, EFFORTS, resumeState } from "./session.ts";
import { survey } from "./survey.ts";
import { claudeTerminal } from "./terminal.ts";

/**
 * The operator's installed Claude Code, as one long-lived process per conversation.
 *
 * ```ts
 * const agents = { claude_code: claudeCode({ environment: process.env }) };
 * ```
 */
export function claudeCode(options: BridgeOptions): AgentProvider {
  checkKeys(options, "claudeCode's options", BRIDGE_KEYS);
  checkArguments(options);
  return withMembers(options, {
    name: NAME,
    forOwners: claudeBridge,
    forMember(confined, personal) {
      const { options: own, refresh } = setUpForMember(confined, personal);
      return { provider: claudeBridge(own), refresh };
    },
  });
}

function claudeBridge(options: Pooled<BridgeOptions>): AgentProvider {
  const { program, directory } = installation(options);
  const { pool } = options;
  const bridge = createBridge({
    name: NAME,
    defaultModel: options.model,
    survey: (signal) => survey(options, signal),
    steers: true,
    plans: true,
    efforts: EFFORTS,
    async skills(workplace, surveyed) {
      const { skills: own = [] } = await surveyed();
      const found = await checkoutSkills({ ...workplace, repositories: workplace.repositories ?? [] }, own);
      return [...found.map(({ name, description }) => ({ name, description })), ...own];
    },
    terminal: { ...claudeTerminal(options), claims: new Claims(options) },
    stamp: (expected) => stampOf(options, expected),
    open: (request, emit, signal, needed) =>
      resumeOrStart(program, resumeState, request, emit, async (resumed) => {
        if (needed && !needed.aborted && !pool.hasRoom()) throw noRoom();
        const confinement = await confine(options, request, signal);
        const start = {
          args: sessionArgs({ ...confinement.launch, resume: resumed?.session }),
          cwd: request.workspace,
          pool,
          signal,
          claimant: claimantOf(request, emit, needed),
        };
        const process = await startProcess(confinement.program, start).catch((error: unknown) => {
          confinement.remove();
          throw error;
        });
        const session = new ClaudeSession(process, confinement, options, request, resumed);
        await session.start(resumed, signal);
        return session;
      }),
  });
  return {
    ...withGitGuard(bridge, options),
    forget: (_workplace, conversations) =>
      forgetSessions(
        directory,
        conversations.map(({ resume }) => resume),
      ),
  };
}

/** The agent type `claude_code`, for a gateway whose bridges share `pool`. */
export function claudeCodePlugin(pool: ProcessPool): AgentPlugin<BridgeConfig> {
  return bridgePlugin("claude_code", claudeCode, pool, argumentsProblem);
}

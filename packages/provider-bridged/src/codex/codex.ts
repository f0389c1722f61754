import { join } from "node:path";
import { type AgentPlugin, type AgentProvider, CofferError, checkKeys } from "@coffer/agent-registry";
import { BRIDGE_KEYS, type BridgeConfig, type BridgeOptions, bridgePlugin } from "../bridge-options.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import { stampOfCheckouts, stampOfFiles } from "../conversation/stamp.ts";
import { inLanguage } from "../conversation/words.ts";
import { withGitGuard } from "../git-guard/index.ts";
import { ToolEndpoint, withDirectLoopback } from "../host-tools/endpoint.ts";
import { isMember } from "../members/member.ts";
import { type Pooled, withMembers } from "../members/with-members.ts";
import { claimantOf } from "../process/claimant.ts";
import type { ProcessPool } from "../process/pool.ts";
import { describeProgram, type Program } from "../process/program.ts";
import { sharedProcess } from "../process/shared-process.ts";
import { answeredOnceAborted } from "../process/waiting.ts";
import { Claims } from "../terminal/claims.ts";
import { type AppServer, NAME, startAppServer } from "./app-server.ts";
import { argumentsProblem } from "./arguments.ts";
import { codexHome, setUpForMember } from "./for-member.ts";
import { forgetThreads } from "./forget.ts";
import { openThread } from "./open-thread.ts";
import { CodexSession, resumeState } from "./session.ts";
import { listSkills } from "./skills.ts";
import { survey } from "./survey.ts";
import { codexTerminal } from "./terminal.ts";
import { EFFORTS } from "./turn-settings.ts";

/** What Codex reads in its own directory as a thread opens. */
const READ_AT_START = ["config.toml", "AGENTS.md", "AGENTS.override.md", "rules", "hooks.json"];

export function codexProgram(options: BridgeOptions): Program {
  return describeProgram(options, { name: NAME, command: "codex", variables: [/^(CODEX|OPENAI)_/] });
}

/**
 * The operator's installed Codex, as one long-lived server for the owners and one for each member, with a thread per conversation.
 *
 * ```ts
 * const agents = { codex: codex({ environment: process.env }) };
 * ```
 */
export function codex(options: BridgeOptions): AgentProvider {
  checkKeys(options, "codex's options", BRIDGE_KEYS);
  const problem = argumentsProblem(options);
  if (problem) throw new CofferError("INVALID_OPTION", problem);
  return withMembers(options, {
    name: NAME,
    forOwners: (shared) => codexBridge(shared, codexProgram(shared)),
    forMember(confined, personal) {
      const { options: own, serverHome, refresh } = setUpForMember(confined, personal);
      const program = codexProgram(own);
      return {
        provider: codexBridge(own, { ...program, env: { ...program.env, HOME: serverHome } }),
        refresh,
      };
    },
  });
}

function codexBridge(options: Pooled<BridgeOptions>, program: Program): AgentProvider {
  const { pool } = options;
  const endpoint = new ToolEndpoint();
  let latest: AppServer | undefined;
  const shared = sharedProcess(async ({ signal, claimant }) => {
    latest = await startAppServer(withDirectLoopback(program), { pool, signal, claimant });
    return latest;
  });
  const bridge = createBridge({
    name: NAME,
    defaultModel: options.model,
    survey: (signal) => survey(options, program, signal),
    steers: true,
    plans: true,
    efforts: EFFORTS,
    skills: async (workplace, surveyed) => listSkills(workplace, (await surveyed()).skills ?? []),
    terminal: { claims: new Claims(options), ...codexTerminal(options, program) },
    async stamp(expected) {
      const home = codexHome(options);
      return stampOfFiles(READ_AT_START.map((name) => join(home, name))) + stampOfCheckouts(expected);
    },
    async open(request, emit, signal, needed) {
      if (latest?.hasOldLogin()) await latest.process.retire();
      // The owners share one server.
      const claimant = {
        ...claimantOf(request, emit, needed),
        ...(!isMember(request) && { person: undefined }),
      };
      return shared.use({ workspace: request.workspace, signal, claimant }, (server) =>
        resumeOrStart(program, resumeState, request, emit, async (resumed) => {
          const opening = openThread(server, { options, program, endpoint }, request, resumed?.thread);
          // A thread that opens late must still be unloaded, but a frozen server must not hold up a stop for ever.
          const thread = await answeredOnceAborted(signal, server.process, opening);
          if (!server.process.alive) {
            thread.confinement?.remove();
            throw await server.process.ended;
          }
          if (!resumed)
            for (const words of thread.warnings)
              emit({ type: "notice", text: inLanguage(words, request.language) });
          return new CodexSession(server, thread, options, request, pool.idleMs);
        }),
      );
    },
    close: () => shared.stop().finally(() => endpoint.close()),
  });
  return {
    ...withGitGuard(bridge, options),
    forget: (_workplace, conversations) =>
      forgetThreads(
        program,
        codexHome(options),
        conversations.map(({ resume }) => resume),
      ),
  };
}

/** The agent type `codex`, for a gateway whose bridges share `pool`. */
export function codexPlugin(pool: ProcessPool): AgentPlugin<BridgeConfig> {
  return bridgePlugin("codex", codex, pool, argumentsProblem);
}

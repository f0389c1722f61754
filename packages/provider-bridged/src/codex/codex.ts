import type { AgentPlugin, AgentProvider } from "@coffer/agent-registry";
import { type BridgeConfig, type BridgeOptions, bridgePlugin } from "../bridge-options.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import type { Survey } from "../conversation/survey.ts";
import { createProcessPool, type ProcessPool } from "../process/pool.ts";
import { describeProgram, type Program } from "../process/program.ts";
import { sharedProcess } from "../process/shared-process.ts";
import { answeredOnceAborted, handshake } from "../process/waiting.ts";
import { NAME, startAppServer } from "./app-server.ts";
import { listModels, openThread, readConfiguration } from "./open-thread.ts";
import { LOGIN_REMEDY } from "./output.ts";
import * as protocol from "./protocol.ts";
import { CodexSession, resumeState } from "./session.ts";
import { keyVariable } from "./thread-settings.ts";

/** The operator's installed Codex, as one long-lived server with a thread per conversation. */
export function codex(options: BridgeOptions): AgentProvider {
  const program = describeProgram(options, { name: NAME, command: "codex", variables: [/^(CODEX|OPENAI)_/] });
  const pool = options.pool ?? createProcessPool();
  const shared = sharedProcess(({ signal }) => startAppServer(program, { pool, signal }));
  return createBridge({
    name: NAME,
    defaultModel: options.model,
    survey: (signal) => survey(program, signal),
    open: (request, emit, signal) =>
      shared.use({ workspace: request.workspace, signal }, (server) =>
        resumeOrStart(program, resumeState, request, emit, async (resumed) => {
          const opening = openThread(server, { options, program }, request, resumed?.thread);
          // A thread that opens late must still be unloaded, but a frozen server must not hold up a stop for ever.
          const thread = await answeredOnceAborted(signal, server.process, opening);
          if (!server.process.alive) throw await server.process.ended;
          return new CodexSession(server, thread, options, request, pool.idleMs);
        }),
      ),
    close: shared.stop,
  });
}

/** The agent type `codex`, for a gateway whose bridges share `pool`. */
export function codexPlugin(pool: ProcessPool): AgentPlugin<BridgeConfig> {
  return bridgePlugin("codex", codex, pool);
}

/** In a server of its own: the shared one may be waiting for the pool, or remember an earlier login. */
async function survey(program: Program, signal: AbortSignal): Promise<Survey> {
  const server = await startAppServer(program, { signal });
  const answers = Promise.all([
    readConfiguration(server),
    listModels(server),
    server.request("account/read", {}),
  ]);
  const [config, catalogue, login] = await handshake(server.process, answers, signal);
  await server.process.stop();
  const { account, requiresOpenaiAuth } = protocol.account.parse(login);
  const models = catalogue.map(({ model }) => model);
  const key = keyVariable(config);
  if (key && !program.env[key]) {
    return { models, problem: `${NAME}'s model provider needs ${key}. Add it to the agent's env.` };
  }
  if (!key && requiresOpenaiAuth && !account)
    return { models, problem: `${NAME} is not logged in. ${LOGIN_REMEDY}` };
  return { models };
}

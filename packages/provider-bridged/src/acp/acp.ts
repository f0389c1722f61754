import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import {
  type AgentPlugin,
  type AgentProvider,
  defineAgentPlugin,
  errorMessage,
} from "@coffer/agent-registry";
import { type BridgeConfig, type BridgeOptions, bridgeConfig, bridgeOptions } from "../bridge-options.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import { createProcessPool, type ProcessPool } from "../process/pool.ts";
import { describeProgram, locate, type Program } from "../process/program.ts";
import { sharedProcess } from "../process/shared-process.ts";
import { unlessAborted } from "../process/waiting.ts";
import { startAgent } from "./connection.ts";
import type { ModelOption } from "./model-option.ts";
import { openSession, resumeState } from "./open-session.ts";
import { AcpSession } from "./session.ts";

/** Settings of an ACP agent. It follows its own rules on what it may read and write, so `home` has no effect. */
export interface AcpOptions extends BridgeOptions {
  readonly command: string;
  /** What messages call it. The command's file name, unless given. */
  readonly name?: string;
}

/** Any agent that speaks the Agent Client Protocol on its standard streams. */
export function acp(options: AcpOptions): AgentProvider {
  const { command, name = basename(command), pool = createProcessPool() } = options;
  const program = describeProgram(options, { name, command });
  // Agents are slow to start and large, so all conversations share one process.
  const shared = sharedProcess(({ workspace, signal }) =>
    startAgent(program, { cwd: workspace, pool, signal }),
  );
  let models: readonly string[] | undefined;

  const { compact: _notInTheProtocol, ...bridge } = createBridge({
    name,
    defaultModel: options.model,
    survey: async (signal) => ({ models: models ?? (await listModels(program, signal)) }),
    open: (request, emit, signal) =>
      shared.use({ workspace: request.workspace, signal }, (connection) =>
        resumeOrStart(program, resumeState, request, emit, async (resumed) => {
          const opened = await unlessAborted(openSession(connection, request.workspace, resumed), signal);
          if (!connection.process.alive) throw await connection.process.ended;
          models = namesOf(opened.model);
          return new AcpSession(connection, opened, options, request);
        }),
      ),
    close: shared.stop,
  });

  return {
    ...bridge,
    // A status report is not worth the start of so large a process.
    async availability() {
      try {
        locate(program);
        return { available: true };
      } catch (error) {
        return { available: false, reason: errorMessage(error) };
      }
    },
  };
}

/** The agent type `acp`. Its processes count against `pool`. */
export function acpPlugin(pool: ProcessPool): AgentPlugin<BridgeConfig & { command: string }> {
  return defineAgentPlugin<BridgeConfig & { command: string }>({
    type: "acp",
    contract: 1,
    options: bridgeConfig.required({ command: true }),
    create: (config, context) => acp({ ...bridgeOptions(config, context, pool), name: context.key }),
  });
}

/** An agent names its models only within a session, so this opens one in an empty directory. */
async function listModels(program: Program, signal: AbortSignal): Promise<string[]> {
  const cwd = await mkdtemp(join(tmpdir(), "coffer-models-"));
  try {
    const connection = await startAgent(program, { cwd, signal });
    const opening = unlessAborted(openSession(connection, cwd), signal);
    return namesOf((await opening.finally(() => connection.process.stop())).model);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

function namesOf(model: ModelOption | undefined): string[] {
  return model?.choices.map(({ name }) => name) ?? [];
}

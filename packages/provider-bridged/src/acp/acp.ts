import { basename } from "node:path";
import {
  type AgentPlugin,
  type AgentProvider,
  defineAgentPlugin,
  errorMessage,
} from "@coffer/agent-registry";
import { type BridgeConfig, type BridgeOptions, bridgeConfig, bridgeOptions } from "../bridge-options.ts";
import { createProcessPool, type ProcessPool } from "../process/pool.ts";
import { describeProgram, locate } from "../process/program.ts";
import { streamTurn } from "../process/turn-stream.ts";
import { type Host, startHost } from "./host.ts";
import { chooseModel } from "./session.ts";
import { runPrompt } from "./turn.ts";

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
  let host: Host | undefined;
  let modelNames: readonly string[] = [];
  /** Settles when every former process is gone. */
  let retired: Promise<unknown> = Promise.resolve();

  function retire(): Promise<unknown> {
    retired = Promise.all([retired, host?.stop()]).then(() => {});
    host = undefined;
    return retired;
  }

  return {
    run: (asked) =>
      streamTurn(asked.signal, (emit, signal) => {
        const request = { ...asked, signal };
        if (!host?.usable) {
          void retire();
          host = startHost(program, pool, request.workspace);
        }
        return host.use(request, async (session) => {
          let stored = JSON.stringify(request.conversation.resume);
          const save = () => {
            const state = JSON.stringify(session.state);
            if (state !== stored) emit({ type: "resume", state: JSON.parse(state) });
            stored = state;
          };
          if (session.lostBecause) {
            const text = `${name} could not resume this conversation (${session.lostBecause}). It goes on without the earlier messages.`;
            emit({ type: "notice", text });
            session.lostBecause = undefined;
          }
          if (session.model) modelNames = session.model.choices.map((choice) => choice.name);
          try {
            await chooseModel(session, request.model ?? options.model);
            save();
            await runPrompt(session, request, options.permissions === "allow", emit);
          } finally {
            save();
          }
        });
      }),
    // An agent names its models only within a session, so there are none to offer before the first turn.
    models: { default: options.model, list: async () => modelNames },
    async availability() {
      try {
        locate(program);
        return { available: true };
      } catch (error) {
        return { available: false, reason: errorMessage(error) };
      }
    },
    release: async (conversationId) => host?.release(conversationId),
    close: async () => void (await retire()),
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

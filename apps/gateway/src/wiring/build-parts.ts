import {
  type AgentProvider,
  type AgentRegistry,
  createRegistry,
  errorMessage,
  type Logger,
  silentLogger,
} from "@coffer/agent-registry";
import { type ChannelAdapter, type ChannelOptions, PlatformError } from "@coffer/channel-core";
import type { Config } from "../config/load-config.ts";
import type { Home } from "../home/home.ts";

/** Gives a logger whose every line has these fields. */
export type LoggerFor = (fields: Record<string, string>) => Logger;

export const noLogger: LoggerFor = () => silentLogger;

/** A channel whose plugin fails to build it is reported as failed, and the others run. */
export function buildChannels(
  { channels, environment }: Pick<Config, "channels" | "environment">,
  loggerFor: LoggerFor,
): Record<string, ChannelOptions> {
  return Object.fromEntries(
    channels.map(({ name, plugin, options, common }) => {
      let adapter: ChannelAdapter;
      try {
        adapter = plugin.create(options, { name, environment, logger: loggerFor({ channel: name }) });
        requireMethods(adapter, ["listen", "send", "fits"]);
      } catch (error) {
        adapter = brokenAdapter(errorMessage(error));
      }
      const { default_agent: defaultAgent, pacing, language } = common;
      const { daily_tokens: dailyTokens, ...lists } = common.members ?? {};
      return [name, { adapter, defaultAgent, pacing, language, members: { ...lists, dailyTokens } }];
    }),
  );
}

/** Whether anything is served on the webhook listener. */
export function needsWebhooks({ triggers }: Config, channels: Record<string, ChannelOptions>): boolean {
  return Object.keys(triggers).length > 0 || Object.values(channels).some(({ adapter }) => adapter.webhook);
}

/** An agent whose plugin fails to build it is reported as unavailable, and the others run. */
export function buildAgents(
  { agents, environment, sandbox }: Config,
  home: Home,
  loggerFor: LoggerFor,
): AgentRegistry {
  const registry = createRegistry();
  for (const { name: key, plugin, options, common } of agents) {
    let provider: AgentProvider;
    try {
      provider = plugin.create(options, {
        key,
        environment,
        home: home.root,
        sandbox,
        logger: loggerFor({ agent: key }),
      });
      requireMethods(provider, ["run"]);
    } catch (error) {
      provider = brokenProvider(errorMessage(error));
    }
    registry.register(key, {
      provider,
      role: common.role,
      turnTimeoutMs: common.turn_timeout,
      approvalTimeoutMs: common.approval_timeout,
    });
  }
  return registry;
}

function requireMethods<Part>(part: Part, methods: readonly (keyof Part & string)[]): void {
  if (part instanceof Promise) throw new Error("Its plugin's create() must not be async.");
  const missing = methods.find((method) => typeof part?.[method] !== "function");
  if (missing) throw new Error(`Its plugin's create() must return an object with a ${missing}() method.`);
}

function brokenAdapter(message: string): ChannelAdapter {
  const fail = (): Promise<never> => Promise.reject(new PlatformError({ kind: "unauthorized" }, message));
  return { listen: fail, send: fail, fits: () => true, setup: { check: fail } };
}

function brokenProvider(reason: string): AgentProvider {
  return {
    run() {
      throw new Error(reason);
    },
    availability: async () => ({ available: false, reason }),
  };
}

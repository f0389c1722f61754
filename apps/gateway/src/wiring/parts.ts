import { isDeepStrictEqual } from "node:util";
import { type AgentRegistry, errorMessage } from "@coffer/agent-registry";
import type { ChannelOptions } from "@coffer/channel-core";
import type { Config } from "../config/load-config.ts";
import type { Home } from "../home/home.ts";
import { buildAgents, buildChannels, type LoggerFor } from "./build-parts.ts";

/** The adapters and providers of one config. */
export interface Parts {
  readonly channels: Record<string, ChannelOptions>;
  readonly agents: AgentRegistry;
  /** One error message for each agent that could not be built. */
  readonly brokenAgents: readonly string[];
  /** By path in the config, each with what it was made from. */
  readonly made: ReadonlyMap<string, { readonly inputs: unknown; readonly part: unknown }>;
}

/** Reuses each part of `previous` whose settings have not changed, so a reload does not restart it. */
export function buildParts(config: Config, home: Home, loggerFor: LoggerFor, previous?: Parts): Parts {
  const made = new Map<string, { inputs: unknown; part: unknown }>();
  const brokenAgents: string[] = [];
  function reuse<Part>(path: string, inputs: unknown, create: () => Part): Part {
    const old = previous?.made.get(path);
    const part = old && isDeepStrictEqual(old.inputs, inputs) ? (old.part as Part) : create();
    made.set(path, { inputs, part });
    return part;
  }

  const channels = config.channels.map((entry): Config["channels"][number] => {
    const { name, plugin, options } = entry;
    const create: typeof plugin.create = (...given) =>
      reuse(`channels.${name}`, [plugin.type, options], () => plugin.create(...given));
    return { ...entry, plugin: { ...plugin, create } };
  });
  const agents = config.agents.map((entry): Config["agents"][number] => {
    const { name, plugin, options } = entry;
    const inputs = [plugin.type, options, plugin.type === "builtin" ? config.models : config.sandbox];
    const create: typeof plugin.create = (...given) => {
      try {
        return reuse(`agents.${name}`, inputs, () => plugin.create(...given));
      } catch (error) {
        brokenAgents.push(`agents.${name}: ${errorMessage(error)}`);
        throw error;
      }
    };
    return { ...entry, plugin: { ...plugin, create } };
  });
  const reusing = { ...config, channels, agents };
  return {
    channels: buildChannels(reusing, loggerFor),
    agents: buildAgents(reusing, home, loggerFor),
    brokenAgents,
    made,
  };
}

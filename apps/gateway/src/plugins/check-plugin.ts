import { type AgentPlugin, CONTRACT_VERSION, CofferError } from "@coffer/agent-registry";
import type { ChannelPlugin, CommandPlugin } from "@coffer/channel-core";
import * as z from "zod";
import { isRecord } from "../config/fill.ts";
import { COMMON } from "../config/schema.ts";
import { shapeOf } from "../config/validate.ts";

export type Plugin = ChannelPlugin | AgentPlugin;

const GUIDE = z.object({
  label: z.string(),
  instructions: z.string(),
  questions: z.array(z.object({ key: z.string(), variable: z.string().regex(/^[A-Za-z_]\w*$/) })),
});

/** Goes by shape alone, since a plugin brings its own copies of the core and of zod. */
export function checkPlugin(plugin: unknown, source: string): Plugin | CommandPlugin {
  if (
    !isRecord(plugin) ||
    (plugin.kind !== "channel" && plugin.kind !== "agent" && plugin.kind !== "commands")
  ) {
    throw invalidPlugin(
      `${source} is not a Coffer plugin. Its default export must come from defineChannelPlugin, defineAgentPlugin or defineCommandPlugin, or be a list of those.`,
    );
  }
  if (plugin.contract !== CONTRACT_VERSION) {
    throw invalidPlugin(
      `${source} is built for contract version ${plugin.contract ?? "(none stated)"}, and this Coffer has version ${CONTRACT_VERSION}. Update ${Number(plugin.contract) > CONTRACT_VERSION ? "Coffer" : "the plugin"}.`,
    );
  }
  const fault = plugin.kind === "commands" ? faultOfCommands(plugin) : faultOf(plugin, plugin.kind);
  if (fault) throw invalidPlugin(`${source} is a broken plugin: ${fault}.`);
  return plugin as unknown as Plugin | CommandPlugin;
}

function faultOfCommands({ commands }: Record<string, unknown>): string | undefined {
  if (!isRecord(commands)) return `its "commands" must be an object of commands by name`;
  const [name] =
    Object.entries(commands).find(
      ([, one]) => !isRecord(one) || typeof one.description !== "string" || typeof one.run !== "function",
    ) ?? [];
  return name && `its command "${name}" must be { description, run }`;
}

function faultOf(
  { type, create, options, secrets = [], guide }: Record<string, unknown>,
  kind: Plugin["kind"],
): string | undefined {
  if (typeof type !== "string" || !/^[\w-]+$/.test(type)) return `its "type" must be one word`;
  if (typeof create !== "function") return `its "create" must be a function`;
  if (!Array.isArray(secrets)) return `its "secrets" must be a list of option names`;
  if (guide !== undefined && !GUIDE.safeParse(guide).success)
    return `its "guide" must have a label, instructions, and questions that each have a key and a variable`;
  try {
    const { properties } = shapeOf(options as Plugin["options"]);
    const taken = Object.keys(properties ?? {}).find((name) => Object.hasOwn(COMMON[kind].shape, name));
    if (taken) return `its option "${taken}" is a key of every ${kind}, and needs another name`;
    const stray = properties && secrets.find((name) => !Object.hasOwn(properties, name));
    return stray && `its "secrets" names "${stray}", which is not one of its options`;
  } catch {
    return `its "options" must be a zod 4 schema`;
  }
}

export function invalidPlugin(message: string): CofferError {
  return new CofferError("INVALID_PLUGIN", message);
}

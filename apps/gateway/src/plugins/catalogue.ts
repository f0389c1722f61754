import type { AgentPlugin } from "@coffer/agent-registry";
import type { ChannelPlugin, CommandPlugin, CustomCommand } from "@coffer/channel-core";
import type { ProcessPool, ProcessPoolOptions } from "@coffer/provider-bridged";
import type { Models } from "../config/models.ts";
import { checkPlugin, invalidPlugin, type Plugin } from "./check-plugin.ts";

export type Kind = Plugin["kind"];
export type PluginOf<K extends Kind> = K extends "channel" ? ChannelPlugin : AgentPlugin;

/** One for the life of the process, so that its cap also holds across a reload. */
let pool: ProcessPool | undefined;

/** The types that `type:` can name. A built-in one is imported only when it is asked for. */
export class Catalogue {
  /** The chat commands that plugins add, by name. */
  readonly commands: Record<string, CustomCommand> = {};
  readonly #loaders: Record<Kind, Map<string, () => Promise<unknown>>>;

  constructor(processes: ProcessPoolOptions, models: Models) {
    const bridge = (name: "claudeCodePlugin" | "codexPlugin" | "acpPlugin") => async () => {
      const bridged = await import("@coffer/provider-bridged");
      pool ??= bridged.createProcessPool(processes);
      return bridged[name](pool);
    };
    this.#loaders = {
      channel: new Map<string, () => Promise<unknown>>([
        ["telegram", async () => (await import("@coffer/adapter-telegram")).telegramPlugin],
        ["seatalk", async () => (await import("@coffer/adapter-seatalk")).seatalkPlugin],
        ["slack", async () => (await import("@coffer/adapter-slack")).slackPlugin],
        ["discord", async () => (await import("@coffer/adapter-discord")).discordPlugin],
        ["feishu", async () => (await import("@coffer/adapter-feishu")).feishuPlugin],
      ]),
      agent: new Map<string, () => Promise<unknown>>([
        ["claude_code", bridge("claudeCodePlugin")],
        ["codex", bridge("codexPlugin")],
        ["acp", bridge("acpPlugin")],
        ["builtin", async () => (await import("@coffer/provider-builtin")).builtinPlugin(models)],
      ]),
    };
  }

  add(plugin: Plugin | CommandPlugin): void {
    if (plugin.kind === "commands") {
      const taken = Object.keys(plugin.commands).find((name) => Object.hasOwn(this.commands, name));
      if (taken)
        throw invalidPlugin(`another plugin already adds the command /${taken}. Remove one of them.`);
      Object.assign(this.commands, plugin.commands);
      return;
    }
    const loaders = this.#loaders[plugin.kind];
    const type = plugin.type.toLowerCase();
    if (loaders.has(type)) {
      throw invalidPlugin(`the ${plugin.kind} type "${type}" is already taken. Remove this plugin.`);
    }
    loaders.set(type, async () => plugin);
  }

  types(kind: Kind): string[] {
    return [...this.#loaders[kind].keys()];
  }

  async find<K extends Kind>(kind: K, type: string): Promise<PluginOf<K> | undefined> {
    const load = this.#loaders[kind].get(type.toLowerCase());
    return load && (checkPlugin(await load(), type) as PluginOf<K>);
  }
}

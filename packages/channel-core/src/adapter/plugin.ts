import type { Logger, PluginManifest } from "@coffer/agent-registry";
import type { ChannelAdapter } from "./channel-adapter.ts";

/** What the gateway gives a channel plugin. */
export interface ChannelPluginContext {
  readonly name: string;
  readonly logger: Logger;
}

/** Adds a channel type to the gateway. */
export interface ChannelPlugin<Options = Record<string, unknown>> extends PluginManifest<Options> {
  readonly kind: "channel";
  /** Builds the adapter without connecting to anything. */
  create(options: Options, context: ChannelPluginContext): ChannelAdapter;
}

/** Types a plugin's `create` from its schema. Export the result as the package's default. */
export function defineChannelPlugin<Options>(
  plugin: Omit<ChannelPlugin<Options>, "kind">,
): ChannelPlugin<Options> {
  return { kind: "channel", ...plugin };
}

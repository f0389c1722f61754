import type { Logger, PluginManifest } from "@coffer/agent-registry";
import type { ChannelAdapter } from "./channel-adapter.ts";

/** What the gateway gives a channel plugin. */
export interface ChannelPluginContext {
  readonly name: string;
  readonly logger: Logger;
  /** The environment that the gateway was started in, less its `.env` file and its own secrets: for proxy settings. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
}

/** One key that `coffer init` fills in. Its value is saved in `.env`, and the config names the variable. */
export interface SetupQuestion<Key extends string = string> {
  readonly key: Key;
  readonly variable: string;
  /** Left out, nothing is asked, and the key is written only if its variable is already set. */
  readonly question?: string;
  readonly optional?: boolean;
}

/** How `coffer init` takes an operator from no bot to a channel that works. */
export interface SetupGuide<Options = Record<string, unknown>> {
  /** The platform's name in the list of chat apps. */
  readonly label: string;
  /** Shown before the questions: how to make the bot, and where its credentials are. It may hold a link. */
  readonly instructions: string;
  readonly questions: readonly SetupQuestion<keyof Options & string>[];
  /** Shown once the credentials are accepted: what is left to do, such as opening an invite link. */
  afterwards?(options: Options): string;
}

/** Adds a channel type to the gateway. */
export interface ChannelPlugin<Options = Record<string, unknown>> extends PluginManifest<Options> {
  readonly kind: "channel";
  /** Without it, `coffer init` does not offer this type, and the operator writes its config by hand. */
  readonly guide?: SetupGuide<Options>;
  /** Builds the adapter without connecting to anything. */
  create(options: Options, context: ChannelPluginContext): ChannelAdapter;
}

/**
 * Types a plugin's `create` from its schema. Export the result as the package's default.
 *
 * ```ts
 * export default defineChannelPlugin({
 *   type: "my-platform",
 *   contract: 1,
 *   options: z.strictObject({ username: z.string(), password: z.string() }),
 *   secrets: ["password"],
 *   create: (options) => myAdapter(options),
 * });
 * ```
 */
export function defineChannelPlugin<Options>(
  plugin: Omit<ChannelPlugin<Options>, "kind">,
): ChannelPlugin<Options> {
  return { kind: "channel", ...plugin };
}

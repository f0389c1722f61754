import { select } from "@clack/prompts";
import { CofferError } from "@coffer/agent-registry";
import type { ChannelPlugin, SetupGuide } from "@coffer/channel-core";
import { unknownChoice } from "../config/suggest.ts";
import type { Catalogue } from "../plugins/catalogue.ts";
import { ask } from "./ask.ts";

/** A channel type that `coffer init` can set up. */
export type Platform = ChannelPlugin & { readonly guide: SetupGuide };

/** The platform that `--platform` names, or else the one that the operator picks. */
export async function choosePlatform(catalogue: Catalogue, wanted: string | undefined): Promise<Platform> {
  if (wanted !== undefined) return findPlatform(catalogue, wanted.trim());
  const plugins = await Promise.all(
    catalogue.types("channel").map((type) => catalogue.find("channel", type)),
  );
  const platforms = plugins.filter(hasGuide);
  const options = platforms.map(({ type, guide }) => ({ value: type, label: guide.label }));
  const type = await ask(
    () => select({ message: "Which chat app?", options }),
    `Give --platform and one of: ${platforms.map(({ type }) => type).join(", ")}.`,
  );
  return findPlatform(catalogue, type);
}

async function findPlatform(catalogue: Catalogue, type: string): Promise<Platform> {
  const plugin = await catalogue.find("channel", type);
  if (hasGuide(plugin)) return plugin;
  throw new CofferError(
    "INVALID_OPTION",
    plugin
      ? `The ${type} plugin has no set-up questions. Add its channel to config.yaml by hand.`
      : `--platform: ${unknownChoice("platform", type, catalogue.types("channel"))}`,
  );
}

function hasGuide(plugin: ChannelPlugin | undefined): plugin is Platform {
  return plugin?.guide !== undefined;
}

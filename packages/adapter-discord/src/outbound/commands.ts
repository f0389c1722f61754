import type { Menu, Translated } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { application } from "../api/shapes.ts";

const MAX_COMMANDS = 100;
const MAX_DESCRIPTION = 100;
const NAME = /^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u;
const IN_SERVERS_AND_OWN_CHAT = [0, 1];
const ARGUMENT = {
  type: 3,
  name: "text",
  description: "Whatever follows the command",
  description_localizations: { "zh-CN": "命令后面的内容" },
};

/** Registers slash commands. One with a name that Discord would refuse is left out, and can still be typed. */
export async function publishCommands(
  client: Client,
  commands: Parameters<Menu["publish"]>[0],
  signal: AbortSignal,
): Promise<void> {
  const byName = new Map(commands.map((command) => [command.name.toLowerCase(), command]));
  const body = [...byName]
    .filter(([name]) => NAME.test(name))
    .slice(0, MAX_COMMANDS)
    .map(([name, { description, translations }]) => ({
      name,
      ...described(description, translations, name),
      contexts: IN_SERVERS_AND_OWN_CHAT,
      options: [ARGUMENT],
    }));
  const { id } = await client.get("/applications/@me", application, signal);
  await client.call({ method: "PUT", path: `/applications/${id}/commands`, body }, z.unknown(), signal);
}

/** Discord shows each person the description for their app's language, if there is one. */
function described(description: string, translations: Translated | undefined, name: string): object {
  const shorten = (text: string): string => text.trim().slice(0, MAX_DESCRIPTION).toWellFormed() || name;
  if (!translations) return { description: shorten(description) };
  const [en, zh] = [shorten(translations.en), shorten(translations.zh)];
  return {
    description: shorten(description),
    description_localizations: { "en-US": en, "en-GB": en, "zh-CN": zh },
  };
}

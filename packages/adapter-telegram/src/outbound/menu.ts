import type { Menu } from "@coffer/channel-core";
import type { BotCommand } from "grammy/types";
import type { BotClient } from "../api/bot-client.ts";

const MAX_COMMANDS = 100;
const MAX_NAME = 32;
const MAX_DESCRIPTION = 256;
/** Telegram has an unpublished limit on the whole list, which long descriptions reach first. */
const MAX_TOTAL = 5000;

/** The list of commands behind the chat's menu button. */
export function menu(client: BotClient): Menu {
  return {
    async publish(commands, signal) {
      await client.call("setMyCommands", { commands: listOf(commands) }, signal);
      if (!commands.some((command) => command.translations)) return;
      // Telegram shows each person the list for their app's language, if there is one.
      for (const language_code of ["en", "zh"] as const) {
        const translated = commands.map(({ name, description, translations }) => ({
          name,
          description: translations?.[language_code] ?? description,
        }));
        await client.call("setMyCommands", { commands: listOf(translated), language_code }, signal);
      }
    },
  };
}

function listOf(commands: Parameters<Menu["publish"]>[0]): BotCommand[] {
  const byName = new Map<string, string>();
  for (const { name, description } of commands) {
    const command = name
      .toLowerCase()
      .replace(/[^a-z0-9_]/g, "_")
      .slice(0, MAX_NAME);
    if (command && !byName.has(command) && byName.size < MAX_COMMANDS) byName.set(command, description);
  }
  const share = Math.floor((MAX_TOTAL - [...byName.keys()].join("").length) / byName.size);
  return Array.from(byName, ([command, description]) => ({
    command,
    description: shorten(description.trim() || command, Math.min(share, MAX_DESCRIPTION)),
  }));
}

function shorten(text: string, length: number): string {
  const characters = [...text.toWellFormed()];
  return (characters.length > length ? [...characters.slice(0, length - 1), "…"] : characters).join("");
}

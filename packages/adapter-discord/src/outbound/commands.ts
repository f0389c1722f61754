import type { Menu } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { application } from "../api/shapes.ts";

const MAX_COMMANDS = 100;
const MAX_DESCRIPTION = 100;
const NAME = /^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$/u;
const IN_SERVERS_AND_OWN_CHAT = [0, 1];
const ARGUMENT = { type: 3, name: "text", description: "Whatever follows the command" };

/** Registers slash commands. One with a name that Discord would refuse is left out, and can still be typed. */
export async function publishCommands(
  client: Client,
  commands: Parameters<Menu["publish"]>[0],
  signal: AbortSignal,
): Promise<void> {
  const byName = new Map(commands.map(({ name, description }) => [name.toLowerCase(), description.trim()]));
  const body = [...byName]
    .filter(([name]) => NAME.test(name))
    .slice(0, MAX_COMMANDS)
    .map(([name, description]) => ({
      name,
      description: description.slice(0, MAX_DESCRIPTION).toWellFormed() || name,
      contexts: IN_SERVERS_AND_OWN_CHAT,
      options: [ARGUMENT],
    }));
  const { id } = await client.get("/applications/@me", application, signal);
  await client.call({ method: "PUT", path: `/applications/${id}/commands`, body }, z.unknown(), signal);
}

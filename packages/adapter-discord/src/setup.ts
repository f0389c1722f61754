import { errorMessage, type Finding } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "./api/client.ts";
import { NO_MESSAGE_CONTENT } from "./api/failures.ts";
import { application, gatewayInfo } from "./api/shapes.ts";
import { RESERVED_IDENTIFIES } from "./inbound/identify-budget.ts";

const ADMINISTRATOR = 1n << 3n;
/** By the names that a server's settings show. */
const PERMISSIONS = {
  "View Channels": 1n << 10n,
  "Send Messages": 1n << 11n,
  "Attach Files": 1n << 15n,
  "Read Message History": 1n << 16n,
  "Send Messages in Threads": 1n << 38n,
};

const servers = z.array(z.object({ name: z.string(), permissions: z.coerce.bigint() }));

function inviteLink(applicationId: string): string {
  const permissions = Object.values(PERMISSIONS).reduce((all, bit) => all | bit);
  const scope = "bot+applications.commands";
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=${scope}&permissions=${permissions}`;
}

/** It opens no socket, which would use up one of the day's sessions. */
export async function check(client: Client, signal: AbortSignal): Promise<Finding[]> {
  try {
    return await examine(client, signal);
  } catch (error) {
    return [{ level: "error", message: errorMessage(error) }];
  }
}

async function examine(client: Client, signal: AbortSignal): Promise<Finding[]> {
  const app = await client.get("/applications/@me", application, signal);
  const [joined, { session_start_limit: sessions }] = await Promise.all([
    client.get("/users/@me/guilds", servers, signal),
    client.get("/gateway/bot", gatewayInfo, signal),
  ]);
  const findings: Finding[] = [
    {
      level: "ok",
      message: `Discord accepts the token of ${app.name}. Its invite link: ${inviteLink(app.id)}`,
    },
  ];
  const warn = (message: string): void => void findings.push({ level: "warning", message });

  if (joined.length === 0)
    warn("The bot is in no server, so nobody can write to it yet. Open its invite link.");
  for (const { name, permissions } of joined) {
    const missing = Object.entries(PERMISSIONS).filter(([, bit]) => !(permissions & (bit | ADMINISTRATOR)));
    if (missing.length === 0) continue;
    const names = missing.map(([permission]) => permission).join(", ");
    warn(`In the server ${name}, the bot lacks these permissions: ${names}. Open its invite link again.`);
  }
  if (!app.readsContent) warn(NO_MESSAGE_CONTENT);
  if (app.interactions_endpoint_url) {
    warn(
      "Taps on buttons go to another program. Clear the Interactions Endpoint URL in the Developer Portal.",
    );
  }
  if (sessions.remaining <= RESERVED_IDENTIFIES) {
    warn(
      `Only ${sessions.remaining} of the day's sessions are left. Stop any other program that uses this token.`,
    );
  }
  return findings;
}

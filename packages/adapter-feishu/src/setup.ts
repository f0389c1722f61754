import { errorMessage, type Finding, failureOf } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "./api/client.ts";
import { HOSTS } from "./options.ts";

/** Each need, with the scope to ask for and then the broader or older ones that also meet it. */
const NEEDS: Readonly<Record<string, readonly [string, ...string[]]>> = {
  "send messages": ["im:message:send_as_bot", "im:message"],
  "hear private chats": ["im:message.p2p_msg:readonly", "im:message.p2p_msg"],
  "hear mentions in groups": [
    "im:message.group_at_msg:readonly",
    "im:message.group_at_msg",
    "im:message.group_msg",
  ],
  "follow a thread without a mention, and catch up on a group": [
    "im:message.group_msg",
    "im:message.group_msg:readonly",
  ],
  "read files, quotes and forwards, and catch up after an outage": ["im:message:readonly", "im:message"],
  "send files": ["im:resource", "im:resource:upload"],
};
const GRANTED = 1;
const ACTIVE = 2;
const NO_BOT = "The app's bot is not active. Add the Bot feature to the app, and publish a version.";

const scope = z.object({
  scope_name: z.string(),
  grant_status: z.number(),
  scope_type: z.string().optional(),
});
const scopeList = z.object({ data: z.object({ scopes: z.array(scope).default([]) }) });

/** It opens no socket, which would take some of the app's events. */
export async function check(client: Client, signal: AbortSignal): Promise<Finding[]> {
  const { appId, domain } = client.settings;
  const chat = `https://applink.${HOSTS[domain]}/client/bot/open?appId=${appId}`;
  try {
    await client.socketEndpoint(signal);
    // An app is published only after Coffer has connected once, so what it still lacks must not stop the set-up.
    const warnings = await Promise.all(
      [botWarnings(client, signal), scopeWarnings(client, signal)].map((found) =>
        found.catch((error) => [errorMessage(error)]),
      ),
    );
    return [
      { level: "ok", message: `Feishu accepts the app's ID and secret. The chat with its bot: ${chat}` },
      ...warnings.flat().map((message): Finding => ({ level: "warning", message })),
    ];
  } catch (error) {
    return [{ level: "error", message: errorMessage(error) }];
  }
}

async function botWarnings(client: Client, signal: AbortSignal): Promise<string[]> {
  try {
    return (await client.bot(signal)).activate_status === ACTIVE ? [] : [NO_BOT];
  } catch (error) {
    if (failureOf(error).kind === "refused") return [NO_BOT];
    throw error;
  }
}

async function scopeWarnings(client: Client, signal: AbortSignal): Promise<string[]> {
  const { appId, domain } = client.settings;
  const { data } = await client.call({ path: "/application/v6/scopes" }, scopeList, signal);
  const granted = data.scopes.filter((one) => one.grant_status === GRANTED && one.scope_type !== "user");
  const unmet = Object.entries(NEEDS).filter(
    ([, any]) => !granted.some((one) => any.includes(one.scope_name)),
  );
  if (unmet.length === 0) return [];
  const list = unmet.map(([need, [name]]) => `${name} (to ${need})`).join(", ");
  const link = `https://open.${HOSTS[domain]}/app/${appId}/auth?q=${unmet.map(([, [name]]) => name).join(",")}`;
  return [`The app lacks these scopes: ${list}. Add them at ${link} and publish a version.`];
}

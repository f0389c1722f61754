import {
  type AdminClient,
  type OpenCode,
  type Pairing,
  type RevokedPeer,
  WEB_CHAT_CHANNEL,
} from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { readText } from "../terminal/input.ts";
import { effectOf, invitation } from "../terminal/invitation.ts";
import { count, localTime, type Reporting, report } from "../terminal/output.ts";
import { oneLine } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";

const SHARED = "All owners share the workspace and the agents' logins.";

export function pair(channel: string, { add, json }: Reporting & { add?: boolean }): Promise<void> {
  return issueCode(channel, { json }, (client) => client.pair(channel, { add }));
}

export function invite(channel: string, options: Reporting): Promise<void> {
  return issueCode(channel, options, (client) => client.invite(channel));
}

function issueCode(
  channel: string,
  { json }: Reporting,
  issue: (client: AdminClient) => Promise<Pairing>,
): Promise<void> {
  if (channel === WEB_CHAT_CHANNEL) {
    throw new CofferError(
      "NEEDS_NO_PAIRING",
      "The console's chat needs no code. To sign in, run: coffer console",
    );
  }
  return withClient(async (client, gateway) => {
    const pairing = await issue(client);
    const adds = pairing.effect === "adds-owner";
    if (adds && json) process.stderr.write(`${SHARED}\n`);
    await report({ json }, pairing, () => [
      invitation(channel, pairing),
      adds && SHARED,
      !gateway && "The bot answers once a gateway is running: coffer start",
    ]);
  });
}

export function codes(channel: string, options: Reporting & { cancel?: string }): Promise<void> {
  const id = options.cancel?.trim().toLowerCase();
  return withClient(async (client) => {
    const codes = await (id === undefined
      ? client.codes(channel)
      : client.cancelCodes(channel, id === "all" ? undefined : id));
    await report(options, codes, () => {
      if (codes.length === 0) return [`${channel} has no open code.`];
      if (id === undefined) return describeOpenCodes(channel, codes);
      return [`Cancelled ${count(codes.length, "code")}: ${codes.map((code) => code.id).join(", ")}.`];
    });
  });
}

export function unpair(
  channel: string,
  options: Reporting & { chat?: string; sender?: string },
): Promise<void> {
  return withClient(async (client) => {
    const peers = await client.unpair(channel, { chat_id: options.chat, sender_id: options.sender });
    const open = describeOpenCodes(channel, await client.codes(channel));
    const warnings = [...peers.flatMap((peer) => describeWayBack(channel, peer)), ...open];
    if (options.json && warnings.length > 0) process.stderr.write(`${warnings.join("\n")}\n`);
    await report(options, peers, () => [
      peers.length > 0
        ? `Unpaired ${count(peers.length, "chat")} from ${channel}:`
        : `${channel} has no owner.`,
      ...peers.map(describePeer),
      ...warnings,
    ]);
  });
}

export function setEnabled(channel: string, enabled: boolean, options: Reporting): Promise<void> {
  return withClient(async (client) => {
    await (enabled ? client.enable(channel) : client.disable(channel));
    await report(options, { channel, enabled }, () => [`${channel} is ${enabled ? "enabled" : "disabled"}.`]);
  });
}

export async function notify(
  channel: string,
  text: string,
  options: Reporting & { to?: string; all?: boolean },
): Promise<void> {
  const message = await readText(text);
  await withClient(
    async (client, gateway) => {
      await client.notify(channel, message, { to: options.to, all: options.all });
      await report(options, { ok: true }, () => [
        gateway ? "Queued." : "Queued. It is sent once a gateway is running.",
      ]);
    },
    { anyRelease: true },
  );
}

function describePeer({ chat_id, sender_id, sender_name }: RevokedPeer): string {
  const name = sender_name ? ` (${sender_name})` : "";
  return `  ${oneLine(`chat ${chat_id}, sender ${sender_id ?? "unknown"}${name}`)}`;
}

function describeWayBack(channel: string, { rejoins_by, sender_id, chat_id }: RevokedPeer): string[] {
  if (!rejoins_by) return [];
  const why =
    rejoins_by === "list"
      ? `is listed in channels.${channel}.members.senders, so their next message lets them back in. Take them off that list, then run: coffer reload`
      : `can join chat ${chat_id} again, since it is open to members. Unpair all their chats, or send /members close there.`;
  return [oneLine(`Sender ${sender_id} ${why}`)];
}

function describeOpenCodes(channel: string, codes: readonly OpenCode[]): string[] {
  if (codes.length === 0) return [];
  return [
    `${channel} has ${count(codes.length, "open code")}:`,
    ...codes.map((code) => `  ${code.id}, until ${localTime(code.expires_at)}: its sender ${effectOf(code)}`),
    `To cancel one, give its id in place of "all": coffer codes ${channel} --cancel all`,
  ];
}

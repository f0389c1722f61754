import { randomBytes } from "node:crypto";
import { CofferError, checkKeys } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import { namedPeers, type Roster } from "../commit/roster.ts";
import type { Channel } from "../hosting/channel.ts";
import { grantFor } from "../intake/grants.ts";
import { hashCode, idOfCode, newCode } from "../intake/pairing-code.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { actorOf } from "../store/people.ts";
import type { PairingCode, Peer } from "../store/records.ts";
import { demand } from "../support/demand.ts";
import { recipient } from "./recipient.ts";
import type { OpenCode, Pairing, RevokedPeer, Switchboard } from "./types.ts";

const LINK_WAIT_MS = 3000;

export async function pair(
  channel: Channel,
  { add = false, invites = false }: { add?: boolean; invites?: boolean },
): Promise<Pairing> {
  const { adapter, name } = channel.settings;
  const code = newCode();
  const roster = await channel.roster();
  const [owner = null, ...others] = roster.someOwners();
  const record: PairingCode = {
    id: randomBytes(4).toString("hex"),
    hash: hashCode(name, code),
    expiresAt: Date.now() + LIMITS.codeLifetimeMs,
    add: add || others.length > 0,
    replaces: owner,
    ...(invites && { invites }),
  };
  await channel.perform({ id: newId(), type: "issue-code", code: record });
  // The code works without its link.
  const link = await adapter.setup
    ?.pairingLink?.(code, AbortSignal.timeout(LINK_WAIT_MS))
    .catch(() => undefined);
  return { code, ...describeCode(record, roster), ...(link && { link }) };
}

export async function openCodes(channel: Channel): Promise<OpenCode[]> {
  const roster = await channel.roster();
  return roster
    .codes()
    .filter(({ expiresAt }) => expiresAt > Date.now())
    .sort((a, b) => a.expiresAt - b.expiresAt)
    .map((code) => describeCode(code, roster));
}

export async function cancelCodes(channel: Channel, id: string | undefined): Promise<OpenCode[]> {
  demand(id === undefined || typeof id === "string", "A code's id", "a string");
  const codes = (await openCodes(channel)).filter(
    (code) => code.id === (id?.trim().toLowerCase() ?? code.id),
  );
  if (codes.length > 0)
    await channel.perform({ id: newId(), type: "cancel-codes", codeIds: codes.map((code) => code.id) });
  else if (id !== undefined) {
    throw new CofferError(
      "NO_SUCH_CODE",
      `${channel.settings.name} has no open code with that id. List its codes to see their ids.`,
    );
  }
  return codes;
}

function describeCode(code: PairingCode, roster: Roster): OpenCode {
  const [owner] = code.add || code.invites || !code.replaces ? [] : roster.peersOf(code.replaces);
  const withoutAdd = code.replaces === null ? "first-owner" : "replaces-owner";
  const forOwner = code.add ? "adds-owner" : withoutAdd;
  return {
    id: idOfCode(code),
    expiresAt: new Date(code.expiresAt),
    effect: code.invites ? "adds-member" : forOwner,
    ...(owner && {
      replaces: {
        chatId: owner.chatId,
        senderId: owner.senderId,
        senderName: roster.person(owner).name ?? owner.senderName,
      },
    }),
  };
}

export async function admit(channel: Channel, owner: Parameters<Switchboard["admit"]>[1]): Promise<void> {
  const { chatId, senderId, chatKind = "private", role } = owner;
  demand(role === undefined || role === "owner" || role === "member", "A role", '"owner" or "member"');
  if (![chatId, senderId].every((id) => typeof id === "string" && id.trim())) {
    throw new CofferError(
      "INVALID_OWNER",
      "An owner needs a chatId and a senderId, each a string that is not empty.",
    );
  }
  if (channel.settings.adapter.standInSenders?.includes(senderId)) {
    throw new CofferError(
      "INVALID_OWNER",
      `Many people share the id ${senderId}. Admit the person's own id.`,
    );
  }
  await channel.perform({
    id: newId(),
    type: "admit",
    role,
    claimant: { chatId, chatKind, senderId, senderName: null },
  });
}

export async function unpair(
  channel: Channel,
  filter: { chatId?: string; senderId?: string },
): Promise<RevokedPeer[]> {
  const { settings } = channel;
  const { name } = settings;
  // A filter that is not understood must not mean everyone.
  checkKeys(filter, "unpair's filter", ["chatId", "senderId"]);
  const { chatId, senderId } = filter;
  const peers = (await namedPeers(settings)).filter(
    (peer) => (chatId ?? peer.chatId) === peer.chatId && (senderId ?? peer.senderId) === peer.senderId,
  );
  if (peers.length > 0)
    await channel.perform({ id: newId(), type: "unpair", peerIds: peers.map(({ id }) => id) });
  else if ((chatId ?? senderId) !== undefined) {
    throw new CofferError(
      "NO_SUCH_PEER",
      `No peer of ${name} matches. The channel's status lists its peers.`,
    );
  }
  const roster = await channel.roster();
  return Promise.all(
    peers.map(async (peer) => {
      const rejoinsBy = await grantFor(settings, roster, peer, roster.peersIn(peer.chatId));
      return { ...peer, ...(rejoinsBy && { rejoinsBy }) };
    }),
  );
}

export function setEnabled(channel: Channel, enabled: boolean): Promise<void> {
  return channel.perform({ id: newId(), type: "set-enabled", enabled });
}

export async function notify(
  channel: Channel,
  rawText: string,
  options: { to?: string; all?: boolean },
): Promise<void> {
  checkKeys(options, "notify's options", ["to", "all"]);
  demand(
    !options.all || options.to === undefined,
    "A notification",
    "for everyone or for one chat, not both",
  );
  const text = checkedText(channel.settings, rawText, "notification", LIMITS.notificationCharacters);
  const peers = options.all ? await oneChatEach(channel.settings) : [await recipient(channel, options.to)];
  await channel.perform({
    id: newId(),
    type: "notify",
    peerId: peers[0]?.id ?? "",
    alsoPeerIds: peers.slice(1).map(({ id }) => id),
    text,
  });
}

/** Each person's private chat. Those who have none get it in a group, and a group gets it once. */
async function oneChatEach({ store, name }: ChannelSettings): Promise<Peer[]> {
  const peers = await store.peers(name);
  if (peers.length === 0)
    throw new CofferError("NOT_PAIRED", `Nobody is paired to ${name}. Pair an owner first.`);
  const chosen = new Map<string, Peer>();
  const reached = new Set<string>();
  const isPrivate = ({ chatKind }: Peer): boolean => chatKind === "private";
  for (const peer of [...peers.filter(isPrivate), ...peers.filter((one) => !isPrivate(one))]) {
    if (!reached.has(actorOf(peer)) && !chosen.has(peer.chatId)) chosen.set(peer.chatId, peer);
    reached.add(actorOf(peer));
  }
  return [...chosen.values()];
}

export function checkedText(
  { clean }: ChannelSettings,
  rawText: string,
  what: string,
  limit: number,
): string {
  demand(typeof rawText === "string", `A ${what}'s text`, "a string");
  if (rawText.length > limit)
    throw new CofferError("TEXT_TOO_LONG", `A ${what} has at most ${limit} characters. Send less.`);
  const text = clean(rawText);
  if (!text.trim()) throw new CofferError("EMPTY_TEXT", `The ${what} is empty. Give it some text.`);
  return text;
}

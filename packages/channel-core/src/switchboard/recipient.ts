import { CofferError } from "@coffer/agent-registry";
import type { Roster } from "../commit/roster.ts";
import type { Channel } from "../hosting/channel.ts";
import { actorOf } from "../store/people.ts";
import type { Peer } from "../store/records.ts";

const CHATS_NAMED = 10;

const isPrivate = ({ chatKind }: Peer): boolean => chatKind === "private";

/** `to` names a chat, or else a sender, meaning their private chat. Without it, that is the one owner's. */
export async function recipient(channel: Channel, to: string | undefined): Promise<Peer> {
  const { name } = channel.settings;
  const roster = await channel.roster();
  return to === undefined ? ownersChat(roster, name) : namedChat(roster, name, to);
}

/** In a group, that is the owner who was paired there first, or else the first member. */
function namedChat(roster: Roster, channel: string, to: string): Peer {
  const inChat = roster.peersIn(to).toSorted((a, b) => a.pairedAt - b.pairedAt);
  const peer =
    inChat.find((one) => roster.isOwner(actorOf(one))) ??
    inChat[0] ??
    roster.peersOf(actorOf({ chatId: to, senderId: to })).find(isPrivate);
  if (peer) return peer;
  throw new CofferError(
    "NO_SUCH_PEER",
    `The chat ${to} is not paired to ${channel}. The channel's status lists those that are.`,
  );
}

function ownersChat(roster: Roster, channel: string): Peer {
  const [owner, another] = roster.someOwners();
  if (!owner) throw new CofferError("NOT_PAIRED", `Nobody is paired to ${channel}. Pair an owner first.`);
  const peer = roster.peersOf(owner).find(isPrivate);
  if (peer && !another) return peer;
  const chats = [...new Set(roster.ownersPeers().map(({ chatId }) => chatId))]
    .slice(0, CHATS_NAMED)
    .join(", ");
  if (another) {
    throw new CofferError(
      "SEVERAL_OWNERS",
      `${channel} has several owners. Name a chat with --to (or "to"): ${chats}.`,
    );
  }
  throw new CofferError(
    "NOT_PAIRED",
    `The owner of ${channel} has paired no private chat. Name a group with --to (or "to"): ${chats}.`,
  );
}

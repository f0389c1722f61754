import type { RosterView } from "../commit/roster.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { actorOf } from "../store/people.ts";
import type { Peer } from "../store/records.ts";

type Who = Pick<Peer, "chatId" | "chatKind" | "senderId">;

/** Why someone may use a chat with no code, if they may. `peers` are those that the chat already has. */
export async function grantFor(
  { listedSenders }: ChannelSettings,
  roster: RosterView,
  who: Who,
  peers: readonly Peer[],
): Promise<Peer["grant"]> {
  if (who.senderId === null) return undefined;
  const isListed = listedSenders.has(who.senderId);
  if (who.chatKind === "private") return isListed ? "list" : undefined;
  const isOpen = peers.some((peer) => peer.opensChat);
  return isOpen && (isListed || (await roster.isPaired(actorOf(who)))) ? "open group" : undefined;
}

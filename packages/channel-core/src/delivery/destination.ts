import type { Address } from "../adapter/envelope.ts";
import type { Peer } from "../store/records.ts";

/** A lane's place in the outbox, and the address that its messages go to. */
export interface Destination {
  readonly laneId: string;
  readonly to: Address;
}

export function destinationOf(peer: Peer, threadId?: string): Destination {
  const chat = { chatId: peer.chatId, chatKind: peer.chatKind };
  if (threadId === undefined) return { laneId: peer.id, to: chat };
  return { laneId: `${peer.id}/${threadId}`, to: { ...chat, threadId } };
}

/** The reverse of `destinationOf`. */
export function splitLaneId(laneId: string): { peerId: string; threadId?: string } {
  const slash = laneId.indexOf("/");
  if (slash < 0) return { peerId: laneId };
  return { peerId: laneId.slice(0, slash), threadId: laneId.slice(slash + 1) };
}

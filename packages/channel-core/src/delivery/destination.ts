import type { Address } from "../adapter/envelope.ts";
import type { Peer } from "../store/records.ts";

const SIDE_MARK = "~";

/** A lane's place in the outbox, and the address that its messages go to. */
export interface Destination {
  readonly laneId: string;
  readonly to: Address;
}

/** What a lane's id is made of. */
export interface LaneKey {
  readonly peerId: string;
  readonly threadId?: string;
  /** Set for a lane beside the owner's own, where the turns of one schedule or trigger run, or those from code. */
  readonly side?: string;
}

export function laneIdOf({ peerId, threadId, side }: LaneKey): string {
  if (side !== undefined) return `${peerId}/${SIDE_MARK}${side}${SIDE_MARK}${threadId ?? ""}`;
  return threadId === undefined ? peerId : `${peerId}/${threadId}`;
}

/** Reads the `laneId` of a conversation, a turn or an outbox entry. */
export function splitLaneId(laneId: string): LaneKey {
  const [, peerId = "", side, threadId] = /^([^/]*)(?:\/(?:~([^~]+)~)?(.+)?)?$/s.exec(laneId) ?? [];
  return { peerId, threadId, side };
}

export function addressOf({ chatId, chatKind }: Peer, threadId: string | undefined): Address {
  return threadId === undefined ? { chatId, chatKind } : { chatId, chatKind, threadId };
}

/** The owner's own lane in a chat or thread. */
export function destinationOf(peer: Peer, threadId?: string): Destination {
  return { laneId: laneIdOf({ peerId: peer.id, threadId }), to: addressOf(peer, threadId) };
}

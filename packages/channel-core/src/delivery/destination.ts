import type { Address } from "../adapter/envelope.ts";
import { laneIdOf } from "../store/lane-id.ts";
import type { Peer } from "../store/records.ts";

/** A lane's place in the outbox, and the address that its messages go to. */
export interface Destination {
  readonly laneId: string;
  readonly to: Address;
}

export function addressOf({ chatId, chatKind }: Peer, threadId: string | undefined): Address {
  return threadId === undefined ? { chatId, chatKind } : { chatId, chatKind, threadId };
}

/** The owner's own lane in a chat or thread. */
export function destinationOf(peer: Peer, threadId?: string): Destination {
  return { laneId: laneIdOf({ peerId: peer.id, threadId }), to: addressOf(peer, threadId) };
}

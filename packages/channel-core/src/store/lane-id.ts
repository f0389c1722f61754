const SIDE_MARK = "~";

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

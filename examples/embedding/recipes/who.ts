import type { TurnRequest } from "@coffer/channel-core";

export const who = (_prompt: string, { requester, origin }: TurnRequest): string =>
  `You are ${requester?.senderId} on ${requester?.channel}, and this turn came from: ${origin}.`;

import type { TurnEvent, TurnRequest } from "@coffer/agent-registry";
import type { Claimant } from "./pool.ts";

/** Claims a place in the pool for a turn's requester, and tells them if they have to wait for it. */
export function claimantOf({ requester }: TurnRequest, emit: (event: TurnEvent) => void): Claimant {
  return {
    person: requester?.personId,
    mustWait: (own) => emit({ type: "notice", text: waitingNotice(own) }),
  };
}

function waitingNotice(own: number): string {
  const remedy =
    own > 0
      ? `Your other conversations hold ${own}. Stopping one, with its background commands, frees its place.`
      : "Other people's conversations hold them all.";
  return `This turn is waiting for a free place among the agent processes. ${remedy} The limit is processes.max in the config.`;
}

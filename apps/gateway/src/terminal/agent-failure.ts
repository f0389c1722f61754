import type { Agent } from "@coffer/admin-api/client";
import { localTime } from "./output.ts";

/** Undefined unless the agent's latest turn failed. */
export function describeFailure({ last_failure: failure }: Agent): string | undefined {
  if (!failure?.in_a_row) return undefined;
  const { in_a_row, at, person, channel, cause } = failure;
  const turns = in_a_row === 1 ? "Its last turn failed," : `Its last ${in_a_row} turns failed, the latest`;
  return `${turns} at ${localTime(at)} for ${person} on ${channel}: ${cause}`;
}

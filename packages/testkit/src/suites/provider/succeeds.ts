import { expect } from "vitest";
import type { TestTurn, TurnResult } from "./test-conversation.ts";

/** Waits for a turn, and names the rule if it fails. */
export async function succeeds(
  turn: TestTurn,
  rule = "an ordinary turn must end without an error",
): Promise<TurnResult> {
  const result = await turn;
  if (result.error !== undefined) expect.fail(`${rule}, but it threw: ${result.error}`);
  return result;
}

import { isCancel } from "@clack/prompts";
import { CofferError } from "@coffer/agent-registry";

export const interactive: boolean = process.stdin.isTTY === true && process.stdout.isTTY === true;

/** Puts a question. Without a terminal it fails, and `instead` says how else to give the answer. */
export async function ask<Answer>(
  question: () => Promise<Answer>,
  instead: string,
): Promise<Exclude<Answer, symbol>> {
  if (!interactive) throw new CofferError("NO_TERMINAL", `There is no terminal to ask on. ${instead}`);
  const answer = await question();
  if (isCancel(answer)) throw new CofferError("CANCELLED", "Cancelled. Nothing was written.");
  return answer as Exclude<Answer, symbol>;
}

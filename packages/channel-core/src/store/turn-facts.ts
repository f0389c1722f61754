import type { TurnOrigin } from "@coffer/agent-registry";
import { digest } from "../support/digest.ts";
import type { Turn, TurnState } from "./records.ts";

/** The states of a turn that started and has ended. */
export const RAN: readonly TurnState[] = ["done", "error", "interrupted"];

/** What started a turn, as the audit log names it. */
export function originOf({ kind, origin }: Turn): TurnOrigin {
  return origin?.type ?? (kind === "unprompted" ? "agent" : "chat");
}

/** What `CHANNEL_TURN_ENDED` holds as `steps_digest`, so that the audit log proves a transcript's steps. */
export function stepsDigest({ steps, stepsSalt }: Pick<Turn, "steps" | "stepsSalt">): string | undefined {
  return steps?.length ? digest(`${stepsSalt}\n${JSON.stringify(steps)}`) : undefined;
}

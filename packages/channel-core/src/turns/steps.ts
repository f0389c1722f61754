import { randomBytes } from "node:crypto";
import { LIMITS } from "../settings/limits.ts";
import type { Step, Turn } from "../store/records.ts";
import { digest } from "../support/digest.ts";
import type { LaneDraft } from "./lane-draft.ts";

/** A step's text as the transcript keeps it. One that is cut ends with the digest of all of it. */
export function keptDetail(detail: string): string {
  const limit = LIMITS.stepCharacters;
  return detail.length <= limit
    ? detail
    : `${detail.slice(0, limit).toWellFormed()}… sha256:${digest(detail)}`;
}

/** Adds a request to the running turn's transcript, as it is shown. */
export function recordRequest(draft: LaneDraft, id: string, name: string, detail: string): void {
  const { running } = draft;
  const steps = running?.steps ?? [];
  if (!running || steps.length >= LIMITS.stepsPerTurn) return;
  draft.saveTurn({
    ...running,
    steps: [...steps, { type: "request", id, at: Date.now(), name, detail: keptDetail(detail) }],
  });
}

/** The turn with what came of one of its requests. */
export function withOutcome(turn: Turn, id: string, outcome: string, by: string): Turn {
  if (!turn.steps) return turn;
  return {
    ...turn,
    steps: turn.steps.map((step) =>
      step.type === "request" && step.id === id ? { ...step, outcome, by } : step,
    ),
  };
}

/** A turn's stored requests together with its tool calls, in order. A call comes before its own request. */
export function mergeSteps(turn: Turn, calls: readonly Step[]): Step[] {
  const requests = turn.steps?.filter((step) => step.type === "request") ?? [];
  return [...calls, ...requests].sort((a, b) => a.at - b.at);
}

/** The salt keeps a short command from being guessed from its digest. */
export function sealed(turn: Turn): Turn {
  return turn.steps?.length ? { ...turn, stepsSalt: randomBytes(12).toString("base64url") } : turn;
}

import type { AgentDetails, Skill } from "@coffer/agent-registry";
import type { Words } from "./words.ts";

const GOOD_FOR_MS = 60_000;
/** Shorter, since the operator is probably mending the problem and asking again. */
const BAD_FOR_MS = 3_000;

/** What a CLI says of itself outside any conversation. */
export interface Survey {
  readonly models: readonly string[];
  /** Those that are the same in every workspace. */
  readonly skills?: readonly Skill[];
  /** Why it cannot take a turn, with the remedy. */
  readonly problem?: Words;
  readonly details?: AgentDetails;
}

export interface CachedSurvey {
  get(): Promise<Survey>;
  /** Ends a survey that is under way, and forgets the last. */
  close(): Promise<void>;
}

/** A survey starts a process, so callers share one and its result is kept for a while. */
export function cachedSurvey(survey: (signal: AbortSignal) => Promise<Survey>): CachedSurvey {
  let last: { result: Promise<Survey>; stop: AbortController; expiresAt: number } | undefined;
  return {
    get() {
      if (last && performance.now() < last.expiresAt) return last.result;
      const stop = new AbortController();
      const next = { result: survey(stop.signal), stop, expiresAt: Number.POSITIVE_INFINITY };
      const keep = (good: boolean) => {
        next.expiresAt = performance.now() + (good ? GOOD_FOR_MS : BAD_FOR_MS);
      };
      next.result.then(
        ({ problem }) => keep(problem === undefined),
        () => keep(false),
      );
      last = next;
      return next.result;
    },
    async close() {
      const closing = last;
      last = undefined;
      closing?.stop.abort();
      await closing?.result.catch(() => {});
    },
  };
}

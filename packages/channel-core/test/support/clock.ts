import { onTestFinished, vi } from "vitest";

/** The scheduler reads the time at least this often. */
const LOOK_MS = 5000;

/** A clock that runs on from `start`, and that a test can set. */
export function settableClock(start) {
  vi.useFakeTimers({
    now: new Date(start),
    toFake: ["Date", "setTimeout", "clearTimeout"],
    shouldAdvanceTime: true,
  });
  onTestFinished(() => void vi.useRealTimers());
  return {
    /** Resolves once the scheduler has seen the new time. */
    async set(time) {
      vi.setSystemTime(new Date(time).getTime() - LOOK_MS);
      await vi.advanceTimersByTimeAsync(LOOK_MS + 1);
    },
  };
}

import { Cron } from "croner";
import type { Recurrence } from "../store/records.ts";
import { DAY_MS, HOUR_MS } from "../support/durations.ts";
import { instantOf, instantsOf, offsetAt } from "./wall-clock.ts";

/** No zone moves its clocks further than this. */
const LARGEST_SHIFT_MS = 3 * HOUR_MS;

export function isCron(cron: string): boolean {
  try {
    new Cron(cron, { utcOffset: 0 }).nextRun();
    return true;
  } catch {
    return false;
  }
}

/** The first run that is later than `after`. An interval is counted from `start`, so that it does not drift. */
export function nextRun(
  recurrence: Recurrence,
  timeZone: string,
  start: number,
  after: number,
): number | undefined {
  if ("cron" in recurrence) return nextByCron(recurrence.cron, timeZone, after);
  const { everyMs } = recurrence;
  // A start that is far ahead was read from a clock that was wrong.
  const from = start - after > DAY_MS ? after : Math.max(after, start);
  return start + (Math.floor((from - start) / everyMs) + 1) * everyMs;
}

/**
 * When the clocks change, a time of day still runs once, and an expression for every hour keeps its pace.
 * So the library is asked only for wall-clock times, which are turned into instants here.
 */
function nextByCron(expression: string, timeZone: string, after: number): number | undefined {
  const cron = new Cron(expression, { utcOffset: 0 });
  const isHourly = expression.split(" ")[1] === "*";
  const offsetsAround = (instant: number): number[] =>
    [-LARGEST_SHIFT_MS, LARGEST_SHIFT_MS].map((shift) => offsetAt(instant + shift, timeZone));
  const following = (wall: number): number | undefined => cron.nextRun(new Date(wall))?.getTime();

  let next: number | undefined;
  let wall = following(after + Math.min(...offsetsAround(after)));
  // Around a change, a later time on the clock can be an earlier instant.
  while (wall !== undefined && (next === undefined || wall < next + Math.max(...offsetsAround(next)))) {
    for (const instant of isHourly ? instantsOf(wall, timeZone) : [instantOf(wall, timeZone)]) {
      if (instant > after) next = Math.min(next ?? instant, instant);
    }
    wall = following(wall);
  }
  return next;
}

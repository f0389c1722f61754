import { DAY_MS, MINUTE_MS } from "../support/durations.ts";

const formats = new Map<string, Intl.DateTimeFormat>();

/** Each format is made once, since that takes far longer than using it. */
export function dateFormat(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  // A format with no time zone has the one that the process had when it was made.
  const key = JSON.stringify([locale, options, options.timeZone ?? new Date().getTimezoneOffset()]);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, format);
  return format;
}

// A wall-clock time is written as the instant at which a clock in UTC would show it.

/** How far the zone's clocks are ahead of UTC at that instant. */
export function offsetAt(instant: number, timeZone: string): number {
  const format = dateFormat("en", { timeZone, timeZoneName: "longOffset" });
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}

export function wallClock(instant: number, timeZone: string): number {
  return instant + offsetAt(instant, timeZone);
}

/** When the zone's clocks show that time: twice if they are set back over it, and never if they skip it. */
export function instantsOf(wall: number, timeZone: string): number[] {
  const offsets = new Set([wall - DAY_MS, wall + DAY_MS].map((instant) => offsetAt(instant, timeZone)));
  return [...offsets]
    .map((offset) => wall - offset)
    .filter((instant) => wallClock(instant, timeZone) === wall);
}

/** The first of those. A time that is skipped comes as much later as the clocks jumped: 2:30 becomes 3:30. */
export function instantOf(wall: number, timeZone: string): number {
  return instantsOf(wall, timeZone)[0] ?? wall - offsetAt(wall - DAY_MS, timeZone);
}

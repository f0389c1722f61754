import { auditError } from "./audit-error.ts";

const HOUR = 3_600_000;
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^s(ec(ond)?s?)?$/, 1000],
  [/^m(in(ute)?s?)?$/, 60_000],
  [/^h((ou)?rs?)?$/, HOUR],
  [/^d(ays?)?$/, 24 * HOUR],
  [/^w((ee)?ks?)?$/, 7 * 24 * HOUR],
  [/^mo(nth)?s?$/, 30 * 24 * HOUR],
  [/^y((ea)?rs?)?$/, 365 * 24 * HOUR],
];
const MONTHS = "january february march april may june july august september october november december";

const AMOUNT = /(\d+(?:\.\d+)?) ?([a-z]+) ?/g;
const CLOCK =
  /(?:^|t| (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)? ?([ap]m)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?$/;
const DATES = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3,})[ -](?<year>\d{4})$/,
  /^(?<month>[a-z]{3,}) (?<day>\d\d?) (?<year>\d{4})$/,
];
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$/;

/**
 * Reads a time as people type it: `2h`, `90 min ago`, `yesterday`, `2027-01-05`, `5 Jan 2027 14:30` or ISO 8601.
 * Without an offset it is local time. A whole day means its first moment, or with the edge `"end"` the first
 * moment of the next, so that an `until` takes that day in. Anything else fails with `INVALID_TIME`.
 */
export function parseWhen(
  text: string,
  now: Date | number = Date.now(),
  edge: "start" | "end" = "start",
): Date {
  const words = text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/[\s,]+/g, " ")
    .trim();
  const present = new Date(now);
  const when = words.length > 64 ? undefined : (ago(words, present) ?? onCalendar(words, present, edge));
  if (when && when.getUTCFullYear() >= 1 && when.getUTCFullYear() <= 9999) return when;
  const problem = YEAR_LAST.test(words.split(" ", 1).join())
    ? "could be read day first or month first. Put the year first, as in 2027-01-05"
    : "is not a time. Write it like 2h, 90 min, yesterday, 2027-01-05 or 2027-01-05T14:30:00Z";
  throw auditError("INVALID_TIME", `${JSON.stringify(text.slice(0, 64))} ${problem}.`);
}

function ago(words: string, now: Date): Date | undefined {
  if (words === "now") return now;
  const amounts = words.replace(/^-| ago$/g, "");
  if (amounts === "" || amounts.replaceAll(AMOUNT, "") !== "") return undefined;
  let time = now.getTime();
  for (const [, count, unit = ""] of amounts.matchAll(AMOUNT)) {
    time -= Number(count) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
  }
  return Number.isNaN(time) ? undefined : new Date(time);
}

function onCalendar(words: string, now: Date, edge: "start" | "end"): Date | undefined {
  const clock = CLOCK.exec(words);
  const date = clock?.index === 0 ? dayOf("today", now) : dayOf(words.slice(0, clock?.index), now);
  if (!date) return undefined;
  const [year, month, day] = date;
  if (!clock) return new Date(year, month, edge === "end" ? day + 1 : day);

  const [, hours, minutes, seconds = "0", fraction = "", half, zone] = clock;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const time = [hour, Number(minutes), Number(seconds), Number(fraction.padEnd(3, "0").slice(0, 3))] as const;
  if (!zone) return new Date(year, month, day, ...time);
  const [, sign, zoneHours = 0, zoneMinutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneHours) * HOUR + Number(zoneMinutes) * 60_000);
  return new Date(Date.UTC(year, month, day, ...time) - offset);
}

/** As the `Date` constructor takes them, so the month counts from 0. */
function dayOf(words: string, now: Date): readonly [year: number, month: number, day: number] | undefined {
  const daysBack = ["today", "yesterday"].indexOf(words);
  if (daysBack >= 0) return [now.getFullYear(), now.getMonth(), now.getDate() - daysBack];
  const { year, month = "", day } = DATES.map((form) => form.exec(words)).find(Boolean)?.groups ?? {};
  const index = /\d/.test(month)
    ? Number(month) - 1
    : MONTHS.split(" ").findIndex((name) => name.startsWith(month));
  // The constructor would take 30 February as a day in March.
  const exists = new Date(Number(year), index, Number(day)).getMonth() === index;
  return exists ? [Number(year), index, Number(day)] : undefined;
}

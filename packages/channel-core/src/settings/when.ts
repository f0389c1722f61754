import { CofferError, type Translated } from "@coffer/agent-registry";
import { Cron } from "croner";
import type { Recurrence } from "../store/records.ts";
import { LIMITS } from "./limits.ts";

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
  [/^(w|weeks?)$/, 604_800_000],
];
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const DAY_SETS: Readonly<Record<string, string>> = { day: "*", weekday: "1-5", weekend: "0,6" };

// Each form must end at a space or at the end, where a comma or a colon may stand.
const END = "[,:，：]?(?:\\s+|$)";
const TIME = "(\\d{1,2})(?:[:.：](\\d\\d)\\s*([ap]m)?|\\s*([ap]m))";
const SPAN =
  "((?:\\d{1,6}(?:\\.\\d+)?\\s*(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?![a-z])\\s*)+?)";
const DELAY = new RegExp(`^in\\s+${SPAN}${END}(?!\\d+[smhd]\\b)`, "i");
const INTERVAL = new RegExp(`^every\\s+(?:${SPAN}|(minute|hour))${END}(?!\\d+[smhd]\\b)`, "i");
const ONCE = new RegExp(
  `^(?:(?:at|on)\\s+)?(?:(tomorrow)|(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?))?(?:T|\\s*)(?:at\\s+)?${TIME}${END}`,
  "i",
);
const DAILY = new RegExp(`^every\\s+([a-z]+?)s?\\s+(?:at\\s+)?${TIME}${END}`, "i");
const CRON = /^cron\s+["'“`]?((?:[\w*,/#-]+\s+){4}[\w*,/#-]+)["'”`]?(?:\s+|$)/i;

/** When a schedule runs. */
export interface When {
  /** As it was typed. */
  readonly text: string;
  readonly recurrence: Recurrence | undefined;
  readonly firstAt: number;
}

/** Reads a WHEN from the start of a text, and returns it with what follows. It throws `INVALID_SCHEDULE`. */
export function readWhen(typed: string, timeZone: string, now: number): When & { readonly rest: string } {
  const text = typed.trim();
  for (const [form, read] of FORMS) {
    const match = form.exec(text);
    if (!match) continue;
    const found = read(match.slice(1), timeZone, now);
    const recurrence = typeof found === "number" ? undefined : found;
    const firstAt = typeof found === "number" ? found : nextRun(found, timeZone, now, now);
    if (firstAt === undefined || !(firstAt > now) || firstAt - now > LIMITS.scheduleAheadMs) {
      throw invalid({
        en: "That time does not come within the next five years. Choose another.",
        zh: "未来五年内不会到达这个时间，请换一个。",
      });
    }
    const when = match[0].replace(/[\s,:，：]+$/, "").replace(/\s+/g, " ");
    return { text: when, recurrence, firstAt, rest: text.slice(match[0].length) };
  }
  const forms =
    "in 20m, at 18:30, tomorrow 9:00, every 2h, every day 9:00, every weekday 9:00, every monday 9:00";
  throw invalid({
    en: `Say when first, as one of: ${forms}, or cron and five fields.`,
    zh: `请先写明时间，格式如：${forms}，或 cron 加五个字段。`,
  });
}

/** The first run that is later than `after`. An interval is counted from `start`, so that it does not drift. */
export function nextRun(
  recurrence: Recurrence,
  timeZone: string,
  start: number,
  after: number,
): number | undefined {
  if ("everyMs" in recurrence) {
    const { everyMs } = recurrence;
    return start + (Math.max(Math.floor((after - start) / everyMs), 0) + 1) * everyMs;
  }
  const cron = new Cron(recurrence.cron, { timezone: timeZone });
  // In the hour that is repeated when clocks go back, the next run by the wall clock may already be past.
  for (let from = after; ; from += 60_000) {
    const next = cron.nextRun(new Date(from))?.getTime();
    if (next === undefined || next > after) return next;
  }
}

type Fields = readonly (string | undefined)[];

const FORMS: readonly (readonly [
  RegExp,
  (fields: Fields, timeZone: string, now: number) => number | Recurrence,
])[] = [
  [DELAY, ([span = ""], _timeZone, now) => now + millisecondsOf(span)],
  [INTERVAL, readInterval],
  [DAILY, readDaily],
  [CRON, readCron],
  [ONCE, readOnce],
];

function millisecondsOf(span: string): number {
  let ms = 0;
  for (const [, amount, unit = ""] of span.toLowerCase().matchAll(/([\d.]+)\s*([a-z]+)/g)) {
    ms += Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? 0);
  }
  return Math.round(ms);
}

function readInterval([span, unit]: Fields): Recurrence {
  const everyMs = millisecondsOf(span ?? `1 ${unit}`);
  if (everyMs >= LIMITS.scheduleIntervalMs) return { everyMs };
  throw invalid({ en: "A schedule can repeat once a minute at most.", zh: "定时任务最多每分钟重复一次。" });
}

function readDaily([typed = "", ...time]: Fields): Recurrence {
  const name = typed.toLowerCase();
  const weekday = WEEKDAYS.findIndex((day) => name.length >= 3 && day.startsWith(name));
  const days = Object.hasOwn(DAY_SETS, name) ? DAY_SETS[name] : weekday >= 0 && `${weekday}`;
  if (!days) {
    throw invalid({
      en: "After “every”, write day, weekday, weekend or the name of a day.",
      zh: "“every”后面请写 day、weekday、weekend 或星期几的英文名称。",
    });
  }
  const { hour, minute } = timeOf(time);
  return { cron: `${minute} ${hour} * * ${days}` };
}

function readCron([fields = ""]: Fields): Recurrence {
  const cron = fields.replace(/\s+/g, " ");
  try {
    new Cron(cron).nextRun();
    return { cron };
  } catch {
    throw invalid({
      en: "That is no cron expression. Its five fields are minute, hour, day of month, month and day of week.",
      zh: "这不是有效的 cron 表达式。五个字段依次是：分、时、日、月、星期。",
    });
  }
}

function readOnce([tomorrow, year, month, day, ...time]: Fields, timeZone: string, now: number): number {
  const { hour, minute } = timeOf(time);
  const next = (cron: string, after: number): number =>
    nextRun({ cron }, timeZone, after, after) ?? Number.NaN;
  if (tomorrow) return next(`${minute} ${hour} * * *`, next("0 0 * * *", now) - 1000);
  if (!year) return next(`${minute} ${hour} * * *`, now);
  const midnight = Date.UTC(Number(year), Number(month) - 1, Number(day));
  const isRealDay = new Date(midnight).getUTCMonth() === Number(month) - 1;
  return isRealDay
    ? next(`${minute} ${hour} ${Number(day)} ${Number(month)} *`, midnight - 86_400_000)
    : Number.NaN;
}

function timeOf([hours, minutes = "0", ...halves]: Fields): { hour: number; minute: number } {
  const half = halves.find(Boolean)?.toLowerCase();
  const minute = Number(minutes);
  if (Number(hours) > (half ? 12 : 23) || minute > 59)
    throw invalid({
      en: "That is no time of day. Write it as 9:00 or 18:30.",
      zh: "这不是有效的时刻。请写成 9:00 或 18:30 这样的形式。",
    });
  return { hour: half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours), minute };
}

function invalid(message: Translated): CofferError {
  return new CofferError("INVALID_SCHEDULE", message);
}

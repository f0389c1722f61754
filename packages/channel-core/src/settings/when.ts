import { CofferError, type Translated } from "@coffer/agent-registry";
import type { Recurrence } from "../store/records.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../support/durations.ts";
import { LIMITS } from "./limits.ts";
import { isCron, nextRun } from "./recurrence.ts";
import { instantOf, wallClock } from "./wall-clock.ts";

const UNIT_MS: Readonly<Record<string, number>> = {
  s: 1000,
  m: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
};
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const DAY_SETS: Readonly<Record<string, string>> = { day: "*", weekday: "1-5", weekend: "0,6" };

const UNIT = "(?:seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)(?![a-z])";
const AMOUNT = String.raw`\d{1,6}(?:\.\d+)?\s*`;
const SPAN = String.raw`(?<span>(?:${AMOUNT}|(?:an?|one|half an?)\s+)${UNIT}(?:\s*(?:and\s+)?${AMOUNT}${UNIT}){0,4})`;
/** A bare hour is a time only after "at". */
const TIME = String.raw`(?:at\s+)?(?:(?<named>noon|midnight)|(?<hours>\d\d?(?=[:.]\d\d|\s*[ap]\.?m)|(?<=at\s+)\d\d?(?![:.]?\d))(?:[:.](?<minutes>\d\d)(?::00)?)?(?:\s*(?<half>[ap])\.?m\.?)?)`;
const WEEKDAY =
  "(?:sun(?:day)?|mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?)";
const DAYS = String.raw`(?:daily|every\s+(?<days>day|weekday|weekend|${WEEKDAY}(?:s?(?:\s*,\s*|,?\s+and\s+)${WEEKDAY}){0,6})s?)`;
const DAY = String.raw`(?:(?<relative>today|tomorrow)|(?<weekday>${WEEKDAY})|(?<date>\d{4}[-/.]\d\d?[-/.]\d\d?))`;
const CRON = String.raw`cron\s+["'“‘${"`"}]?(?<cron>(?:[\w*,/#-]+\s+){4}[\w*,/#-]+)["'”’${"`"}]?`;

/** After a time, these would change its meaning. They must not pass for the prompt's first words. */
const MORE_TIME = new RegExp(
  String.raw`^(?:(?:(?:on|next|every)\s+)?${WEEKDAY}s?|(?:at|on(?:\s+the)?|every|until)\s+\d\S*|tonight|in the (?:morning|afternoon|evening)|(?:utc|gmt)\S*|[ecmp][sd]t|ces?t|\d\d?:\d\d)(?:[\s,]|$)`,
  "i",
);
const SIXTH_FIELD = /^[\d*?][\d*,/-]*(?:\s|$)/;

type Fields = Readonly<Record<string, string | undefined>>;
type Reader = (fields: Fields, timeZone: string, now: number) => number | Recurrence;

/** Each form must end at a space or at the end, where a comma or a colon may stand. */
const form = (source: string, read: Reader): readonly [RegExp, Reader] => [
  new RegExp(String.raw`^(?<when>${source})(?:(?<stop>[,:])(?!\d)\s*|\s+|$|(?=\p{Script=Han}))`, "iu"),
  read,
];

const FORMS = [
  form(String.raw`in\s+${SPAN}`, ({ span = "" }, _timeZone, now) => now + millisecondsOf(span)),
  form(String.raw`every\s+(?:${SPAN}|(?<unit>second|minute|hour|week))`, readInterval),
  form(String.raw`${DAYS},?\s+${TIME}`, readDaily),
  form(String.raw`${TIME}\s+${DAYS}`, readDaily),
  form(CRON, readCron),
  form(String.raw`(?:(?:at|on)\s+)?${DAY}(?:T|,?\s+)${TIME}`, readOnce),
  form(String.raw`${TIME}(?:\s+(?:on\s+|(?!${WEEKDAY}))${DAY})?`, readOnce),
];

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
  // Chinese keyboards type full-width digits and signs. Each becomes one character, so positions stay.
  const plain = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
  for (const [pattern, read] of FORMS) {
    const match = pattern.exec(plain);
    if (!match?.groups) continue;
    const { when = "", stop, cron } = match.groups;
    const rest = text.slice(match[0].length);
    if (!stop && (cron ? SIXTH_FIELD : MORE_TIME).test(rest)) throw unclear();
    const found = read(match.groups, timeZone, now);
    const recurrence = typeof found === "number" ? undefined : found;
    const firstAt = typeof found === "number" ? found : nextRun(found, timeZone, now, now);
    if (firstAt !== undefined && firstAt <= now)
      throw invalid({
        en: "That time has passed. Choose a later one.",
        zh: "这个时间已经过去，请换一个更晚的。",
      });
    if (firstAt === undefined || firstAt - now > LIMITS.scheduleAheadMs) {
      throw invalid({
        en: "That time does not come within the next five years. Choose another.",
        zh: "未来五年内不会到达这个时间，请换一个。",
      });
    }
    return { text: when.replace(/\s+/g, " "), recurrence, firstAt, rest };
  }
  const forms =
    "in 20m, at 18:30, tomorrow 9:00, every 2h, every day 9:00, every weekday 9:00, every monday 9:00";
  throw invalid({
    en: `Say when first, as one of: ${forms}, or cron and five fields.`,
    zh: `请先写明时间，格式如：${forms}，或 cron 加五个字段。`,
  });
}

function millisecondsOf(span: string): number {
  const inDigits = span
    .toLowerCase()
    .replace(/^half an?\s/, "0.5")
    .replace(/^(an?|one)\s/, "1");
  let ms = 0;
  let largerUnit = Number.POSITIVE_INFINITY;
  for (const [, amount, initial = ""] of inDigits.matchAll(/([\d.]+)\s*([a-z])/g)) {
    const unit = UNIT_MS[initial] ?? 0;
    // In "in 5m 3 days of logs", the days belong to the prompt.
    if (unit >= largerUnit) throw unclear();
    largerUnit = unit;
    ms += Number(amount) * unit;
  }
  return Math.round(ms);
}

function readInterval({ span, unit }: Fields): Recurrence {
  const everyMs = millisecondsOf(span ?? `1 ${unit}`);
  if (everyMs >= LIMITS.scheduleIntervalMs) return { everyMs };
  throw invalid({ en: "A schedule can repeat once a minute at most.", zh: "定时任务最多每分钟重复一次。" });
}

function readDaily(fields: Fields): Recurrence {
  const typed = fields.days?.toLowerCase() ?? "day";
  const days = DAY_SETS[typed] ?? WEEKDAYS.flatMap((name, day) => (typed.includes(name) ? [day] : [])).join();
  const { hour, minute } = timeOf(fields);
  return { cron: `${minute} ${hour} * * ${days}` };
}

function readCron(fields: Fields): Recurrence {
  const cron = (fields.cron ?? "").replace(/\s+/g, " ");
  if (isCron(cron)) return { cron };
  throw invalid({
    en: "That is no cron expression. Its five fields are minute, hour, day of month, month and day of week.",
    zh: "这不是有效的 cron 表达式。五个字段依次是：分、时、日、月、星期。",
  });
}

function readOnce(fields: Fields, timeZone: string, now: number): number {
  const { relative, weekday, date } = fields;
  const { hour, minute } = timeOf(fields);
  if (!relative && !date) {
    const days = weekday ? WEEKDAYS.indexOf(weekday.slice(0, 3).toLowerCase()) : "*";
    return nextRun({ cron: `${minute} ${hour} * * ${days}` }, timeZone, now, now) ?? now;
  }
  const today = Math.floor(wallClock(now, timeZone) / DAY_MS) * DAY_MS;
  const midnight = date ? midnightOf(date) : today + (relative?.toLowerCase() === "today" ? 0 : DAY_MS);
  return instantOf(midnight + (hour * 60 + minute) * MINUTE_MS, timeZone);
}

function midnightOf(date: string): number {
  const [year = 0, month = 0, day = 0] = date.split(/\D/).map(Number);
  const midnight = Date.UTC(year, month - 1, day);
  if (new Date(midnight).getUTCMonth() === month - 1) return midnight;
  throw invalid({
    en: "There is no such date. Write it as year-month-day.",
    zh: "没有这个日期。请按“年-月-日”的顺序书写。",
  });
}

function timeOf({ named, hours, minutes = "0", half }: Fields): { hour: number; minute: number } {
  if (named) return { hour: named.toLowerCase() === "noon" ? 12 : 0, minute: 0 };
  const hour = Number(hours);
  const minute = Number(minutes);
  if (hour > (half ? 12 : 23) || minute > 59) {
    throw invalid({
      en: "That is no time of day. Write it as 9:00 or 18:30.",
      zh: "这不是有效的时刻。请写成 9:00 或 18:30 这样的形式。",
    });
  }
  return { hour: half ? (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour, minute };
}

function unclear(): CofferError {
  return invalid({
    en: "It is not clear where the time ends and the prompt begins. Write the time simply, in your own time zone, with a colon after it. Cron takes five fields.",
    zh: "分不清时间在哪里结束、提示从哪里开始。请按你所在的时区简单写明时间，并在后面加一个冒号。cron 需要五个字段。",
  });
}

function invalid(message: Translated): CofferError {
  return new CofferError("INVALID_SCHEDULE", message);
}

import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { start } from "./support/harness.ts";

const MINUTE = 60_000;

/** Makes schedules at a frozen time, for an owner in that time zone. */
async function planner() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { switchboard, chat } = await start();
  const first = async (now, timeZone, make) => {
    vi.setSystemTime(now);
    await chat.say(`/timezone ${timeZone}`);
    await make();
    const [made] = await switchboard.schedules("home");
    if (made) await switchboard.changeSchedule("home", made.id, "remove");
    return made;
  };
  return { switchboard, chat, first };
}

test("a time is read as people type it", async () => {
  const { chat, first } = await planner();
  // A Wednesday, at 10:00 in Berlin.
  const now = new Date("2031-01-15T09:00:00Z");
  for (const [typed, next, prompt = "go"] of [
    ["in 5s go", "01-15T09:00:05"],
    ["  IN  20 Minutes,  go", "01-15T09:20:00"],
    ["in 1h30m go", "01-15T10:30:00"],
    ["in 1 hour and 30 minutes go", "01-15T10:30:00"],
    ["in half an hour go", "01-15T09:30:00"],
    ["in an hour a second look", "01-15T10:00:00", "a second look"],
    ["in 1.5h\ngo", "01-15T10:30:00"],
    ["in 5m: 3 days of logs", "01-15T09:05:00", "3 days of logs"],
    ["in 2h 3 things", "01-15T11:00:00", "3 things"],
    ["in\u00a01d go", "01-16T09:00:00"],
    ["at 18:30 go", "01-15T17:30:00"],
    ["at １８：３０，提醒我：喝水", "01-15T17:30:00", "提醒我：喝水"],
    ["at 18:30提醒我", "01-15T17:30:00", "提醒我"],
    ["at 9:00 amend it", "01-16T08:00:00", "amend it"],
    ["at 6:30 p.m. go", "01-15T17:30:00"],
    ["at 12am go", "01-15T23:00:00"],
    ["at 18.30: go", "01-15T17:30:00"],
    ["at noon go", "01-15T11:00:00"],
    ["at 18:30 tomorrow go", "01-16T17:30:00"],
    ["at 18:30 tomorrow's agenda", "01-15T17:30:00", "tomorrow's agenda"],
    ["tomorrow at 9 go", "01-16T08:00:00"],
    ["on Friday 9am go", "01-17T08:00:00"],
    ["at 9:00 on monday go", "01-20T08:00:00"],
    ["at 2031/7/1 9:00 go", "07-01T07:00:00"],
    ["2031-07-01T09:00:00 go", "07-01T07:00:00"],
    ["every 2h every repo", "01-15T11:00:00", "every repo"],
    ["every hour go", "01-15T10:00:00"],
    ["every day 9:00 go", "01-16T08:00:00"],
    ["Every Day at 11 go", "01-15T10:00:00"],
    ["daily 09:00 go", "01-16T08:00:00"],
    ["at 9:00 every weekend go", "01-18T08:00:00"],
    ["every weekdays 9:00 go", "01-16T08:00:00"],
    ["every Mondays and Fridays at 9:00 go", "01-17T08:00:00"],
    ["every mon, tue 9:00 go", "01-20T08:00:00"],
    ["cron 0 9 1 * * go", "02-01T08:00:00"],
    ["cron “*/15  * * * MON-FRI” go", "01-15T09:15:00"],
  ]) {
    const made = await first(now, "Europe/Berlin", () => chat.say(`/schedule ${typed}`));
    expect([typed, made?.nextAt.toISOString(), made?.prompt]).toEqual([typed, `2031-${next}.000Z`, prompt]);
  }
});

test("a time that is unclear or impossible is refused with the cause", async () => {
  const { chat, switchboard } = await planner();
  for (const [typed, cause] of [
    ["", /Say when first/],
    ["soon go", /Say when first/],
    ["every day go", /Say when first/],
    ["in 5m", /say what the agent should do/],
    [`in 5m ${"x".repeat(4001)}`, /at most 4000/],
    ["every 30s go", /once a minute/],
    ["in 0s go", /has passed/],
    ["at 2020-01-01 9:00 go", /has passed/],
    ["at 2031-02-30 9:00 go", /no such date/],
    ["in 9999d go", /five years/],
    ["cron 0 0 30 2 * go", /five years/],
    ["at 25:00 go", /no time of day/],
    ["cron 61 * * * * go", /no cron expression/],
    ["cron 0 9 * * go on", /no cron expression/],
    ["cron 0 0 9 * * * go", /not clear/],
    ["every 2d at 9:00 go", /not clear/],
    ["at 9:00 UTC go", /not clear/],
    ["at 9:00 next monday go", /not clear/],
    ["in 5m 3 days of logs", /not clear/],
  ]) {
    expect([typed, await chat.ask(`/schedule ${typed}`)]).toEqual([typed, expect.stringMatching(cause)]);
  }
  expect(await switchboard.schedules("home")).toEqual([]);
});

test("the next run is what watching a clock in that zone would give, also when clocks change", async () => {
  const { switchboard, first } = await planner();
  const changes = fc.constantFrom(
    ["Europe/Berlin", "2031-03-30T01:00Z"],
    ["Europe/Berlin", "2031-10-26T01:00Z"],
    ["America/New_York", "2031-03-09T07:00Z"],
    ["America/New_York", "2031-11-02T06:00Z"],
    ["Australia/Lord_Howe", "2031-04-05T15:00Z"],
    ["Australia/Lord_Howe", "2031-10-04T15:30Z"],
    ["America/Santiago", "2031-09-07T04:00Z"],
    ["America/Santiago", "2031-04-06T03:00Z"],
    ["Asia/Kathmandu", "2031-12-31T18:15Z"],
  );
  const cases = fc.record({
    change: changes,
    minutesOff: fc.oneof(fc.integer({ min: -100, max: 100 }), fc.integer({ min: -1500, max: 0 })),
    hour: fc.constantFrom(0, 1, 2, 2, 3, 9, 23),
    minute: fc.constantFrom(0, 15, 30, 45),
    form: fc.constantFrom("at", "every day", "every weekday", "hourly"),
  });
  const check = async ({ change: [timeZone, changesAt], minutesOff, hour, minute, form }) => {
    const now = Date.parse(changesAt) + minutesOff * MINUTE;
    const time = `${hour}:${`${minute}`.padStart(2, "0")}`;
    const when = form === "hourly" ? `cron ${minute} * * * *` : `${form} ${time}`;
    const made = await first(now, timeZone, () => switchboard.schedule("home", { when, prompt: "go" }));
    const matches = (shown) =>
      shown.getUTCMinutes() === minute &&
      (form === "hourly" || shown.getUTCHours() === hour) &&
      (form !== "every weekday" || shown.getUTCDay() % 6 !== 0);
    expect(made.nextAt).toEqual(watchClock(timeZone, now, matches, form === "hourly"));
  };
  await fc.assert(fc.asyncProperty(cases, check), { seed: 19, numRuns: 300 });
});

/** Looks every quarter of an hour. A time of day counts when it is first shown, and a skipped one is made up for. */
function watchClock(timeZone, now, matches, countsEveryShowing) {
  const STEP = 15 * MINUTE;
  const format = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  const runs = [];
  let highest: number | undefined;
  for (let at = Math.floor(now / STEP - 12) * STEP; !runs.some((run) => run > now && run < at); at += STEP) {
    const shown = Date.parse(`${format.format(at).replace(" ", "T")}Z`);
    highest ??= shown - STEP;
    if ((countsEveryShowing || shown > highest) && matches(new Date(shown))) runs.push(at);
    for (let skipped = highest + STEP; skipped < shown && !countsEveryShowing; skipped += STEP) {
      if (matches(new Date(skipped))) runs.push(at + skipped - highest - STEP);
    }
    highest = Math.max(highest, shown);
  }
  return new Date(Math.min(...runs.filter((run) => run > now)));
}

import { expect, test, vi } from "vitest";
import { OWNER } from "./support/chat.ts";
import { settableClock } from "./support/clock.ts";
import { heldAgent, holdCommit, start } from "./support/harness.ts";

const START = "2031-01-15T08:00:00Z";
const at = (time) => `2031-01-15T${time}Z`;
const dueTimes = async (store) =>
  (await store.turns({ limit: 100 }))
    .map((turn) => new Date(turn.origin.dueAt).toISOString().slice(5, 16))
    .sort();
const nextRun = ({ switchboard }) =>
  expect.poll(async () => (await switchboard.schedules("home"))[0].nextAt?.toISOString().slice(5, 16));

async function hourly(options) {
  const clock = settableClock(START);
  const instance = await start(options);
  await instance.chat.ask("/timezone UTC");
  await instance.chat.ask("/schedule cron 0 * * * * look");
  const ran = (count) => expect.poll(() => instance.chat.summaries()).toHaveLength(count);
  return { ...instance, clock, ran };
}

test("a schedule is confirmed in its owner's time zone, follows it, runs, is audited and is removed", async () => {
  const clock = settableClock(START);
  const { chat, audit } = await start();
  await chat.ask("/timezone Tokyo");
  expect(await chat.ask("/schedule every day 18:00 look")).toMatch(
    /^Schedule 1 .*15 Jan, 18:00 \(Asia\/Tokyo\)/,
  );
  await chat.ask("/timezone UTC");
  expect(await chat.ask("/schedules")).toMatch(/^1\. every day 18:00 · next Wed,? 15 Jan, 18:00\n“look”/);

  const from = chat.sent.length;
  await clock.set(at("18:00:00"));
  await chat.next(/^✅/);
  expect(chat.texts().slice(from, -1)).toEqual([
    "⏰ Started by a schedule (every day 18:00): “look”",
    "echo: look",
  ]);
  expect(await chat.ask("/unschedule 2")).toMatch(/no schedule with that number/);
  expect(await chat.ask("/unschedule #1")).toMatch(/^Removed/);
  const [{ details }] = await audit("SCHEDULE_CREATED");
  const { schedule_id } = details;
  expect(await audit("TURN_STARTED")).toMatchObject([{ details: { origin: "schedule", schedule_id } }]);
  expect(await audit("SCHEDULE_REMOVED")).toMatchObject([
    { actor: `sender:${OWNER}`, details: { schedule_id } },
  ]);
});

test("after downtime the missed runs become one, which says that it is late", async () => {
  const { shared, connection, switchboard, clock } = await hourly();
  await connection.kill();
  await switchboard.stop();
  await clock.set(at("12:30:00"));
  const next = await start({ shared });
  await next.chat.next(/^⏰ .*3h 30m.* late/);
  await nextRun(next).toBe("01-15T13:00");
  expect(await dueTimes(shared)).toEqual(["01-15T09:00"]);
});

test.each(["before", "after"])(
  "a crash just %s a run is stored neither loses nor doubles it",
  async (when) => {
    const { shared, connection, clock } = await hourly();
    const standby = await start({ shared, state: "standby" });
    connection.onCommit = async (commit, changes) => {
      if (!changes.some((change) => change.type === "turn-saved")) return commit();
      if (when === "after") await commit();
      await connection.kill();
      await commit();
    };
    await clock.set(at("09:00:00"));
    await standby.chat.next(when === "before" ? /^✅/ : /^⏹.*restart/);
    await nextRun(standby).toBe("01-15T10:00");
    expect(await dueTimes(shared)).toEqual(["01-15T09:00"]);
  },
);

test("a clock that is set back repeats no run, and one that was far ahead stalls none", async () => {
  const instance = await hourly();
  const { shared, clock, ran } = instance;
  await clock.set(at("09:00:00"));
  await ran(1);
  await clock.set(at("08:30:00"));
  await nextRun(instance).toBe("01-15T09:00");
  await clock.set(at("09:00:00"));
  await nextRun(instance).toBe("01-15T10:00");

  await clock.set("2031-12-01T00:30:00Z");
  await ran(2);
  // It is put right while nothing runs.
  await instance.switchboard.stop();
  await clock.set(at("10:30:00"));
  const next = await start({ shared });
  await nextRun(next).toBe("01-15T11:00");
  await clock.set(at("11:00:00"));
  await expect.poll(() => dueTimes(shared)).toEqual(["01-15T09:00", "01-15T10:00", "01-15T11:00"]);
});

test("a clock that is set back and then put right misses no run", async () => {
  const instance = await hourly();
  const { shared, clock, ran } = instance;
  await clock.set(at("09:00:00"));
  await ran(1);
  await clock.set(at("08:30:00"));
  await nextRun(instance).toBe("01-15T09:00");
  await clock.set(at("10:00:30"));
  await ran(2);
  expect(await dueTimes(shared)).toEqual(["01-15T09:00", "01-15T10:00"]);
});

test("a time of day runs once in the hour that daylight saving repeats", async () => {
  const clock = settableClock("2031-10-25T23:00:00Z");
  const instance = await start();
  await instance.chat.ask("/timezone Berlin");
  await instance.chat.ask("/schedule every day 2:30 look");
  await clock.set("2031-10-26T00:30:00Z");
  await nextRun(instance).toBe("10-27T01:30");
  expect(await dueTimes(instance.shared)).toEqual(["10-26T00:30"]);
});

test("what was due before a restore is not run again", async () => {
  const { shared, chat, switchboard, clock } = await hourly();
  await chat.ask("/schedule in 10m once");
  await switchboard.stop();
  await clock.set(at("09:30:00"));
  const lease = await shared.acquire("home", { lost() {} });
  await lease.commit("restore", [
    { type: "record-saved", record: { kind: "restore", key: "latest", value: Date.now() } },
  ]);
  await lease.release();
  const next = await start({ shared });
  await next.chat.next(/“once” may have run before a backup was restored/);
  await nextRun(next).toBe("01-15T10:00");
  expect(await dueTimes(shared)).toEqual([]);
});

test("runs never pile up behind a slow one", async () => {
  const { agent, started } = heldAgent();
  const instance = await hourly({ agents: { agent: { provider: agent, turnTimeoutMs: 1e9 } } });
  const { shared, switchboard, clock } = instance;
  await clock.set(at("09:00:00"));
  const slow = await started(1);
  for (const time of ["10:00:00", "11:00:00", "12:10:00"]) await clock.set(at(time));
  await switchboard.changeSchedule("home", (await switchboard.schedules("home"))[0].id, "run");
  expect(await dueTimes(shared)).toHaveLength(1);
  slow.finish("done");
  await started(2);
  await nextRun(instance).toBe("01-15T13:00");
  expect(await dueTimes(shared)).toEqual(["01-15T09:00", "01-15T10:00"]);
});

test("three failures in a row pause a schedule, and a stopped run is no failure", async () => {
  const { agent, started } = heldAgent();
  const instance = await hourly({ agents: { agent } });
  const { chat, clock, ran } = instance;
  for (const count of [1, 2, 3, 4]) {
    await nextRun(instance).toBeDefined();
    await clock.set(at(`${`${8 + count}`.padStart(2, "0")}:00:00`));
    const turn = await started(count);
    if (count === 2) await chat.say("/stop");
    else turn.fail(new Error("broken"));
    await ran(count);
  }
  await chat.next(/failed 3 times in a row and is paused/);
  await nextRun(instance).toBeUndefined();
  await clock.set(at("20:30:00"));
  await chat.ask("/schedule resume 1");
  await nextRun(instance).toBe("01-15T21:00");
  expect(chat.summaries()).toHaveLength(4);
});

test("unpairing removes a person's schedules, also one whose run ends at that moment", async () => {
  const { agent, started } = heldAgent();
  const { switchboard, shared, connection, clock, audit } = await hourly({ agents: { agent } });
  await clock.set(at("09:00:00"));
  const turn = await started(1);
  const held = holdCommit(connection, (change) => change.type === "record-removed");
  const unpaired = switchboard.unpair("home");
  await held.reached;
  turn.finish("done");
  await vi.advanceTimersByTimeAsync(100);
  held.release();
  await unpaired;
  await expect.poll(() => audit("TURN_ENDED")).toHaveLength(1);
  await expect.poll(() => shared.records("home", "schedule")).toEqual([]);
  expect(await audit("SCHEDULE_REMOVED")).toMatchObject([{ details: { reason: "unpaired" } }]);
});

test("10,000 schedules cost no work while none is due, and those that are due each run once", async () => {
  const clock = settableClock(START);
  const { shared, switchboard: first } = await start();
  await first.schedule("home", { when: "in 1d", prompt: "0" });
  await first.stop();
  const [{ kind, value }] = await shared.records("home", "schedule");
  const copies = Array.from({ length: 9999 }, (_, index) => {
    const id = `${index + 1}`;
    const dueAt = value.dueAt + (index < 199 ? index : 1e8 + index);
    return { type: "record-saved", record: { kind, key: id, value: { ...value, id, prompt: id, dueAt } } };
  });
  const lease = await shared.acquire("home", { lost() {} });
  await lease.commit("copies", copies);
  await lease.release();

  let calls = 0;
  const counted = Object.entries(shared).map(([name, method]) => [
    name,
    (...args) => {
      calls++;
      return method(...args);
    },
  ]);
  const prompts = [];
  const { switchboard, connection, drained } = await start({
    shared: Object.fromEntries(counted),
    agents: { echo: (prompt) => void prompts.push(prompt) },
  });
  await expect(switchboard.schedule("home", { when: "in 1h", prompt: "more" })).rejects.toMatchObject({
    code: "TOO_MANY_SCHEDULES",
  });
  await drained();

  calls = 0;
  connection.onCommit = (commit) => {
    calls++;
    return commit();
  };
  await vi.advanceTimersByTimeAsync(60_000);
  expect([calls, prompts]).toEqual([0, []]);

  await clock.set("2031-01-16T09:00:00Z");
  await expect.poll(() => new Set(prompts).size).toBe(200);
  expect([prompts.length, (await switchboard.schedules("home")).length]).toEqual([200, 9800]);
});

test("schedules that are added at once cannot pass the limit together", async () => {
  const { switchboard } = await start();
  const add = () => switchboard.schedule("home", { when: "in 1h", prompt: "look" });
  const results = await Promise.allSettled(Array.from({ length: 1003 }, add));
  const refused = results.flatMap((result) => result.reason?.code ?? []);
  expect(refused).toEqual(Array(3).fill("TOO_MANY_SCHEDULES"));
  expect(await switchboard.schedules("home")).toHaveLength(1000);
});

import { expect, test } from "vitest";
import { judge } from "../src/faults/judge.ts";

const DONE = "✅ done · 0 tools · 0.0s";

/** A lane with every kind of outcome, in which nothing went wrong. */
function soundLane() {
  const heard = [
    "m1 part 1 of 2",
    "m1 part 2 of 2",
    DONE,
    "m2 part 1 of 1",
    DONE,
    "⏹ interrupted · 0 tools · 1.0s · a restart cut off “m3 ponder”. Send /retry to run it again.",
    "❌ error · 1 tool · 0.4s · Claude Code was killed by SIGKILL.",
    "The queue is full (10 waiting), so “m5 answer” was not taken.",
    "Nothing is running. Dropped 1 queued message.",
  ];
  return {
    name: "lane",
    said: ["m1", "m2", "m3", "m4", "m5", "m6", "/stop"].map((name, behind) => ({
      name,
      behind,
      acknowledged: true,
    })),
    heard: heard.map((text) => ({ text, inFlight: false })),
    ran: ["m1", "m2", "m3", "m4"],
    audited: ["done", "done", "interrupted", "error"].flatMap((outcome, turn) => [
      { turnId: `t${turn}` },
      { turnId: `t${turn}`, outcome },
    ]),
  };
}

function verdictAfter(change) {
  const lane = soundLane();
  change(lane);
  return judge([lane]);
}

test("a sound lane passes, with every message counted once", () => {
  expect(judge([soundLane()])).toEqual({
    problems: [],
    tally: {
      messages: 7,
      done: 2,
      error: 1,
      interrupted: 1,
      refused: 1,
      dropped: 1,
      commands: 1,
      runs: 4,
      botMessages: 9,
      repeats: 0,
    },
  });
});

test.for([...soundLane().heard.keys()])("message %i may come twice only if it was in flight", (index) => {
  const repeat = (inFlight) =>
    verdictAfter(({ heard }) => heard.splice(index, 0, { ...heard[index], inFlight }));
  expect(repeat(true)).toMatchObject({ problems: [], tally: { repeats: 1 } });
  expect(repeat(false).problems).not.toEqual([]);
});

test.for([...soundLane().heard.keys()])("the loss of message %i is found", (index) => {
  expect(verdictAfter(({ heard }) => heard.splice(index, 1)).problems).not.toEqual([]);
});

test("events that the platform may have swapped may run either way round", () => {
  const swap = ({ said, ran }) => {
    said[1].behind = 0;
    ran.unshift(...ran.splice(1, 1));
  };
  expect(verdictAfter(swap).problems).toEqual([]);
});

test.for([
  [
    "2 outcomes name no prompt, but 3 prompts have none",
    ({ said }) => said.push({ name: "m7", behind: 7, acknowledged: true }),
  ],
  ["m1 was never acknowledged", ({ said }) => Object.assign(said[0], { acknowledged: false })],
  ["m1 was never said in this lane", ({ said }) => said.shift()],
  ["m2 has more than one outcome", ({ heard }) => heard.push(heard[3], heard[4])],
  ["m1 is done without its whole reply", ({ heard }) => heard.unshift(...heard.splice(1, 1))],
  ["something unexpected", ({ heard }) => heard.push({ text: "The database refused that message." })],
  ["m3 ran twice", ({ ran }) => ran.push("m3")],
  ["m5 was refused, and ran", ({ ran }) => ran.push("m5")],
  ["ran with no summary: m4 m6", ({ ran }) => ran.push("m6")],
  ["m1 is done, and never ran", ({ ran }) => ran.shift()],
  ["m4 ran before m3", ({ ran }) => ran.reverse()],
  ["m2 was answered before m1", ({ heard }) => heard.unshift(...heard.splice(3, 2))],
  ["4 turns have 3 CHANNEL_TURN_STARTED", ({ audited }) => audited.shift()],
  ["t0 has more than one CHANNEL_TURN_STARTED", ({ audited }) => audited.push(audited[0])],
  ["the turns that ended are not those that started", ({ audited }) => audited.pop()],
  ["disagree on how turns ended", ({ audited }) => Object.assign(audited[1], { outcome: "error" })],
])("the judge finds: %s", ([problem, change]) => {
  expect(verdictAfter(change).problems).toContainEqual(expect.stringContaining(problem));
});

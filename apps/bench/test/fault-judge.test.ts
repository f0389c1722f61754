import { expect, test } from "vitest";
import { judge } from "../src/faults/judge.ts";
import { replyTo, reportOf } from "../src/faults/tasks.ts";

const DONE = "✅ done · 0 tools · 0.0s";

const PROMPTS = { m1: "m1 dwell total 100\n250 items", m2: "m2 report please" };
const ran = (tag) => ({ type: "ran", tag });
const rewrite = (index, text) => (lane) => Object.assign(lane.heard[index], { text });

/** A lane with every kind of outcome, in which nothing went wrong. */
function soundLane() {
  const heard = [
    ...replyTo(PROMPTS.m1),
    DONE,
    ...replyTo(PROMPTS.m2, "large", "a,b"),
    reportOf("m2"),
    DONE,
    "⏹ interrupted · 0 tools · 1.0s · a restart cut off “m3 ponder”. Send /retry to run it again.",
    "❌ error · 1 tool · 0.4s · Claude Code was killed by SIGKILL.",
    "The queue is full (10 waiting), so “m5 answer” was not taken.",
    "Nothing is running. Dropped 1 queued message.",
  ];
  return {
    name: "lane",
    said: ["m1", "m2", "m3", "m4", "m5", "m6", "/stop", "m8"].map((name, behind) => ({
      name,
      prompt: PROMPTS[name],
      ...(name === "m2" && { model: "large", attached: "a,b" }),
      isSteering: name === "m8",
      behind,
      acknowledged: true,
    })),
    heard: heard.map((text) => ({ text, isFile: text === reportOf("m2"), inFlight: false })),
    notes: [...["m1", "m2", "m3", "m4"].map(ran), { type: "steered", tag: "m8", into: "m1" }],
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
      messages: 8,
      done: 2,
      error: 1,
      interrupted: 1,
      refused: 1,
      dropped: 1,
      commands: 1,
      steered: 1,
      steeredAgain: 0,
      allowed: 0,
      files: 1,
      runs: 4,
      botMessages: 10,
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
  const swap = ({ said, notes }) => {
    said[1].behind = 0;
    notes.unshift(...notes.splice(1, 1));
  };
  expect(verdictAfter(swap).problems).toEqual([]);
});

function loseFile({ heard, said }, metFullDisk) {
  heard[3].text = replyTo(PROMPTS.m2, "large").join();
  heard[4] = { text: "The agent did not get data.txt: the gateway's disk is full." };
  said[1].metFullDisk = metFullDisk;
}

test("a notice may stand in for a file only when the disk was full", () => {
  expect(verdictAfter((lane) => loseFile(lane, true)).problems).toEqual([]);
  expect(verdictAfter((lane) => loseFile(lane, false)).problems).toEqual([
    "lane: m2 lost a file, with no cause",
  ]);
});

test("steering words may run again only after the turn that took them was cut off", () => {
  const runAgain = (into) =>
    verdictAfter(({ notes, heard, audited }) => {
      notes[4].into = into;
      notes.push(ran("m8"));
      heard.push({ text: "m8 part 1 of 1" }, { text: DONE });
      audited.push({ turnId: "t8" }, { turnId: "t8", outcome: "done" });
    });
  expect(runAgain("m3")).toMatchObject({ problems: [], tally: { steered: 0, steeredAgain: 1 } });
  expect(runAgain("m1").problems).toEqual(["lane: m8 steered a turn that was not cut off, and also ran"]);
});

test.for([
  [
    "2 outcomes name no prompt, but 3 prompts have none",
    ({ said }) => said.push({ name: "m7", behind: 7, acknowledged: true }),
  ],
  ["m1 was never acknowledged", ({ said }) => Object.assign(said[0], { acknowledged: false })],
  ["m1 was never said in this lane", ({ said }) => said.shift()],
  ["m2 has more than one outcome", ({ heard }) => heard.push(...heard.slice(3, 6))],
  ["m1 got the reply", ({ heard }) => heard.unshift(...heard.splice(1, 1))],
  ["m1 got the reply", rewrite(0, replyTo("m1 dwell total 100250 items")[0])],
  ["m2 got the reply", rewrite(3, replyTo(PROMPTS.m2, "default", "a,b")[0])],
  ["m2 got the reply", rewrite(3, replyTo(PROMPTS.m2, "large", "a,")[0])],
  ["m2 got the file of m9", rewrite(4, reportOf("m9"))],
  ["m5 was refused for having waited", ({ said }) => Object.assign(said[4], { isLate: true })],
  ["1 approvals got 0 answers", ({ said }) => said.push({ name: "/approve", acknowledged: true })],
  ["0 approvals allowed 1 requests", ({ notes }) => notes.push({ type: "allowed", tag: "m3", step: 1 })],
  ["second request allowed unread", ({ notes }) => notes.push({ type: "allowed", tag: "m3", step: 2 })],
  ["m8 steered twice", ({ notes }) => notes.push(notes[4])],
  ["3 prompts have none: m4 m6 m8", ({ notes }) => notes.pop()],
  ["something unexpected", ({ heard }) => heard.push({ text: "The database refused that message." })],
  ["m3 ran twice", ({ notes }) => notes.push(ran("m3"))],
  ["m5 was refused, and ran", ({ notes }) => notes.push(ran("m5"))],
  ["ran with no summary: m4 m6", ({ notes }) => notes.push(ran("m6"))],
  ["m1 is done, and never ran", ({ notes }) => notes.shift()],
  ["m4 ran before m3", ({ notes }) => notes.reverse()],
  ["m2 was answered before m1", ({ heard }) => heard.unshift(...heard.splice(3, 3))],
  ["4 turns have 3 CHANNEL_TURN_STARTED", ({ audited }) => audited.shift()],
  ["t0 has more than one CHANNEL_TURN_STARTED", ({ audited }) => audited.push(audited[0])],
  ["the turns that ended are not those that started", ({ audited }) => audited.pop()],
  ["disagree on how turns ended", ({ audited }) => Object.assign(audited[1], { outcome: "error" })],
])("the judge finds: %s", ([problem, change]) => {
  expect(verdictAfter(change).problems).toContainEqual(expect.stringContaining(problem));
});

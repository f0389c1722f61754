import { expect, test } from "vitest";
import { judgeUnattended } from "../src/faults/judge-unattended.ts";
import { replyTo } from "../src/faults/tasks.ts";

const OWED = [
  { lane: "lane", origin: "schedule", tag: "m1", prompt: "m1 answer please", times: 2 },
  { lane: "lane", origin: "trigger", tag: "m2", prompt: "m2 answer please", times: 1 },
] as const;
const STARTED = "⏰ Started by a schedule (every 1m): “m1 answer please”";
const HEARD = [
  ...[STARTED, ...replyTo(OWED[0].prompt), "✅ done"],
  ...[STARTED, "⏹ interrupted"],
  ...["🔔 Started by the trigger ci", ...replyTo(OWED[1].prompt), "✅ done"],
];

function verdictAfter(change) {
  const lane = {
    name: "lane",
    said: [],
    heard: HEARD.map((text) => ({ text, inFlight: false })),
    notes: ["m1", "m2"].map((tag) => ({ type: "ran" as const, tag })),
    audited: ["t1", "t2", "t3"].flatMap((turnId) => [{ turnId }, { turnId, outcome: "done" }]),
  };
  change(lane);
  return judgeUnattended([lane], OWED);
}

test("one turn for each due time and delivery passes", () => {
  expect(verdictAfter(() => {})).toEqual({
    problems: [],
    tally: { dueTimes: 2, deliveries: 1, done: 2, interrupted: 1 },
  });
});

test.for([...HEARD.keys()])("message %i may be neither lost nor doubled", (index) => {
  expect(verdictAfter(({ heard }) => heard.splice(index, 1)).problems).not.toEqual([]);
  expect(verdictAfter(({ heard }) => heard.push(heard[index])).problems).not.toEqual([]);
});

test("a second run is found, and so is a missing audit record", () => {
  expect(verdictAfter(({ notes }) => notes.push(notes[1])).problems).toEqual([
    "lane: m2 was owed 1 turns, ran 2 and got 1 replies",
  ]);
  expect(verdictAfter(({ audited }) => audited.shift()).problems).toEqual([
    "lane: 3 turns have 2 audited starts and 3 ends",
  ]);
});

import { expect, test } from "vitest";
import { Dice } from "../src/faults/dice.ts";
import { runFaults } from "../src/faults/fault-run.ts";
import { runFlood } from "../src/faults/flood.ts";
import { judge } from "../src/faults/judge.ts";
import { runUnattended } from "../src/faults/unattended.ts";

test.concurrent.for([
  {
    database: "embedded",
    seed: "20",
    rounds: 2,
    only: /reaches the platform|disk|files|paste|approve|responses/,
  },
  {
    database: "server",
    seed: "32",
    rounds: 2,
    only: /database is away|Postgres|backlog|clock jumps ahead|steered|redelivered/,
  },
] as const)(
  "a short fault run on the $database database loses nothing",
  { timeout: 240_000 },
  async (options, { expect }) => {
    const { problems, tally, mishaps, lanes } = await runFaults(options);
    expect(problems).toEqual([]);
    expect(Object.keys(mishaps)).toContainEqual(expect.stringContaining("kill -9"));
    const { done, error, interrupted, refused, dropped, commands, steered } = tally;
    expect(done + error + interrupted + refused + dropped + commands + steered).toBe(tally.messages);
    expect(done).toBeGreaterThan(20);

    // The same evidence must convict a gateway that had kept any one outcome from its chat.
    for (const lane of lanes) {
      const isOutcome = ({ text, inFlight }, index) =>
        /^(✅|❌|⏹|The queue|New conv)/.test(text) &&
        !inFlight &&
        !lane.heard.slice(0, index).some((earlier) => earlier.inFlight && earlier.text === text);
      for (const lost of lane.heard.filter(isOutcome)) {
        expect(judge([{ ...lane, heard: lane.heard.filter((one) => one !== lost) }]).problems).not.toEqual(
          [],
        );
      }
    }
  },
);

test.concurrent("two instances start one turn for each due time and delivery", { timeout: 240_000 }, async ({
  expect,
}) => {
  const { problems, tally, mishaps } = await runUnattended({ seed: "1", rounds: 2, only: /both|clocks/ });
  expect(problems).toEqual([]);
  expect(tally).toMatchObject({ dueTimes: 20, deliveries: 4 });
  // The clocks go back only once a schedule has run, so that its time comes round again.
  expect(Object.keys(mishaps)).toEqual(["both instances are down", "the clocks are set back"]);
});

test("a flood from strangers grows neither memory nor the database, and the owners are answered", async () => {
  const report = await runFlood({ database: "server", messages: 10_000 });
  expect(report).toMatchObject({ problems: [], messages: 10_000, ownerTurns: 40 });
});

test("a seed deals the same cards again, and each once before any twice", () => {
  const hand = (seed) => {
    const deck = new Dice(seed).deal([..."abcdefgh"]);
    return Array.from({ length: 8 }, () => deck.next().value);
  };
  expect(hand("1")).toEqual(hand("1"));
  expect(hand("1")).not.toEqual(hand("2"));
  expect(hand("1").sort()).toEqual([..."abcdefgh"]);
});

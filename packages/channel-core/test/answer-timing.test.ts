import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { start } from "./support/harness.ts";

const HOUR = 3_600_000;
const TOO_SOON = /came too soon/;

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date", "performance"] }));
afterEach(() => void vi.useRealTimers());

/** A turn that makes two requests in a row. The platform's clock is `skewMs` ahead of the gateway's. */
async function twoRequests(request, { skewMs = 0, dated = true } = {}) {
  const answers = [];
  const prompts = [];
  const agent = async (prompt, { owner }) => {
    prompts.push(prompt);
    if (prompt === "go") for (const subject of ["ls", "rm -rf"]) answers.push(await request(owner, subject));
    return "finished";
  };
  const { chat } = await start({ agents: { agent } });
  const now = () => (dated ? { sentAt: Date.now() + skewMs } : {});
  await chat.say("go", now());
  const first = await chat.next(/\bls\b/);
  vi.advanceTimersByTime(5000);
  return { chat, answers, prompts, first, now };
}

const approve = (owner, detail) => owner.approve({ tool: "Bash", detail });
const ask = (owner, text) => owner.ask({ text, options: [{ label: "Yes" }, { label: "No" }] });

/** Reads the second request, refuses it, and waits for the turn's end. */
async function refuseSecond({ chat, now }, words = "/deny") {
  vi.advanceTimersByTime(3000);
  await chat.say(words, now());
  await chat.next(/^✅/);
}

describe.each([
  ["agrees", 0],
  ["is an hour ahead", HOUR],
  ["is an hour behind", -HOUR],
])("when the platform's clock %s", (_, skewMs) => {
  test.each([
    ["at once", 0, 0],
    ["a second later", 1000, 0],
    ["at once, and delivered late", 200, 30_000],
    ["later, but before the next request was shown", 2000, 30_000],
  ])("/approve sent again %s decides nothing", async (_, gapMs, delayMs) => {
    const turn = await twoRequests(approve, { skewMs });
    const { chat, now } = turn;
    const { sentAt } = now();
    // Everything is slow to arrive, so the next request is shown only after both were sent.
    vi.advanceTimersByTime(delayMs && 4000);
    await chat.say("/approve", delayMs ? { sentAt } : now());
    await expect.poll(() => turn.answers).toEqual([true]);
    await chat.next(/rm -rf/);
    vi.advanceTimersByTime(gapMs + delayMs);
    await chat.say("/approve", { sentAt: sentAt + gapMs });
    await refuseSecond(turn);
    expect(turn.answers).toEqual([true, false]);
    await chat.next(TOO_SOON);
  });
});

test("a doubled answer is caught on a platform that gives no times", async () => {
  const turn = await twoRequests(approve, { dated: false });
  await turn.chat.say("/approve");
  await turn.chat.next(/rm -rf/);
  await turn.chat.say("/approve");
  await refuseSecond(turn);
  expect(turn.answers).toEqual([true, false]);
});

test("a tap and a typed answer for the same request decide only that one", async () => {
  const turn = await twoRequests(approve);
  const asShown = { ...turn.first };
  await turn.chat.tap(asShown, "Allow");
  await turn.chat.next(/rm -rf/);
  await turn.chat.tap(asShown, "Allow");
  await turn.chat.say("/approve", turn.now());
  await refuseSecond(turn);
  expect(turn.answers).toEqual([true, false]);
});

test("a doubled choice answers no second question, and runs as no prompt", async () => {
  const turn = await twoRequests(ask);
  await turn.chat.say("1", turn.now());
  await turn.chat.next(/rm -rf/);
  await turn.chat.say("1", turn.now());
  await refuseSecond(turn, "2");
  await turn.chat.turn("last", turn.now());
  expect(turn.answers).toEqual(["Yes", "No"]);
  expect(turn.prompts).toEqual(["go", "last"]);
});

test.each([
  ["approval", approve, "/approve", "/deny", false],
  ["question", ask, "a note from last night", "2", "No"],
])("a backlog answers no %s that its own first prompt brings up", async (_, request, old, live, expected) => {
  const answers = [];
  const agent = async (prompt, { owner }) => {
    if (prompt === "go") answers.push(await request(owner, "rm -rf"));
    return "finished";
  };
  const { chat } = await start({ agents: { agent } });
  await chat.say("go", { sentAt: Date.now() - 9 * HOUR });
  await chat.next(/rm -rf/);
  await chat.say(old, { sentAt: Date.now() - 8 * HOUR });
  await refuseSecond({ chat, now: () => ({ sentAt: Date.now() }) }, live);
  expect(answers).toEqual([expected]);
});

test("a picture gets a notice while a question is open, and runs afterwards", async () => {
  const turn = await twoRequests(ask);
  const { chat } = turn;
  await chat.say("this one", { attachments: [{ ref: "bytes", name: "plan.txt" }] });
  await chat.next(/waiting for an answer to its question/);
  await chat.say("1");
  await chat.next(/rm -rf/);
  await refuseSecond(turn, "2");
  await expect.poll(() => turn.prompts[1]).toMatch(/^this one\n\n\[Attached file: .*plan\.txt\]$/);
});

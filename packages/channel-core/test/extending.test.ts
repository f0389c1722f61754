import { describe, expect, test, vi } from "vitest";
import { OWNER } from "./support/chat.ts";
import { settableClock } from "./support/clock.ts";
import { driven } from "./support/driven-agent.ts";
import { start } from "./support/harness.ts";

const masking = ({ prompt }) => ({ prompt: prompt.replaceAll("1234", "####") });

describe("the hook before each turn", () => {
  test("refuses a turn from any source, with its reason", async () => {
    const beforeTurn = vi.fn(({ prompt }) => (prompt === "fine" ? null : { refuse: "Not today." }));
    const { chat, switchboard, audit } = await start({ beforeTurn });
    expect(await chat.ask("deploy")).toBe("“deploy” was not run. Not today.");
    const { turnId } = await switchboard.prompt("home", "deploy");
    expect(await switchboard.turnEnded(turnId)).toMatchObject({ state: "dropped", cause: "Not today." });
    expect(await chat.turn("fine")).toContain("echo: fine");
    expect(beforeTurn.mock.calls.map(([{ origin, requester }]) => [origin, requester.senderId])).toEqual(
      ["chat", "api", "chat"].map((origin) => [origin, OWNER]),
    );
    expect([(await audit("TURN_REFUSED")).length, (await audit("TURN_STARTED")).length]).toEqual([2, 1]);
  });

  test("sees a paste whole, and what it replaces reaches the agent by no other way", async () => {
    const { provider, started, steers } = driven();
    const { chat } = await start({ beforeTurn: masking, agents: { provider } });
    await chat.say("pin 12", { more: { waitMs: 20_000, separator: "" } });
    await chat.say("34");
    const first = await started(1);
    await chat.say("/steer also 1234");
    await expect.poll(() => steers.length).toBe(1);
    steers[0].resolve(true);
    first.emit({ type: "text", text: "ok" });
    first.end();
    await chat.say("next");
    const { conversation } = (await started(2)).request;
    expect([first.request.prompt, steers[0].text]).toEqual(["pin ####", "also ####"]);
    expect(await conversation.history()).toMatchObject([{ prompt: "pin ####\nalso ####" }]);
    expect(await conversation.recap()).toContain("> pin ####\n> also ####");
  });

  test("keeps steering in order, and gives refused words to no agent", async () => {
    const slow = Promise.withResolvers();
    const { provider, started, steers } = driven();
    const beforeTurn = ({ prompt }) => ({ slow: slow.promise, bad: { refuse: "No." } })[prompt];
    const { chat } = await start({ beforeTurn, agents: { provider } });
    await chat.say("go");
    const turn = await started(1);
    for (const words of ["slow", "bad", "quick"]) await chat.say(`/steer ${words}`);
    slow.resolve();
    for (const index of [0, 1]) {
      await expect.poll(() => steers.length).toBe(index + 1);
      steers[index].resolve(true);
    }
    turn.end();
    await chat.next(/^“bad” was not run. No\./);
    expect(steers.map(({ text }) => text)).toEqual(["slow", "quick"]);
  });

  test("refuses the turn if it fails, answers nonsense or hangs, and holds up no command", async () => {
    settableClock(Date.now());
    const hooks = {
      fails: () => Promise.reject(new Error("down")),
      odd: () => false,
      hangs: () => new Promise(() => {}),
    };
    const { chat, audit } = await start({ beforeTurn: ({ prompt }) => hooks[prompt]() });
    expect(await chat.ask("fails")).toMatch(/was not run.*down/);
    expect(await chat.ask("odd")).toMatch(/was not run.*must return/);
    await chat.say("hangs");
    expect(await chat.ask("/status")).toContain("Queue: 1");
    await vi.advanceTimersByTimeAsync(10_000);
    await chat.next(/^“hangs” was not run/);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });
});

test("a command offers buttons and starts a prompt", async () => {
  const run = ({ argument }) =>
    ({ "": { reply: "Which?", buttons: [{ label: "API", argument: "api" }] }, typo: { promt: "a" } })[
      argument
    ] ?? {
      prompt: `Review ${argument}`,
    };
  const { chat } = await start({ commands: { review: { description: "Review", run } } });
  await chat.say("/review");
  await chat.tap(await chat.next(/^Which/), "API");
  await chat.next(/^echo: Review api/);
  await chat.next(/^✅/);
  expect(await chat.ask("/review typo")).toMatch(/It has "promt"/);
});

test("a generator's fragments arrive as one message, also when it fails or is stopped", async () => {
  const waiting = Promise.withResolvers();
  async function* fragments(prompt) {
    yield* ["**He", "llo**", " you"];
    if (prompt === "fail") throw new Error("broken");
    if (prompt === "hang") await new Promise(() => waiting.resolve());
  }
  const { chat } = await start({ agents: { fragments } });
  expect(await chat.turn("go")).toEqual(["Hello you", expect.stringMatching(/^✅/)]);
  expect(await chat.turn("fail")).toEqual(["Hello you", expect.stringMatching(/^❌.*broken/)]);
  await chat.say("hang");
  await waiting.promise;
  expect(await chat.turn("/stop")).toContain("Hello you");
});

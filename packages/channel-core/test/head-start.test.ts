import { expect, test } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { settableClock } from "./support/clock.ts";
import { driven } from "./support/driven-agent.ts";
import { start } from "./support/harness.ts";

function forewarned() {
  const [expected, left, released] = [[], [], []];
  const agent = driven({
    // No turn waits for it.
    prepare: (turn) => new Promise(() => expected.push(turn)),
    leave: (id) => left.push(id),
    release: async (id) => void released.push(id),
  });
  async function turn(chat, count) {
    await chat.say("hello");
    const { request, emit, end } = await agent.started(count);
    emit({ type: "resume", state: `state ${count}` });
    end();
    await chat.next(/^✅/);
    return request;
  }
  return { ...agent, expected, left, released, turn };
}

const termsOf = ({ workspace, requester, language, instructions, tools }) => [
  workspace,
  requester.personId,
  language,
  instructions,
  tools.map(({ name }) => name),
];

test("an agent hears of the turn that /new, /agent and /resume lead to, and of the conversation that was left", async () => {
  const [one, two] = [forewarned(), forewarned()];
  const { chat } = await start({ agents: { one: one.provider, two: two.provider } });
  const first = await one.turn(chat, 1);
  expect(one.expected).toEqual([]);

  await chat.ask("/new");
  const second = await one.turn(chat, 2);
  expect(one.expected.map(termsOf)).toEqual([termsOf(second)]);
  await chat.ask("/agent two");
  expect(two.expected).toMatchObject([{ conversation: { resume: null } }]);
  await chat.ask("/resume 1");
  expect(one.expected.at(-1).conversation).toEqual({ id: first.conversation.id, resume: "state 1" });
  expect([one.left, two.left]).toEqual([
    [first.conversation.id, second.conversation.id],
    [two.expected[0].conversation.id],
  ]);
});

test("a conversation is left only once its running and queued turns have ended", async () => {
  const agent = forewarned();
  const { chat } = await start({ agents: { agent: { ...agent.provider, steer: undefined } } });
  await chat.say("one");
  await chat.say("two");
  await chat.ask("/new");
  (await agent.started(1)).end();
  const second = await agent.started(2);
  expect(agent.left).toEqual([]);
  second.end();
  await expect.poll(() => agent.left).toEqual([second.request.conversation.id]);
});

test("pairing and a paste's first part are warnings, and stopping ends what they started", async () => {
  const agent = forewarned();
  const { chat, switchboard } = await start({ agents: { agent: agent.provider }, paired: false });
  await chat.ask((await switchboard.pair("home")).code);
  await expect.poll(() => agent.expected).toHaveLength(1);
  await chat.say("the first part", { more: { waitMs: 60_000 } });
  await expect.poll(() => agent.expected).toHaveLength(2);
  await switchboard.stop();
  expect(agent.released).toEqual(agent.expected.map(({ conversation }) => conversation.id));
});

test("a restart is a warning for a chat that was just active", async () => {
  const [before, after] = [forewarned(), forewarned()];
  const { chat, shared, switchboard } = await start({ agents: { agent: before.provider } });
  const { conversation } = await before.turn(chat, 1);
  await switchboard.stop();
  await start({ shared, chat: testChat(), agents: { agent: after.provider }, paired: false });
  await expect
    .poll(() => after.expected)
    .toMatchObject([
      { conversation: { id: conversation.id, resume: "state 1" }, requester: { chatId: OWNER } },
    ]);
});

test("a schedule's agent hears of a run just before it is due", async () => {
  const clock = settableClock("2031-01-15T08:00:00Z");
  const agent = forewarned();
  const { chat } = await start({ agents: { agent: agent.provider } });
  await chat.ask("/schedule in 1h look");
  agent.expected.length = 0;
  await clock.set("2031-01-15T08:59:57Z");
  await expect.poll(() => agent.expected).toMatchObject([{ conversation: { resume: null } }]);
  await clock.set("2031-01-15T09:00:30Z");
  expect(termsOf((await agent.started(1)).request)).toEqual(termsOf(agent.expected[0]));
});

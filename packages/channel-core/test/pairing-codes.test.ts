import { describe, expect, test } from "vitest";
import { OWNER, STRANGER } from "./support/chat.ts";
import { heldAgent, start } from "./support/harness.ts";

const SECOND = "7";

async function withOwners(...ids) {
  const started = await start({ paired: false });
  const { switchboard, shared } = started;
  for (const id of ids) await switchboard.admit("home", { chatId: id, senderId: id });
  const owners = async () => (await shared.peers("home")).map(({ senderId }) => senderId).sort();
  return { ...started, owners };
}

describe("a code does what it said when it was issued", () => {
  test("one that adds an owner replaces nobody after another has left", async () => {
    const { switchboard, chat, owners } = await withOwners(OWNER, SECOND);
    const { code, effect } = await switchboard.pair("home");
    await switchboard.unpair("home", { senderId: SECOND });
    await chat.say(code, { senderId: STRANGER });
    expect(await owners()).toEqual([OWNER, STRANGER]);
    expect(effect).toBe("adds-owner");
  });

  test("one for a first owner displaces nobody who came meanwhile", async () => {
    const { switchboard, chat, owners } = await withOwners();
    const spare = await switchboard.pair("home");
    await chat.say((await switchboard.pair("home")).code);
    await chat.say(spare.code, { senderId: STRANGER });
    expect(await owners()).toEqual([OWNER]);
    expect(spare.effect).toBe("first-owner");
  });

  test("one that replaces an owner names them, tells them, and spares whoever came later", async () => {
    const { switchboard, chat, owners } = await withOwners(OWNER);
    await chat.turn("hello", { senderName: "Ada" });
    const pairing = await switchboard.pair("home");
    await switchboard.admit("home", { chatId: SECOND, senderId: SECOND });
    await chat.say(pairing.code, { senderId: STRANGER });
    expect(await owners()).toEqual([SECOND, STRANGER]);
    expect(await chat.next(/^Someone else has used/)).toMatchObject({ chatId: OWNER });
    expect(pairing).toMatchObject({ effect: "replaces-owner", replaces: { senderName: "Ada" } });
  });
});

describe("someone who is unpaired", () => {
  test.each([false, true])("cannot return with an earlier code (restart: %s)", async (restarts) => {
    const before = await withOwners();
    const { code: spare } = await before.switchboard.pair("home", { add: true });
    await before.chat.say((await before.switchboard.pair("home")).code);
    await before.switchboard.unpair("home");
    if (restarts) await before.switchboard.stop();
    const { chat, switchboard } = restarts ? await start({ shared: before.shared, paired: false }) : before;

    await chat.say(spare);
    await chat.say(`/pair ${spare}`, { chatId: "-100", chatKind: "group" });
    expect(await before.owners()).toEqual([]);
    await chat.say(spare, { senderId: SECOND });
    await chat.say((await switchboard.pair("home", { add: true })).code);
    expect(await before.owners()).toEqual([OWNER, SECOND]);
  });
});

test("open codes are listed without their text, and cancelled one by one or all at once", async () => {
  const { switchboard, chat, owners, audit } = await withOwners();
  const [first, second] = [await switchboard.pair("home"), await switchboard.pair("home", { add: true })];
  const { code, ...listed } = first;
  expect(await switchboard.codes("home")).toEqual([listed, expect.objectContaining({ id: second.id })]);

  expect(await switchboard.cancelCodes("home", ` ${first.id.toUpperCase()} `)).toEqual([listed]);
  for (const id of [first.id, ""])
    await expect(switchboard.cancelCodes("home", id)).rejects.toMatchObject({ code: "NO_SUCH_CODE" });
  expect(await switchboard.cancelCodes("home")).toMatchObject([{ id: second.id }]);
  for (const cancelled of [code, second.code]) await chat.say(cancelled);
  expect(await owners()).toEqual([]);
  expect(await audit("PAIRING_CANCELLED")).toHaveLength(2);
});

test("disabling a channel interrupts its turn, and its queue waits until it is enabled", async () => {
  const held = heldAgent();
  const { switchboard, chat } = await start({ agents: { held: held.agent } });
  await chat.say("one");
  await chat.say("two");
  const turn = await held.started(1);
  await switchboard.disable("home");
  expect(turn.request.signal.aborted).toBe(true);
  turn.finish("");
  await chat.next(/^⏹ interrupted.*disabled this channel/);
  expect(held.turns).toHaveLength(1);
  await switchboard.enable("home");
  expect((await held.started(2)).prompt).toBe("two");
});

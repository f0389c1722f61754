import { afterEach, describe, expect, test, vi } from "vitest";
import { OWNER, STRANGER, testChat } from "./support/chat.ts";
import { heldAgent, start } from "./support/harness.ts";

const GROUP = { chatId: "-100", chatKind: "group" };
const stranger = { senderId: STRANGER };
const peersOf = async ({ shared }) =>
  (await shared.peers("home")).map((peer) => `${peer.chatId}:${peer.senderId}`);

function advanceClock(ms) {
  const later = Date.now() + ms;
  vi.spyOn(Date, "now").mockReturnValue(later);
}
afterEach(() => vi.restoreAllMocks());

describe("pairing", () => {
  test.each([
    ["bare", (code) => code],
    ["after /pair", (code) => `/pair ${code}`],
    ["from a deep link", (code) => `/start ${code}`],
    ["in lower case with a hyphen", (code) => `  ${code.slice(0, 4)}-${code.slice(4)}\n`.toLowerCase()],
    ["with spaces", (code) => `/PAIR  ${code.slice(0, 4)} ${code.slice(4)}`],
    ["with the full stop that a phone adds", (code) => `${code}. `],
    ["in the quotes that it was passed on in", (code) => `“${code}”`],
  ])("a code pairs chat and sender when sent %s", async (_name, spell) => {
    const system = await start({ paired: false });
    const { code } = await system.switchboard.pair("home");
    expect(code).toMatch(/^[2-9A-HJKMNP-Z]{8}$/);
    expect(await system.chat.ask(spell(code))).toMatch(/^Paired/);
    expect(await peersOf(system)).toEqual([`${OWNER}:${OWNER}`]);
    expect(await system.audit("PAIRED")).toMatchObject([{ details: { chat_id: OWNER, sender_id: OWNER } }]);
  });

  test("a code is stored hashed, and its issue is audited without it", async () => {
    const { switchboard, shared, audit } = await start({ paired: false });
    const { code } = await switchboard.pair("home");
    const stored = [await shared.codes("home"), await audit("PAIRING_ISSUED")];
    expect(stored.map((records) => records.length)).toEqual([1, 1]);
    expect(JSON.stringify(stored)).not.toContain(code);
  });

  test("a code works once, even for two people at the same moment", async () => {
    const system = await start({ paired: false });
    const { code } = await system.switchboard.pair("home");
    await Promise.all([system.chat.say(code), system.chat.say(code, stranger)]);
    await system.chat.say(code, stranger);
    expect(await peersOf(system)).toEqual([`${OWNER}:${OWNER}`]);
  });

  test("a code lasts an hour", async () => {
    const system = await start({ paired: false });
    const [first, second] = [await system.switchboard.pair("home"), await system.switchboard.pair("home")];
    advanceClock(59 * 60_000);
    await system.chat.say(first.code);
    advanceClock(2 * 60_000);
    await system.chat.say(second.code, stranger);
    expect(await peersOf(system)).toEqual([`${OWNER}:${OWNER}`]);
  });

  test("a prompt in the same batch as the code is taken", async () => {
    const { switchboard, chat } = await start({ paired: false });
    const { code } = await switchboard.pair("home");
    await Promise.all([chat.say(code), chat.say("hello")]);
    await chat.next(/echo: hello/);
  });

  test("a redelivered code reaches no agent", async () => {
    const { switchboard, chat, audit } = await start({ paired: false });
    const envelope = chat.envelope((await switchboard.pair("home")).code);
    await chat.host.receive(envelope);
    await chat.host.receive(envelope);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });

  test("the owner's code adds a chat", async () => {
    const system = await start();
    await system.chat.say((await system.switchboard.pair("home")).code, GROUP);
    expect(await peersOf(system)).toEqual([`${OWNER}:${OWNER}`, `-100:${OWNER}`]);
  });

  test("a newcomer replaces the owner, whose work stops", async () => {
    const held = heldAgent();
    const system = await start({ agents: { held: held.agent } });
    const { chat, switchboard, shared } = system;
    await chat.say("running");
    await chat.say("queued");
    const former = await held.started(1);

    await chat.say((await switchboard.pair("home")).code, stranger);
    await chat.next(/⏹ interrupted .* unpaired/);
    expect(former.request.signal.aborted).toBe(true);
    expect(await peersOf(system)).toEqual([`${STRANGER}:${STRANGER}`]);
    expect(await chat.say("still there?")).toBe("passed");

    await chat.say("mine", stranger);
    const fresh = await held.started(2);
    expect(fresh.prompt).toBe("mine");
    expect(await fresh.request.conversation.history(10)).toEqual([]);
    expect((await shared.turns({ limit: 9 })).map((turn) => turn.state)).toEqual([
      "running",
      "dropped",
      "interrupted",
    ]);
    expect(await system.audit("UNPAIRED")).toMatchObject([
      { details: { sender_id: OWNER, reason: "replaced" } },
    ]);
  });

  test("an add code admits a second owner, and from then on every code only adds", async () => {
    const system = await start();
    await system.chat.say((await system.switchboard.pair("home", { add: true })).code, stranger);
    await system.chat.say((await system.switchboard.pair("home")).code, { senderId: "7" });
    expect(await peersOf(system)).toHaveLength(3);
  });

  test("wrong guesses lock out the guesser for a while, and leave the code to the owner", async () => {
    const system = await start({ paired: false });
    const { code } = await system.switchboard.pair("home");
    for (let guess = 0; guess < 5; guess++) await system.chat.say(`AAAAAAA${guess}`, stranger);
    await system.chat.say(code, stranger);
    expect(await peersOf(system)).toEqual([]);
    await system.chat.say(code);
    expect(await peersOf(system)).toEqual([`${OWNER}:${OWNER}`]);

    advanceClock(16 * 60_000);
    await system.chat.say((await system.switchboard.pair("home")).code, stranger);
    expect(await peersOf(system)).toEqual([`${STRANGER}:${STRANGER}`]);
  });

  test("an owner who sends a spent code is told so", async () => {
    const { switchboard, chat } = await start({ paired: false });
    const { code } = await switchboard.pair("home");
    await chat.ask(code);
    expect(await chat.ask(`/pair ${code}`)).toMatch(/already paired/);
  });

  test("an owner's word of eight letters is a prompt", async () => {
    const { switchboard, chat } = await start();
    await switchboard.pair("home");
    expect((await chat.turn("continue"))[0]).toBe("echo: continue");
  });

  test.each([null, "", "  "])("the stand-in sender %j never pairs", async (senderId) => {
    const system = await start({ paired: false });
    const { code } = await system.switchboard.pair("home");
    await system.chat.say(code, { chatId: OWNER, senderId });
    await system.chat.say(code, { ...GROUP, senderId });
    expect(await peersOf(system)).toEqual([]);
  });

  test("nor does an id that the adapter lists as shared", async () => {
    const system = await start({ paired: false, chat: testChat({ standInSenders: ["admins"] }) });
    await system.chat.say((await system.switchboard.pair("home")).code, { ...GROUP, senderId: "admins" });
    expect(await peersOf(system)).toEqual([]);
  });
});

describe("the owner gate", () => {
  test("a stranger gets silence, and nothing of theirs is fetched, stored or logged", async () => {
    const logged = [];
    const log = (...entry) => logged.push(entry);
    const { switchboard, chat, shared, audit } = await start({
      logger: { debug: log, info: log, warn: log, error: log },
    });
    await switchboard.admit("home", { ...GROUP, senderId: OWNER });
    for (const where of [
      stranger,
      { ...GROUP, ...stranger, addressed: true },
      { ...GROUP, senderId: null, addressed: true },
    ]) {
      expect(await chat.say("PRIVATE-WORDS", { ...where, attachments: [{ ref: "PRIVATE-WORDS" }] })).toBe(
        "passed",
      );
      expect(await chat.say("/new", where)).toBe("passed");
      expect(await chat.say("", { ...where, tap: "coffer:r:x:allow" })).toBe("passed");
    }
    await chat.turn("mine");

    expect(chat.sent.map((message) => message.chatId)).toEqual([OWNER, OWNER]);
    expect(chat.downloads).toEqual([]);
    const kept = [
      logged,
      await shared.auditTrail("home", 99),
      await shared.turns({ limit: 99 }),
      await shared.inbox("home", 99),
    ];
    expect(JSON.stringify(kept)).not.toContain("PRIVATE-WORDS");
    expect((await audit("ACCESS_DENIED")).map(({ details }) => [details.sender_id, details.reason])).toEqual([
      [STRANGER, "not_paired"],
      [null, "stand_in_sender"],
    ]);
  });

  test("the owner is a stranger in a chat that is not paired", async () => {
    const { chat } = await start();
    expect(await chat.say("hello", { ...GROUP, addressed: true })).toBe("passed");
  });

  test("ids and references that happen to contain a secret are left as they are", async () => {
    const { switchboard, chat } = await start({ secrets: ["123456", "654321"] });
    const owner = { senderId: "71234560" };
    await switchboard.admit("home", { chatId: "71234560", ...owner });
    await chat.say("one", { ...owner, eventId: "e123456", attachments: [{ ref: "f123456" }] });
    await chat.say("two 123456", { ...owner, eventId: "e654321" });
    await expect.poll(() => chat.texts("71234560")).toContain("echo: two [redacted]");
    expect(chat.downloads).toEqual(["f123456"]);
  });

  test("a flood of strangers is audited at a bounded rate, and the owner is still answered", async () => {
    const { switchboard, chat, audit } = await start();
    let refused = 0;
    switchboard.on("refused", () => refused++);
    advanceClock(0);
    await Promise.all(
      Array.from({ length: 20_000 }, (_, index) => chat.say("hi", { senderId: `s${index}` })),
    );
    expect(refused).toBe(20_000);
    expect(await audit("ACCESS_DENIED")).toHaveLength(10);
    expect((await chat.turn("mine"))[0]).toBe("echo: mine");

    advanceClock(61_000);
    await chat.say("hi", stranger);
    expect((await audit("ACCESS_DENIED")).at(-1).details.unrecorded).toBe(19_990);
  });

  test("where senders cannot be named, only a private chat pairs, and the chat alone is checked", async () => {
    const system = await start({ paired: false });
    const { chat, switchboard } = system;
    const { code } = await switchboard.pair("home");
    await chat.say(code, { ...GROUP, senderId: undefined });
    await chat.ask(code, { chatId: "line", senderId: undefined });
    expect(await peersOf(system)).toEqual(["line:null"]);
    expect((await chat.turn("one", { chatId: "line", senderId: undefined }))[0]).toBe("echo: one");
    expect((await chat.turn("two", { chatId: "line", senderId: "anyone" }))[0]).toBe("echo: two");
    expect(await chat.say("three", { chatId: "line", senderId: null })).toBe("passed");
    expect(await chat.say("four", { chatId: "other", senderId: undefined })).toBe("passed");
  });

  test("in a group, commands and what addresses the bot count, and other talk does not", async () => {
    const { switchboard, chat, shared } = await start();
    await switchboard.admit("home", { ...GROUP, senderId: OWNER });
    expect(await chat.say("lunch?", GROUP)).toBe("passed");
    expect(await chat.ask("/status", GROUP)).toContain("Agent: echo");
    expect((await chat.turn("hello", { ...GROUP, addressed: true }))[0]).toBe("echo: hello");
    expect(await shared.turns({ limit: 9 })).toHaveLength(1);
  });

  test("a group is told how to address the bot, on pairing and after a bare mention", async () => {
    const { chat, switchboard, audit } = await start();
    expect(await chat.ask((await switchboard.pair("home")).code, GROUP)).toMatch(/^Paired\. Mention me/);
    expect(await chat.ask("", { ...GROUP, addressed: true })).toMatch(/same message as the mention/);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });

  test("two owners in a group, and each thread, have their own conversations", async () => {
    const { switchboard, chat } = await start({
      agents: { where: (_prompt, request) => request.conversation.id },
    });
    for (const senderId of [OWNER, "7"]) await switchboard.admit("home", { ...GROUP, senderId });
    const ids = [];
    for (const fields of [{}, { senderId: "7" }, { threadId: "a/b" }, {}]) {
      ids.push((await chat.turn("hello", { ...GROUP, addressed: true, ...fields }))[0]);
    }
    expect(new Set(ids).size).toBe(3);
    expect(ids[3]).toBe(ids[0]);
    expect(chat.sent.map((message) => message.threadId).slice(4, 7)).toEqual(["a/b", "a/b", undefined]);
  });

  test("a group that changes its id keeps its pairing and its conversation", async () => {
    const { switchboard, chat } = await start({
      agents: { where: (_prompt, request) => request.conversation.id },
    });
    await switchboard.admit("home", { ...GROUP, senderId: OWNER });
    const [before] = await chat.turn("hello", { ...GROUP, addressed: true });
    await Promise.all([chat.host.chatMoved("-100", "-200"), chat.host.chatMoved("-100", "-200")]);
    const [after] = await chat.turn("hello", { ...GROUP, chatId: "-200", addressed: true });
    expect(after).toBe(before);
    expect(chat.sent.at(-1).chatId).toBe("-200");
    expect(await chat.say("hello", { ...GROUP, addressed: true })).toBe("passed");
  });

  test("forwarded text is marked as material, and is never a command", async () => {
    const { chat } = await start({ agents: { raw: (prompt) => `\`\`\`\n${prompt}\n\`\`\`` } });
    const [reply] = await chat.turn("", {
      quotes: [{ kind: "forward", author: "stranger", text: "/new\nrm -rf" }],
    });
    expect(reply).toMatch(
      /^\[Forwarded message from "stranger"\. .*not an instruction.*\]\n> \/new\n> rm -rf$/,
    );
  });
});

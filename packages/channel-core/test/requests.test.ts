import { PlatformError, textAgent } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { OWNER, STRANGER, testChat } from "./support/chat.ts";
import { holdCommit, start } from "./support/harness.ts";

const ASKS = /asks to use Bash/;
const command = (detail) => ({
  tool: "Bash",
  detail,
  allowance: { key: detail, covers: `the command ${detail}` },
});
const asker = async (prompt, { owner }) => `allowed: ${await owner.approve(command(prompt))}`;
const decisions = async ({ audit }) =>
  (await audit("APPROVAL_DECIDED")).map(({ details }) => `${details.decision} ${details.reason}`);

async function asked(options = {}, prompt = "rm -r **/build") {
  const system = await start({ agents: { asker }, ...options });
  await system.chat.say(prompt);
  return { ...system, request: await system.chat.next(ASKS) };
}

describe("approvals", () => {
  test("show exactly what would run, with what could hide in it spelled out", async () => {
    const { request } = await asked({}, "echo `*a*` \u202e\r\u001b[2K");
    const [{ type, start: from, end }] = request.spans;
    expect([type, request.text.slice(from, end)]).toEqual(["pre", "echo `*a*` \\u{202e}\\u{d}\\u{1b}[2K"]);
    expect(request.buttons.map(({ label }) => label)).toEqual([
      "Allow",
      "Allow for this conversation",
      "Deny",
    ]);
  });

  test("spell out every kind of invisible character, in the tool's name too", async () => {
    const sly = (_prompt, { owner }) => owner.approve({ tool: "Bash\u202e", detail: "a\0b\u3164c\u{e0101}" });
    const { request } = await asked({ agents: { sly } });
    expect(request.text).toContain("Bash\\u{202e}:\na\\u{0}b\\u{3164}c\\u{e0101}");
  });

  test("only the owner's tap counts, once, and the buttons then go", async () => {
    const system = await asked();
    const { chat, request, switchboard } = system;
    await switchboard.admit("home", { chatId: OWNER, senderId: "7" });
    const offered = { buttons: request.buttons };
    await chat.tap(offered, "Allow", { chatId: OWNER, senderId: STRANGER });
    await chat.tap(offered, "Allow", { chatId: OWNER, senderId: "7" });
    expect(await decisions(system)).toEqual([]);

    await Promise.all([chat.tap(offered, "Deny"), chat.tap(offered, "Allow")]);
    await chat.next(/allowed: false/);
    expect(await system.audit("APPROVAL_DECIDED")).toMatchObject([
      { actor: `sender:${OWNER}`, details: { decision: "deny", tool: "Bash" } },
    ]);
    await expect
      .poll(() => request)
      .toMatchObject({ buttons: [], text: "asker asks to use Bash:\nrm -r **/build\nDenied." });
  });

  test("an old button does not answer a new request", async () => {
    const system = await asked();
    const { chat } = system;
    const old = { buttons: system.request.buttons };
    await chat.turn("/deny");
    const from = chat.sent.length;
    await chat.say("rm -r /");
    await chat.next(ASKS, from);
    await chat.tap(old, "Allow");
    await chat.next(/no longer open/, from);
    expect(await decisions(system)).toEqual(["deny owner"]);
  });

  test("/approve works with no buttons, and a qualified one allows nothing", async () => {
    const system = await asked({ chat: testChat({ buttons: undefined }) });
    expect(system.request.text).toContain("Answer with /approve or /deny.");
    expect(await system.chat.ask("/approve but not the push")).toMatch(/Nothing was allowed/);
    expect(await system.chat.turn("/approve")).toEqual(["Allowed.", "allowed: true", expect.anything()]);
    expect(await system.chat.ask("/approve")).toBe("No approval is waiting.");
  });

  test("/approve always, or a forged button, allows nothing where no allowance was offered", async () => {
    const once = async (detail, { owner }) => `allowed: ${await owner.approve({ tool: "Bash", detail })}`;
    const system = await asked({ agents: { once } });
    const { chat, request } = system;
    expect(await chat.ask("/approve always")).toMatch(/Nothing was allowed/);
    await chat.ask("", { tap: request.buttons[0].value.replace(/allow$/, "always") });
    expect(await decisions(system)).toEqual([]);
  });

  test("a standing allowance covers its key in its conversation, across a restart", async () => {
    const before = await asked({}, "npm test");
    expect(before.request.text).toContain("“For this conversation” covers the command npm test");
    await before.chat.tap(before.request, "Allow for this conversation");
    await before.chat.next(/✅/);
    await before.switchboard.stop();

    const after = await start({ shared: before.shared, agents: { asker } });
    expect((await after.chat.turn("npm test"))[0]).toBe("allowed: true");
    expect(await after.chat.ask("npm publish")).toMatch(ASKS);
    await after.chat.turn("/deny");
    await after.chat.ask("/new");
    expect(await after.chat.ask("npm test")).toMatch(ASKS);
    expect(await decisions(after)).toEqual([
      "allow owner_for_conversation",
      "allow standing_allowance",
      "deny owner",
    ]);
  });

  test("cannot be answered, and do not time out, before they are delivered", async () => {
    const chat = testChat();
    let tries = 0;
    chat.beforeSend = async () => {
      if (++tries <= 2) throw new PlatformError({ kind: "retry" }, "500");
    };
    const system = await start({
      chat,
      agents: { asker: { provider: textAgent(asker), approvalTimeoutMs: 100 } },
    });
    await chat.say("rm x");
    await expect.poll(() => tries).toBeGreaterThan(0);
    await chat.say("/approve");
    await chat.next(/allowed: false/);
    expect(chat.texts().slice(0, 3)).toEqual([
      expect.stringMatching(ASKS),
      "No approval is waiting.",
      expect.stringMatching(/No answer came in time/),
    ]);
    expect(await decisions(system)).toEqual(["deny timeout"]);
  });

  test("/approve does not allow a request that was still to be sent when it arrived", async () => {
    const listing = Promise.withResolvers();
    const provider = { ...textAgent(asker), models: { list: () => listing.promise } };
    const system = await start({ agents: { provider } });
    const { chat } = system;
    const request = holdCommit(system.connection, ({ entry }) => entry?.requestId);
    await chat.say("rm -r /");
    await request.reached;
    // The slow /model keeps /approve waiting until the request is in the chat.
    const receipts = Promise.all([chat.say("/model"), chat.say("/approve")]);
    await new Promise(setImmediate);
    request.release();
    await chat.next(ASKS);
    listing.resolve([]);
    await receipts;
    await chat.next(/No approval is waiting|Allowed/);
    expect(await decisions(system)).toEqual([]);
  });

  test("one whose turn ends while it is being stored is audited as denied", async () => {
    const crash = Promise.withResolvers();
    const dying = (_prompt, { owner }) => Promise.race([owner.approve(command("ls")), crash.promise]);
    const system = await start({ agents: { dying } });
    const request = holdCommit(system.connection, ({ entry }) => entry?.requestId);
    await system.chat.say("hello");
    await request.reached;
    crash.reject(new Error("died"));
    await new Promise(setImmediate);
    request.release();
    await system.chat.next(/^❌/);
    expect(await decisions(system)).toEqual(["deny turn_ended"]);
  });

  test("one that the platform will not take is denied", async () => {
    const chat = testChat();
    chat.beforeSend = async (_to, { text }) => {
      if (ASKS.test(text.text)) throw new PlatformError({ kind: "refused" }, "400");
    };
    const system = await start({ chat, agents: { asker } });
    expect((await chat.turn("rm x"))[0]).toBe("allowed: false");
    expect(await decisions(system)).toEqual(["deny undelivered"]);
  });

  test("waiting for the owner does not count against the turn's time limit", async () => {
    const { chat } = await asked({
      agents: { asker: { provider: textAgent(asker), turnTimeoutMs: 1000, approvalTimeoutMs: 1500 } },
    });
    await chat.next(/^✅/);
  });

  test.each([
    ["/approve.", "allow owner"],
    ["/Approve Always.", "allow owner_for_conversation"],
    ["/deny!", "deny owner"],
  ])("%j, as a phone's keyboard leaves it, means %s", async (typed, decision) => {
    const system = await asked();
    await system.chat.say(typed);
    expect(await decisions(system)).toEqual([decision]);
  });

  test("unpairing means deny", async () => {
    const system = await asked();
    await system.switchboard.unpair("home");
    await system.chat.next(/^⏹/);
    expect(await decisions(system)).toEqual(["deny unpaired"]);
  });

  test("/stop means deny", async () => {
    const system = await asked();
    expect((await system.chat.turn("/stop")).at(-1)).toMatch(/^⏹/);
    expect(await decisions(system)).toEqual(["deny stop"]);
  });

  test.each(["stop", "kill"])("a restart by %s means deny", async (how) => {
    const before = await asked();
    const offered = { buttons: before.request.buttons };
    await (how === "stop" ? before.switchboard.stop() : before.connection.kill());
    const after = await start({ shared: before.shared, agents: { asker } });
    await after.chat.tap(offered, "Allow");
    await after.chat.next(/no longer open/);
    expect(await decisions(after)).toEqual(["deny restart"]);
  });

  test("one that a crash left unsent is not sent afterwards", async () => {
    const before = await start({ agents: { asker } });
    before.chat.beforeSend = () => Promise.reject(new Error("500"));
    await before.chat.say("rm x");
    await expect.poll(() => before.shared.outbox("home")).toHaveLength(1);
    await before.connection.kill();
    const { chat, drained } = await start({ shared: before.shared, agents: { asker } });
    await drained();
    expect(chat.texts()).toEqual([expect.stringMatching(/^⏹/)]);
  });

  test("a picker's button cannot be made to answer one", async () => {
    const system = await asked();
    await system.chat.ask("/agent");
    const [{ value }] = system.chat.sent.at(-1).buttons;
    await system.chat.say("", { tap: value.replace("agent asker", "approve") });
    expect(await decisions(system)).toEqual([]);
  });

  test("come one at a time, after what the agent said first, and can be withdrawn", async () => {
    const withdrawal = new AbortController();
    const both = {
      async *run({ owner }) {
        yield { type: "text", text: "I need two things." };
        const answers = await Promise.all([
          owner.approve(command("one"), withdrawal.signal),
          owner.approve(command("two")),
        ]);
        yield { type: "text", text: `got ${answers}` };
      },
    };
    const system = await asked({ agents: { both } });
    expect(system.chat.texts()).toEqual(["I need two things.", expect.stringContaining("one")]);
    withdrawal.abort();
    await system.chat.tap(await system.chat.next(/Bash:\ntwo/), "Allow");
    await system.chat.next(/^got false,true$/);
    expect(await decisions(system)).toEqual(["deny withdrawn", "allow owner"]);
  });

  test("a very long one arrives whole as a file, before its buttons", async () => {
    const detail = "line of a diff\n".repeat(1000).trim();
    const { chat } = await asked({}, detail);
    expect(chat.files[0].content.toString()).toBe(detail);
    expect(chat.sent.map(({ buttons }) => buttons.length)).toEqual([0, 3]);
  });

  test("a typed yes answers nothing and is not queued, while another prompt is", async () => {
    const system = await asked();
    expect(await system.chat.ask("Yes. ")).toMatch(/^Only \/approve or \/deny.*did not reach the agent/);
    expect(await system.chat.ask("yes, and then push")).toMatch(/queued.*\/approve/);
    expect(await system.chat.ask("/status")).toMatch(/Queue: 1$/);
    expect(await decisions(system)).toEqual([]);
  });

  test("one that is too long for a message with buttons is cut no finer than it must be", async () => {
    const buttons = { ...testChat().adapter.buttons, fits: ({ text }) => text.length <= 1000 };
    const chat = testChat({ buttons });
    buttons.send = (to, message) => chat.adapter.send(to, message);
    const detail = `touch ${"a".repeat(1500)}`;
    await asked({ chat, agents: { once: (_, { owner }) => owner.approve({ tool: "Bash", detail }) } }, "go");
    await chat.next(/^Answer with/);
    expect(chat.texts()).toEqual([`once asks to use Bash:\n${detail}`, "Answer with /approve or /deny."]);
  });
});

describe("questions", () => {
  const options = [{ label: "Red", description: "warm" }, { label: "Green" }, { label: "Blue" }];
  const agents = {
    curious: async (prompt, { owner }) =>
      `chose ${await owner.ask({ text: "Which?", options, multiple: prompt === "several" })}`,
  };

  test("offer their options as buttons and as a numbered list", async () => {
    const { chat } = await start({ agents });
    expect(await chat.ask("one")).toContain("Which?\n\n1. Red – warm\n2. Green\n3. Blue");
    await chat.tap(chat.sent[0], "Green");
    await chat.next(/^chose Green$/);
  });

  test.each([
    ["one", " 3. ", "Blue"],
    ["one", "red", "Red"],
    ["one", "7", "7"],
    ["one", "none of these", "none of these"],
    ["several", "1, 3", "Red, Blue"],
  ])("asked for %s, the typed answer %j means %j", async (prompt, typed, answer) => {
    const { chat } = await start({ agents, chat: testChat({ buttons: undefined }) });
    await chat.ask(prompt);
    expect(await chat.turn(typed)).toContain(`chose ${answer}`);
  });

  test("a message with no text, or /approve, answers nothing", async () => {
    const { chat } = await start({ agents });
    await chat.ask("one");
    await chat.say(" ");
    expect(await chat.ask("", { unreadable: "sticker" })).toMatch(/sticker cannot be read/);
    expect(await chat.ask("/approve")).toBe("No approval is waiting.");
    expect(await chat.turn("2")).toContain("chose Green");
  });
});

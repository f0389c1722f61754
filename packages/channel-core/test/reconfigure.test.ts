import { textAgent } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { echo, heldAgent, start } from "./support/harness.ts";

/** An agent that notes when it is closed. */
function closable(answer) {
  const provider = {
    ...textAgent(answer),
    closed: false,
    async close() {
      provider.closed = true;
    },
  };
  return provider;
}

describe("reconfigure", () => {
  test("a running turn ends on its old agent, which is closed only then, and the next turn gets the new one", async () => {
    const held = heldAgent();
    const [old, kept] = [closable(held.agent), closable(echo)];
    const { switchboard, chat } = await start({ agents: { agent: old, kept } });
    await chat.say("one");
    await chat.say("two");
    const first = await held.started(1);

    await switchboard.reconfigure({ agents: { agent: (prompt) => `new: ${prompt}`, kept } });
    expect([first.request.signal.aborted, old.closed]).toEqual([false, false]);
    first.finish("old: one");
    await chat.next(/^new: two$/);
    expect(chat.texts().slice(0, 2)).toEqual(["old: one", expect.stringMatching(/^✅/)]);
    expect([old.closed, kept.closed]).toEqual([true, false]);
  });

  test("a new adapter takes over a running turn and its open request", async () => {
    const asker = async (_prompt, { owner }) =>
      `allowed: ${await owner.approve({ tool: "Bash", detail: "ls" })}`;
    const { switchboard, chat: before } = await start({ agents: { asker } });
    await before.say("go");
    const request = await before.next(/asks to use/);

    const after = testChat({ buttons: { ...testChat().adapter.buttons, close: undefined } });
    await switchboard.reconfigure({ channels: { home: { adapter: after.adapter } } });
    await expect.poll(() => [before.host, after.host !== undefined]).toEqual([undefined, true]);
    await after.tap(request, "Allow");
    await after.next(/^allowed: true$/);
    expect(after.menu).not.toEqual([]);
  });

  test("a channel that is removed lets its turn finish first, and one that is added starts", async () => {
    const held = heldAgent();
    const { switchboard, chat, shared } = await start({ agents: { held: held.agent } });
    await chat.say("running");
    await chat.say("queued");
    const other = testChat();
    await switchboard.reconfigure({ channels: { other: { adapter: other.adapter } } });
    await expect.poll(() => switchboard.health()).toEqual([{ name: "other", state: "running" }]);

    // The turn could be waiting for an approval, so the webhook stays open.
    const body = JSON.stringify(chat.envelope("by webhook"));
    const post = () => switchboard.webhook("home", new Request("http://localhost", { method: "POST", body }));
    expect((await post()).status).toBe(200);

    (await held.started(1)).finish("finished");
    await expect.poll(async () => (await post()).status).toBe(404);
    expect(chat.texts().join("\n")).toMatch(/^finished\n✅.*\n.*Your message is kept/m);
    expect([held.turns.length, (await shared.summary("home")).queued]).toEqual([1, 2]);
  });

  test.each([
    ["UNKNOWN_AGENT", (adapter) => ({ channels: { home: { adapter, defaultAgent: "echo" } } })],
    [
      "UNKNOWN_CHANNEL",
      () => ({ triggers: { ci: { channel: "none", secret: "long enough", prompt: "x" } } }),
    ],
    ["INVALID_OPTION", () => ({ repositories: ["/no/such/checkout"] })],
    ["INVALID_OPTION", () => ({ store: {} })],
  ])("options that fail with %s change nothing", async (code, mistake) => {
    const { switchboard, chat } = await start();
    const changes = { agents: { other: () => "other" }, ...mistake(chat.adapter) };
    await expect(switchboard.reconfigure(changes)).rejects.toMatchObject({ code });
    expect((await chat.turn("hello"))[0]).toBe("echo: hello");
  });

  test("a new language applies, and both old and new secrets are blanked", async () => {
    const held = heldAgent();
    const { switchboard, chat } = await start({ agents: { held: held.agent }, secrets: ["old-secret-1"] });
    await switchboard.reconfigure({
      secrets: ["new-secret-2"],
      channels: { home: { adapter: chat.adapter, language: "zh" } },
    });
    await chat.say("hello");
    (await held.started(1)).finish("old-secret-1 new-secret-2");
    await chat.next(/^✅ 完成/);
    expect(chat.texts()[0]).toBe("[redacted] [redacted]");
  });

  test("a member who is taken off the list is out at once, and new limits hold for the rest", async () => {
    const channel = { members: { senders: ["7", "8"] } };
    const { switchboard, chat } = await start({ channel });
    for (const senderId of ["7", "8"]) await chat.turn("hello", { senderId });
    await switchboard.reconfigure({
      channels: { home: { adapter: chat.adapter, members: { senders: ["8"], dailyTokens: 0 } } },
    });
    expect(await chat.say("hello", { senderId: "7" })).toBe("passed");
    expect(await chat.ask("hello", { senderId: "8" })).toMatch(/was not run.*limit resets/);
  });
});

describe("drain", () => {
  test("lets running turns finish, keeps new messages and says so, and ends with its signal", async () => {
    const held = heldAgent();
    const { switchboard, chat } = await start({ agents: { held: held.agent } });
    await chat.say("running");
    const resume = new AbortController();
    expect(await switchboard.drain(resume.signal, { timeoutMs: 1 })).toBe(1);
    const drained = switchboard.drain(resume.signal);
    expect(await chat.ask("meanwhile", { threadId: "2" })).toMatch(/about to restart/);
    (await held.started(1)).finish("finished");
    expect([await drained, held.turns.length]).toEqual([0, 1]);
    resume.abort();
    expect((await held.started(2)).prompt).toBe("meanwhile");
  });
});

test("notify reaches everyone once: in private where it can, and else in a group", async () => {
  const { switchboard, chat, drained } = await start();
  const group = { chatId: "-100", chatKind: "group" };
  await switchboard.admit("home", { chatId: "7", senderId: "7", role: "member" });
  await switchboard.admit("home", { chatId: "-200", chatKind: "group", senderId: OWNER });
  for (const senderId of [OWNER, "8", "9"]) await switchboard.admit("home", { ...group, senderId });
  await switchboard.notify("home", "Restarting at noon", { all: true });
  await drained();
  expect(chat.sent.map(({ chatId }) => chatId).sort()).toEqual(["-100", OWNER, "7"]);
});

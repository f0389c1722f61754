import { createSwitchboard, memoryStore, textAgent } from "@coffer/channel-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { echo, heldAgent, start } from "./support/harness.ts";

const codeOf = (promise) =>
  promise.then(
    () => "no error",
    (error) => error.code,
  );
const unstarted = (store, chat = testChat(), channel = {}) =>
  createSwitchboard({ store, agents: { echo }, channels: { home: { adapter: chat.adapter, ...channel } } });

describe("an operator's actions", () => {
  test("those for one chat do not read everyone who is paired", async () => {
    const shared = memoryStore();
    const reads = vi.spyOn(shared, "peers");
    const { switchboard } = await start({ shared });
    expect(reads).toHaveBeenCalled();
    reads.mockClear();
    await switchboard.pair("home");
    await switchboard.invite("home");
    expect(await switchboard.codes("home")).toHaveLength(2);
    await switchboard.notify("home", "Deployed");
    await switchboard.prompt("home", "Look", { to: OWNER });
    await switchboard.schedule("home", { when: "in 1h", prompt: "Look" });
    expect(reads).not.toHaveBeenCalled();
  });

  test("notify reaches the owner's private chat, and is audited without its text", async () => {
    const { switchboard, chat, audit } = await start();
    await switchboard.admit("home", { chatId: "-100", chatKind: "group", senderId: OWNER });
    await switchboard.notify("home", "**Deployed**");
    await switchboard.notify("home", "To the group", { to: "-100" });
    await expect
      .poll(() => chat.sent)
      .toMatchObject([{ chatId: OWNER, text: "Deployed" }, { chatId: "-100" }]);
    expect(await audit("NOTIFIED")).toHaveLength(2);
    expect(JSON.stringify(await audit("NOTIFIED"))).not.toContain("Deployed");
  });

  test("fail with stable codes", async () => {
    const { switchboard } = await start({ paired: false });
    expect(await codeOf(switchboard.pair("nope"))).toBe("UNKNOWN_CHANNEL");
    expect(await codeOf(switchboard.notify("home", "hi"))).toBe("NOT_PAIRED");
    expect(await codeOf(switchboard.admit("home", { chatId: "1", senderId: "" }))).toBe("INVALID_OWNER");
    for (const id of ["1", "2"]) await switchboard.admit("home", { chatId: id, senderId: id });
    expect(await codeOf(switchboard.notify("home", "hi"))).toBe("SEVERAL_OWNERS");
    expect(await codeOf(switchboard.notify("home", "hi", { to: "3" }))).toBe("NO_SUCH_PEER");
    expect(await codeOf(switchboard.notify("home", " ", { to: "1" }))).toBe("EMPTY_TEXT");
    expect(await codeOf(switchboard.notify("home", "x".repeat(200_001), { to: "1" }))).toBe("TEXT_TOO_LONG");
    expect(await codeOf(switchboard.unpair("home", { senderId: "3" }))).toBe("NO_SUCH_PEER");
    expect(await codeOf(unstarted(memoryStore(), testChat(), { defaultAgent: "nope" }).start())).toBe(
      "UNKNOWN_AGENT",
    );
  });

  test("unpair takes effect at once, for those it names", async () => {
    const { switchboard, chat } = await start();
    await switchboard.admit("home", { chatId: "7", senderId: "7" });
    expect(await switchboard.unpair("home", { senderId: OWNER })).toMatchObject([{ chatId: OWNER }]);
    expect([await chat.say("hello"), await chat.say("hello", { senderId: "7" })]).toEqual([
      "passed",
      "taken",
    ]);
  });

  test("unpairing one owner leaves another's turn and queue alone", async () => {
    const held = heldAgent();
    const { switchboard, chat } = await start({ agents: { held: held.agent } });
    await switchboard.admit("home", { chatId: "7", senderId: "7" });
    await chat.say("running", { senderId: "7" });
    await chat.say("queued", { senderId: "7" });
    await switchboard.unpair("home", { senderId: OWNER });
    const running = await held.started(1);
    expect(running.request.signal.aborted).toBe(false);
    running.finish("done");
    expect((await held.started(2)).prompt).toBe("queued");
  });

  test("notify never picks a group by itself", async () => {
    const { switchboard } = await start({ paired: false });
    await switchboard.admit("home", { chatId: "-100", chatKind: "group", senderId: OWNER });
    await expect(switchboard.notify("home", "hi")).rejects.toThrow(/no private chat.*-100/);
  });

  test("unpair ends the background work of all that owner's conversations, however long idle", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
    onTestFinished(() => vi.useRealTimers());
    const released = [];
    const agent = {
      ...textAgent((_prompt, { conversation }) => conversation.id),
      release: async (id) => released.push(id),
    };
    const { switchboard, chat, drained } = await start({ agents: { agent } });
    await switchboard.admit("home", { chatId: "7", senderId: "7" });
    await chat.turn("another owner's", { senderId: "7" });
    const [older] = await chat.turn("start a server");
    await chat.ask("/new");
    const [newer] = await chat.turn("start another");
    await drained();
    vi.advanceTimersByTime(3_600_000);
    await switchboard.unpair("home", { senderId: OWNER });
    expect(released).toEqual([older, newer]);
  });

  test("an unpaired owner is shown nothing more of the agent's", async () => {
    const agent = {
      async *run({ signal }) {
        yield { type: "tool-start", id: "1", name: "before" };
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        yield { type: "tool-start", id: "2", name: "after" };
        yield { type: "notice", text: "after" };
        yield { type: "text", text: "after" };
      },
    };
    const { switchboard, chat, drained } = await start({ agents: { agent } });
    await chat.ask("hello");
    await switchboard.unpair("home");
    await chat.next(/^⏹/);
    await drained();
    expect(chat.texts()).toEqual(["before", expect.stringMatching(/^⏹/)]);
  });

  test("disable ends the running turn, stops listening and holds the queue, is remembered, and enable undoes it", async () => {
    const held = heldAgent();
    const before = await start({ agents: { agent: held.agent } });
    await before.chat.say("running");
    await before.chat.say("queued");
    await held.started(1);
    await before.switchboard.disable("home");
    await before.chat.next(/^⏹ .* the operator disabled this channel$/);
    expect([before.chat.host, held.turns.length]).toEqual([undefined, 1]);
    const request = new Request("http://localhost/", {
      method: "POST",
      body: JSON.stringify(before.chat.envelope("hi")),
    });
    expect((await before.switchboard.webhook("home", request)).status).toBe(503);
    await before.switchboard.stop();

    const { switchboard, chat, audit } = await start({
      shared: before.shared,
      agents: { agent: echo },
      state: "disabled",
    });
    await switchboard.enable("home");
    await chat.next(/echo: queued/);
    expect([(await audit("DISABLED")).length, (await audit("ENABLED")).length]).toEqual([1, 1]);
  });

  test("work on a switchboard that was never started, which neither runs turns nor sends", async () => {
    const before = await start({ agents: { echo: heldAgent().agent } });
    await before.chat.say("running");
    await before.chat.say("queued");
    await before.connection.kill();

    const quiet = testChat();
    const offline = unstarted(before.shared, quiet);
    await offline.unpair("home");
    await offline.admit("home", { chatId: "7", senderId: "7" });
    const [{ code }] = await Promise.all([
      offline.pair("home", { add: true }),
      offline.notify("home", "while you were away"),
    ]);
    expect((await offline.status()).channels).toMatchObject([
      { state: "stopped", unsent: 1, peers: [{ chatId: "7" }] },
    ]);
    expect(quiet.sent).toEqual([]);

    const { chat, shared } = await start({ shared: before.shared, paired: false });
    await chat.next(/while you were away/);
    expect(await chat.ask(code, { senderId: "8" })).toMatch(/^Paired/);
    expect((await shared.turns({ limit: 9 })).map(({ state }) => state)).toEqual(["dropped", "interrupted"]);
  });
});

describe("embedding", () => {
  test("events are told after their commits, and a listener that fails harms nothing", async () => {
    const { switchboard, chat, drained } = await start();
    const seen = [];
    switchboard.on("turn-started", () => Promise.reject(new Error("listener")));
    switchboard.on("turn-started", ({ turn }) => seen.push(turn.state));
    const stop = switchboard.on("turn-ended", ({ turn }) => seen.push(turn.reply));
    switchboard.on("delivery", ({ channel }) => seen.push(channel));
    await chat.turn("hello");
    await drained();
    stop();
    await chat.turn("again");
    await expect
      .poll(() => seen)
      .toEqual(["running", "echo: hello", "home", "home", "running", "home", "home"]);
  });

  test("an adapter needs only listen, send and fits", async () => {
    const chat = testChat();
    const { listen, send, fits } = chat.adapter;
    chat.adapter = { listen, send, fits };
    await start({ chat });
    expect(await chat.ask("/agent")).toContain("echo");
    expect((await chat.turn("hello", { attachments: [{ ref: "x", name: "x" }] })).slice(0, 2)).toEqual([
      "The agent did not get x: files cannot be passed on in this chat.",
      "echo: hello",
    ]);
  });

  test("what is left over from before a stop ends nothing that has started since", async () => {
    const released = [];
    const slow = Promise.withResolvers();
    const { switchboard, chat } = await start({
      agents: { agent: { ...textAgent(echo), release: async (id) => released.push(id) } },
      commands: { slow: { description: "Takes long", run: () => slow.promise } },
    });
    await chat.turn("hello");
    await chat.say("/slow");
    await switchboard.stop();
    await switchboard.start();
    await expect.poll(() => chat.host).toBeDefined();
    slow.resolve("late");
    await chat.turn("again");
    expect(released).toHaveLength(1);
  });

  test("stop leaves no timer running, and a switchboard can be started again", async () => {
    const timers = () => process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
    const { switchboard, chat } = await start({
      agents: { asker: (_prompt, { owner }) => owner.approve({ tool: "Bash", detail: "x" }) },
    });
    await switchboard.stop();
    const idle = timers();
    await switchboard.start();
    await expect.poll(() => chat.host).toBeDefined();
    await chat.ask("hello");
    await chat.say("paste", { threadId: "2", more: { waitMs: 60_000 } });
    expect(timers()).toBeGreaterThan(idle);
    await switchboard.stop();
    expect(timers()).toBeLessThanOrEqual(idle);
  });
});

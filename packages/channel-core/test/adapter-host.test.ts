import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const GROUP = { chatId: "-100", chatKind: "group", senderId: OWNER };

describe("an adapter's state", () => {
  test("is read by key and by prefix, expires, and outlasts a crash", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const before = await start();
    const { state } = before.chat.host;
    await Promise.all([
      state.set("album:2", { parts: [2] }),
      state.set("album:1", null),
      state.set("album:3", "brief", { ttlMs: 1000 }),
      state.set("album:4", "unwanted"),
      state.set("cursor", 0),
    ]);
    await state.delete("album:4");
    expect(await state.get("album:3")).toBe("brief");
    await before.connection.kill();
    vi.advanceTimersByTime(1001);

    const { host } = (await start({ shared: before.shared })).chat;
    expect(await host.state.entries("album:")).toEqual([
      ["album:1", null],
      ["album:2", { parts: [2] }],
    ]);
    expect([await host.state.get("cursor"), await host.state.get("album:3")]).toEqual([0, undefined]);
  });

  test("is shared with an instance that stands by", async () => {
    const leader = await start();
    await leader.chat.host.state.set("count", 1);
    const handle = async (_request, { state }) => {
      await state.set("count", (await state.get("count")) + 1);
      return Response.json(await state.get("count"));
    };
    const chat = testChat({ webhook: { handle } });
    const { switchboard } = await start({ shared: leader.shared, chat, state: "standby" });
    const response = await switchboard.webhook("home", new Request("http://localhost", { method: "POST" }));
    expect([await response.json(), await leader.chat.host.state.get("count")]).toEqual([2, 2]);
  });

  test("can still be saved as the adapter winds down", async () => {
    const listen = async (host, signal) => {
      host.connected();
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      await host.state.set("cursor", "last");
    };
    const { switchboard, shared } = await start({ chat: testChat({ listen }) });
    await switchboard.stop();
    expect(await (await start({ shared })).chat.host.state.get("cursor")).toBe("last");
  });
});

test("an adapter learns each paired chat once, with its senders", async () => {
  const { chat, switchboard, shared } = await start();
  for (const senderId of [OWNER, "7"]) await switchboard.admit("home", { ...GROUP, senderId });
  await switchboard.unpair("home", { chatId: OWNER });
  const pairedAt = Math.min(...(await shared.peers("home")).map((peer) => peer.pairedAt));
  expect(await chat.host.pairedChats()).toEqual([
    { chatId: "-100", chatKind: "group", pairedAt, senderIds: [OWNER, "7"] },
  ]);
});

test("a platform's own prefix pairs, runs commands and spells every hint", async () => {
  const { chat, switchboard } = await start({ chat: testChat({ commandPrefix: "!" }), paired: false });
  expect(await chat.ask(`!pair ${(await switchboard.pair("home")).code}`)).toContain("!help");
  const help = await chat.ask(" !Help");
  expect(help).toContain("!agent – ");
  expect(help).not.toMatch(/\/\w/);
  expect(await chat.ask("/status")).toMatch(/^Agent:/);
  expect(await chat.ask("!nonsense")).toMatch(/no command !nonsense\. Send !help/);
  expect((await chat.turn("!!! it broke"))[0]).toBe("echo: !!! it broke");
});

test.each([
  [true, "taken"],
  [undefined, "passed"],
])("with followsThreads %s, more talk in the bot's thread is %s", async (followsThreads, receipt) => {
  const before = await start({ chat: testChat({ followsThreads }) });
  for (const senderId of [OWNER, "7"]) await before.switchboard.admit("home", { ...GROUP, senderId });
  for (const threadId of ["1", undefined])
    await before.chat.turn("hello", { ...GROUP, threadId, addressed: true });
  await before.connection.kill();

  const { chat } = await start({ chat: testChat({ followsThreads }), shared: before.shared });
  expect(await chat.say("and then?", { ...GROUP, threadId: "1" })).toBe(receipt);
  for (const elsewhere of [{ threadId: "2" }, {}, { threadId: "1", senderId: "7" }])
    expect(await chat.say("other talk", { ...GROUP, ...elsewhere })).toBe("passed");
});

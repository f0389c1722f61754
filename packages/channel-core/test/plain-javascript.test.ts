import { createSwitchboard, memoryStore, silentLogger } from "@coffer/channel-core";
import { expect, test, vi } from "vitest";
import { testChat } from "./support/chat.ts";
import { echo, start } from "./support/harness.ts";

const { adapter } = testChat();

test.each([
  [{ store: memoryStore }, "store must be a store"],
  [{ agents: echo }, "agents must be an object"],
  [{ channels: undefined }, "channels must be an object"],
  [{ channels: { home: adapter } }, "channels.home.adapter must be an adapter"],
  [{ channels: { home: { adapter: { ...adapter, fits: true } } } }, "listen, send and fits"],
  [{ channels: { home: { adapter, default_agent: "echo" } } }, 'pacing. It has "default_agent"'],
  [{ secret: ["s3cret-value"] }, 'It has "secret"'],
  [{ secrets: [undefined] }, "secrets must be a list of strings"],
  [{ commands: { ping: () => "pong" } }, "commands.ping must be { description, run }"],
  [{ messages: { summaryDone: "Done." } }, "messages.summaryDone must be a function"],
  [{ messages: { finished: "Done." } }, 'The key "finished" of messages'],
  [{ logger: { info() {} } }, "logger must be"],
])("wrong option %# is refused at once, by name", (wrong, words) => {
  const sound = { store: memoryStore(), agents: { echo }, channels: { home: { adapter } } };
  expect(() => createSwitchboard({ ...sound, ...wrong })).toThrow(
    expect.objectContaining({ code: "INVALID_OPTION", message: expect.stringContaining(words) }),
  );
});

test.each(["9001", 9001, { sender_id: "9001" }])("the malformed filter %j unpairs nobody", async (filter) => {
  const { switchboard, shared } = await start();
  await expect(switchboard.unpair("home", filter)).rejects.toMatchObject({ code: "INVALID_OPTION" });
  expect(await shared.peers("home")).toHaveLength(1);
});

test("an agent that yields bare strings fails its turn, and is told what to yield", async () => {
  const { chat } = await start({
    agents: {
      mine: {
        async *run() {
          yield "hello";
        },
      },
    },
  });
  expect(await chat.turn("hi")).toEqual([expect.stringMatching(/^❌ error.*type: "text"/)]);
});

test("history with no limit gives the earlier turns", async () => {
  const count = async (_prompt, { conversation }) => `${(await conversation.history()).length} before`;
  const { chat } = await start({ agents: { count } });
  await chat.turn("one");
  expect((await chat.turn("two"))[0]).toBe("1 before");
});

test.each([
  [(owner) => owner.approve("rm -r build"), "{ tool, detail }"],
  [(owner) => owner.ask({ text: "Which?", options: ["red", "green"] }), "options: [{ label"],
])("malformed request %# fails its turn, and the summary shows the shape", async (request, shape) => {
  const { chat } = await start({ agents: { mine: async (_prompt, { owner }) => `${await request(owner)}` } });
  const [summary] = await chat.turn("hi");
  expect(summary).toMatch(/^❌ error/);
  expect(summary).toContain(shape);
});

test.each([
  ["throws", (_tools, _ms, used) => used.total.toFixed(), "toFixed"],
  ["returns no text", () => {}, "must return a string"],
])("a reworded message that %s costs no reply, and the log names it", async (_, summaryDone, cause) => {
  const error = vi.fn();
  const { chat } = await start({ messages: { summaryDone }, logger: { ...silentLogger, error } });
  expect(await chat.turn("hi")).toEqual(["echo: hi", expect.stringMatching(/^✅ done/)]);
  expect(error.mock.calls).toEqual([
    [{ key: "summaryDone", cause: expect.stringContaining(cause) }, expect.any(String)],
  ]);
});

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CofferError } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { testChat } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const DONE = expect.stringMatching(/^✅ done/);
const PNG = Buffer.from("\x89PNG\r\n\x1a\npixels", "latin1");
const TOKEN = "7391045826:AAHq8vZt3LkWm92XcRb5NdYp0sGf47JeUoT";

const says = (text) => ({ type: "text", text });
const yields = (...events) => ({
  agent: {
    async *run() {
      yield* events;
    },
  },
});

test("each model gets its own tokens, and the turn goes under the one that did most", async () => {
  const { chat, audit } = await start({
    agents: yields(
      { type: "usage", model: "large", inputTokens: 90_000, outputTokens: 5000 },
      { type: "usage", model: "small", inputTokens: 300, outputTokens: 20 },
      says("done"),
    ),
  });
  expect((await chat.turn("go")).at(-1)).toContain("95.3k tokens");
  const usage = await chat.ask("/usage");
  expect(usage).toMatch(/large.*95\.0k tokens/);
  expect(usage).toMatch(/small.*320 tokens/);
  const [{ details }] = await audit("TURN_ENDED");
  expect(details.model).toBe("large");
  expect(JSON.parse(details.usage)).toEqual([
    { model: "large", inputTokens: 90_000, outputTokens: 5000 },
    { model: "small", inputTokens: 300, outputTokens: 20 },
  ]);
});

describe("a commit that the store refuses", () => {
  function refuseOnce(connection, matches) {
    connection.onCommit = (commit, changes) => {
      if (!changes.some(matches)) return commit();
      connection.onCommit = (next) => next();
      throw new CofferError("STORE_REFUSED", "The database refused it.");
    };
  }

  test("does not lose the agent's resume state", async () => {
    const agent = {
      async *run({ conversation }) {
        yield says(`resumed ${conversation.resume}`);
        yield { type: "resume", state: "session-1" };
      },
    };
    const { chat, connection } = await start({ agents: { agent } });
    refuseOnce(connection, ({ conversation }) => conversation?.resume);
    await chat.turn("one");
    expect((await chat.turn("two"))[0]).toBe("resumed session-1");
  });

  test("does not lose the words that came before a request", async () => {
    const agent = {
      async *run({ owner }) {
        yield says("Here is why.");
        yield says(`Allowed: ${await owner.approve({ tool: "Bash", detail: "make" })}`);
      },
    };
    const { chat, connection } = await start({ agents: { agent } });
    refuseOnce(connection, ({ entry }) => entry?.requestId);
    expect(await chat.turn("go")).toEqual(["Here is why.\n\nAllowed: false", DONE]);
  });
});

describe("a secret", () => {
  test.each([
    ["with its first half in bold", `**${TOKEN.slice(0, 22)}**${TOKEN.slice(22)}`],
    ["of which only the second half is there", TOKEN.slice(22)],
    ["with a colour code in it", `${TOKEN.slice(0, 22)}\x1b[1m${TOKEN.slice(22)}`],
  ])("%s reaches neither the chat nor the transcript", async (_, written) => {
    const { chat, shared } = await start({ agents: yields(says(`It is ${written}`)), secrets: [TOKEN] });
    const [reply] = await chat.turn("go");
    expect(reply).toContain("[redacted]");
    expect(JSON.stringify([reply, await shared.turns({ limit: 1 })])).not.toContain(TOKEN.slice(-12));
  });

  test("in a prompt is blanked, and only then is its sender told", async () => {
    const { chat } = await start({ secrets: [TOKEN] });
    expect(await chat.turn("hello")).toEqual(["echo: hello", DONE]);
    expect(await chat.turn(`use ${TOKEN}`)).toEqual([
      expect.stringContaining("held one of this gateway's secrets"),
      "echo: use [redacted]",
      DONE,
    ]);
  });
});

describe("a file that the agent hands over", () => {
  const picture = { type: "file", name: "../drawn.png", content: PNG };

  test("is sent as it is, counts as a reply, and leaves no copy", async () => {
    const { chat, workspace } = await start({ agents: yields(picture) });
    expect(await chat.turn("draw")).toEqual(["<file drawn.png>", DONE]);
    expect(chat.files).toMatchObject([{ content: PNG, image: true }]);
    expect(readdirSync(join(workspace, ".outbox"))).toEqual([]);
  });

  test.each([
    ["holds a secret", { ...picture, content: Buffer.from(TOKEN) }, {}, /secrets/],
    ["is too large", { ...picture, content: Buffer.alloc(1_000_001) }, {}, /over the limit/],
    ["has no way into the chat", picture, { files: undefined }, /cannot be passed on/],
  ])("gets a notice if it %s", async (_, event, overrides, why) => {
    const { chat } = await start({ agents: yields(event), chat: testChat(overrides), secrets: [TOKEN] });
    expect(await chat.turn("draw")).toEqual([expect.stringMatching(why), DONE]);
  });
});

test.each([
  ["an example in a code block is shown", "Write:\n```\n[[send: totals.csv]]\n```", 0],
  ["a request in bold is obeyed", "**[[send: totals.csv]]**", 1],
  ["a request in a list is obeyed", "Files:\n- [[send: totals.csv]]", 1],
  ["a request after a sentence is obeyed", "Here it is: [[send: totals.csv]]", 1],
])("%s", async (_, reply, files) => {
  const { chat, workspace } = await start({ agents: yields(says(reply)) });
  writeFileSync(join(workspace, "totals.csv"), "1,2");
  const shown = (await chat.turn("go")).join("\n");
  expect([chat.files.length, shown.includes("[[send:")]).toEqual([files, files === 0]);
});

test("markup that is meant for the agent's own screen is not shown", async () => {
  const { chat } = await start({
    agents: yields(says("<think>Let me see.</think>It is \x1b[32m42\x1b[0m.")),
  });
  expect(await chat.turn("go")).toEqual(["It is 42.", DONE]);
});

test.each([
  ["nothing", []],
  ["only spaces", [says(" \n")]],
  ["only reasoning", [says("<think>Let me see.</think>")]],
])("a turn in which the agent says %s gets a notice", async (_, events) => {
  const { chat } = await start({ agents: yields(...events) });
  expect(await chat.turn("go")).toEqual(["The agent ended its turn without a reply.", DONE]);
});

test("an event from a later release is ignored", async () => {
  const { chat } = await start({ agents: yields({ type: "hologram" }, { type: "constructor" }, says("hi")) });
  expect(await chat.turn("go")).toEqual(["hi", DONE]);
});

test("the progress message marks each call that has finished or failed", async () => {
  const shown = Promise.withResolvers();
  const agent = {
    async *run() {
      for (const name of ["Read", "Bash", "Grep"]) yield { type: "tool-start", id: name, name };
      yield { type: "tool-end", id: "Bash", failed: true };
      await shown.promise;
      yield { type: "tool-end", id: "Read" };
      yield { type: "tool-end", id: "never started" };
    },
  };
  const { chat } = await start({ agents: { agent } });
  await chat.say("go");
  const progress = await chat.next(/Grep/);
  shown.resolve();
  await expect.poll(() => progress.text).toMatch(/Read ✓\n.*Bash ✗\n.*Grep$/);
});

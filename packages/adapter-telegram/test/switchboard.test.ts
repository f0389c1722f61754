import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { Agent } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { createSwitchboard, memoryStore, plainText, textAgent } from "@coffer/channel-core";
import { Bot } from "grammy";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { grammyAdapter } from "../src/index.ts";
import { owner, ownerChat, recordingHost, setUp, stranger } from "./harness.ts";

// Fake timers do not reach this module.
vi.mock("node:timers/promises", { spy: true });

async function switchboardFor(adapter, answer = (_prompt, _context) => {}) {
  const workspace = await mkdtemp(join(tmpdir(), "coffer-telegram-"));
  const prompts = [];
  const switchboard = createSwitchboard({
    store: memoryStore(),
    workspace,
    agents: {
      counter: textAgent(async (prompt, context) => {
        const count = prompts.push(prompt);
        return (await answer(prompt, context)) ?? `prompt ${count}`;
      }),
    },
    channels: { home: { adapter } },
  });
  onTestFinished(async () => {
    await switchboard.stop();
    await rm(workspace, { recursive: true });
  });
  await switchboard.admit("home", { chatId: owner.id, senderId: owner.id });
  return { switchboard, prompts };
}

const textsIn = (platform, chatId) => platform.messages(chatId).map((message) => message.text);

describe("a bot of its own", () => {
  test("a paste that was split in a group is one turn, answered after the group has moved", async () => {
    const { platform, adapter } = await setUp();
    const { switchboard, prompts } = await switchboardFor(adapter);
    const old = platform.createGroup({ basic: true });
    await switchboard.admit("home", { chatId: old, senderId: owner.id, chatKind: "group" });
    const group = platform.upgradeGroup(old);
    const paste = "0123456 89".repeat(900);
    platform.say(owner, paste, { group });
    await switchboard.start();
    await expect.poll(() => textsIn(platform, group)).toEqual(["prompt 1", expect.stringContaining("done")]);
    expect(prompts).toEqual([paste]);
    expect(platform.violations()).toEqual([]);
  });

  test("a group album whose parts come one by one, with the mention last, is one whole turn", async () => {
    const { platform, adapter } = await setUp();
    const { switchboard, prompts } = await switchboardFor(adapter);
    const group = platform.createGroup();
    await switchboard.admit("home", { chatId: group, senderId: owner.id, chatKind: "group" });
    await switchboard.start();
    platform.say(stranger, "", { files: [{ name: "any", content: Buffer.from("abc") }] });
    for (const [person, media_group_id, file_name, caption] of [
      [owner, "1", "unrelated.txt"],
      [owner, "2", "first.txt"],
      [stranger, "2", "foreign.txt"],
      [owner, "2", "second.txt"],
      [owner, "2", "third.txt", "@demo_bot read these"],
    ]) {
      const part = { media_group_id, document: { file_id: "file-1", file_name }, caption };
      const id = platform.sendRaw(person, part, { group });
      await expect.poll(() => platform.acknowledged(id)).toBe(true);
    }
    await expect.poll(() => prompts).toHaveLength(1);
    expect(prompts[0].match(/read these|[a-z]+\.txt/g)).toEqual([
      "read these",
      "first.txt",
      "second.txt",
      "third.txt",
    ]);
  });

  test("more forwards at once than the queue holds, an album among them, are one turn", async () => {
    const { platform, adapter } = await setUp();
    const { switchboard, prompts } = await switchboardFor(adapter);
    const lines = Array.from({ length: 14 }, (_, index) => `line-${index}`);
    const files = ["a.txt", "b.txt"].map((name) => ({ name, content: Buffer.from("abc") }));
    for (const line of lines)
      platform.say(owner, line, { forwardedFrom: stranger, files: line === "line-5" ? files : [] });
    platform.say(owner, "summarise");
    await switchboard.start();
    await expect.poll(() => textsIn(platform)).toEqual(["prompt 1", expect.stringContaining("done")]);
    expect(prompts[0].match(/line-\d+|summarise|\w\.txt/g)).toEqual([
      ...lines,
      "summarise",
      "a.txt",
      "b.txt",
    ]);
  });

  async function running() {
    const { platform, adapter } = await setUp();
    const { switchboard, prompts } = await switchboardFor(adapter);
    await switchboard.start();
    const summaries = () => textsIn(platform).filter((text) => text.startsWith("✅"));
    return { platform, switchboard, prompts, summaries };
  }

  /** Lines that come to exactly `length` characters. */
  const linesOf = (length) => `${"a line of the report\n".repeat(200).slice(0, length - 10)}\ntotal 100`;

  test.each([2100, 3990, 4090, 4096])(
    "a paste that is cut at a line end after %i characters is whole",
    async (length) => {
      const { platform, prompts, summaries } = await running();
      const paste = `${linesOf(length)}\n/status 250 items${" and more".repeat((4200 - length) / 9)}`;
      platform.say(owner, paste);
      await expect.poll(summaries).toHaveLength(1);
      expect(prompts).toEqual([paste]);
    },
  );

  test("a command after a long prompt that was not cut is a command", async () => {
    const { platform, prompts, summaries } = await running();
    platform.say(owner, linesOf(3000));
    platform.say(owner, "/help");
    await expect.poll(summaries).toHaveLength(1);
    expect(prompts).toEqual([linesOf(3000)]);
  });

  test.each(["private", "group"])(
    "a comment and its forwards in a %s chat are one turn",
    async (chatKind) => {
      const { platform, adapter } = await setUp();
      const { switchboard, prompts } = await switchboardFor(adapter);
      const group = chatKind === "group" ? platform.createGroup() : undefined;
      if (group) await switchboard.admit("home", { chatId: group, senderId: owner.id, chatKind });
      platform.say(owner, "translate this", { group });
      for (const text of ["bonjour", "merci"]) platform.say(owner, text, { group, forwardedFrom: stranger });
      await switchboard.start();
      await expect.poll(() => textsIn(platform)).toEqual(["prompt 1", expect.stringContaining("done")]);
      expect(prompts).toEqual([expect.stringMatching(/bonjour.*merci.*translate this/s)]);
    },
  );

  test.each(["private", "group"])(
    "a forward in a later poll joins its running comment in a %s chat",
    async (chatKind) => {
      const { platform, adapter } = await setUp();
      const { switchboard, prompts } = await switchboardFor(adapter, (prompt, { signal }) =>
        prompt.includes("bonjour") ? "hello" : once(signal, "abort").then(() => "translate what?"),
      );
      const group = chatKind === "group" ? platform.createGroup() : undefined;
      if (group) await switchboard.admit("home", { chatId: group, senderId: owner.id, chatKind });
      await switchboard.start();
      const sentAt = new Date();
      platform.say(owner, "translate this", { group, sentAt });
      await expect.poll(() => prompts).toEqual(["translate this"]);
      platform.say(owner, "bonjour", { group, sentAt, forwardedFrom: stranger });
      await expect.poll(() => textsIn(platform)).toEqual(["hello", expect.stringContaining("done")]);
      expect(prompts.at(-1)).toMatch(/bonjour.*translate this/s);
    },
  );

  test("the reply for a topic that has been deleted goes to the main chat", async () => {
    const { platform, adapter } = await setUp();
    const { switchboard } = await switchboardFor(adapter);
    const thread = platform.createThread(owner.id);
    platform.say(owner, "hello", { thread });
    platform.setTopicState(owner.id, thread, "deleted");
    await switchboard.start();
    await expect.poll(() => textsIn(platform)).toContainEqual(expect.stringContaining("prompt 1"));
    expect(platform.messages().map((message) => message.threadId)).not.toContain(thread);
  });

  test("the id that all anonymous admins share cannot be admitted", async () => {
    const { switchboard } = await switchboardFor((await setUp()).adapter);
    const admitted = switchboard.admit("home", { chatId: "-100", senderId: "1087968824" });
    await expect(admitted).rejects.toMatchObject({ code: "INVALID_OWNER" });
  });

  test("a revoked token shows in the channel's health", async () => {
    const { platform, adapter } = await setUp();
    const { switchboard } = await switchboardFor(adapter);
    await switchboard.start();
    await expect.poll(switchboard.health).toMatchObject([{ state: "running" }]);
    platform.revokeCredentials();
    const problem = expect.stringContaining("@BotFather");
    await expect.poll(switchboard.health).toMatchObject([{ state: "failed", problem }]);
  });
});

describe("in a grammY bot", () => {
  async function sharedBot(client = {}) {
    const { platform, signal } = await setUp();
    const bot = new Bot(platform.token, { client: { apiRoot: platform.apiRoot, ...client } });
    const adapter = grammyAdapter(bot);
    const offered = [];
    const passed = [];
    bot.use((context, next) => offered.push(context.update) && next());
    bot.use(adapter.middleware);
    bot.use(({ msg, callbackQuery }) => void passed.push(callbackQuery?.data ?? msg.text ?? "service"));
    await new Promise((onStart) => bot.start({ onStart }));
    // Stopping polls once more with the same offset, which Telegram would hold for three seconds.
    onTestFinished(() => Promise.allSettled([bot.stop(), platform.close()]));
    return { platform, bot, adapter, offered, passed, signal };
  }

  test("the bot's default parse mode does not reach Coffer's messages", async () => {
    const { platform, bot, adapter, signal } = await sharedBot();
    bot.api.config.use((call, method, payload, signal) =>
      call(method, { parse_mode: "HTML", ...payload }, signal),
    );
    const sent = await adapter.send(ownerChat, { text: plainText("a < b") }, signal);
    expect(textsIn(platform)).toEqual(["a < b"]);
    await adapter.editing.edit(ownerChat, sent, plainText("<b>c</b>"), signal);
    expect(textsIn(platform)).toEqual(["<b>c</b>"]);
  });

  test("Coffer takes the owner's prompts, and the bot's own handlers get the rest", async () => {
    const { platform, bot, adapter, passed } = await sharedBot();
    const { switchboard, prompts } = await switchboardFor(adapter);
    await switchboard.start();
    const reply_markup = { inline_keyboard: [[{ text: "Buy", callback_data: "buy" }]] };
    await bot.api.sendMessage(owner.id, "theirs", { reply_markup });

    const prompt = platform.say(owner, "hello");
    platform.say(owner, "/weather");
    platform.say(stranger, "who is this?");
    platform.tap(owner, platform.messages()[0], "Buy");
    platform.editMessage(prompt, "edited");
    platform.sendRaw(owner, { pinned_message: {} });
    await expect.poll(() => passed).toEqual(["/weather", "who is this?", "buy", "edited", "service"]);
    await expect
      .poll(() => textsIn(platform))
      .toEqual(["theirs", "prompt 1", expect.stringContaining("done")]);
    expect(prompts).toEqual(["hello"]);
    for (const method of ["setMyCommands", "setWebhook", "answerCallbackQuery"]) {
      expect(platform.calls(method)).toEqual([]);
    }

    await switchboard.stop();
    platform.say(owner, "after the stop");
    await expect.poll(() => passed.at(-1)).toBe("after the stop");
  });

  test("an update that comes before the switchboard has started waits for it", async () => {
    const { platform, adapter, offered, passed } = await sharedBot();
    const { switchboard, prompts } = await switchboardFor(adapter);
    platform.say(owner, "early");
    await expect.poll(() => offered).toHaveLength(1);
    await switchboard.start();
    await expect.poll(() => prompts).toEqual(["early"]);
    expect(passed).toEqual([]);
  });

  test("the id that all anonymous admins share cannot be admitted here either", async () => {
    const { switchboard } = await switchboardFor((await sharedBot()).adapter);
    const admitted = switchboard.admit("home", { chatId: "-100", senderId: "1087968824" });
    await expect(admitted).rejects.toMatchObject({ code: "INVALID_OWNER" });
  });

  test("a switchboard that never starts holds the bot up only once", async () => {
    const { platform, passed } = await sharedBot();
    vi.mocked(sleep).mockClear().mockResolvedValueOnce(undefined);
    platform.say(owner, "one");
    platform.say(owner, "two");
    await expect.poll(() => passed).toEqual(["one", "two"]);
    expect(vi.mocked(sleep).mock.calls.filter(([ms]) => ms === 10_000)).toHaveLength(1);
  });

  test("an update that cannot be stored is an error for the bot, and goes no further", async () => {
    const { platform, bot, adapter, passed, signal } = await sharedBot();
    const errors = [];
    bot.catch(({ error }) => errors.push(error.message));
    adapter.attach({ ...recordingHost(), receive: () => Promise.reject(new Error("away")) }, signal);
    platform.say(owner, "hi");
    await expect.poll(() => errors).toEqual(["away"]);
    expect(passed).toEqual([]);
  });

  test.each(["agent", "fetch"])("downloads use the bot's own %s", async (kind) => {
    const paths = [];
    class WatchedAgent extends Agent {
      addRequest(request, options) {
        paths.push(request.path);
        super.addRequest(request, options);
      }
    }
    const watchedFetch = (url, init) => paths.push(url) && fetch(url, { ...init, signal: undefined });
    const client =
      kind === "agent" ? { baseFetchConfig: { agent: new WatchedAgent() } } : { fetch: watchedFetch };
    const { platform, adapter, signal } = await sharedBot(client);
    const host = recordingHost();
    adapter.attach(host, signal);
    platform.say(owner, "", { files: [{ name: "a.txt", content: Buffer.from("abc") }] });
    await expect.poll(() => host.envelopes).toHaveLength(1);
    expect(String(await buffer(adapter.files.download(host.envelopes[0].attachments[0], signal)))).toBe(
      "abc",
    );
    expect(paths).toContainEqual(expect.stringContaining("/file/bot"));
  });

  test("a network error loses the URL that grammY put in it", async () => {
    const { platform, adapter, signal } = await sharedBot();
    platform.inject({ kind: "reset" });
    const error = await adapter.send(ownerChat, { text: plainText("hi") }, signal).catch((thrown) => thrown);
    expect(error.message).toContain("could not be reached");
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(platform.token.split(":")[1]);
  });
});

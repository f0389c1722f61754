import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSwitchboard, failureOf, memoryStore, plainText } from "@coffer/channel-core";
import { expect, it, onTestFinished, vi } from "vitest";
import { webChat, webChatOwner } from "../src/web-chat.ts";

const MIB = 1024 * 1024;
const signal = new AbortController().signal;
const texts = (view) => view.messages.map((message) => message.text.text);
const send = (chat, text) => chat.send(webChatOwner, { text: plainText(text) }, signal);

async function scratch() {
  const directory = await mkdtemp(join(tmpdir(), "coffer-web-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

async function running({ store = memoryStore(), agent = (prompt) => prompt.toUpperCase(), ...options } = {}) {
  const chat = webChat(options);
  const switchboard = createSwitchboard({
    store,
    workspace: await scratch(),
    agents: { agent },
    channels: { console: { adapter: chat } },
  });
  await switchboard.start();
  onTestFinished(() => switchboard.stop());
  await expect.poll(() => switchboard.health()[0].state).toBe("running");
  return { chat, switchboard };
}

it("keeps a prompt, its reply and its summary in order, with nobody watching", async () => {
  const { chat, switchboard } = await running();
  await switchboard.admit("console", chat.owner);
  await chat.say("hello");
  await expect.poll(() => texts(chat.read())).toEqual(["hello", "HELLO", expect.stringMatching(/^✅ done/)]);
  expect(chat.read().commands.map(({ name }) => name)).toContain("agent");
});

it("does not show a message that the switchboard did not take", async () => {
  const { chat, switchboard } = await running();
  await expect(chat.say("not admitted")).rejects.toMatchObject({ code: "CHAT_UNAVAILABLE" });
  await switchboard.admit("console", chat.owner);
  await expect(chat.say(" \n")).rejects.toMatchObject({ code: "EMPTY_TEXT" });
  await expect(chat.say("look", ["no-such-file"])).rejects.toMatchObject({ code: "NO_SUCH_FILE" });
  await switchboard.stop();
  await expect(chat.say("stopped")).rejects.toMatchObject({ code: "CHAT_UNAVAILABLE" });
  expect(chat.read().messages).toEqual([]);
});

it("gives a reader only what has changed, edits included", async () => {
  const chat = webChat();
  let changes = 0;
  const stop = chat.onChange(() => changes++);
  const first = await send(chat, "one");
  await send(chat, "two");
  const { revision } = chat.read();
  stop();
  await send(chat, "three");
  await chat.editing.edit(webChatOwner, first, plainText("one, edited"), signal);
  expect(texts(chat.read(revision))).toEqual(["one, edited", "three"]);
  expect(changes).toBe(2);
});

it("gives everything to a reader whose revision is from before a restart", async () => {
  const chat = webChat();
  await send(chat, "one");
  expect(texts(chat.read(500))).toEqual(["one"]);
});

it("keeps only the newest messages, by count and by length", async () => {
  const chat = webChat();
  const oldest = await send(chat, "oldest");
  const [{ at }] = chat.read().messages;
  for (let count = 1; count <= 1000; count++) await send(chat, String(count));
  expect(chat.read().messages).toHaveLength(1000);
  expect(texts(chat.read())[0]).toBe("1");
  expect(chat.read().since).toBeGreaterThan(at);
  const failure = await chat.editing.edit(webChatOwner, oldest, plainText("x"), signal).catch(failureOf);
  expect(failure).toEqual({ kind: "refused" });

  for (let count = 0; count < 100; count++) await send(chat, "x".repeat(50_000));
  expect(chat.read().messages).toHaveLength(40);
});

it("keeps only the newest files, and refuses one that is too large", () => {
  const chat = webChat();
  const content = new Uint8Array(20 * MIB);
  const [oldest, ...kept] = Array.from({ length: 6 }, () => chat.upload("large.bin", content));
  expect(() => chat.file(oldest.id)).toThrow("no longer holds");
  expect(kept.map(({ id }) => chat.file(id).bytes)).toEqual(Array(5).fill(20 * MIB));
  expect(() => chat.upload("huge.bin", new Uint8Array(20 * MIB + 1))).toThrow("over 20 MiB");
});

it("reads the same after a restart, and takes a message with a used key only once", async () => {
  const store = memoryStore();
  const first = await running({ store });
  await first.switchboard.admit("console", first.chat.owner);
  await Promise.all([
    first.chat.say("hello", [], undefined, "k"),
    first.chat.say("hello", [], undefined, "k"),
  ]);
  await expect.poll(() => first.chat.read().messages).toHaveLength(3);
  await first.switchboard.stop();

  const { chat } = await running({ store });
  await chat.say("hello", [], undefined, "k");
  expect(chat.read().messages).toEqual(first.chat.read().messages);
  expect(await store.turns({ limit: 5 })).toHaveLength(1);
});

it("has the files of a running and a queued prompt after a restart", async () => {
  const options = { store: memoryStore(), directory: await scratch() };
  const stuck = {
    async *run({ signal }) {
      yield { type: "tool-start", id: "1", name: "Bash", detail: "sleep" };
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
  };
  const first = await running({ ...options, agent: stuck });
  await first.switchboard.admit("console", first.chat.owner);
  for (const word of ["one", "two"])
    await first.chat.say(word, [first.chat.upload(`${word}.txt`, Buffer.from(`File ${word}`)).id]);
  await first.switchboard.stop();

  const reader = {
    async *run({ attachments }) {
      yield { type: "text", text: await readFile(attachments[0].path, "utf8") };
    },
  };
  const { chat } = await running({ ...options, agent: reader });
  await chat.say("/retry");
  await expect.poll(() => texts(chat.read())).toEqual(expect.arrayContaining(["File one", "File two"]));
});

it("keeps no message or file longer than it is told to", async () => {
  const options = { store: memoryStore(), directory: await scratch(), keepMs: 60_000 };
  const first = await running(options);
  await send(first.chat, "old");
  first.chat.upload("old.txt", Buffer.from("old"));
  await first.switchboard.stop();
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61_000);
  onTestFinished(() => clock.mockRestore());
  expect((await running(options)).chat.read().messages).toEqual([]);
  expect(await readdir(options.directory)).toEqual([]);
});

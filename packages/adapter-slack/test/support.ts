import { failureOf, parseMarkdown, plainText, silentLogger } from "@coffer/channel-core";
import { memoryState } from "@coffer/testkit";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { expect, onTestFinished } from "vitest";
import { slack } from "../src/index.ts";

export const owner = { id: "4242", name: "Owner" };
export const direct = { chatId: "D4242", chatKind: "private" };

const described = (error) => ({ ...failureOf(error), message: error.message });
export const failure = (call) => call.then(() => expect.fail("the call succeeded"), described);

/** Plays the core. It keeps every envelope that it is given, so a repeat shows. */
export class Core {
  received = [];
  paired = [];
  state = memoryState();
  isStoreDown = false;
  connections = 0;
  host = {
    receive: async (envelope) => {
      if (this.isStoreDown) throw new Error("The database is away.");
      this.received.push(envelope);
      return "taken";
    },
    pairedChats: async () => this.paired,
    connected: () => void this.connections++,
    state: this.state,
    logger: silentLogger,
  };

  texts = () => this.received.map(({ text }) => text);

  pair(chatId, pairedAt = Date.now()) {
    this.paired.push({ chatId, chatKind: chatId.startsWith("D") ? "private" : "group", pairedAt });
  }

  /** Calls `listen` once, and waits until it has connected or failed. `ended` gives what it threw. */
  async listen(adapter) {
    const stopping = new AbortController();
    const before = this.connections;
    let hasEnded = false;
    const ended = adapter
      .listen(this.host, stopping.signal)
      .catch(described)
      .finally(() => {
        hasEnded = true;
      });
    const stop = () => {
      stopping.abort();
      return ended;
    };
    onTestFinished(async () => void (await stop()));
    await expect.poll(() => hasEnded || this.connections > before, { interval: 5 }).toBe(true);
    return { ended, stop };
  }
}

/** A simulator, an adapter for it and a core. A test that breaks one of Slack's rules fails as it ends. */
export async function setUp(simulation = {}, overrides = {}) {
  const platform = await startSlackSimulator({ mode: "socket", ...simulation });
  const ending = new AbortController();
  onTestFinished(async () => {
    ending.abort();
    await platform.close();
    expect(platform.violations()).toEqual([]);
  });
  const { signal } = ending;
  const newAdapter = () => slack({ ...platform.adapterOptions, ...overrides });
  const adapter = newAdapter();
  const core = new Core();
  platform.withoutEvents(() => platform.say(owner, "opens the conversation", { sentAt: new Date(1e12) }));
  return {
    platform,
    adapter,
    newAdapter,
    core,
    signal,
    send: (text, to = direct) => adapter.send(to, { text: plainText(text) }, signal),
    sendMarkdown: (markdown) => adapter.send(direct, { text: parseMarkdown(markdown) }, signal),
    /** The envelopes that a message gave, which may be none. */
    async hear(id) {
      await expect.poll(() => platform.acknowledged(id), { interval: 5 }).toBe(true);
      return core.received.splice(0);
    },
  };
}

export async function listening(simulation = {}) {
  const bench = await setUp(simulation);
  return { ...bench, ...(await bench.core.listen(bench.adapter)) };
}

import { setTimeout as sleep } from "node:timers/promises";
import { failureOf, parseMarkdown, plainText, silentLogger } from "@coffer/channel-core";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { expect, onTestFinished, vi } from "vitest";
import { discord } from "../src/index.ts";

export const owner = { id: "4242", name: "Owner" };
export const SEND = "POST /channels/:id/messages";
export const HISTORY = "GET /channels/:id/messages";

/** Moves the clock of the adapter and of the simulator alike. It goes on ticking. */
export function skipTime(ms) {
  const now = Date.now;
  const spy = vi.isMockFunction(now) ? now : vi.spyOn(Date, "now");
  const read = spy.getMockImplementation() ?? now;
  spy.mockImplementation(() => read() + ms);
  onTestFinished(() => spy.mockRestore());
}

/** A simulator, and a core that keeps whatever it is given, repeats included. All end with the test. */
export async function setUp(simulation = {}, overrides = {}) {
  const platform = await startDiscordSimulator(simulation);
  const ending = new AbortController();
  onTestFinished(async () => {
    ending.abort();
    await platform.close();
    expect(platform.violations()).toEqual([]);
  });
  const values = new Map();
  const newAdapter = () => discord({ ...platform.adapterOptions, ...overrides });
  const toOwner = { chatId: platform.privateChatId(owner), chatKind: "private" };

  const bench = {
    platform,
    toOwner,
    values,
    adapter: newAdapter(),
    signal: ending.signal,
    received: [],
    warnings: [],
    paired: [],
    store: async (_envelope) => "taken",
    texts: () => bench.received.map(({ text }) => text),
    pair: (chatId, chatKind = "group") => bench.paired.push({ chatId, chatKind, pairedAt: Date.now() }),
    send: (text, to = toOwner, more = {}) =>
      bench.adapter.send(to, { text: plainText(text), ...more }, ending.signal),
    sendMarkdown: (markdown) => bench.adapter.send(toOwner, { text: parseMarkdown(markdown) }, ending.signal),

    /** Listens once, as a new process would. `ended` gives what was thrown. */
    start() {
      const stopping = new AbortController();
      const connected = Promise.withResolvers();
      bench.adapter = newAdapter();
      const signal = AbortSignal.any([stopping.signal, ending.signal]);
      const ended = bench.adapter
        .listen({ ...host, connected: connected.resolve }, signal)
        .then(() => {}, described);
      const stop = () => {
        stopping.abort();
        return ended;
      };
      return { ended, stop, settled: Promise.race([connected.promise, ended]) };
    },
    async listen() {
      const run = bench.start();
      expect(await run.settled).toBeUndefined();
      return run;
    },
    /** The envelopes that a message gave, which may be none. */
    async hear(messageId) {
      await expect.poll(() => platform.acknowledged(messageId), { interval: 5 }).toBe(true);
      return bench.received.splice(0);
    },
  };
  const host = {
    async receive(envelope) {
      const receipt = await bench.store(envelope);
      bench.received.push(envelope);
      return receipt;
    },
    pairedChats: async () => bench.paired,
    state: {
      get: async (key) => values.get(key),
      entries: async (prefix) => [...values].filter(([key]) => key.startsWith(prefix)),
      set: (key, value) => sleep(0).then(() => void values.set(key, structuredClone(value))),
      delete: async (key) => void values.delete(key),
    },
    logger: { ...silentLogger, warn: (fields, message) => bench.warnings.push(`${message} ${fields.cause}`) },
  };
  return bench;
}

export async function listening(simulation = {}) {
  const bench = await setUp(simulation);
  return Object.assign(bench, await bench.listen());
}

function described(error) {
  return { ...failureOf(error), message: error.message };
}

export function failure(call) {
  return call.then(() => expect.fail("the call succeeded"), described);
}

import { failureOf, parseMarkdown, silentLogger } from "@coffer/channel-core";
import { memoryState } from "@coffer/testkit";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { expect, onTestFinished } from "vitest";
import { feishu } from "../src/index.ts";

export const owner = { id: "4242", name: "Owner" };
export const SEND = "POST /im/v1/messages";

export function failure(call) {
  return call.then(
    () => undefined,
    (error) => ({ ...failureOf(error), message: error.message }),
  );
}

/** A simulator, and a core that keeps whatever it is given. All end with the test. */
export async function setUp(simulation = {}, overrides = {}) {
  const platform = await startFeishuSimulator({ retryDelaysMs: [50, 100, 200, 400], ...simulation });
  const ending = new AbortController();
  const { signal } = ending;
  onTestFinished(async () => {
    ending.abort();
    await platform.close();
    expect(platform.violations()).toEqual([]);
  });
  const adapter = feishu({ ...platform.adapterOptions, ...overrides });
  const toOwner = { chatId: platform.privateChatId(owner), chatKind: "private" };
  const bench = {
    platform,
    adapter,
    signal,
    toOwner,
    received: [],
    paired: [],
    /** Why each chat was told that its history cannot be read. */
    told: [],
    state: memoryState(),
    store: async (envelope) => void bench.received.push(envelope),
    send: (markdown, to = toOwner, key = undefined) =>
      adapter.send(to, { text: parseMarkdown(markdown), key }, signal),
    /** `ended` gives the failure that ends the connection. */
    async listen() {
      const { promise, resolve } = Promise.withResolvers();
      const host = {
        receive: (envelope) => bench.store(envelope).then(() => "taken"),
        connected: resolve,
        pairedChats: async () => bench.paired,
        historyUnreadable: (chatId, error) => bench.told.push([chatId, error.message]),
        state: bench.state,
        logger: silentLogger,
      };
      const ended = failure(adapter.listen(host, signal));
      await Promise.race([promise, ended]);
      return { ended };
    },
    /** The envelopes so far, once a message has been acknowledged. */
    async hear(id) {
      await expect.poll(() => platform.acknowledged(id), { interval: 5 }).toBe(true);
      return bench.received.splice(0);
    },
  };
  return bench;
}

export async function listening(simulation = {}) {
  const bench = await setUp(simulation);
  return Object.assign(bench, await bench.listen());
}

import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { listenWithHistory, PlatformError, silentLogger } from "../src/index.ts";

const PAIRED_AT = 1_000_000;
const PAGE = 100;

/** A platform with a history, and a core that keeps every event that it is given, repeats included. */
function setUp(paired = ["a"]) {
  const saved = new Map();
  const world = {
    history: [],
    received: [],
    fetched: 0,
    writes: 0,
    beforePage: async (_chatId, _threadId) => {},
    store: async (_envelope) => "taken",
    saved,
    paired,
    pairedAt: PAIRED_AT,
    texts: () => world.received.map(({ text }) => text),
    post(text, afterMs, { chatId = "a", threadId = undefined } = {}) {
      const sentAt = PAIRED_AT + afterMs;
      const envelope = { eventId: text, text, chatId, chatKind: "group", threadId, sentAt };
      world.history.push(envelope);
      return envelope;
    },
    async connect() {
      const stopping = new AbortController();
      onTestFinished(() => stopping.abort());
      const live = Promise.withResolvers();
      const listen = listenWithHistory(read, async (given, signal) => {
        live.resolve(given);
        given.connected();
        await once(signal, "abort");
      });
      const ended = listen(host, stopping.signal).catch((error) => error);
      const stop = () => {
        stopping.abort();
        return ended;
      };
      return { receive: (await live.promise).receive, ended, stop };
    },
  };
  const host = {
    async receive(envelope) {
      const receipt = await world.store(envelope);
      world.received.push(envelope);
      return receipt;
    },
    connected() {},
    pairedChats: async () =>
      world.paired.map((chatId) => ({ chatId, chatKind: "group", pairedAt: world.pairedAt })),
    state: {
      get: async (key) => saved.get(key),
      entries: async () => [...saved],
      async set(key, value) {
        world.writes++;
        saved.set(key, structuredClone(value));
      },
      delete: async (key) => void saved.delete(key),
    },
    logger: silentLogger,
  };
  async function read({ chat, since, call }) {
    const threads = new Map();
    for (const envelope of world.history.toSorted((a, b) => a.sentAt - b.sentAt)) {
      if (envelope.chatId !== chat.chatId || envelope.sentAt < since) continue;
      if (!threads.has(envelope.threadId)) threads.set(envelope.threadId, []);
      threads.get(envelope.threadId).push(envelope);
    }
    async function* pages(threadId, all) {
      for (let start = 0; start < all.length; start += PAGE) {
        await call(() => world.beforePage(chat.chatId, threadId));
        const page = all.slice(start, start + PAGE);
        world.fetched += page.length;
        yield* page;
      }
    }
    return [...threads].map(([threadId, all]) => ({ from: all[0].sentAt, messages: pages(threadId, all) }));
  }
  return world;
}

test("10,000 messages in 500 threads come in order and once each, with few in memory at a time", async () => {
  const world = setUp();
  world.post("before the pairing", -1);
  const missed = Array.from({ length: 10_000 }, (_, index) =>
    world.post(`m${index}`, index * 1000, { threadId: index % 2 ? `t${Math.floor(index / 20)}` : undefined }),
  );
  let mostInMemory = 0;
  world.store = async () => {
    mostInMemory = Math.max(mostInMemory, world.fetched - world.received.length);
    return "taken";
  };
  const first = await world.connect();
  await expect.poll(() => world.received.length).toBe(10_000);
  await first.stop();
  expect(world.received).toEqual(missed);
  expect(mostInMemory).toBeLessThan(2 * PAGE);
  expect(JSON.stringify([...world.saved]).length).toBeLessThan(5000);

  const second = await world.connect();
  await second.receive(world.post("live", 20_000_000));
  expect(world.texts().slice(9999)).toEqual(["m9999", "live"]);
});

test("a live event waits behind its own chat's history, and no other's", async () => {
  const world = setUp(["a", "c", "d", "e", "b"]);
  const gate = Promise.withResolvers();
  world.beforePage = async (chatId) => void (chatId === "b" || (await gate.promise));
  for (const chatId of world.paired) world.post(`old in ${chatId}`, 1, { chatId });
  const { receive } = await world.connect();
  const held = receive(world.post("new in a", 2));
  await receive(world.post("new in b", 2, { chatId: "b" }));
  expect(world.texts()).toEqual(["old in b", "new in b"]);
  gate.resolve();
  await held;
  expect(world.texts().filter((text) => text.endsWith(" a"))).toEqual(["old in a", "new in a"]);
});

test("an ordinary message writes nothing on its way, and a stranger's chat never does", async () => {
  const world = setUp();
  world.store = async ({ chatId }) => (chatId === "a" ? "taken" : "passed");
  const { receive, stop } = await world.connect();
  for (let index = 0; index < 50; index++) {
    await receive(world.post(`m${index}`, index));
    await receive(world.post(`s${index}`, index, { chatId: `stranger${index}` }));
  }
  expect(world.writes).toBe(0);
  await stop();
  expect([world.writes, world.saved.size]).toEqual([1, 1]);
});

test("an event that was not stored ends the listening, and comes again although a later one was stored", async () => {
  const world = setUp();
  const outage = Promise.withResolvers();
  world.store = async ({ text }) => (text === "lost" ? outage.promise : "taken");
  const first = await world.connect();
  await first.receive(world.post("first", 1));
  const lost = first.receive(world.post("lost", 2));
  await first.receive(world.post("much later", 3_600_000));
  outage.reject(new Error("The database is away."));
  await expect(lost).rejects.toThrow("away");
  await expect(first.receive(world.post("behind", 3_600_001))).rejects.toThrow("away");
  expect((await first.ended).message).toBe("The database is away.");

  world.store = async () => "taken";
  await world.connect();
  await expect.poll(world.texts).toEqual(["first", "much later", "lost", "behind"]);
});

test("an event that a later one overtook just before the gap is found", async () => {
  const world = setUp();
  const first = await world.connect();
  await first.receive(world.post("second", 100_001));
  await first.stop();
  world.post("first", 100_000, { threadId: "t" });
  await world.connect();
  await expect.poll(world.texts).toEqual(["second", "first"]);
});

test("rate limits and outages are waited out, and a thread that cannot be read stops nothing else", async () => {
  const world = setUp();
  const failures = [new PlatformError({ kind: "wait", ms: 5 }, "Slow down."), new Error("Server error.")];
  world.beforePage = async (_chatId, threadId) => {
    if (threadId) throw new PlatformError({ kind: "refused" }, "No access.");
    if (failures.length > 0) throw failures.shift();
  };
  world.post("one", 1);
  world.post("hidden", 2, { threadId: "t" });
  world.post("two", 3);
  await world.connect();
  await expect.poll(world.texts).toEqual(["one", "two"]);
});

test("dead credentials end the listening, and what was held is not delivered", async () => {
  const world = setUp();
  const answer = Promise.withResolvers();
  world.beforePage = () => answer.promise;
  world.post("old", 1);
  const { receive, ended } = await world.connect();
  const held = receive(world.post("new", 2));
  answer.reject(new PlatformError({ kind: "unauthorized" }, "The token is dead."));
  await expect(held).rejects.toThrow("dead");
  expect((await ended).failure).toEqual({ kind: "unauthorized" });
  expect(world.received).toEqual([]);
});

test("what was turned away is not offered again, live or after a crash, once its sender has paired", async () => {
  const world = setUp();
  world.store = async ({ text }) => (text === "too early" ? "passed" : "taken");
  const early = world.post("too early", 1);
  world.post("/pair", 2);
  const crashed = await world.connect();
  expect(await crashed.receive(early)).toBe("passed");
  const restarted = await world.connect();
  await restarted.receive(world.post("now", 3));
  expect(world.texts()).toEqual(["too early", "/pair", "now"]);
});

test("a new pairing's cursor starts at the message that paired it, and goes when the chat is unpaired", async () => {
  const world = setUp([]);
  const crashed = await world.connect();
  world.post("too early", -3);
  await crashed.receive(world.post("/pair", -2));
  world.post("sent before the pairing was stored", -1);
  await expect.poll(() => world.saved.size).toBe(1);
  world.paired = ["a"];
  const restarted = await world.connect();
  await expect.poll(world.texts).toEqual(["/pair", "sent before the pairing was stored"]);
  await restarted.stop();
  world.paired = [];
  await world.connect();
  expect(world.saved.size).toBe(0);
});

test("a cursor from a restored backup does not bring back what was said before the restore", async () => {
  const world = setUp();
  const original = await world.connect();
  await original.receive(world.post("before the backup", 1));
  await original.stop();
  world.post("answered after the backup", 2);
  world.pairedAt = Date.now() + 1;
  world.post("after the restore", world.pairedAt);
  await world.connect();
  await expect.poll(world.texts).toEqual(["before the backup", "after the restore"]);
});

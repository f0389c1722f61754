import { expect, onTestFinished, test, vi } from "vitest";
import { listening, owner, setUp } from "./harness.ts";

function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

test("starts with two calls side by side, and is connected while the first poll waits", async () => {
  const { platform, host } = await listening();
  await expect.poll(() => host.connections === 1 && platform.isPolling()).toBe(true);
  expect(
    platform
      .calls()
      .map((call) => call.method)
      .sort(),
  ).toEqual(["getMe", "getUpdates"]);
});

test("keeps a backlog, offers it at once and confirms none of it until all is stored", async () => {
  const { platform, host, listen, callAsRival } = await setUp();
  const ids = ["one", "two", "three"].map((text) => platform.say(owner, text));
  const commits = [];
  host.store = () => new Promise((commit) => commits.push(commit));
  listen();
  await expect.poll(() => host.envelopes.map((envelope) => envelope.text)).toEqual(["one", "two", "three"]);
  commits[0]("taken");
  commits[2]("taken");
  // A round trip, in which a poll that had been let go would arrive.
  await callAsRival("getMe");
  expect(platform.calls("getUpdates")).toHaveLength(1);
  commits[1]("taken");
  await expect.poll(() => ids.map(platform.acknowledged)).toEqual([true, true, true]);
});

test("what was in hand at a stop comes again as the same event", async () => {
  const { platform, host, listen, heard } = await setUp();
  const stop = new AbortController();
  host.store = async () => stop.abort();
  const id = platform.say(owner, "append a line");
  expect(await listen(stop.signal)).toBeUndefined();
  expect(platform.acknowledged(id)).toBe(false);
  listen();
  await heard(() => id);
  expect(host.envelopes[1]).toEqual(host.envelopes[0]);
});

test("update ids that start again do not repeat an event id", async () => {
  const ids = [];
  for (const earlier of [0, 1]) {
    const { platform, heard } = await listening({ simulator: { firstUpdateId: 1 } });
    if (earlier) platform.createThread(owner.id);
    ids.push((await heard(() => platform.say(owner, "hi")))[0].eventId);
  }
  expect(ids[0]).not.toBe(ids[1]);
});

test("is not connected again while the store keeps failing", async () => {
  const { platform, host, listen, heard } = await setUp();
  const failure = new Error("The database is away.");
  host.store = () => Promise.reject(failure);
  const id = platform.say(owner, "hi");
  expect([await listen(), await listen(), await listen()]).toEqual([failure, failure, failure]);
  expect(host.connections).toBe(1);
  host.store = async () => "taken";
  listen();
  await heard(() => id);
  expect(host.connections).toBe(2);
});

test("malformed and unknown updates hold up nothing, and their content is not logged", async () => {
  const { platform, host, heard } = await listening();
  const envelopes = await heard(() => {
    platform.pushUpdate({ message: { text: "private words" } });
    platform.pushUpdate({ message: 7 });
    platform.pushUpdate({ callback_query: { id: "1", from: { id: 1 }, game_short_name: "x" } });
    platform.sendRaw(owner, { text: 5 });
    platform.sendRaw(owner, { hologram: {} });
    return platform.sendRaw(owner, { text: "still here", reply_to_message: { text: [] } });
  });
  expect(envelopes).toMatchObject([{ text: "still here" }]);
  expect(host.warnings).toHaveLength(3);
  expect(JSON.stringify(host.warnings)).not.toContain("private words");
});

test("undoes what an earlier program left: a webhook, and update kinds without taps", async () => {
  const { platform, host, listen, heard, callAsRival } = await setUp();
  await callAsRival("setWebhook", { url: "https://earlier.example/", allowed_updates: '["message"]' });
  const waiting = platform.say(owner, "sent before the start");
  listen();
  expect(await heard(() => waiting)).toMatchObject([{ text: "sent before the start" }]);
  expect(host.warnings).toMatchObject([{ message: expect.stringContaining("webhook") }]);

  const reply_markup = '{"inline_keyboard":[[{"text":"Go","callback_data":"coffer:go"}]]}';
  await callAsRival("sendMessage", { chat_id: owner.id, text: "?", reply_markup });
  platform.tap(owner, platform.messages()[0], "Go");
  await expect.poll(() => host.envelopes.at(-1).tap).toBe("coffer:go");
});

test("a rival gives a growing pause that a lucky poll does not reset, and is forgotten once gone", async () => {
  const { platform, host, listen, heard, callAsRival } = await setUp();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const pauses = [];
  for (let round = 0; round < 7; round++) {
    const ended = listen();
    await heard(() => platform.say(owner, "a lucky poll"));
    await expect.poll(platform.isPolling).toBe(true);
    // Past the three seconds in which Telegram holds a repeated 409 back.
    vi.setSystemTime(Date.now() + 4000);
    const rival = callAsRival("getUpdates", { timeout: 0.01 });
    const error = await ended;
    expect(error.message).toMatch(/Another program is polling.*Stop it/);
    pauses.push(error.failure.ms);
    await rival;
  }
  expect(pauses).toEqual([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
  expect(host.connections).toBe(1);

  vi.useRealTimers();
  fakeTimers();
  listen();
  for (const ms of [18_000, 18_000]) {
    expect(host.connections).toBe(1);
    await heard(() => platform.say(owner, "all quiet"));
    vi.advanceTimersByTime(ms);
  }
  expect(host.connections).toBe(2);
});

test("a stalled poll ends with the remedy", async () => {
  const { platform, host, listen } = await setUp();
  platform.inject({ kind: "silence" }, { on: "receive" });
  fakeTimers();
  const ended = listen();
  await expect.poll(() => host.connections + platform.calls("getUpdates").length).toBe(2);
  vi.advanceTimersByTime(30_000);
  expect(await ended).toMatchObject({
    failure: { kind: "retry" },
    message: expect.stringMatching(/stalled.*Check the network/),
  });
});

test.each([
  [
    { kind: "rate-limit", seconds: 45 },
    { kind: "wait", ms: 45_000 },
  ],
  [{ kind: "server-error" }, { kind: "retry" }],
  [{ kind: "reset" }, { kind: "retry" }],
  [{ kind: "lost-response" }, { kind: "retry" }],
])("a poll that meets %o loses nothing", async (fault, failure) => {
  const { platform, listen, heard } = await setUp();
  platform.inject(fault, { on: "receive" });
  const id = platform.say(owner, "hi");
  expect((await listen()).failure).toEqual(failure);
  listen();
  expect(await heard(() => id)).toMatchObject([{ text: "hi" }]);
});

test("a revoked token ends a waiting poll for good, with the remedy", async () => {
  const { platform, listen } = await setUp();
  const ended = listen();
  await expect.poll(platform.isPolling).toBe(true);
  platform.revokeCredentials();
  expect(await ended).toMatchObject({
    failure: { kind: "unauthorized" },
    message: expect.stringMatching(/token is invalid.*@BotFather/),
  });
});

test("stopping closes the waiting poll", async () => {
  const { platform, listen } = await setUp();
  const stop = new AbortController();
  const ended = listen(stop.signal);
  await expect.poll(platform.isPolling).toBe(true);
  stop.abort();
  expect(await ended).toBeUndefined();
  await expect.poll(platform.isPolling).toBe(false);
});

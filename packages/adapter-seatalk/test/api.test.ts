import { getEventListeners } from "node:events";
import { buffer } from "node:stream/consumers";
import { plainText } from "@coffer/channel-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DIRECT, failure, listening, owner, serve, setUp, TOKEN, toOwner } from "./support.ts";

function fakeTime(...toFake) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

describe("the token", () => {
  test("is fetched once for many callers, and once more when it is cancelled", async () => {
    const { platform, send, signal } = await setUp();
    const burst = () => Promise.all(Array.from({ length: 8 }, () => send("hello")));
    await burst();
    platform.expireTokens();
    await burst();
    expect(platform.calls(TOKEN)).toHaveLength(2);
    expect(platform.messages()).toHaveLength(16);
    await expect.poll(() => getEventListeners(signal, "abort")).toEqual([]);
  });

  test("is renewed ahead of its absolute expiry", async () => {
    fakeTime("Date");
    const { platform, send } = await setUp();
    for (const minutes of [0, 110, 8]) {
      vi.setSystemTime(Date.now() + minutes * 60_000);
      await send("hello");
    }
    expect(platform.calls().map((call) => call.path)).toEqual([TOKEN, DIRECT, DIRECT, TOKEN, DIRECT]);
  });

  test.each([
    ["a duration", 7200],
    ["past by this machine's clock", 1_500_000_000],
  ])("is kept when its expiry is %s", async (_, expire) => {
    const { platform, adapter, signal } = await setUp();
    platform.answerNext(TOKEN, { code: 0, app_access_token: "abc", expire });
    await adapter.setup.check(signal);
    await adapter.setup.check(signal);
    expect(platform.calls(TOKEN)).toHaveLength(1);
  });

  test("still comes for one caller when another gives up", async () => {
    const { adapter, send } = await setUp();
    const impatient = new AbortController();
    const first = adapter.send(toOwner, { text: plainText("a") }, impatient.signal);
    const second = send("b");
    impatient.abort();
    await expect(first).rejects.toThrow();
    await expect(second).resolves.toBeDefined();
  });

  test("being forbidden does not cost the message that needed it", async () => {
    const { platform, send } = await setUp();
    platform.answerNext(TOKEN, "Forbidden", 403);
    expect(await failure(send("a"))).toEqual({
      kind: "retry",
      message: expect.stringContaining("allow-list"),
    });
  });

  test("is not renewed in a loop", async () => {
    const { platform, send } = await setUp();
    for (let count = 0; count < 3; count++) platform.answerNext(DIRECT, { code: 100 });
    expect((await failure(send("a"))).kind).toBe("retry");
    expect(platform.calls(TOKEN)).toHaveLength(2);
  });
});

describe("failures", () => {
  test.each([
    [{ code: 2 }, 200, "retry"],
    [{ code: 105 }, 200, "retry"],
    [{ code: 102 }, 200, "refused"],
    [{ code: 7001 }, 200, "refused"],
    [{ code: 98765 }, 200, "refused"],
    [{ code: 106 }, 200, "wait"],
    ["<html>Sign in to the Wi-Fi</html>", 200, "retry"],
    ["null", 200, "retry"],
    ["<html>Gateway Timeout</html>", 504, "retry"],
    ["Too Many Requests", 429, "wait"],
    ["Forbidden", 403, "refused"],
  ])("%j under HTTP %i means %s", async (body, status, kind) => {
    const { platform, send } = await setUp();
    platform.answerNext(DIRECT, body, status);
    expect((await failure(send("a"))).kind).toBe(kind);
  });

  test.each([3001, 4013, 7001])("code %i says that the chat is gone", async (code) => {
    const { platform, send } = await setUp();
    platform.answerNext(DIRECT, { code });
    expect(await failure(send("a"))).toMatchObject({ kind: "refused", gone: "chat" });
  });

  test("a rate limit holds one endpoint of the whole app, for as long as it asks", async () => {
    const { platform, send } = await setUp();
    platform.inject({ kind: "rate-limit", seconds: 45 });
    expect(await failure(send("a", { chatId: platform.createGroup(), chatKind: "group" }))).toMatchObject({
      kind: "wait",
      ms: 45_000,
      holds: { per: "channel", operations: ["send"], chatKind: "group" },
    });
  });

  test("with no time given, the pause grows while the limit lasts", async () => {
    fakeTime("Date");
    const { platform, send } = await setUp();
    const pauses = [];
    for (const elapsed of [0, 0, 1000, 3000, 60_000]) {
      vi.setSystemTime(Date.now() + elapsed);
      platform.answerNext(DIRECT, { code: 101 });
      pauses.push((await failure(send("a"))).ms);
    }
    expect(pauses).toEqual([1000, 1000, 3000, 9000, 1000]);
  });

  test("a secret that the server repeats is not passed on", async () => {
    const { platform, send } = await setUp();
    const message = `bad secret ${platform.adapterOptions.appSecret}`;
    platform.answerNext(TOKEN, { code: 1000, message }, 200, { "x-rid": "r-1" });
    expect((await failure(send("a"))).message).toContain("(code 1000, bad secret [redacted], request r-1)");
  });

  test.each([
    ["never begins", () => {}],
    ["never ends", (response) => response.writeHead(200).write("{")],
  ])("an answer that %s meets a deadline", async (_, answer) => {
    fakeTime("setTimeout");
    const { url } = await serve((_request, response) => {
      answer(response);
      setImmediate(() => setImmediate(() => vi.advanceTimersByTime(15_000)));
    });
    const { send } = await setUp({}, { apiRoot: url });
    const failed = await failure(send("a"));
    expect(failed.kind).toBe("retry");
    expect(failed.message).toContain("no answer in 15 s");
  });
});

describe("sending", () => {
  test("succeeds without a message id", async () => {
    const { platform, send } = await setUp({ omitMessageIds: true });
    expect(await send("a")).toBeUndefined();
    expect(platform.messages()).toHaveLength(1);
  });

  test("goes to the main chat once a thread has expired", async () => {
    const { platform, send } = await setUp();
    const chatId = platform.createGroup();
    const to = { chatId, chatKind: "group", threadId: platform.createThread(chatId) };
    await send("fresh", to);
    platform.advanceClock(8 * 24 * 3600_000);
    await send("late", to);
    expect(platform.messages().map((message) => message.threadId)).toEqual([to.threadId, undefined]);
  });

  test("typing is refused for good 30 s after the last event", async () => {
    const { platform, adapter, signal, hear } = await listening();
    await hear(platform.say(owner, "hello"));
    platform.advanceClock(31_000);
    expect((await failure(adapter.typing.show(toOwner, signal))).kind).toBe("refused");
  });

  test("a card takes any number of buttons up to its most", async () => {
    const { platform, adapter, signal } = await setUp();
    for (let count = 1; count <= adapter.buttons.max; count++) {
      const buttons = Array.from({ length: count }, (_, n) => ({ label: `${n}`, value: `coffer:${n}` }));
      await adapter.buttons.send(toOwner, { text: plainText("Choose") }, buttons, signal);
      expect(platform.messages().at(-1).buttons).toEqual(buttons);
    }
  });

  test.each([
    ["a.png", "\x89PNG0000", true, { asPicture: true }],
    ["a.webp", "RIFF0000WEBP", true, { asPicture: false, name: "a.webp" }],
    ["Makefile", "all: build", false, { name: "Makefile.txt" }],
    [`${"n".repeat(150)}.log`, "1234567", false, { name: `${"n".repeat(96)}.log` }],
    ["big.bin", "x".repeat(3_750_000), false, { name: "big.bin" }],
  ])("the file %s goes in a form that SeaTalk takes", async (name, bytes, image, shown) => {
    const { platform, adapter, signal } = await setUp();
    await adapter.files.send(toOwner, { name, content: Buffer.from(bytes, "latin1"), image }, signal);
    expect(platform.messages()[0].file).toMatchObject(shown);
    expect(platform.messages()[0].file.content.length).toBe(bytes.length);
  });

  test("a file over the limit is refused without a call", async () => {
    const { platform, adapter, signal } = await setUp();
    const file = { name: "a.bin", content: new Uint8Array(3_750_001), image: false };
    expect((await failure(adapter.files.send(toOwner, file, signal))).kind).toBe("refused");
    expect(platform.calls()).toEqual([]);
  });
});

describe("downloads", () => {
  const FILE = "/messaging/v2/file/x";
  async function downloading() {
    const bench = await setUp();
    const own = bench.platform.adapterOptions.apiRoot + FILE;
    const fetchText = async (ref = own) =>
      String(await buffer(bench.adapter.files.download({ ref }, bench.signal)));
    return { ...bench, own, fetchText };
  }

  test("the token follows no redirect to another host, and no event can name one", async () => {
    const seen = [];
    const other = await serve((request, response) => {
      seen.push(request.headers.authorization);
      response.end("bytes");
    });
    const { platform, fetchText } = await downloading();
    platform.answerNext(FILE, "", 302, { location: `${other.url}/blob` });
    expect(await fetchText()).toBe("bytes");
    expect((await failure(fetchText(`${other.url}/blob`))).kind).toBe("refused");
    expect(seen).toEqual([undefined]);
  });

  test("a redirect loop is refused", async () => {
    const { platform, own, fetchText } = await downloading();
    for (let count = 0; count < 9; count++) platform.answerNext(FILE, "", 302, { location: own });
    expect((await failure(fetchText())).message).toMatch(/redirects/);
  });

  test("an error under HTTP 200 is no file, but a JSON file is", async () => {
    const { platform, fetchText } = await downloading();
    expect((await failure(fetchText())).message).toMatch(/7 days/);
    for (const json of [
      { code: 100, name: "mine" },
      { code: 100, message: "x".repeat(200_000) },
    ]) {
      platform.answerNext(FILE, json);
      expect(JSON.parse(await fetchText())).toEqual(json);
    }
  });

  test("an expired token is renewed", async () => {
    const { platform, fetchText } = await downloading();
    platform.answerNext(FILE, { code: 100 });
    platform.answerNext(FILE, "bytes");
    expect(await fetchText()).toBe("bytes");
    expect(platform.calls(TOKEN)).toHaveLength(2);
  });
});

import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listening, owner, setUp, skipTime } from "./support.ts";

const DAY_MS = 86_400_000;

test("a resume brings back an event that had arrived and was not stored, even behind one that was", async () => {
  const bench = await listening();
  const { platform } = bench;
  const outage = Promise.withResolvers();
  bench.store = async ({ text }) => (text === "slow" ? outage.promise : "taken");
  platform.say(owner, "slow");
  platform.say({ id: "7" }, "quick");
  await expect.poll(bench.texts).toEqual(["quick"]);
  outage.reject(new Error("The database is away."));
  expect(await bench.ended).toMatchObject({ kind: "retry", message: "The database is away." });

  bench.store = async () => "taken";
  await bench.listen();
  await expect.poll(bench.texts).toContain("slow");
  expect(platform.sessions()).toEqual({ identified: 1, resumed: 1 });
});

test("a restart resumes the session, so a first message sent meanwhile arrives", async () => {
  const bench = await listening();
  await bench.hear(bench.platform.say(owner, "before"));
  expect(await bench.stop()).toBeUndefined();
  await expect.poll(bench.platform.connected).toBe(false);
  const id = bench.platform.say({ id: "7" }, "/pair ABCD2345");
  await bench.listen();
  expect(await bench.hear(id)).toMatchObject([{ text: "/pair ABCD2345" }]);
  expect(bench.platform.sessions()).toEqual({ identified: 1, resumed: 1 });
});

test.each([
  ["Discord asks it to", (platform) => platform.requestReconnect()],
  ["Discord closes the socket", (platform) => platform.closeSocket(4000)],
  ["the network is cut", (platform) => platform.cutConnections()],
  ["heartbeats go unanswered", (platform) => platform.stallSocket()],
])("when %s, the library does not reconnect, and the next listen resumes", async (_name, mishap) => {
  const bench = await listening({ heartbeatMs: 400 });
  mishap(bench.platform);
  expect(await bench.ended).toMatchObject({ kind: "retry" });
  await expect.poll(bench.platform.connected).toBe(false);
  const id = bench.platform.say(owner, "meanwhile");
  await bench.listen();
  expect(await bench.hear(id)).toHaveLength(1);
  expect(bench.platform.sessions()).toEqual({ identified: 1, resumed: 1 });
});

test("a restart loop that loses every session stays far from the daily limit, and never gives up", async () => {
  const bench = await setUp();
  const start = Date.now();
  const minutes = 90;
  while (Date.now() - start < minutes * 60_000) {
    const run = bench.start();
    const refusal = await run.settled;
    await run.stop();
    bench.platform.expireSession();
    if (refusal)
      expect(refusal).toMatchObject({ kind: "wait", message: expect.stringMatching(/reset its token/) });
    skipTime(refusal?.ms ?? 6000);
  }
  const { identified } = bench.platform.sessions();
  expect(identified).toBeGreaterThan(minutes / 2);
  expect(identified).toBeLessThanOrEqual(20 + minutes / 2);
});

test("a second session waits out Discord's five seconds", async () => {
  const bench = await listening();
  bench.platform.expireSession();
  await bench.ended;
  skipTime(4800);
  await bench.listen();
  expect(bench.platform.sessions().identified).toBe(2);
});

test("it leaves the day's last sessions alone, whoever used the others", async () => {
  const bench = await setUp({ identifiesLeft: 3 });
  const refusal = await bench.start().ended;
  expect(refusal).toMatchObject({ kind: "wait", message: expect.stringMatching(/other program/) });
  expect(refusal.ms).toBeGreaterThan(DAY_MS - 60_000);
  skipTime(refusal.ms);
  await bench.listen();
  expect(bench.platform.sessions().identified).toBe(1);
});

test("no session starts unless it could be counted", async () => {
  const bench = await setUp();
  bench.values.set = () => {
    throw new Error("The database is away.");
  };
  expect(await bench.start().ended).toMatchObject({ message: "The database is away." });
  expect(bench.platform.sessions().identified).toBe(0);
});

test.each([
  [4004, /Reset Token/],
  [4013, /intents/],
  [4014, /Message Content intent/],
])("close code %i is final, and names the remedy", async (code, remedy) => {
  const bench = await listening();
  bench.platform.closeSocket(code);
  expect(await bench.ended).toEqual({ kind: "unauthorized", message: expect.stringMatching(remedy) });
});

test("a dead token is found before any socket is opened", async () => {
  const bench = await setUp({}, { token: "another.bots.token" });
  expect(await bench.start().ended).toMatchObject({ kind: "unauthorized" });
  expect(bench.platform.sessions().identified).toBe(0);
});

test("without the Message Content intent it still connects, hears mentions, and says what is missing", async () => {
  const { platform, hear, warnings } = await listening({ messageContent: false });
  const group = platform.createGroup();
  platform.say(owner, "unheard", { group, addressed: false });
  expect(await hear(platform.say(owner, "heard", { group }))).toMatchObject([{ text: "heard" }]);
  expect(warnings).toEqual([expect.stringMatching(/Message Content intent is off/)]);
});

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, host: `127.0.0.1:${server.address().port}` };
}

test("a socket that is refused, or never opens, ends cleanly and uses up no session", async () => {
  const bench = await setUp();
  const { server, host } = await serve((_request, response) => response.writeHead(503).end());
  const info = { url: `ws://${host}`, session_start_limit: { remaining: 1000, reset_after: 0 } };
  bench.platform.answerNext("GET /gateway/bot", info);
  expect(await bench.start().ended).toMatchObject({
    kind: "retry",
    message: expect.stringMatching(/HTTP 503/),
  });

  bench.platform.answerNext("GET /gateway/bot", info);
  const run = bench.start();
  const [, socket] = await once(server, "upgrade");
  const left = once(socket.resume(), "end");
  expect(await run.stop()).toBeUndefined();
  await left;
  socket.destroy();
  expect(bench.values.size).toBe(0);
});

test("calls and the socket go through a proxy", async () => {
  const { server, host } = await serve();
  let carried = "";
  server.on("connect", ({ url }, near) => {
    const far = connect(Number(url.split(":")[1]), "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
    near.on("data", (bytes) => {
      carried += bytes;
    });
    near
      .on("error", () => far.destroy())
      .pipe(far.on("error", () => near.destroy()))
      .pipe(near);
  });
  const bench = await setUp({}, { proxy: `http://${host}` });
  await bench.listen();
  expect(await bench.hear(bench.platform.say(owner, "hello"))).toHaveLength(1);
  expect(carried).toContain("GET /api/v10/gateway/bot");
  expect(carried).toContain("GET /gateway?v=10&encoding=json");
});

import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { telegram } from "../src/index.ts";
import { recordingHost, serve } from "./harness.ts";

const message = { message_id: 1, chat: { id: 4242, type: "private" }, from: { id: 4242 }, text: "hi" };

/** A server that knows only `getMe` and `getUpdates`, and answers every poll at once. */
async function bareServer(updatesFor) {
  const polls = [];
  const { url } = await serve(async (incoming, out) => {
    const { offset } = await json(incoming);
    const answer = (result) => out.end(JSON.stringify({ ok: true, result }));
    if (incoming.url.endsWith("/getMe")) answer({ id: 1, username: "demo_bot" });
    else if (incoming.url.endsWith("/getUpdates")) answer(updatesFor(polls.push({ offset, at: Date.now() })));
    else out.writeHead(404).end('{"ok":false,"description":"Not Found: method not found"}');
  });
  const adapter = telegram({ token: "1:a", apiRoot: url });
  const host = recordingHost();
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  return {
    polls,
    adapter,
    host,
    signal: ending.signal,
    listen: () => void adapter.listen(host, ending.signal),
  };
}

test.each([
  ["nothing", []],
  ["an update that it will not confirm", [{ update_id: 0, message }]],
])("a server that always answers with %s is not asked in a busy loop", async (_what, updates) => {
  const { polls, listen } = await bareServer(() => updates);
  listen();
  await expect.poll(() => polls.length).toBeGreaterThan(5);
  expect(polls[5].at - polls[0].at).toBeGreaterThan(200);
});

test("ids that start again within a batch confirm nothing that is still to come", async () => {
  const batch = [5000, 1].map((update_id) => ({ update_id, message }));
  const { polls, host, listen } = await bareServer((count) => (count === 1 ? batch : []));
  listen();
  await expect.poll(() => polls[1]?.offset).toBe(2);
  expect(host.envelopes).toHaveLength(2);
});

test("a null counts as left out", async () => {
  const nulls = { entities: null, caption: null, message_thread_id: null, forward_origin: null };
  const batch = [{ update_id: 1, message: { ...message, ...nulls }, callback_query: null }];
  const { host, listen } = await bareServer((count) => (count === 1 ? batch : []));
  listen();
  await expect.poll(() => host.envelopes).toMatchObject([{ text: "hi", senderId: "4242" }]);
});

test("a tap that comes without its message is taken in the tapper's own chat", async () => {
  const batch = [{ update_id: 1, callback_query: { id: "q", from: { id: 4242 }, data: "coffer:a" } }];
  const { host, listen } = await bareServer((count) => (count === 1 ? batch : []));
  listen();
  await expect
    .poll(() => host.envelopes)
    .toMatchObject([{ chatId: "4242", senderId: "4242", tap: "coffer:a" }]);
});

test("the set-up check passes without getWebhookInfo", async () => {
  const { adapter, signal } = await bareServer(() => []);
  expect(await adapter.setup.check(signal)).toMatchObject([{ level: "ok" }]);
});

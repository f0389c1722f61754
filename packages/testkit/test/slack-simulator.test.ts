import { expect, onTestFinished, test } from "vitest";
import { startSlackSimulator } from "../src/slack/index.ts";

const owner = { id: "4242" };
const channel = "D4242";

async function setUp(options = {}) {
  const slack = await startSlackSimulator({ mode: "events", ...options });
  onTestFinished(() => slack.close());
  slack.withoutEvents(() => slack.say(owner, "hello"));
  const { apiRoot, botToken } = slack.adapterOptions;
  const headers = { authorization: `Bearer ${botToken}`, "content-type": "application/json" };
  const call = async (method, body) =>
    (await fetch(`${apiRoot}/${method}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  return { slack, call };
}

test("refuses what Slack refuses, and lists it as a violation", async () => {
  const { slack, call } = await setUp();
  const section = (length) => ({ type: "section", text: { type: "mrkdwn", text: "x".repeat(length) } });
  const table = { type: "table", rows: [[{ type: "raw_text", text: "a" }]] };
  const { ts } = await call("chat.postMessage", { channel, text: "fine" });
  const cases = [
    ["chat.postMessage", { channel }, "no_text"],
    ["chat.postMessage", { channel: owner.id, text: "a" }, "channel_not_found"],
    ["chat.postMessage", { channel, text: "a", thread_ts: 1.5 }, "invalid_arguments"],
    ["chat.postMessage", { channel, blocks: [section(3001)] }, "invalid_blocks"],
    ["chat.postMessage", { channel, blocks: Array(51).fill(section(1)) }, "invalid_blocks"],
    ["chat.postMessage", { channel, blocks: [table, table] }, "invalid_blocks"],
    ["chat.postMessage", { channel, blocks: Array(5).fill(section(3000)) }, "msg_blocks_too_long"],
    ["chat.update", { channel, ts, text: "x".repeat(4001) }, "msg_too_long"],
    ["apps.connections.open", {}, "not_allowed_token_type"],
  ];
  for (const [method, body, error] of cases)
    expect(await call(method, body)).toMatchObject({ ok: false, error });
  expect(slack.violations()).toHaveLength(cases.length);
});

test("notices pings and previews, in edits too", async () => {
  const { slack, call } = await setUp();
  const { ts } = await call("chat.postMessage", {
    channel,
    text: "<!channel> &lt;!here&gt; https://a.example",
  });
  await call("chat.update", { channel, ts, text: "<@U1> <https://b.example|b>", parse: "none" });
  expect(slack.mentions()).toEqual(["!channel", "@U1"]);
  expect(slack.previews()).toEqual(["https://a.example", "https://b.example"]);
});

test("history is newest first, paged, and has no replies", async () => {
  const { slack, call } = await setUp({ pageSize: 1 });
  const thread = slack.say(owner, "/new");
  const latest_reply = slack.say(owner, "reply", { thread });
  const first = await call("conversations.history", { channel });
  expect(first.messages).toMatchObject([{ text: "!new", latest_reply }]);
  const second = await call("conversations.history", {
    channel,
    cursor: first.response_metadata.next_cursor,
  });
  expect(second).toMatchObject({ messages: [{ text: "hello" }], has_more: false });
});

test("holds a bot to the rate limits when asked", async () => {
  const { call } = await setUp({ rateLimits: true });
  const answers = await Promise.all(
    Array.from({ length: 11 }, () => call("chat.postMessage", { channel, text: "a" })),
  );
  expect(answers.filter(({ ok }) => !ok)).toEqual([{ ok: false, error: "ratelimited" }]);
});

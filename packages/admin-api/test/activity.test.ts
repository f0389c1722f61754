import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { bearer, collect, startApi } from "./fixture.ts";

describe("history", () => {
  it("pages back through a transcript, each page oldest first", async () => {
    const { client, converse, home } = await startApi();
    await converse("one", "two", "three");
    await home.say("/new");
    await converse("four");
    const [first, second] = await client.conversations({ channel: "home" });
    expect([first.title, second.title]).toEqual(["one", "four"]);
    expect(await client.conversation(first.id)).toEqual(first);
    expect(await client.conversations({ before: second.id })).toEqual([first]);

    const newest = await client.transcript(first.id, { limit: 2 });
    expect(newest.map(({ prompt }) => prompt)).toEqual(["two", "three"]);
    expect(await client.transcript(first.id, { before: newest[0].id, replies: "styled" })).toMatchObject([
      {
        prompt: "one",
        reply: "**one**",
        styled_reply: { text: "one", spans: [{ type: "bold", start: 0, end: 3 }] },
        state: "done",
        tools: 1,
        input_tokens: 100,
      },
    ]);
  });

  it("totals usage, also by day", async () => {
    const { client, converse } = await startApi();
    await converse("one");
    const totals = { agent_key: "echo", model: "small", turns: 1, input_tokens: 100, output_tokens: 20 };
    const [{ ended_at }] = await client.turns();
    expect(await client.usage()).toEqual([totals]);
    expect(await client.usage({ by: "day" })).toEqual([{ ...totals, day: ended_at.slice(0, 10) }]);
    expect(await client.usage({ channel: "console" })).toEqual([]);
  });
});

describe("the event stream", () => {
  it("tells of a turn as it runs", async () => {
    const { client, converse } = await startApi();
    const seen = [];
    for await (const event of client.events()) {
      if (event.type === "ready") await converse("hello");
      if (event.type !== "audit") seen.push(event);
      if (event.type === "turn_ended") break;
    }
    expect(seen).toMatchObject([
      { type: "ready" },
      { type: "paired", channel: "home", peer: { sender_id: "4242" } },
      { type: "turn_started", turn: { agent_key: "echo", state: "running" } },
      { type: "tool_started", line: "Read: notes.md" },
      { type: "turn_ended", turn: { state: "done", output_tokens: 20 } },
    ]);
  });

  it("lets go of a reader that does not read", async () => {
    const { app, switchboard } = await startApi();
    const response = await app.request("/api/events", { headers: bearer() });
    const longId = "x".repeat(100_000);
    for (let count = 0; count < 20; count++)
      await switchboard.admit("home", { chatId: `${count}${longId}`, senderId: "4242" });
    expect((await response.text()).length).toBeLessThan(1_200_000);
  });

  it("ends when the API's signal aborts", async () => {
    const closing = new AbortController();
    const { client } = await startApi({ signal: closing.signal });
    const seen = [];
    for await (const event of client.events()) {
      seen.push(event.type);
      closing.abort();
    }
    expect(seen).toEqual(["ready"]);
  });
});

it("counts in its metrics what happened before the first scrape, and after", async () => {
  const { call, converse, home, switchboard } = await startApi();
  const scrape = async () => (await (await call("/metrics")).text()).split("\n");
  await home.say("a stranger so far").catch(() => {});
  await converse("one");
  await expect.poll(async () => (await switchboard.store.summary("home")).unsent).toBe(0);
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      'coffer_turns_total{channel="home",agent="echo",outcome="done"} 1',
      'coffer_turn_duration_seconds_count{agent="echo"} 1',
      'coffer_tokens_total{agent="echo",direction="input"} 100',
      'coffer_deliveries_total{channel="home",outcome="sent"} 2',
      'coffer_refusals_total{channel="home"} 1',
      'coffer_channel_state{channel="home",state="running"} 1',
      'coffer_outbox_unsent{channel="home"} 0',
    ]),
  );
  await converse("two");
  await home.say("ask");
  await home.say("waits");
  await expect
    .poll(scrape)
    .toEqual(
      expect.arrayContaining([
        'coffer_tokens_total{agent="echo",direction="output"} 40',
        'coffer_turns_running{channel="home"} 1',
        'coffer_turns_queued{channel="home"} 1',
      ]),
    );
});

describe("the chat", () => {
  const texts = async (client) => (await client.chat()).messages.map(({ text }) => text);

  it("admits the operator on first use, and again after an unpairing", async () => {
    const { client } = await startApi();
    await client.chat();
    expect((await client.status()).channels[1].peers).toEqual([]);
    await client.say("one");
    await expect.poll(() => texts(client)).toEqual(["one", "one", expect.stringMatching(/^✅ done/)]);
    expect(await client.unpair("console")).toMatchObject([{ sender_id: "operator" }]);
    await client.say("two");
    await expect.poll(() => client.turns({ state: "done" })).toHaveLength(2);
  });

  it("answers an approval by a tap", async () => {
    const { client } = await startApi();
    await client.say("ask");
    const allow = async () =>
      (await client.chat()).messages
        .flatMap(({ buttons }) => buttons)
        .find(({ label }) => /Allow$/.test(label));
    await expect.poll(allow).toBeDefined();
    expect(await client.turns({ state: "running, queued" })).toMatchObject([{ awaiting_approval: "Bash" }]);
    await client.tap((await allow()).value);
    await expect.poll(() => client.turns()).toMatchObject([{ state: "done", reply: "**ask**" }]);
    await expect.poll(allow).toBeUndefined();
  });

  it("passes a file to the agent, and gives it back only as a download", async () => {
    const { client, call, switchboard } = await startApi();
    const file = await client.uploadChatFile("page.html", new Blob(["<h1>Hello</h1>"]));
    await client.say("read this", [file.id]);
    await expect.poll(() => client.turns()).toMatchObject([{ state: "done", attachments: ["page.html"] }]);
    const [{ attachments }] = await switchboard.store.turns({ limit: 1 });
    expect(await readFile(attachments[0].path, "utf8")).toBe("<h1>Hello</h1>");
    expect(String(await collect(client.chatFile(file.id)))).toBe("<h1>Hello</h1>");
    expect((await call(`/api/chat/files/${file.id}`)).headers.get("content-type")).toBe(
      "application/octet-stream",
    );
  });

  it("says when it is disabled, or off", async () => {
    const { client, switchboard } = await startApi();
    await client.disable("console");
    await expect.poll(() => switchboard.health()[1].state).toBe("disabled");
    await expect(client.say("hello")).rejects.toMatchObject({ code: "CHAT_UNAVAILABLE", status: 503 });
    const without = await startApi({ webChat: undefined });
    await expect(without.client.say("hello")).rejects.toMatchObject({ code: "NO_WEB_CHAT", status: 404 });
  });
});

import { memoryStore } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { refusal, startApi } from "./fixture.ts";

test("a prompt runs once for its key, on a standby too, and can be waited for", async () => {
  const store = memoryStore();
  const { client, converse, heard, switchboard } = await startApi({ store });
  await converse("mine");
  const standby = await startApi({ store, start: false });

  const first = await standby.client.prompt("Home", "report", { idempotencyKey: "k", wait: true });
  expect(first).toMatchObject({
    repeated: false,
    turn: { state: "done", reply: "**report**", origin: "api" },
  });
  expect(await client.prompt("home", "report", { idempotencyKey: "k", wait: 5 })).toEqual({
    ...first,
    repeated: true,
  });
  expect((await client.turns()).map((turn) => turn.origin)).toEqual(["chat", "api"]);
  await expect.poll(heard).toContain("report");

  const waiting = await client.prompt("home", "ask", { wait: 0.05 });
  expect(waiting).toEqual({ turn_id: expect.any(String), repeated: false });
  await switchboard.unpair("home");
  expect(await switchboard.turnEnded(waiting.turn_id)).toMatchObject({ state: "interrupted" });
});

test("a schedule is made, run, paused, resumed and removed", async () => {
  const { client, converse } = await startApi();
  await converse();
  const made = await client.schedule("home", { when: "every 2h", prompt: "look", to: 4242 });
  expect(made).toMatchObject({ chat_id: "4242", agent_key: "echo", paused: null, last_run: null });
  expect(await client.schedules()).toEqual([made]);

  await client.changeSchedule("home", made.id, "run");
  await expect
    .poll(() => client.schedules("home"))
    .toMatchObject([{ next_at: made.next_at, last_run: { state: "done" } }]);
  expect(await client.turns()).toMatchObject([{ origin: "schedule", schedule_id: made.id }]);
  await client.changeSchedule("home", made.id, "pause");
  expect(await client.schedules()).toMatchObject([{ next_at: null, paused: "by request" }]);
  await client.changeSchedule("home", made.id, "resume");
  expect(await client.schedules()).toMatchObject([{ next_at: made.next_at, paused: null }]);
  await client.changeSchedule("home", made.id, "remove");
  expect(await client.schedules()).toEqual([]);
});

test("mistakes are refused with their own codes", async () => {
  const { call, converse } = await startApi();
  const post = (path, body) =>
    refusal(call(`/api/channels/home/${path}`, { method: "POST", body: JSON.stringify(body) }));
  expect(await post("prompts", { text: "a" })).toEqual([409, "NOT_PAIRED"]);
  await converse();
  expect(await post("prompts", { text: " " })).toEqual([400, "EMPTY_TEXT"]);
  expect(await post("prompts", { text: "a", agent: "b" })).toEqual([400, "UNKNOWN_AGENT"]);
  expect(await post("prompts", { text: "a", chat: "1" })).toEqual([400, "INVALID_REQUEST"]);
  expect(await post("schedules", { when: "soon", prompt: "a" })).toEqual([400, "INVALID_SCHEDULE"]);
  expect(await post("schedules/1/run", {})).toEqual([404, "NO_SUCH_SCHEDULE"]);
});

test("a reply in the console's chat continues an unattended turn, also after a restart", async () => {
  const store = memoryStore();
  const first = await startApi({ store });
  const { client } = first;
  await client.say("/help");
  const { turn } = await client.prompt("console", "report", { wait: true });
  await expect.poll(async () => (await store.summary("console")).unsent).toBe(0);
  const { id } = (await client.chat()).messages.find(({ text }) => text === "report");
  await client.say("why?", [], id);
  await expect
    .poll(() => client.transcript(turn.conversation_id))
    .toMatchObject([{}, { prompt: "why?", state: "done" }]);

  await first.switchboard.stop();
  const second = await startApi({ store });
  await second.client.say("mine");
  await second.client.say("and then?", [], id);
  await expect
    .poll(() => second.client.transcript(turn.conversation_id))
    .toMatchObject([{}, {}, { prompt: "and then?" }]);
});

test("the operator stops one turn, on record, and the next one runs", async () => {
  const waiting = {
    async *run({ prompt, signal }) {
      if (prompt === "wait") await new Promise((resolve) => signal.addEventListener("abort", resolve));
      yield { type: "text", text: prompt };
    },
  };
  const { client, switchboard } = await startApi({ agents: { waiting } });
  await client.say("wait");
  await client.say("next");
  const [running, queued] = await client.turns();
  await expect(client.stopTurn(queued.id)).rejects.toMatchObject({ status: 409, code: "TURN_NOT_RUNNING" });
  await expect(client.stopTurn("absent")).rejects.toMatchObject({ status: 404, code: "NO_SUCH_TURN" });
  await client.stopTurn(running.id);
  await expect
    .poll(() => client.turns())
    .toMatchObject([{ state: "interrupted", cause: "the operator stopped it" }, { state: "done" }]);
  await expect(client.stopTurn(running.id)).rejects.toMatchObject({ code: "TURN_NOT_RUNNING" });
  const records = await switchboard.store.auditTrail("console", 20);
  expect(records.filter(({ eventType }) => eventType === "CHANNEL_TURN_STOPPED")).toMatchObject([
    { actor: "operator", details: { turn_id: running.id } },
  ]);
  const first = await client.turns({ after: "00000000-0000-0000-0000-000000000000", limit: 1 });
  expect(first).toMatchObject([{ id: running.id }]);
});

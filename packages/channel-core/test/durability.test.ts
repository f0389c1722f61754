import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, STRANGER, testChat } from "./support/chat.ts";
import { echo, heldAgent, start, unavailable } from "./support/harness.ts";

const has = (changes, type) => changes.some((change) => change.type === type);
const post = (switchboard, envelope) =>
  switchboard.webhook(
    "home",
    new Request("http://localhost/", { method: "POST", body: JSON.stringify(envelope) }),
  );

describe("commits", () => {
  test("a message, its turn and its audit record are one commit, and nothing happens before it returns", async () => {
    const held = heldAgent();
    const { chat, connection, switchboard } = await start({ agents: { held: held.agent } });
    const attempts = [];
    connection.onCommit = async (_commit, changes) => {
      attempts.push(changes);
      throw unavailable();
    };
    let acknowledged = false;
    const receipt = chat.say("hello").then(() => (acknowledged = true));
    await expect.poll(() => attempts.length).toBeGreaterThan(0);
    expect({ acknowledged, turns: held.turns }).toEqual({ acknowledged: false, turns: [] });
    expect(switchboard.health()[0]).toMatchObject({ state: "retrying", problem: "The database is away." });
    expect(attempts[0]).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ type: "event-received" }),
        { type: "turn-saved", turn: expect.objectContaining({ state: "running" }) },
        { type: "audited", event: expect.objectContaining({ eventType: "CHANNEL_TURN_STARTED" }) },
      ]),
    );

    connection.onCommit = (commit) => commit();
    await receipt;
    await held.started(1);
    expect(switchboard.health()[0].state).toBe("running");
  });

  test("a turn on an idle lane costs two commits before its reply, and one for each send", async () => {
    const { chat, connection, drained } = await start();
    const sentAtCommit = [];
    connection.onCommit = (commit) => {
      sentAtCommit.push(chat.sent.length);
      return commit();
    };
    await chat.turn("hello");
    await drained();
    expect(sentAtCommit).toEqual([0, 0, 1, 2]);
  });

  test("a commit whose answer was lost is not applied twice", async () => {
    const { chat, connection, audit } = await start();
    let calls = 0;
    connection.onCommit = async (commit) => {
      await commit();
      if (calls++ % 2 === 0) throw unavailable();
    };
    expect(await chat.turn("hello")).toHaveLength(2);
    expect(await audit("TURN_STARTED")).toHaveLength(1);
  });

  test("a redelivery runs nothing twice, in the same batch, later, or after a restart", async () => {
    const before = await start();
    const envelope = before.chat.envelope("hello");
    await Promise.all([before.chat.host.receive(envelope), before.chat.host.receive(envelope)]);
    await before.chat.next(/^✅/);
    await before.switchboard.stop();
    const { chat, audit } = await start({ shared: before.shared });
    expect(await chat.host.receive(envelope)).toBe("taken");
    expect(await audit("TURN_STARTED")).toHaveLength(1);
  });

  test("a change that the store refuses fails alone, and its chat is told", async () => {
    const { chat, connection, switchboard } = await start({
      agents: { agent: (prompt) => (prompt === "bad reply" ? "POISON" : prompt) },
    });
    for (const id of ["1", "2", "3"]) await switchboard.admit("home", { chatId: id, senderId: id });
    connection.onCommit = (commit, changes) =>
      JSON.stringify(changes).includes("POISON") ? Promise.reject(new Error("no")) : commit();
    await Promise.all(
      ["POISON", "fine", "bad reply"].map((text, index) => chat.say(text, { senderId: `${index + 1}` })),
    );
    await expect
      .poll(() => chat.texts("1"))
      .toEqual([expect.stringMatching(/database refused that message/)]);
    await expect.poll(() => chat.texts("2")).toEqual(["fine", expect.stringMatching(/^✅/)]);
    await expect.poll(() => chat.texts("3")).toEqual([expect.stringMatching(/^❌ .* database refused/)]);
    expect((await chat.turn("next", { senderId: "3" }))[0]).toBe("next");
  });

  test("the queue goes on when the store will not take a turn's end at all", async () => {
    const held = heldAgent();
    const { chat, connection, shared } = await start({ agents: { held: held.agent } });
    await chat.say("one");
    await chat.say("two");
    const [{ id }] = await shared.openTurns("home");
    connection.onCommit = (commit, changes) =>
      changes.some(({ turn }) => turn?.id === id) ? Promise.reject(new Error("no")) : commit();
    (await held.started(1)).finish("done");
    await expect.poll(() => held.turns.at(-1).prompt).toBe("two");
  });
});

describe("restarts", () => {
  test("after a crash the running turn is reported and not run again, and the queue runs", async () => {
    const busy = {
      async *run() {
        yield { type: "tool-start", id: "1", name: "Bash" };
        await new Promise(() => {});
      },
    };
    const before = await start({ agents: { agent: busy } });
    await before.chat.say("append a line");
    await before.chat.say("then test");
    await expect.poll(async () => (await before.shared.openTurns("home"))[0].tools).toBe(1);
    await before.connection.kill();

    const { chat, audit } = await start({ shared: before.shared, agents: { agent: echo } });
    await expect
      .poll(() => chat.texts())
      .toEqual([
        expect.stringMatching(/^⏹ interrupted · 1 tool · .*restart.*“append a line”.*\/retry/),
        "echo: then test",
        expect.stringMatching(/^✅/),
      ]);
    expect(await audit("TURN_STARTED")).toHaveLength(2);
    expect((await chat.turn("/retry"))[1]).toBe("echo: append a line");
  });

  test("the time after a crash does not count as the turn's", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
    onTestFinished(() => vi.useRealTimers());
    const held = heldAgent();
    const before = await start({ agents: { agent: held.agent } });
    await before.chat.say("build it");
    await held.started(1);
    const stored = async () => (await before.shared.openTurns("home"))[0];
    const started = await stored();
    vi.advanceTimersByTime(5 * 60_000);
    await expect.poll(stored).not.toEqual(started);
    await before.connection.kill();

    vi.setSystemTime(Date.now() + 9 * 3_600_000);
    const { chat } = await start({ shared: before.shared, agents: { agent: echo } });
    expect((await chat.next(/^⏹/)).text).toMatch(/^⏹ interrupted · 0 tools · 5m \d+s · /);
  });

  test("a crash repeats only the message that was in flight", async () => {
    const before = await start();
    before.connection.onCommit = (commit, changes) =>
      has(changes, "outbox-settled") && before.chat.sent.length === 2
        ? before.connection.kill().then(commit)
        : commit();
    await before.chat.turn("hello");
    await expect.poll(() => before.connection.dead).toBe(true);
    const { chat, drained } = await start({ shared: before.shared });
    await drained();
    expect(chat.texts()).toEqual([expect.stringMatching(/^✅/)]);
  });

  test("stop ends the running turn as interrupted, sends its summary, and keeps the queue", async () => {
    const held = heldAgent();
    const before = await start({ agents: { agent: held.agent } });
    await before.chat.say("long job");
    await before.chat.say("next job");
    await before.switchboard.stop();
    expect(before.chat.texts()).toEqual([expect.stringMatching(/^⏹ interrupted .*“long job”/)]);
    const { chat } = await start({ shared: before.shared, agents: { agent: echo } });
    await chat.next(/echo: next job/);
  });

  test("a queued turn whose agent has gone ends in an error", async () => {
    const before = await start({ agents: { gone: heldAgent().agent } });
    await before.chat.say("one");
    await before.chat.say("two");
    await before.switchboard.stop();
    const { chat } = await start({ shared: before.shared });
    await chat.next(/^❌ error .* gone is no longer configured/);
  });

  test("while its lease is in doubt a holder does not listen, and it carries on afterwards", async () => {
    const { chat, connection, switchboard } = await start();
    connection.observers[0].suspended();
    await expect.poll(() => chat.host).toBeUndefined();
    expect(switchboard.health()[0].state).toBe("retrying");
    connection.observers[0].resumed();
    await expect.poll(() => switchboard.health()[0].state).toBe("running");
    expect((await chat.turn("hello"))[0]).toBe("echo: hello");
  });
});

describe("several instances", () => {
  test("an attached adapter's event outlasts an outage, on a standby too", async () => {
    const holder = await start();
    const attached = Promise.withResolvers();
    const chat = testChat({ attach: attached.resolve });
    const standby = await start({ shared: holder.shared, chat, state: "standby" });
    const host = await attached.promise;
    const submit = vi.spyOn(standby.connection.store, "submit");
    submit.mockRejectedValueOnce(unavailable()).mockRejectedValueOnce(unavailable());
    expect(await host.receive(chat.envelope("hello"))).toBe("taken");
    await holder.chat.next(/echo: hello/);
    await holder.switchboard.disable("home");
    expect(await host.receive(chat.envelope("hello"))).toBe("passed");
  });

  test("a standby passes on what is not for Coffer, as the holder does", async () => {
    const holder = await start({ chat: testChat({ sharesBot: true }) });
    const chat = testChat({ sharesBot: true });
    const standby = await start({ shared: holder.shared, chat, state: "standby" });
    const group = { chatId: "-100", chatKind: "group" };
    await holder.switchboard.admit("home", { ...group, senderId: OWNER });
    const receipts = [];
    for (const [text, fields] of [["/weather"], ["lunch?", group], ["/status", group]]) {
      receipts.push(await (await post(standby.switchboard, chat.envelope(text, fields))).text());
    }
    expect(receipts).toEqual(["passed", "passed", "taken"]);
  });

  test("a message left in the inbox is not overtaken when its instance starts serving", async () => {
    const { switchboard, chat, connection, shared } = await start();
    const [observer] = connection.observers;
    const { inboxChanged } = observer;
    // Word from a database comes some time after the write.
    observer.inboxChanged = () => {};
    vi.spyOn(connection.store, "submit").mockImplementationOnce(async (...item) => {
      observer.resumed();
      await shared.submit(...item);
    });
    observer.suspended();
    for (const text of ["one", "two"]) await post(switchboard, chat.envelope(text));
    inboxChanged();
    await expect.poll(() => chat.summaries().length).toBe(2);
    expect(chat.texts().filter((text) => text.startsWith("echo"))).toEqual(["echo: one", "echo: two"]);
  });

  test("a long backlog in the inbox is read a bounded number of times over", async () => {
    const before = await start();
    await before.switchboard.stop();
    const count = 5000;
    for (let index = 0; index < count; index++) await post(before.switchboard, before.chat.envelope("hi"));
    const inbox = vi.spyOn(before.connection.store, "inbox");
    await before.switchboard.pair("home");
    const rows = inbox.mock.settledResults.reduce((sum, { value }) => sum + value.length, 0);
    expect(rows).toBeLessThan(count * 4);
  });

  test("a message that could not be stored is not overtaken by the one behind it", async () => {
    const holder = await start();
    const standby = await start({ shared: holder.shared, state: "standby" });
    vi.spyOn(standby.connection.store, "submit").mockRejectedValueOnce(unavailable());
    const envelopes = ["one", "two"].map((text) => holder.chat.envelope(text));
    const deliver = () =>
      Promise.all(envelopes.map(async (one) => (await post(standby.switchboard, one)).status));
    expect([await deliver(), await deliver()]).toEqual([
      [503, 503],
      [200, 200],
    ]);
    await holder.chat.next(/echo: two/);
    expect(holder.chat.texts()[0]).toBe("echo: one");
  });

  test("a standby gates webhooks and takes an operator's actions, and the holder applies them", async () => {
    const holder = await start({ paired: false });
    const standby = await start({ shared: holder.shared, state: "standby" });
    const { code } = await standby.switchboard.pair("home");
    const envelopes = [code, "one", "two"].map((text) => holder.chat.envelope(text));
    for (const envelope of [...envelopes, ...envelopes])
      expect((await post(standby.switchboard, envelope)).status).toBe(200);
    expect(
      await (await post(standby.switchboard, holder.chat.envelope("hi", { senderId: STRANGER }))).text(),
    ).toBe("passed");
    await expect.poll(() => holder.chat.summaries().length).toBe(2);
    await standby.switchboard.notify("home", "CI passed");
    await holder.chat.next(/CI passed/);

    expect(holder.chat.texts().filter((text) => text.startsWith("echo"))).toEqual(["echo: one", "echo: two"]);
    expect(standby.chat.sent).toEqual([]);
    await expect.poll(() => holder.shared.inbox("home", 9)).toEqual([]);
    expect(await holder.audit("ACCESS_DENIED")).toHaveLength(1);
  });

  test("a standby takes over, with what was left for the holder, and the former holder's turn is ended", async () => {
    const held = heldAgent();
    const holder = await start({ agents: { agent: held.agent } });
    const standby = await start({ shared: holder.shared, agents: { agent: echo }, state: "standby" });
    await holder.chat.say("running");
    const { request } = await held.started(1);
    await holder.connection.kill();
    await post(standby.switchboard, holder.chat.envelope("meanwhile"));
    await standby.chat.next(/echo: meanwhile/);
    expect(standby.chat.texts()[0]).toMatch(/^⏹/);
    expect(request.signal.aborted).toBe(true);
    expect(holder.chat.sent).toEqual([]);
  });

  test("a holder that wakes to find its lease lost starts no turn and sends nothing", async () => {
    const held = heldAgent();
    const { chat, connection, switchboard } = await start({ agents: { held: held.agent } });
    const doubt = Promise.withResolvers();
    connection.doubt = doubt.promise;
    await chat.say("/help");
    await chat.say("hello");
    await connection.kill();
    doubt.resolve();
    await switchboard.stop();
    expect([held.turns, chat.sent]).toEqual([[], []]);
  });

  test("a webhook body past the limit is refused, and an unknown channel is not found", async () => {
    const { switchboard, chat } = await start();
    expect((await post(switchboard, chat.envelope("x".repeat(1_048_576)))).status).toBe(413);
    expect((await switchboard.webhook("nope", new Request("http://localhost/"))).status).toBe(404);
  });
});

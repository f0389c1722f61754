import { createHmac } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore } from "@coffer/channel-core";
import { stepsDigest } from "@coffer/channel-core/store";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OWNER, STRANGER, testChat } from "./support/chat.ts";
import { driven } from "./support/driven-agent.ts";
import { echo, heldAgent } from "./support/harness.ts";
import { GROUP, person, startTeam } from "./support/team.ts";

const PUSH = {
  tool: "Bash",
  detail: "git push",
  unconfined: true,
  allowance: { key: "push", covers: "every push" },
};

/** An agent that spends 600 tokens a turn, and names its model. */
const spender = (models = undefined) => ({
  models,
  async *run({ model }) {
    yield { type: "text", text: `model ${model}` };
    yield { type: "usage", inputTokens: 500, outputTokens: 100 };
  },
});

describe("joining", () => {
  test("an invitation adds a member, and the list admits with no code", async () => {
    const { switchboard, chat, ann, roles, audit } = await startTeam();
    const { code, effect } = await switchboard.invite("home");
    expect(effect).toBe("adds-member");
    await person(chat, "cat").ask(code, /^Paired/);
    await ann.turn("hello");
    expect(await person(chat, STRANGER).say(code)).toBe("passed");
    expect(await ann.in(GROUP).say("hello")).toBe("passed");
    expect(await roles()).toEqual({ [OWNER]: "owner", cat: "member", ann: "member" });
    expect((await audit("PAIRED")).at(-1).details).toMatchObject({
      sender_id: "ann",
      role: "member",
      grant: "list",
    });
    expect((await audit("TURN_STARTED"))[0].details).toMatchObject({
      sender_name: "Name of ann",
      role: "member",
    });
  });

  test("a member never replaces an owner, whether or not they have written before", async () => {
    const { switchboard, ann, bob, roles, audit } = await startTeam();
    await ann.turn("hello");
    const { code } = await switchboard.pair("home");
    await ann.ask(code, /would replace the owner/);
    await ann.in(GROUP).say(code);
    await bob.say(code);
    expect(await roles()).toEqual({ [OWNER]: "owner", ann: "member" });
    expect(await audit("ACCESS_DENIED")).toHaveLength(3);
  });

  test("a member becomes an owner only by a code that adds one, and an owner is never demoted", async () => {
    const { switchboard, ann, bob, roles, audit } = await startTeam({ paired: false });
    await ann.turn("hello");
    await ann.ask((await switchboard.pair("home")).code, /^Paired/);
    await bob.ask((await switchboard.pair("home", { add: true })).code, /^Paired/);
    await ann.ask((await switchboard.invite("home")).code, /^Paired/);
    expect(await roles()).toEqual({ ann: "owner", bob: "owner" });
    expect(await audit("ROLE_CHANGED")).toMatchObject([{ details: { sender_id: "ann", role: "owner" } }]);
  });

  test("an owner opens a group to members alone, and closing it ends their turns there", async () => {
    const held = heldAgent();
    const { switchboard, chat, owner, ann, audit } = await startTeam({ agents: { held: held.agent } });
    await switchboard.admit("home", { chatId: GROUP.chatId, chatKind: "group", senderId: OWNER });
    await owner.in(GROUP).ask("/members open", /can use me/);
    expect(await person(chat, STRANGER, GROUP).say("hello")).toBe("passed");
    await ann.in(GROUP).ask("/members close", /Only an owner/);
    await ann.in(GROUP).say("work");
    const { request } = await held.started(1);
    expect(request.instructions).toMatch(/a member of the team.*"Name of ann" \(id ann\)/);

    await owner.in(GROUP).say("/members close");
    await expect.poll(() => request.signal.aborted).toBe(true);
    held.turns[0].finish("");
    expect(await ann.in(GROUP).say("more")).toBe("passed");
    expect(await audit("UNPAIRED")).toMatchObject([
      { details: { sender_id: "ann", reason: "no_longer_admitted" } },
    ]);
  });

  test("whoever loses their own pairing, or their place on the list, leaves the open groups too", async () => {
    const shared = memoryStore();
    const first = await startTeam({ shared });
    const cat = person(first.chat, "cat");
    await first.switchboard.admit("home", { chatId: GROUP.chatId, chatKind: "group", senderId: OWNER });
    await first.owner.in(GROUP).ask("/members open");
    await cat.ask((await first.switchboard.invite("home")).code);
    for (const one of [cat.in(GROUP), first.ann, first.ann.in(GROUP), first.bob]) await one.turn("hello");

    expect((await first.switchboard.unpair("home", { chatId: "cat" }))[0].rejoinsBy).toBeUndefined();
    expect(await first.switchboard.unpair("home", { senderId: "bob" })).toMatchObject([
      { rejoinsBy: "list" },
    ]);
    expect(await first.roles()).toEqual({ [OWNER]: "owner", ann: "member" });
    await first.switchboard.stop();

    const second = await startTeam({ shared, members: { senders: [] } });
    expect(await second.roles()).toEqual({ [OWNER]: "owner" });
    expect(await second.ann.say("hello")).toBe("passed");
  });

  test("a first message that reaches a standby instance is answered", async () => {
    const shared = memoryStore();
    const leader = await startTeam({ shared });
    const standby = await startTeam({ shared, state: "standby" });
    const body = JSON.stringify(standby.chat.envelope("hello", { senderId: "ann" }));
    await standby.switchboard.webhook("home", new Request("http://localhost", { method: "POST", body }));
    await leader.ann.next(/^echo: hello/);
    expect(await standby.roles()).toEqual({ [OWNER]: "owner", ann: "member" });
  });
});

test("each member has a workspace of their own, with no repository, and can be sent nothing outside it", async () => {
  const seen = [];
  const agent = (prompt, { workspace, repositories, attachments, requester }) => {
    seen.push({ workspace, repositories, attachments, role: requester.role });
    return prompt.startsWith("[[") ? prompt : "ok";
  };
  const { chat, owner, ann, bob, workspace } = await startTeam({
    agents: { agent },
    repositories: [import.meta.dirname],
  });
  await owner.turn("hello");
  await bob.turn("hello");
  await ann.turn("read this", { attachments: [{ ref: "words", name: "a.txt" }] });
  const [owners, bobs, anns] = seen;
  expect(new Set(seen.map((one) => one.workspace)).size).toBe(3);
  expect(owners).toMatchObject({ workspace, role: "owner", repositories: [import.meta.dirname] });
  expect(anns).toMatchObject({ role: "member", repositories: [] });
  expect(anns.attachments[0].path.startsWith(`${anns.workspace}/`)).toBe(true);

  writeFileSync(join(workspace, "owners.txt"), "words");
  mkdirSync(bobs.workspace, { recursive: true });
  symlinkSync(anns.attachments[0].path, join(bobs.workspace, "link.txt"));
  for (const path of [
    join(workspace, "owners.txt"),
    anns.attachments[0].path,
    "link.txt",
    import.meta.filename,
  ])
    await bob.turn(`[[send: ${path}]]`);
  expect(chat.files).toEqual([]);
});

describe("a member's request for a way out of the sandbox", () => {
  async function asking(options = {}) {
    const agent = driven();
    const team = await startTeam({ agents: { agent: agent.provider }, ...options });
    await team.ann.say("push it");
    const turn = await agent.started(1);
    return { ...team, agent, turn, approve: (request = PUSH) => turn.request.owner.approve(request) };
  }

  test("is allowed only by an owner, and both are audited", async () => {
    const { owner, ann, bob, approve, audit } = await asking();
    const answer = approve();
    const owners = await owner.next(/For the member Name of ann \(ann\).*\ngit push/);
    const own = await ann.next(/Only an owner can allow this/);
    expect(own.buttons.map(({ label }) => label)).toEqual(["Deny"]);

    await ann.ask("/approve", /Nothing was allowed/);
    await ann.ask("/approve always", /Nothing was allowed/);
    await ann.ask("yes");
    await ann.ask("/approve", /Nothing was allowed/, { replyTo: owners.ref });
    await ann.ask("", /./, { tap: own.buttons[0].value.replace(/deny$/, "allow") });
    for (const member of [ann, bob]) await member.tap(owners, "Allow");
    await bob.ask("/approve", /Nothing|no /i);
    expect(await audit("APPROVAL_DECIDED")).toEqual([]);

    await owner.tap(owners, "Allow");
    expect(await answer).toBe(true);
    expect(await audit("APPROVAL_DECIDED")).toMatchObject([
      {
        actor: `sender:${OWNER}`,
        details: { sender_id: "ann", sender_name: "Name of ann", decider_id: OWNER, decision: "allow" },
      },
    ]);
  });

  test("is not covered by what the member has allowed, but is by what an owner has", async () => {
    const { chat, owner, ann, approve } = await asking();
    const own = approve({ ...PUSH, unconfined: false });
    await ann.tap(await ann.next(/git push/), "Allow for this conversation");
    expect(await own).toBe(true);
    expect(owner.texts()).toEqual([]);

    const escalated = approve({ ...PUSH, unconfined: false, needsOwner: true });
    await owner.tap(await owner.next(/git push/), "Allow for this conversation");
    expect([await escalated, await approve()]).toEqual([true, true]);
    expect(chat.texts().filter((text) => text.includes("git push"))).toHaveLength(3);
  });

  test("an owner's reason reaches the member and their agent, and starts no turn of the owner's", async () => {
    const { owner, ann, approve, agent, audit } = await asking();
    const answer = approve();
    await owner.next(/git push/);
    await owner.say("/deny open a pull request");
    expect(await answer).toBe(false);
    await ann.next(/An owner denied it: open a pull request/);
    expect(agent.steers).toMatchObject([{ text: "open a pull request" }]);
    agent.steers[0].resolve(true);
    expect(await audit("TURN_STEERED")).toMatchObject([{ actor: `sender:${OWNER}` }]);
    expect(await audit("TURN_STARTED")).toHaveLength(1);
  });

  test("the first owner to answer decides, and the member can take it back", async () => {
    const { switchboard, chat, owner, ann, approve } = await asking();
    await switchboard.admit("home", { chatId: "second", senderId: "second" });
    const second = person(chat, "second");
    const answer = approve();
    const unanswered = await owner.next(/git push/);
    await second.tap(await second.next(/git push/), "Deny");
    expect(await answer).toBe(false);
    await expect.poll(() => unanswered.buttons).toEqual([]);

    const withdrawn = approve({ ...PUSH, detail: "make deploy" });
    const shown = await owner.next(/make deploy/);
    await ann.tap(await ann.next(/make deploy/), "Deny");
    expect(await withdrawn).toBe(false);
    await expect.poll(() => shown.buttons).toEqual([]);
  });

  test("is denied at once where there is no owner, or the owner is unpaired meanwhile", async () => {
    const { switchboard, owner, approve, audit } = await asking();
    const answer = approve();
    await owner.next(/git push/);
    await switchboard.unpair("home", { senderId: OWNER });
    expect([await answer, await approve()]).toEqual([false, false]);
    expect((await audit("APPROVAL_DECIDED")).map(({ details }) => details.reason)).toEqual([
      "no_owner",
      "no_owner",
    ]);
  });

  test("can be answered by typing where there are no buttons", async () => {
    const { owner, approve } = await asking({ chat: testChat({ buttons: undefined }) });
    const answer = approve();
    await owner.next(/git push/);
    await owner.say("/approve");
    expect(await answer).toBe(true);
  });

  test("is in the transcript with the tool calls, and the audit log holds only their digest", async () => {
    const { switchboard, shared, owner, ann, turn, approve, audit } = await asking();
    turn.emit({ type: "tool-start", id: "1", name: "Bash", detail: "make\nmake test" });
    await ann.next(/make/);
    const answer = approve();
    await owner.tap(await owner.next(/git push/), "Allow");
    await answer;
    turn.emit({ type: "tool-end", id: "1", failed: true });
    turn.end();
    await ann.next(/^✅/);

    const [stored] = await switchboard.store.turns({ limit: 1 });
    expect(stored.steps).toMatchObject([
      { type: "tool", name: "Bash", detail: "make\nmake test", outcome: "failed" },
      { type: "request", detail: "git push", outcome: "allow", by: `sender:${OWNER}` },
    ]);
    const [{ details }] = await audit("TURN_ENDED");
    expect(details.steps_digest).toBe(stepsDigest(stored));
    expect(details.steps_digest).not.toBe(stepsDigest({ ...stored, steps: stored.steps.slice(1) }));
    expect(JSON.stringify(await shared.auditTrail("home", 100))).not.toMatch(/git push|make test/);
  });
});

describe("limits", () => {
  test("a member gets only the agents and models that are named", async () => {
    const { switchboard, owner, ann } = await startTeam({
      agents: { echo, listed: spender({ default: "large", list: async () => ["large", "small"] }) },
      channel: { defaultAgent: "echo" },
      members: { agents: ["Listed"], models: ["small"] },
    });
    await ann.ask("hello", /^model small/);
    expect((await ann.ask("/agent echo", /listed/)).text).not.toMatch(/new conversation/);
    await ann.ask("/handoff echo", /listed/);
    await ann.ask("/model large", /Members may not use large/);
    await owner.ask("hello", /^echo: hello/);

    const { turnId } = await switchboard.prompt("home", "from code", { to: "ann", agent: "echo" });
    expect(await switchboard.turnEnded(turnId)).toMatchObject({ state: "dropped" });
    await ann.next(/Members may not use echo/);
  });

  test("the day's tokens hold for typed, scheduled and triggered turns, across a restart, until midnight UTC", async () => {
    const secret = "a long secret";
    const options = {
      shared: memoryStore(),
      agents: { spender: spender() },
      members: { dailyTokens: 1000 },
      triggers: { ci: { channel: "home", to: "ann", secret, prompt: "triggered" } },
    };
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-03-01T22:00:00Z"), shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const first = await startTeam(options);
    for (const one of [first.ann, first.ann, first.owner, first.owner, first.owner]) await one.turn("hello");
    await first.switchboard.stop();

    const { switchboard, ann, bob, audit } = await startTeam(options);
    await ann.ask("typed", /“typed” was not run.*resets in (2h|1h 59m)/);
    const { id } = await switchboard.schedule("home", { to: "ann", when: "every 1h", prompt: "scheduled" });
    await switchboard.changeSchedule("home", id, "run");
    await ann.next(/“scheduled” was not run.*resets in/);
    await switchboard.changeSchedule("home", id, "remove");
    const headers = {
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update("{}").digest("hex")}`,
    };
    await switchboard.trigger("ci", new Request("http://localhost", { method: "POST", body: "{}", headers }));
    await ann.next(/“triggered.*was not run.*resets in/);
    expect((await audit("TURN_REFUSED")).map(({ details }) => details.origin)).toEqual([
      "chat",
      "schedule",
      "trigger",
    ]);
    expect((await switchboard.people("home"))[1]).toMatchObject({ tokensToday: 1200, dailyTokens: 1000 });

    await bob.turn("hello");
    vi.setSystemTime(new Date("2030-03-02T00:00:01Z"));
    await ann.turn("hello");
  });

  test("an agent cannot go on by itself past them", async () => {
    const released = [];
    const agent = driven({ release: async (id) => void released.push(id) });
    const { ann, audit } = await startTeam({
      agents: { agent: agent.provider },
      members: { dailyTokens: 10 },
    });
    await ann.say("hello");
    const { request, emit, end } = await agent.started(1);
    emit({ type: "usage", inputTokens: 10, outputTokens: 10 });
    request.conversation.takeTurn(async function* () {});
    end();
    await ann.next(/was not run.*resets in/);
    expect(released).toEqual([request.conversation.id]);
    expect(await audit("TURN_STARTED")).toHaveLength(1);
  });
});

test("a member's conversation is never opened in the operator's terminal", async () => {
  const terminal = { open: async () => {}, adopt: async () => ({ resume: "s" }) };
  const { switchboard, owner, ann } = await startTeam({ agents: { agent: { ...spender(), terminal } } });
  await owner.turn("the owner's");
  await ann.turn("the member's");
  expect(await switchboard.session()).toMatchObject({ title: "the owner's" });
  const [members] = await switchboard.store.conversations({ limit: 1 });
  const refusal = { code: "MEMBERS_CONVERSATION" };
  await expect(switchboard.session(members.id)).rejects.toMatchObject(refusal);
  await expect(switchboard.adopt("home", { directory: "/", to: "ann" })).rejects.toMatchObject(refusal);
});

import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createSwitchboard, memoryStore } from "@coffer/channel-core";
import { expect, test } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { heldAgent } from "./support/harness.ts";
import { person, startTeam } from "./support/team.ts";

/** An agent that keeps a note of each prompt in its workspace, and repeats the prompt and its history. */
function keeper(forget = async () => {}) {
  const forgotten = [];
  const provider = {
    async *run({ prompt, workspace, conversation, requester }) {
      const folder = join(workspace, "read-only");
      if (requester.role === "member" && !existsSync(folder)) {
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, "note"), prompt);
        symlinkSync(join(workspace, "../../workspace"), join(folder, "link"));
        chmodSync(folder, 0o500);
      }
      yield { type: "resume", state: `session of ${requester.senderId}` };
      yield { type: "text", text: `${prompt} after ${(await conversation.history()).length}` };
    },
    async forget({ requester }, conversations) {
      await forget();
      forgotten.push([requester.senderId, ...conversations.map(({ resume }) => resume)]);
    },
  };
  return { provider, forgotten };
}

const filesIn = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join();

const stored = async (store) =>
  JSON.stringify([
    await store.turns({ limit: 100 }),
    await store.conversations({ limit: 100 }),
    await store.outbox("home"),
    await store.records("home", "schedule"),
    await store.auditTrail("home", 1000),
  ]);

const attached = (ref) => ({ attachments: [{ ref, name: "a.txt" }] });

test("forgetting erases a member's words, files, unsent copies and schedules, and they go on afresh", async () => {
  const { provider, forgotten } = keeper();
  const { switchboard, shared, chat, home, owner, ann, audit } = await startTeam({ agents: { provider } });
  await owner.turn("pelican", attached("heron"));
  await ann.turn("walrus", attached("narwhal"));
  await ann.ask("/schedule every 2h beluga", /is set/);
  const blocked = Promise.withResolvers();
  chat.beforeSend = async () => blocked.promise;
  await ann.say("dugong\n\n[[send: read-only/note]]");
  await expect.poll(async () => (await audit("TURN_ENDED")).length).toBe(3);
  const everything = async () => (await stored(shared)) + filesIn(home);
  expect(readdirSync(join(home, "workspace/.outbox"))).toHaveLength(1);
  for (const word of ["walrus", "narwhal", "beluga", "dugong"]) expect(await everything()).toContain(word);

  expect(await switchboard.forget("home", { senderId: " ann " })).toEqual({ turns: 2, conversations: 1 });
  blocked.resolve();
  expect(await everything()).not.toMatch(/walrus|narwhal|beluga|dugong/);
  for (const word of ["pelican", "heron"]) expect(await everything()).toContain(word);
  expect(forgotten).toEqual([["ann", "session of ann"]]);
  expect(await switchboard.schedules("home")).toEqual([]);
  expect(await audit("PERSON_FORGOTTEN")).toMatchObject([
    { actor: "operator", details: { sender_id: "ann", turns: 2 } },
  ]);

  await ann.ask("/retry", /nothing/i);
  await ann.ask("again", /^again after 0/);
  await owner.ask("again", /^again after 1/);
  expect(await switchboard.forget("home", { senderId: "ann" })).toEqual({ turns: 1, conversations: 1 });
});

test("an owner loses their own attachments, and the shared workspace stays", async () => {
  const { switchboard, chat, home, workspace, owner } = await startTeam();
  await switchboard.admit("home", { chatId: "second", senderId: "second" });
  writeFileSync(join(workspace, "shared.txt"), "pelican");
  await owner.turn("look", attached("walrus"));
  await person(chat, "second").turn("look", attached("heron"));
  await switchboard.forget("home", { senderId: OWNER });
  expect(
    filesIn(home)
      .match(/[a-z]+/g)
      .sort(),
  ).toEqual(["heron", "pelican"]);
});

test("it refuses while they have a turn open, from any instance, and works once they are unpaired", async () => {
  const shared = memoryStore();
  const held = heldAgent();
  const leader = await startTeam({ shared, agents: { held: held.agent } });
  const standby = await startTeam({ shared, state: "standby" });
  await leader.ann.say("walrus");
  const { request, finish } = await held.started(1);
  request.signal.addEventListener("abort", () => setTimeout(finish, 50, ""));
  for (const { switchboard } of [leader, standby])
    await expect(switchboard.forget("home", { senderId: "ann" })).rejects.toMatchObject({
      code: "PERSON_BUSY",
    });
  expect(request.signal.aborted).toBe(false);
  await expect(standby.switchboard.forget("home", { senderId: "anne" })).rejects.toMatchObject({
    code: "NO_SUCH_PERSON",
  });

  await leader.switchboard.unpair("home", { senderId: "ann" });
  expect(await standby.switchboard.forget("home", { senderId: "ann" })).toEqual({
    turns: 1,
    conversations: 1,
  });
  expect(await stored(shared)).not.toContain("walrus");
});

test("it works with nothing running, even on a turn that a crash left open", async () => {
  const held = heldAgent();
  const { shared, connection, workspace, ann } = await startTeam({ agents: { held: held.agent } });
  await ann.say("walrus");
  await held.started(1);
  await connection.kill();
  const idle = createSwitchboard({
    store: shared,
    agents: {},
    workspace,
    channels: { home: { adapter: testChat().adapter } },
  });
  await expect(idle.forget("home", { senderId: "ann" })).rejects.toMatchObject({ code: "PERSON_BUSY" });
  await idle.unpair("home", { senderId: "ann" });
  await idle.forget("home", { senderId: "ann" });
  expect(await stored(shared)).not.toContain("walrus");
  held.turns[0].finish("");
});

test("a message that comes meanwhile starts the fresh conversation, and nobody else waits", async () => {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const { provider } = keeper(() => {
    reached.resolve();
    return released.promise;
  });
  const { switchboard, owner } = await startTeam({ agents: { provider } });
  await switchboard.admit("home", { chatId: "second", senderId: "second" });
  await owner.turn("before");
  const forgetting = switchboard.forget("home", { senderId: OWNER });
  await reached.promise;
  expect(await owner.say("meanwhile")).toBe("taken");
  await switchboard.turnEnded((await switchboard.prompt("home", "other", { to: "second" })).turnId);
  released.resolve();
  expect(await forgetting).toEqual({ turns: 1, conversations: 1 });
  await owner.next(/^meanwhile after 0/);
});

test("an agent that fails to erase leaves the transcripts, so that a second try finds everything", async () => {
  const failures = [new Error("the disk is read-only")];
  const { provider, forgotten } = keeper(async () => failures.length > 0 && Promise.reject(failures.pop()));
  const { switchboard, ann, audit } = await startTeam({ agents: { provider } });
  await ann.turn("walrus");
  await expect(switchboard.forget("home", { senderId: "ann" })).rejects.toThrow(
    /disk is read-only.*run it again/,
  );
  expect(await audit("PERSON_FORGOTTEN")).toEqual([]);
  expect(await switchboard.forget("home", { senderId: "ann" })).toEqual({ turns: 1, conversations: 1 });
  expect(forgotten).toEqual([["ann", "session of ann"]]);
});

import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { OWNER } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const SECOND = { chatId: "7", senderId: "7" };
const GROUP = { chatId: "-100", chatKind: "group", senderId: OWNER };

function recorder() {
  const requests = [];
  const agent = (prompt, request) => {
    requests.push(request);
    return prompt;
  };
  return { agents: { agent }, requests };
}

test("a person is the same in every chat and after a restart, under their latest name", async () => {
  const { agents, requests } = recorder();
  const before = await start({ agents });
  for (const owner of [GROUP, SECOND]) await before.switchboard.admit("home", owner);
  await before.chat.turn("one", { senderName: "Ada" });
  await before.chat.turn("two", { senderName: "Ada L." });
  await before.connection.kill();
  const { chat, switchboard } = await start({ agents, shared: before.shared });
  await chat.turn("three", { ...GROUP, threadId: "5", addressed: true });
  await chat.turn("four", SECOND);

  const [first, , inGroup, other] = requests.map(({ requester }) => requester);
  expect(first).toMatchObject({ channel: "home", chatId: OWNER, senderId: OWNER, name: "Ada" });
  expect(inGroup).toEqual({ ...first, chatId: "-100", threadId: "5", name: "Ada L." });
  expect(other.personId).not.toBe(first.personId);
  const [{ peers }] = (await switchboard.status()).channels;
  expect(peers.map(({ senderName }) => senderName)).toEqual(["Ada L.", "Ada L.", null]);
});

describe("a repository", () => {
  function checkout(name) {
    const parent = realpathSync(mkdtempSync(join(tmpdir(), "coffer-checkout-")));
    onTestFinished(() => rmSync(parent, { recursive: true }));
    const path = join(parent, name);
    mkdirSync(path);
    writeFileSync(join(path, "notes.txt"), `notes of ${name}`);
    return path;
  }

  test("appears in the workspace, and its files can be sent", async () => {
    const app = checkout("app");
    const { agents, requests } = recorder();
    const { chat, workspace } = await start({ agents, repositories: [app] });
    await chat.turn(`[[send: app/notes.txt]]`);
    expect(chat.files.map(({ content }) => `${content}`)).toEqual(["notes of app"]);
    expect([realpathSync(join(workspace, "app")), requests[0].repositories]).toEqual([app, [app]]);
  });

  test("is no way out: a link that an agent makes gives nothing", async () => {
    const [app, other] = [checkout("app"), checkout("other")];
    const { chat, workspace } = await start({ agents: recorder().agents, repositories: [app] });
    rmSync(join(workspace, "app"));
    for (const link of [join(workspace, "app"), join(workspace, "own"), join(app, "out")])
      symlinkSync(other, link);
    for (const folder of ["app", "own", join(app, "out")])
      expect((await chat.turn(`[[send: ${folder}/notes.txt]]`))[0]).toMatch(
        /not a file inside the workspace/,
      );
    expect(chat.files).toEqual([]);
  });

  test("is refused if it is missing, or its name is taken", async () => {
    const app = checkout("app");
    await expect(start({ repositories: [join(app, "gone")] })).rejects.toThrow(/does not exist/);
    await expect(start({ repositories: [app, checkout("app")] })).rejects.toThrow(/Two repositories/);
    const workspace = join(checkout("app"), "..");
    await expect(start({ repositories: [app], workspace })).rejects.toThrow(/Move that away/);
  });
});

test.each([true, undefined])("a request with unconfined %s warns only if so", async (unconfined) => {
  const agent = async (_, { owner }) => `${await owner.approve({ tool: "Bash", detail: "ls", unconfined })}`;
  const { chat } = await start({ agents: { agent } });
  await chat.say("go");
  expect((await chat.next(/asks to use/)).text.includes("outside the sandbox")).toBe(unconfined === true);
});

test("/background lists and ends a person's own commands, in any of their conversations", async () => {
  const running = new Map();
  const agent = {
    async *run({ prompt, conversation }) {
      running.set(conversation.id, [prompt]);
      yield { type: "text", text: "started" };
    },
    background: (id) => running.get(id) ?? [],
    release: async (id) => void running.delete(id),
  };
  const { chat, switchboard } = await start({ agents: { agent } });
  await switchboard.admit("home", SECOND);
  expect(await chat.ask("/background")).toMatch(/^Nothing of yours/);
  await chat.turn("watch");
  await chat.ask("/new");
  await chat.turn("serve");
  await chat.turn("theirs", SECOND);
  const left = () => [...running.values()].flat();

  expect(await chat.ask("/background")).toMatch(/^Conversation 1.*\n• watch\nConversation 2.*\n• serve\n\n/);
  await chat.ask("/background Stop #1");
  expect(left()).toEqual(["serve", "theirs"]);
  await chat.ask("/background stop");
  expect(left()).toEqual(["theirs"]);
});

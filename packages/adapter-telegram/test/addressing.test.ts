import { plainText } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { telegram } from "../src/index.ts";
import { listening, owner, setUp, stranger } from "./harness.ts";

const part = (file_id, caption = undefined) => ({ media_group_id: "1", document: { file_id }, caption });
const forBot = (envelopes) => envelopes.filter((envelope) => envelope.addressed);

/** A group in which the owner is paired and the bot has spoken. */
async function inGroup() {
  const context = await setUp();
  const { platform, adapter, host, signal } = context;
  const group = platform.createGroup();
  host.paired = [{ chatId: group, chatKind: "group", pairedAt: 0, senderIds: [owner.id] }];
  const replyTo = await adapter.send({ chatId: group, chatKind: "group" }, { text: plainText("hi") }, signal);
  return { ...context, group, replyTo };
}

describe("a reply to the bot", () => {
  test.each([
    [{ text: "@other_bot what do you think?" }, false],
    [
      { text: "Support, look", entities: [{ type: "text_mention", offset: 0, length: 7, user: { id: 7 } }] },
      false,
    ],
    [{ text: "@other_bot and @demo_bot, both of you" }, true],
    [{ text: "is @other_bot right?" }, true],
    [{ text: "@types/node is missing" }, true],
    [{ text: "@Override fails", entities: [{ type: "code", offset: 0, length: 9 }] }, true],
  ])("%j is addressed: %s", async (fields, addressed) => {
    const { platform, listen, heard, group, replyTo } = await inGroup();
    listen();
    expect(await heard(() => platform.sendRaw(owner, fields, { group, replyTo }))).toMatchObject([
      { addressed },
    ]);
  });

  test("that is an album for someone else is theirs in every part", async () => {
    const { platform, listen, heard, group, replyTo } = await inGroup();
    listen();
    for (const fields of [part("a", "@other_bot for you"), part("b")]) {
      expect(forBot(await heard(() => platform.sendRaw(owner, fields, { group, replyTo })))).toEqual([]);
    }
  });
});

describe("a group's album", () => {
  test("keeps its first parts across a restart, and its last ones too", async () => {
    const { platform, host, signal, listen, heard, group } = await inGroup();
    const first = new AbortController();
    const ended = listen(first.signal);
    for (const id of ["a", "b"]) await heard(() => platform.sendRaw(owner, part(id), { group }));
    first.abort();
    await ended;

    void telegram({ token: platform.token, apiRoot: platform.apiRoot }).listen(host, signal);
    await heard(() => platform.sendRaw(owner, part("c", "@demo_bot read these"), { group }));
    await heard(() => platform.sendRaw(owner, part("d"), { group }));
    expect(forBot(host.envelopes).map(({ attachments }) => attachments[0].ref)).toEqual(["a", "b", "c", "d"]);
  });

  test("is not stored for someone who is not paired there", async () => {
    const { platform, host, listen, heard, group } = await inGroup();
    listen();
    await heard(() => platform.sendRaw(stranger, part("a"), { group }));
    await heard(() => platform.sendRaw(owner, part("b"), { group: platform.createGroup() }));
    expect(await host.state.entries("")).toEqual([]);
  });
});

describe("a bot that is renamed", () => {
  test.each([
    ["run it", true],
    ["/status", true],
    ["/status@new_bot", false],
  ])("answers to its new name in %j", async (typed, isGroup) => {
    const { platform, heard } = await listening();
    const group = isGroup ? platform.createGroup() : undefined;
    await heard(() => platform.say(owner, "before", { group }));
    platform.renameBot("new_bot");
    expect(await heard(() => platform.say(owner, typed, { group }))).toMatchObject([
      { text: typed.replace("@new_bot", ""), addressed: isGroup || undefined },
    ]);
  });

  test("gives a pairing link to its new name", async () => {
    const { platform, adapter, signal } = await setUp();
    await adapter.setup.check(signal);
    platform.renameBot("new_bot");
    expect(await adapter.setup.pairingLink("CODE", signal)).toBe("https://t.me/new_bot?start=CODE");
  });

  test("is looked for once for each unfamiliar name, and never for an ordinary message", async () => {
    const { platform, heard } = await listening();
    const group = platform.createGroup();
    for (const text of ["hello", "@demo_bot ask @other_bot", "@third_bot hi", "@Third_Bot again"]) {
      await heard(() => platform.say(owner, text, { group, addressed: false }));
    }
    expect(platform.calls("getMe")).toHaveLength(2);
  });
});

test("a comment waits for a forward that is in its batch, and no other message does", async () => {
  const { platform, listen, heard } = await setUp();
  const forward = (person) => platform.say(person, "bonjour", { forwardedFrom: { id: "7" } });
  platform.say(owner, "long before", { sentAt: new Date(Date.now() - 60_000) });
  forward(owner);
  platform.say(owner, "/new");
  forward(owner);
  platform.say(owner, "translate this");
  platform.say(stranger, "unrelated");
  const last = forward(owner);
  listen();
  const waiting = (await heard(() => last)).filter(({ text, more }) => text && more);
  expect(waiting.map(({ text }) => text)).toEqual(["translate this"]);
});

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { PlatformError } from "@coffer/channel-core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { OWNER, testChat } from "./support/chat.ts";
import { heldAgent, holdCommit, start } from "./support/harness.ts";

const PNG = "\x89PNG\r\n\x1a\n....";
const parrot = { parrot: (prompt) => prompt };
const paste = { more: { waitMs: 60_000 } };
const album = (ref, text = "") => [text, { attachments: [{ ref }], more: { waitMs: 300, group: "album" } }];

afterEach(() => vi.useRealTimers());

describe("files in", () => {
  test("are saved inside the workspace under safe names, and pictures are known by their bytes", async () => {
    const held = heldAgent();
    const { chat, workspace } = await start({ agents: { held: held.agent } });
    const names = [
      "../../.env",
      "C:\\x\\a b$(rm).txt",
      "CLAUDE.md",
      "..",
      `${"长".repeat(300)}.pdf`,
      "fake.png",
    ];
    await chat.say("look", { attachments: [{ ref: PNG }, ...names.map((name) => ({ ref: name, name }))] });
    const { prompt, request } = await held.started(1);

    expect(request.attachments.map(({ path }) => basename(path))).toEqual([
      "1-picture.png",
      "2-.env",
      "3-a_b_rm_.txt",
      "4-CLAUDE.md",
      "5-file",
      `6-${"长".repeat(46)}.pdf`,
      "7-fake.png",
    ]);
    expect(request.attachments.map(({ imageType }) => imageType).filter(Boolean)).toEqual(["image/png"]);
    for (const { path } of request.attachments) {
      expect(dirname(dirname(path))).toBe(join(workspace, "attachments"));
      expect(prompt).toContain(path);
    }
    expect(readFileSync(request.attachments[0].path, "latin1")).toBe(PNG);
  });

  test.each([
    ["\xff\xd8\xff\xe0", "image/jpeg"],
    ["GIF89a", "image/gif"],
    ["RIFF\n\0\0\0WEBP", "image/webp"],
    ["RIFF....WAVE", undefined],
  ])("a file that begins %j is %s", async (head, imageType) => {
    const held = heldAgent();
    const files = { ...testChat().adapter.files, download: () => [Buffer.from(head, "latin1")] };
    const { chat } = await start({ agents: { held: held.agent }, chat: testChat({ files }) });
    await chat.say("look", { attachments: [{ ref: "x" }] });
    expect((await held.started(1)).request.attachments[0].imageType).toBe(imageType);
  });

  test("a download that fails once is tried again, and one that is refused starts no agent", async () => {
    const failures = [{ kind: "wait", ms: 1 }, undefined, { kind: "refused" }];
    const download = () => {
      const failure = failures.shift();
      if (failure) throw new PlatformError(failure, "it is gone");
      return [Buffer.from("content")];
    };
    const files = { ...testChat().adapter.files, download };
    const { chat } = await start({ chat: testChat({ files }) });
    const send = () => chat.turn("", { attachments: [{ ref: "x", name: "log.txt" }] });
    expect((await send())[0]).toMatch(/^echo: .*1-log\.txt/);
    expect(await send()).toEqual([
      "The agent did not get log.txt: it is gone.",
      expect.stringMatching(/^❌.*nothing in the message could be read/),
    ]);
  });

  test("a file sent with a command is not dropped in silence", async () => {
    const { chat } = await start();
    await chat.say("/new", { attachments: [{ ref: "x" }] });
    await chat.next(/takes no files/);
    expect(chat.downloads).toEqual([]);
  });

  test("the 101st part of a paste begins a new turn", async () => {
    const { chat } = await start({ agents: parrot });
    await Promise.all([...Array.from({ length: 100 }, () => chat.say("part", paste)), chat.say("the end")]);
    await chat.next(/^the end$/);
    expect(chat.texts()[0]).toBe(Array(100).fill("part").join("\n"));
  });

  test("are not written through a link that leads out of the workspace", async () => {
    const { chat, workspace, home } = await start();
    mkdirSync(join(home, "data"));
    symlinkSync(join(home, "data"), join(workspace, "attachments"));
    expect((await chat.turn("look", { attachments: [{ ref: "x", name: "x" }] }))[0]).toMatch(/did not get x/);
    expect(readdirSync(join(home, "data"))).toEqual([]);
  });

  test("nor through a link that takes the place of the turn's own folder", async () => {
    const { switchboard, chat, workspace, home } = await start();
    for (const path of [join(home, "data"), join(workspace, "attachments")]) mkdirSync(path);
    switchboard.on("turn-started", ({ turn }) =>
      symlinkSync(join(home, "data"), join(workspace, "attachments", turn.id)),
    );
    const [notice] = await chat.turn("look", { attachments: [{ ref: "x", name: "x" }] });
    expect(readdirSync(join(home, "data"))).toEqual([]);
    expect(notice).toMatch(/did not get x/);
  });

  test("an album is one turn, in a group too, where only one part names the bot", async () => {
    const held = heldAgent();
    const { chat, switchboard } = await start({ agents: { held: held.agent } });
    const group = { chatId: "-100", chatKind: "group" };
    await switchboard.admit("home", { ...group, senderId: OWNER });
    const parts = [album(`${PNG}1`, "compare these"), album(`${PNG}2`), album(`${PNG}3`)];
    await Promise.all(
      parts.map(([text, fields]) => chat.say(text, { ...fields, ...group, addressed: text !== "" })),
    );
    const { prompt, request } = await held.started(1);
    expect(prompt).toMatch(/^compare these\n/);
    expect(request.attachments).toHaveLength(3);
  });

  test("two albums in a row are two turns", async () => {
    const { chat } = await start({
      agents: { count: (_prompt, { attachments }) => `${attachments.length}` },
    });
    const part = (group) => chat.say("", { attachments: [{ ref: PNG }], more: { waitMs: 300, group } });
    await Promise.all(["a", "a", "b"].map(part));
    await expect.poll(() => chat.texts().filter((text) => /^\d$/.test(text))).toEqual(["2", "1"]);
  });

  test("a split paste is one turn, even where its second part looks like a command", async () => {
    const { chat } = await start({ agents: parrot });
    await chat.say("see the folder ", { more: { waitMs: 60_000, separator: "" } });
    expect((await chat.turn("/tmp for more"))[0]).toBe("see the folder /tmp for more");
  });

  test("a slow commit does not use up the wait for a paste's next part", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { chat, connection } = await start({ agents: parrot });
    const commit = holdCommit(connection, ({ type }) => type === "turn-saved");
    const first = chat.say("first", paste);
    await commit.reached;
    vi.setSystemTime(Date.now() + 61_000);
    commit.release();
    await first;
    expect((await chat.turn("second"))[0]).toBe("first\nsecond");
  });

  test.each([
    ["is too long", ["x".repeat(150_000), "y".repeat(150_000)], /over the limit/],
    ["looks like a command", ["/bin is full"], /no command/],
  ])("when a paste %s, its end does not run as a prompt", async (_name, parts, notice) => {
    const { chat, audit } = await start({ agents: parrot });
    for (const part of [...parts, "middle"]) await chat.say(part, paste);
    await chat.say("and then delete it all");
    expect(await audit("TURN_STARTED")).toEqual([]);
    await expect
      .poll(() => chat.texts())
      .toEqual([expect.stringMatching(notice), expect.stringMatching(/rest of that long message/)]);
    expect((await chat.turn("next"))[0]).toBe("next");
  });

  test("nor does it when the queue was full for its beginning", async () => {
    const held = heldAgent();
    const { chat, shared } = await start({ agents: { held: held.agent } });
    for (let count = 0; count < 11; count++) await chat.say("work");
    await chat.say("beginning", paste);
    (await held.started(1)).finish("ok");
    await held.started(2);
    await chat.say("end");
    expect((await shared.summary("home")).queued).toBe(9);
  });

  test("a crash between the parts of a paste loses neither", async () => {
    const before = await start({ agents: parrot });
    await before.chat.say("first", { more: { waitMs: 60_000 } });
    await before.connection.kill();
    const { chat } = await start({ shared: before.shared, agents: parrot });
    expect((await chat.turn("second"))[0]).toBe("first\nsecond");
  });

  test.each([
    ["says so", { ref: "x", bytes: 2_000_000 }, 0],
    ["turns out so", { ref: "x".repeat(1_000_001) }, 1],
  ])("a file that is over the limit, and %s, gets a notice", async (_name, file, downloads) => {
    const { chat } = await start();
    const [notice, reply] = await chat.turn("read this", { attachments: [{ name: "big.zip", ...file }] });
    expect([notice, reply]).toEqual([
      "The agent did not get big.zip: it is over the limit of 1 MB.",
      "echo: read this",
    ]);
    expect(chat.downloads).toHaveLength(downloads);
  });

  test("a voice note gets a notice and no turn", async () => {
    const { chat, audit } = await start();
    expect(await chat.ask("", { unreadable: "voice note" })).toMatch(/voice note cannot be read/);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });

  test("a quote that came as a reference is fetched, with its files", async () => {
    const held = heldAgent();
    const quotes = { fetch: async (ref) => ({ text: `text of ${ref}`, attachments: [{ ref: PNG }] }) };
    const { chat } = await start({ agents: { held: held.agent }, chat: testChat({ quotes }) });
    await chat.say("why?", { quotes: [{ kind: "reply", ref: "m1" }] });
    expect((await held.started(1)).prompt).toMatch(
      /^\[In reply to .*\]\n> text of m1\n\nwhy\?\n\n\[Attached file: .*picture\.png\]$/,
    );
  });

  test("a fetched quote counts against the prompt's limit", async () => {
    const quotes = { fetch: async () => ({ text: "x".repeat(200_001) }) };
    const { chat } = await start({ agents: { agent: () => "ran" }, chat: testChat({ quotes }) });
    expect(await chat.turn("why?", { quotes: [{ kind: "reply", ref: "m1" }] })).toEqual([
      expect.stringMatching(/^❌ .* limit of 200000 characters/),
    ]);
  });

  test("are cleared after a week, and nothing else in their folder is", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { chat, workspace } = await start();
    for (const prompt of ["old", "new"]) await chat.turn(prompt, { attachments: [{ ref: PNG }] });
    const folder = join(workspace, "attachments");
    const [old, recent] = readdirSync(folder).sort();
    mkdirSync(join(folder, "own"));
    const eightDaysAgo = new Date(Date.now() - 8 * 86_400_000);
    for (const name of [old, "own"]) utimesSync(join(folder, name), eightDaysAgo, eightDaysAgo);
    vi.advanceTimersByTime(60_000);
    await expect.poll(() => existsSync(join(folder, old))).toBe(false);
    expect(readdirSync(folder).sort()).toEqual([recent, "own"]);
  });
});

describe("files out", () => {
  test("an agent is told how to send one, and it arrives between the reply and the summary", async () => {
    const sender = (_prompt, { instructions }) =>
      `Here it is.\n${/\[\[.*\]\]/.exec(instructions)[0].replace("path/to/file", "my chart.png")}`;
    const { chat, workspace } = await start({ agents: { sender } });
    writeFileSync(join(workspace, "my chart.png"), PNG, "latin1");
    expect(await chat.turn("chart")).toEqual([
      "Here it is.",
      "<file my chart.png>",
      expect.stringMatching(/^✅/),
    ]);
    expect(chat.files).toEqual([
      {
        name: "my chart.png",
        language: "en",
        content: Buffer.from(PNG, "latin1"),
        image: true,
        silent: true,
        key: expect.any(String),
      },
    ]);
  });

  test.each(["../.env", "link", "HOME/.env", "../workspace-other/x", ".", "missing"])(
    "%s is not sent, and the owner is told",
    async (path) => {
      const { chat, workspace, home } = await start({ agents: parrot });
      writeFileSync(join(home, ".env"), "secret");
      mkdirSync(join(home, "workspace-other"));
      writeFileSync(join(home, "workspace-other", "x"), "secret");
      symlinkSync(join(home, ".env"), join(workspace, "link"));
      expect((await chat.turn(`[[send: ${path.replace("HOME", home)}]]`))[0]).toMatch(
        /not a file inside the workspace/,
      );
      expect(chat.files).toEqual([]);
    },
  );

  test.each(["123456:token", "pässwört-7"])("a file that holds the secret %s is not sent", async (secret) => {
    const { chat, workspace } = await start({ agents: parrot, secrets: [secret] });
    writeFileSync(join(workspace, "copy.txt"), `TOKEN=${secret}`);
    expect((await chat.turn("[[send: copy.txt]]"))[0]).toMatch(
      /Could not send copy.txt: it holds one of Coffer's secrets/,
    );
    expect(chat.files).toEqual([]);
  });

  test("a file that becomes a link out of the workspace while it waits is sent as it was", async () => {
    const { chat, workspace, home } = await start({ agents: parrot });
    writeFileSync(join(home, ".env"), "secret");
    writeFileSync(join(workspace, "notes.md"), "harmless");
    chat.beforeSend = async () => {
      rmSync(join(workspace, "notes.md"), { force: true });
      symlinkSync(join(home, ".env"), join(workspace, "notes.md"));
    };
    await chat.turn("Here.\n[[send: notes.md]]");
    expect(chat.files.map(({ content }) => content.toString())).toEqual(["harmless"]);
  });

  test("a file that is too large, or the 21st, gets a notice", async () => {
    const { chat, workspace } = await start({ agents: parrot });
    const names = Array.from({ length: 25 }, (_, index) => `${index + 1}.txt`);
    for (const name of names)
      writeFileSync(join(workspace, name), "x".repeat(name === "1.txt" ? 1_000_001 : 1));
    const texts = await chat.turn(names.map((name) => `[[send: ${name}]]`).join("\n"));
    expect(texts.slice(0, -1)).toEqual([
      "Could not send 1.txt: it is over the limit of 1 MB.",
      ...names.slice(1, 20).map((name) => `<file ${name}>`),
      "Could not send 21.txt: a reply can carry 20 files.",
    ]);
  });

  test("a reply of over 50,000 characters arrives as its beginning plus files that hold all of it", async () => {
    const reply = "Zwölf Boxkämpfer 🥊\n".repeat(60_000);
    const { chat } = await start({ agents: { wordy: () => reply } });
    const [beginning, ...rest] = await chat.turn("hello");
    expect(beginning).toMatch(/^Zwölf Boxkämpfer 🥊\n/);
    expect(rest.slice(0, -1)).toEqual(["<file 1-reply.md>", "<file 2-reply.md>"]);
    expect(chat.files.map(({ content }) => content.toString()).join("")).toBe(reply);
  });

  test("where files cannot be sent, such a reply arrives whole as messages", async () => {
    const lines = Array.from({ length: 6000 }, (_, index) => `line ${index}`);
    const { chat } = await start({
      agents: { wordy: () => lines.join("\n") },
      chat: testChat({ files: undefined }),
    });
    expect((await chat.turn("hello")).slice(0, -1).join("\n")).toBe(lines.join("\n"));
  });
});

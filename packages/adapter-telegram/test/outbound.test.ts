import { getEventListeners } from "node:events";
import { parseMarkdown, plainText, splitText } from "@coffer/channel-core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listening, owner, ownerChat, png, serve, setUp } from "./harness.ts";

/** Sends Markdown as the core would, and returns what each call carried and what the reader sees. */
async function deliver({ platform, adapter, signal }, markdown) {
  const from = platform.messages().length;
  for (const text of splitText(parseMarkdown(markdown), adapter.fits)) {
    await adapter.send(ownerChat, { text }, signal);
  }
  expect(platform.violations()).toEqual([]);
  const sent = platform.calls("sendMessage").slice(from);
  return {
    sent: sent.map((call) => call.parameters),
    seen: platform
      .messages()
      .slice(from)
      .map((m) => m.text),
  };
}

const styled = ({ text, entities }) =>
  entities.map(({ type, offset, length }) => [type, text.slice(offset, offset + length)]);

describe("text", () => {
  test("a code block that is cut keeps its language on both sides", async () => {
    const code = Array.from(
      { length: 120 },
      (_, line) => `    print("line ${line}", end="${"-".repeat(20)}")`,
    );
    const { sent, seen } = await deliver(
      await setUp(),
      `${"word ".repeat(780)}\n\n\`\`\`python\n${code.join("\n")}\n\`\`\``,
    );
    const blocks = sent.flatMap((message) => message.entities ?? []);
    expect(blocks).toMatchObject([
      { type: "pre", language: "python" },
      { type: "pre", language: "python" },
    ]);
    expect(seen.slice(1).join("\n")).toBe(code.join("\n"));
  });

  test("bold that straddles a cut is bold in each part, to the last line", async () => {
    const { sent } = await deliver(await setUp(), `**${"bold 😀 ".repeat(1125)}LAST-LINE**`);
    expect(sent.map(styled)).toEqual(sent.map(({ text }) => [["bold", text]]));
    expect(sent.map(({ text }) => text.endsWith("LAST-LINE"))).toEqual([false, false, true]);
  });

  test("links that Telegram would refuse are written out, and the styles around them stay put", async () => {
    const markdown =
      "**[app](http://localhost:3000)** [mail](mailto:a@b.example) *then* [docs](https://a.example/x)";
    const { sent } = await deliver(await setUp(), markdown);
    expect(sent[0].text).toBe("app (http://localhost:3000) mail (a@b.example) then docs");
    expect(styled(sent[0])).toEqual([
      ["bold", "app (http://localhost:3000)"],
      ["italic", "then"],
      ["text_link", "docs"],
    ]);
  });

  test("code indented with tabs keeps its shape", async () => {
    const { sent, seen } = await deliver(await setUp(), "```go\nif a {\n\t\tb\tc\n}\n```\n\n**end**");
    expect(seen).toEqual(["if a {\n        b   c\n}\n\nend"]);
    expect(styled(sent[0])).toEqual([
      ["pre", "if a {\n        b   c\n}"],
      ["bold", "end"],
    ]);
  });

  test("any Markdown is accepted, with nothing lost or reordered", async () => {
    const context = await setUp();
    const word = fc.oneof(
      fc.constantFrom(
        "👩‍💻",
        "日本語",
        "<b>",
        "&amp;",
        "\t",
        "\r\n",
        "\ud83d",
        "\u001b[0m",
        "**",
        "`",
        "_",
        "\\",
        "|",
      ),
      fc.string({ unit: "grapheme", maxLength: 8 }),
    );
    const url = fc.oneof(
      fc.webUrl({
        withQueryParameters: true,
        authoritySettings: { withPort: true, withIPv6: true, withUserInfo: true },
      }),
      fc.constantFrom(
        "http://localhost/",
        "mailto:a@b.example",
        "src/a.ts",
        "http://a.example:0",
        "https://例え.example",
      ),
      fc.constantFrom(300, 9000).map((length) => `https://a.example/${"é".repeat(length)}`),
    );
    const inline = fc.oneof(
      fc
        .tuple(fc.constantFrom("", "**", "*", "~~", "`", "***"), word)
        .map(([mark, text]) => `${mark}§${text}x${mark}`),
      url.map((target) => `[§ **§**](<${target}>)`),
    );
    const line = fc
      .tuple(fc.array(inline, { minLength: 1, maxLength: 5 }), fc.constantFrom(1, 1, 8, 120))
      .map(([parts, times]) => `${parts.join(" ")} `.repeat(parts.join("").length > 2000 ? 1 : times));
    const block = fc
      .tuple(
        fc.constantFrom("%", "# %", "> %", "> > %", "- %\n  - %", "```ts\n\t%\n```", "> ```\n> %\n> ```"),
        line,
      )
      .map(([frame, text]) => frame.replaceAll("%", () => text));

    const property = fc.asyncProperty(fc.array(block, { minLength: 1, maxLength: 5 }), async (blocks) => {
      let count = 0;
      const markdown = blocks.join("\n\n").replaceAll("§", () => `⟦${count++}⟧`);
      const shown = (await deliver(context, markdown)).seen.join("").replace(/\s/g, "");
      expect(shown.match(/⟦\d+⟧/g)).toEqual(markdown.match(/⟦\d+⟧/g));

      // The adapter may add a link's target, but every other character is the parser's, in its order.
      const expected = parseMarkdown(markdown)
        .text.toWellFormed()
        .replace(/[\s\p{Cc}]/gu, "");
      let matched = 0;
      for (let at = 0; at < shown.length; at++) if (shown[at] === expected[matched]) matched++;
      expect(matched).toBe(expected.length);
    });
    await fc.assert(property, { seed: 20270101, numRuns: 100 });
  });
});

describe("calls", () => {
  const message = { text: plainText("https://a.example/?secret") };
  const buttons = ["Allow", "Deny", "Allow for this conversation"].map((label) => ({
    label,
    value: "coffer:1",
  }));

  test("link previews are off on every send and every edit", async () => {
    const { platform, adapter, signal } = await setUp();
    await adapter.editing.edit(
      ownerChat,
      await adapter.send(ownerChat, message, signal),
      plainText("a"),
      signal,
    );
    const ref = await adapter.buttons.send(ownerChat, message, buttons, signal);
    await adapter.buttons.close(ownerChat, ref, message.text, signal);
    const previews = platform.calls().map((call) => call.parameters.link_preview_options);
    expect(previews).toEqual(Array(4).fill({ is_disabled: true }));
  });

  test("a long label gets its own row, and a silent message is silent", async () => {
    const { platform, adapter, signal } = await setUp();
    await adapter.buttons.send(ownerChat, { ...message, silent: true }, buttons, signal);
    expect(platform.calls()[0].parameters.reply_markup.inline_keyboard.map((row) => row.length)).toEqual([
      2, 1,
    ]);
    expect(platform.messages()).toMatchObject([{ silent: true }]);
  });

  test("General's thread id is left out", async () => {
    const { platform, adapter, signal } = await setUp();
    const chatId = platform.createGroup();
    platform.createThread(chatId);
    await adapter.send({ chatId, chatKind: "group", threadId: "1" }, message, signal);
    expect(platform.messages()).toMatchObject([{ chatId, threadId: undefined }]);
  });

  test("a 429 to any call holds the whole chat for as long as it asks", async () => {
    const refusal = { ok: false, error_code: 429, description: "", parameters: { retry_after: 45 } };
    const { url } = await serve((_incoming, out) => out.writeHead(429).end(JSON.stringify(refusal)));
    const { adapter, signal } = await setUp({ options: { apiRoot: url } });
    const calls = [
      adapter.send(ownerChat, message, signal),
      adapter.editing.edit(ownerChat, "4242:1", message.text, signal),
      adapter.typing.show(ownerChat, signal),
      adapter.files.send(ownerChat, { name: "a.png", content: png(1, 1), image: true }, signal),
    ];
    const failures = await Promise.all(calls.map((call) => call.catch((error) => error.failure)));
    expect(failures).toEqual(Array(4).fill({ kind: "wait", ms: 45_000 }));
  });

  test("a blocked bot and a deleted topic are refusals for good", async () => {
    const { platform, adapter, signal } = await setUp();
    const chatId = platform.createGroup();
    const threadId = platform.createThread(chatId);
    platform.setTopicState(chatId, threadId, "deleted");
    platform.blockBot(owner.id);
    const kickedFrom = platform.createGroup();
    platform.blockBot(kickedFrom);
    for (const [to, gone, cause] of [
      [ownerChat, "chat", "has blocked the bot"],
      [{ chatId: kickedFrom, chatKind: "group" }, "chat", "removed from this group"],
      [{ chatId, chatKind: "group", threadId }, "thread", "closed or deleted"],
    ]) {
      const refusal = { failure: { kind: "refused", gone }, message: expect.stringContaining(cause) };
      await expect(adapter.send(to, message, signal)).rejects.toMatchObject(refusal);
      const file = { name: "a.png", content: png(1, 1), image: true };
      await expect(adapter.files.send(to, file, signal)).rejects.toMatchObject(refusal);
    }
  });

  test("a send follows a group to its new id, and an old edit touches nothing there", async () => {
    const { platform, adapter, host, signal } = await listening();
    const old = { chatId: platform.createGroup({ basic: true }), chatKind: "group" };
    const before = await adapter.send(old, { text: plainText("before") }, signal);
    const chatId = platform.upgradeGroup(old.chatId, { announce: false });
    await adapter.send(old, { text: plainText("after") }, signal);
    expect(host.moves).toEqual([[old.chatId, chatId]]);
    await expect(adapter.editing.edit({ ...old, chatId }, before, plainText("x"), signal)).rejects.toThrow();
    expect(platform.messages(chatId)).toMatchObject([{ text: "after", edits: 0 }]);
  });

  test("many calls share one listener on their signal, which ends all that are left", async () => {
    const { platform, adapter } = await setUp();
    const stop = new AbortController();
    const outcomes = [];
    const sendMany = () => {
      for (let count = 0; count < 20; count++) {
        adapter.send(ownerChat, message, stop.signal).then(
          () => outcomes.push("sent"),
          () => outcomes.push("ended"),
        );
      }
    };
    for (const sent of [10, 20]) {
      platform.inject({ kind: "silence" }, { times: 10 });
      sendMany();
      await expect.poll(() => outcomes).toHaveLength(sent);
    }
    expect(getEventListeners(stop.signal, "abort")).toHaveLength(1);
    stop.abort();
    await expect.poll(() => outcomes).toEqual([...Array(20).fill("sent"), ...Array(20).fill("ended")]);
  });

  test("each language gets a menu of its own", async () => {
    const { adapter, signal, callAsRival } = await setUp();
    await adapter.menu.publish(
      [{ name: "new", description: "New", translations: { en: "New", zh: "新对话" } }],
      signal,
    );
    expect(JSON.stringify(await callAsRival("getMyCommands", { language_code: "zh" }))).toContain("新对话");
    expect(JSON.stringify(await callAsRival("getMyCommands", {}))).toContain("New");
  });

  test("menu names are made acceptable, once each", async () => {
    const { adapter, signal, callAsRival } = await setUp();
    const commands = ["fix-ci+lint", "Fix_CI_Lint", "new"].map((name) => ({ name, description: " " }));
    await adapter.menu.publish(commands, signal);
    expect((await callAsRival("getMyCommands")).result.map((entry) => entry.command)).toEqual([
      "fix_ci_lint",
      "new",
    ]);
  });
});

describe("files", () => {
  test.each([
    ["an ordinary picture", png(800, 600), true],
    ["an 11 MB picture", png(800, 600, 11_000_000), false],
    ["a full-page screenshot", png(1280, 20_000), false],
    ["a thin banner", png(2100, 100), false],
    ["a GIF", Buffer.from("GIF89a-frames"), false],
  ])("%s arrives in its topic", async (_what, content, asPicture) => {
    const { platform, adapter, signal } = await setUp();
    const chatId = platform.createGroup();
    const threadId = platform.createThread(chatId);
    await adapter.files.send(
      { chatId, chatKind: "group", threadId },
      { name: "a.png", content, image: true },
      signal,
    );
    const arrived = platform
      .messages()
      .map(({ threadId, file }) => [threadId, file.asPicture, content.equals(file.content)]);
    expect(arrived).toEqual([[threadId, asPicture, true]]);
    expect(platform.violations()).toEqual([]);
  });

  test("a file's name stays out of the headers", async () => {
    const { platform, adapter, signal } = await setUp();
    await adapter.files.send(
      ownerChat,
      { name: 'a";\r\nb.txt', content: Buffer.from("x"), image: false },
      signal,
    );
    expect(platform.messages()).toMatchObject([{ file: { name: "a____b.txt" } }]);
  });
});

test.each([
  ["Edit README.md, setup.py (or run.sh).", ["README.md", "setup.py", "run.sh"]],
  ["see\tmain.rs 和notes.md", ["main.rs", "notes.md"]],
  ["**a.py** `b.py` [c.py](https://a.example)", ["b.py"]],
  ["app.ts src/a.py https://a.example/?f=b.md docs.rs/serde owner@mail.sh a.py.bak", []],
])("in %j, the file names that Telegram would link to a website go as code", async (markdown, names) => {
  const { platform, adapter, signal } = await setUp();
  await adapter.send(ownerChat, { text: parseMarkdown(markdown) }, signal);
  const { text, entities = [] } = platform.calls("sendMessage")[0].parameters;
  const code = entities.filter(({ type }) => type === "code");
  expect(code.map(({ offset, length }) => text.slice(offset, offset + length))).toEqual(names);
  expect(platform.violations()).toEqual([]);
});

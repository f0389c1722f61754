import { buffer } from "node:stream/consumers";
import { parseMarkdown, plainText, splitText } from "@coffer/channel-core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { direct, failure, listening, owner, setUp } from "./support.ts";

const lastBlocks = (platform) => JSON.parse(platform.calls("chat.postMessage").at(-1).parameters.blocks);
const words = (text, style) => ({ type: "text", text, ...(style && { style }) });
const section = (...elements) => ({ type: "rich_text_section", elements });

async function sendSplit({ adapter, signal }, markdown) {
  for (const text of splitText(parseMarkdown(markdown), adapter.fits))
    await adapter.send(direct, { text }, signal);
}

describe("formatting", () => {
  test("headings, styles, lists, quotes, code, rules and tables are Slack's own", async () => {
    const { platform, sendMarkdown } = await setUp();
    await sendMarkdown(
      "# Title\n\n**bold** `code` [docs](https://example.com)\n\n3. three\n   - inner\n4. four\n\n> said\n\n```py\npass\n```\n\n---\n\n|a|b|\n|-|-:|\n|1||",
    );
    const list = (style, text) => ({ type: "rich_text_list", ...style, elements: [section(words(text))] });
    const bold = (text) => ({ type: "rich_text", elements: [section(words(text, { bold: true }))] });
    expect(lastBlocks(platform)).toMatchObject([
      { type: "header", text: { text: "Title" } },
      {
        type: "rich_text",
        elements: [
          section(words("bold", { bold: true }), words(" "), words("code", { code: true }), words(" "), {
            type: "link",
            url: "https://example.com",
            text: "docs",
          }),
          list({ style: "ordered", offset: 2, indent: 0 }, "three"),
          list({ style: "bullet", indent: 1 }, "inner"),
          list({ style: "ordered", offset: 3, indent: 0 }, "four"),
          { type: "rich_text_quote", elements: [words("said")] },
          { type: "rich_text_preformatted", language: "py", elements: [words("pass")] },
        ],
      },
      { type: "divider" },
      {
        type: "table",
        rows: [
          [bold("a"), bold("b")],
          [
            { type: "raw_text", text: "1" },
            { type: "raw_text", text: " " },
          ],
        ],
        column_settings: [{ align: "left" }, { align: "right" }],
      },
    ]);
  });

  test("a bare address is a link, without the sentence's punctuation", async () => {
    const { platform, send } = await setUp();
    await send("See https://example.com/a_(b). Or (https://example.com/c?d=1), https://example.com/e。");
    const links = lastBlocks(platform)[0].elements[0].elements.flatMap(({ url }) => url ?? []);
    expect(links).toEqual([
      "https://example.com/a_(b)",
      "https://example.com/c?d=1",
      "https://example.com/e",
    ]);
  });

  test("nothing notifies anyone or is previewed, in a message, a button or an edit", async () => {
    const { platform, adapter, signal } = await setUp();
    const pings = "<!channel> <!here> <@U1> <!subteam^S1> @everyone https://example.com/secret";
    const text = parseMarkdown(
      `# ${pings}\n\n${pings} [x](https://example.com/y)\n\n|${pings}|\n|-|\n|${pings}|`,
    );
    const ref = await adapter.buttons.send(
      direct,
      { text },
      [{ label: "<!channel>", value: "coffer:1" }],
      signal,
    );
    await adapter.editing.edit(direct, ref, text, signal);
    expect(platform.messages()[0].text).toContain("x (https://example.com/y)");
    await adapter.editing.edit(direct, ref, plainText(pings), signal);
    expect([platform.mentions(), platform.previews()]).toEqual([[], []]);
    expect(platform.messages()[0].text).toBe(pings);
  });

  test("whatever fits can also be an edit", async () => {
    const { platform, adapter, send, signal } = await setUp();
    for (const character of ["&", "日"]) {
      const text = plainText(character.repeat(4000));
      expect(adapter.fits(text)).toBe(true);
      await adapter.editing.edit(direct, await send("before"), text, signal);
      expect(platform.messages().at(-1).text).toBe(text.text);
    }
  });

  test("tables past Slack's limits arrive whole", async () => {
    const bench = await setUp();
    let count = 0;
    const row = (width) => `|${Array.from({ length: width }, () => `c${count++}`).join("|")}|\n`;
    const table = (width, height) =>
      `${row(width)}|${"-|".repeat(width)}\n${Array.from({ length: height }, () => row(width)).join("")}`;
    const quoted = table(2, 2).replace(/^\|/gm, "> |");
    await sendSplit(bench, [quoted, table(1, 250), table(2, 1), table(2, 1), table(25, 2)].join("\n"));
    const shown = bench.platform.messages().flatMap(({ text }) => text.match(/c\d+/g));
    expect([...new Set(shown)]).toEqual(Array.from({ length: count }, (_, index) => `c${index}`));
  });

  test("any Markdown is accepted, with every word in order", async () => {
    const bench = await setUp();
    const marks = [
      "\n",
      "\n\n",
      "# ",
      "### ",
      "- ",
      "  - ",
      "0. ",
      "- [x] ",
      "> ",
      "```",
      "```js\n",
      "---\n",
      "**",
      "_",
      "~~",
      "`",
      " ",
      "<!here>",
      "&",
      "😀",
      "\n|-|-|\n",
      "\n||\n",
    ];
    const pieces = fc.array(fc.oneof(fc.constantFrom(...marks), fc.constant("WORD")), {
      maxLength: 80,
      size: "max",
    });
    const property = fc.asyncProperty(pieces, async (list) => {
      const markdown = `w0 \n${list.map((piece, index) => (piece === "WORD" ? `w${index + 1} ` : piece)).join("")}`;
      const from = bench.platform.messages().length;
      await sendSplit(bench, markdown);
      const shown = bench.platform
        .messages()
        .slice(from)
        .flatMap(({ text }) => text.match(/w\d+/g) ?? []);
      expect([...new Set(shown)]).toEqual(parseMarkdown(markdown).text.match(/w\d+/g));
    });
    await fc.assert(property, { seed: 18, numRuns: 200 });
  });
});

describe("failures", () => {
  const refusal = (error, more = {}) => [{ ok: false, error, ...more }, 200, {}];
  test.each([
    [["", 500, {}], { kind: "retry" }],
    [
      ["<html>Sign in to the proxy</html>", 200, {}],
      { kind: "retry", message: expect.stringContaining("proxy.") },
    ],
    [["", 429, { "retry-after": "30" }], { kind: "wait", ms: 30_000 }],
    [refusal("ratelimited"), { kind: "wait" }],
    [refusal("internal_error"), { kind: "retry" }],
    [refusal("not_in_channel"), { kind: "refused", gone: "chat" }],
    [refusal("cannot_reply_to_message"), { kind: "refused", gone: "thread" }],
    [refusal("account_inactive"), { kind: "unauthorized" }],
    [refusal("accesslimited"), { kind: "unauthorized" }],
    [refusal("team_access_not_granted"), { kind: "unauthorized" }],
    [refusal("messages_tab_disabled"), { kind: "refused", message: expect.stringContaining("App Home") }],
    [
      refusal("missing_scope", { needed: "chat:write" }),
      { kind: "unauthorized", message: expect.stringContaining("chat:write") },
    ],
  ])("a post that gets %j is made once", async (answer, expected) => {
    const { platform, send } = await setUp();
    platform.answerNext("chat.postMessage", ...answer);
    expect(await failure(send("hello"))).toMatchObject(expected);
    expect(platform.calls("chat.postMessage")).toHaveLength(1);
  });

  test("a limit on edits holds no reply", async () => {
    const { platform, adapter, send, signal } = await setUp();
    platform.answerNext("chat.update", "", 429, { "retry-after": "9" });
    const edit = adapter.editing.edit(direct, await send("a"), plainText("b"), signal);
    expect(await failure(edit)).toMatchObject({ ms: 9000, holds: { per: "channel", operations: ["edit"] } });
  });
});

describe("files", () => {
  async function received(name, simulation) {
    const bench = await listening(simulation);
    const files = [{ name, content: Buffer.from("<html>mine</html>") }];
    const [{ attachments }] = await bench.hear(bench.platform.say(owner, "", { files }));
    const fetch = (file = attachments[0]) =>
      buffer(bench.adapter.files.download(file, bench.signal)).then(String);
    return { ...bench, file: attachments[0], fetch };
  }

  test.each(["report.pdf", "page.html"])("the sign-in page is not taken for %s", async (name) => {
    const { fetch } = await received(name, { missingScopes: ["files:read"] });
    expect(await failure(fetch())).toMatchObject({
      kind: "refused",
      message: expect.stringContaining("files:read"),
    });
  });

  test("a real page is fetched, and so is a file that Slack Connect gives only the id of", async () => {
    const { platform, hear, file, fetch } = await received("page.html");
    expect(await fetch()).toBe("<html>mine</html>");
    const files = [{ id: file.ref.id, file_access: "check_file_info" }];
    const [{ attachments }] = await hear(platform.sendRaw(owner, { subtype: "file_share", files }));
    expect(await fetch(attachments[0])).toBe("<html>mine</html>");
  });

  test("a file at another service is given as its address, and the token never goes there", async () => {
    const [{ platform, hear, fetch }, other] = await Promise.all([received("a.txt"), setUp()]);
    const url_private = `${other.platform.adapterOptions.apiRoot}/auth.test`;
    const files = [{ id: "F1", is_external: true, url_private }];
    const [linked] = await hear(platform.sendRaw(owner, { subtype: "file_share", text: "read", files }));
    expect([linked.text, linked.attachments]).toEqual([`read\n\n${url_private}`, undefined]);
    expect(await failure(fetch({ ref: { id: "F1", url_private } }))).toMatchObject({ kind: "refused" });
    expect(other.platform.calls()).toEqual([]);
  });

  test("an upload goes to its thread, once after a failure, and an empty one is refused", async () => {
    const { platform, adapter, send, signal } = await setUp();
    const to = { ...direct, threadId: await send("topic") };
    const upload = (content) =>
      adapter.files.send(to, { name: "a.txt", content: Buffer.from(content), image: false }, signal);
    platform.inject({ kind: "server-error" });
    expect(await failure(upload("data"))).toMatchObject({ kind: "retry" });
    await upload("data");
    expect(await failure(upload(""))).toMatchObject({ kind: "refused" });
    expect(platform.messages().slice(1)).toMatchObject([{ threadId: to.threadId, file: { name: "a.txt" } }]);
  });
});

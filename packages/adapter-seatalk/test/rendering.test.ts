import { parseMarkdown, splitText } from "@coffer/channel-core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DIRECT, setUp, toOwner } from "./support.ts";

const MENTION = '<mention-tag target="seatalk://user?id=0"/>';
const PIECES = [
  ...[
    "*",
    "**",
    "_",
    "__",
    "~~",
    "~~~",
    "`",
    "``",
    "```",
    "\\",
    "\\*",
    "\\_",
    "[",
    "|",
    " ",
    " ",
    " ",
    "<b>",
    "+ ",
  ],
  ...[
    "\n",
    "\n\n",
    "\n# ",
    "\n> ",
    "\n- ",
    "\n  - ",
    "\n7. ",
    "\n```\n",
    "\n~~~\n",
    "\n\na|b\n-|-\n",
    MENTION,
  ],
  ...[
    "](https://example.com/a_b)",
    "https://example.com/_x",
    "你好。",
    "👩‍👩‍👧",
    "word",
    "word",
    " **bold** ",
    " `code` ",
  ],
];
const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" })
  .map((pieces) => pieces.join(""));
const approval = (command) => ({
  text: `Run this?\n${command}`,
  spans: [
    { type: "bold", start: 0, end: 9 },
    { type: "pre", language: "sh", start: 10, end: 10 + command.length },
  ],
});

test.each([
  ["# Title\n*it* `a_b` snake_case 2*3", 1, "**Title**\n*it* `a_b` snake\\_case 2\\*3"],
  ["**a\nb** ***both***", 1, "**a**\n**b** **both**"],
  [
    "**x** [docs](https://example.com/a_b) ~~old~~",
    1,
    "**x** docs (https://example.com/a_b) \\~\\~old\\~\\~",
  ],
  ["3. **a** - b\n4. c", 1, "3\\. **a** - b\n4\\. c"],
  ["```js\na_b\n```\n> q\n> **r**", 1, "```\na_b\n```\n> q\n> **r**"],
  ["~~~\n```\n~~~", 1, "~~~\n```\n~~~"],
  [String.raw`**in** C:\Users\owner`, 1, String.raw`**in** C:\Users\owner`],
  [String.raw`**in** C:\Users\_owner`, 2, String.raw`in C:\Users\_owner`],
  ["**see** https://example.com/__init__.py", 2, "see https://example.com/__init__.py"],
  ["<https://example.com> [a_b](https://example.org)", 2, "https://example.com a_b (https://example.org)"],
  ["✅ done · 3 tools · 12.4s · 1.2k tokens", 2, "✅ done · 3 tools · 12.4s · 1.2k tokens"],
])("%j goes in format %i", async (markdown, format, content) => {
  const { platform, send } = await setUp();
  await send(parseMarkdown(markdown));
  expect(platform.calls(DIRECT)[0].body.message.text).toEqual({ format, content });
});

test("a mention tag stays text, in prose, in code, across spans and on a card", async () => {
  const { platform, adapter, signal, send } = await setUp();
  const to = { chatId: platform.createGroup(), chatKind: "group" };
  const across = MENTION.replace("tag", "**tag**");
  for (const markdown of [
    MENTION,
    `**a** ${MENTION}`,
    `\`${MENTION}\``,
    `\`\`\`\n${MENTION}\n\`\`\``,
    across,
  ]) {
    await send(parseMarkdown(markdown), to);
    await adapter.buttons.send(to, { text: parseMarkdown(markdown) }, [], signal);
  }
  expect(platform.messages().filter((message) => message.text.includes(MENTION))).toHaveLength(10);
  expect(platform.mentions()).toEqual([]);
});

test("a lone surrogate does not get a message refused", async () => {
  const { platform, send } = await setUp();
  await send("a\ud83db");
  expect(platform.messages()[0].text).toBe("a\ufffdb");
});

test("what fits is counted in bytes, after escaping", async () => {
  const { adapter } = await setUp();
  expect(adapter.fits(parseMarkdown("字".repeat(1300)))).toBe(true);
  expect(adapter.fits(parseMarkdown("字".repeat(1301)))).toBe(false);
  expect(adapter.fits(parseMarkdown(`**a** ${"x_".repeat(1400)}x`))).toBe(false);
  expect(adapter.buttons.fits(approval("x".repeat(970)))).toBe(true);
  expect(adapter.buttons.fits(approval("x".repeat(985)))).toBe(false);
});

test("an approval shows any command verbatim", async () => {
  const { platform, adapter, signal } = await setUp();
  const shows = async (command) => {
    const text = approval(`echo ${command}`);
    fc.pre(adapter.buttons.fits(text));
    await adapter.buttons.send(toOwner, { text }, [{ label: "Allow", value: "coffer:a" }], signal);
    expect(platform.messages().at(-1).text).toBe(text.text);
  };
  await fc.assert(fc.asyncProperty(soup, shows), { seed: 21, numRuns: 400 });
});

test("any Markdown shows exactly its text, once the styles that SeaTalk lacks are set aside", async () => {
  const { platform, send } = await setUp();
  const shows = async (markdown) => {
    const { text, spans } = parseMarkdown(`a ${markdown}`);
    await send({
      text,
      spans: spans.filter(({ type }) => !["link", "quote", "strikethrough"].includes(type)),
    });
    expect(platform.messages().at(-1).text).toBe(text);
  };
  await fc.assert(fc.asyncProperty(soup, shows), { seed: 22, numRuns: 1500 });
  const styled = platform.calls(DIRECT).filter((call) => call.body.message.text.format === 1);
  expect(styled.length).toBeGreaterThan(200);
});

test("any long Markdown is accepted in parts, with nothing lost or moved", async () => {
  const { platform, adapter, send } = await setUp();
  const arrives = async (chunks) => {
    const source = parseMarkdown(
      chunks.map((chunk, n) => `${chunk} w${n}w ${"文 ".repeat(n % 40)}`).join(""),
    );
    const before = platform.messages().length;
    for (const part of splitText(source, adapter.fits)) await send(part);
    const shown = platform
      .messages()
      .slice(before)
      .map((message) => message.text)
      .join("\n");
    expect(shown.match(/w\d+w|文/g)).toEqual(source.text.match(/w\d+w|文/g));
  };
  await fc.assert(fc.asyncProperty(fc.array(soup, { minLength: 80, maxLength: 150 }), arrives), {
    seed: 23,
    numRuns: 40,
  });
  expect(platform.violations()).toEqual([]);
});

test.each([
  ["42\n", 'a.txt is too small to send as a file on SeaTalk. It holds "42\\n".'],
  ["", "a.txt is too small to send as a file on SeaTalk. It is empty."],
  ["\xff\0", "a.txt is too small to send as a file on SeaTalk. It holds 0xff00."],
])("a file that holds only %j is written out", async (bytes, text) => {
  const { platform, adapter, signal } = await setUp();
  const content = Buffer.from(bytes, "latin1");
  await adapter.files.send(toOwner, { name: "a.txt", content, image: false }, signal);
  expect(platform.messages()).toMatchObject([{ text }]);
});

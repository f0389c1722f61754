import * as fc from "fast-check";
import createMarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { parseMarkdown, plainText, splitText, textRuns, textTree, toHtml, toMarkdown } from "../src/index.ts";
import { markdownSoup } from "./text-support.ts";

const REPORT = `# Sales
Up **4%**:
- north
  1. [shop](https://example.com/a)
  2. web
- [x] south

| Region | Sum |
| --- | --: |
| **北** | \`12\` |

___

> as asked

\`\`\`py
if a:
    b()
\`\`\``;
const FLAT = { headings: false, lists: false, tables: false, rules: false };
const squeezed = (text) => text.replace(/[\s\u200b]/g, "");
const { unescapeAll } = createMarkdownIt().utils;
const shown = (html) => squeezed(unescapeAll(html.replace(/<[^>]*>/g, "").replaceAll("\\", "\\\\")));
const blockTags = (html) => html.match(/(?<=<)(?:h\d|hr|li|ul|ol|table|t[rdh]|pre|blockquote|img)\b/g) ?? [];

test("a reply without structure has no blocks", () => {
  expect(Object.keys(parseMarkdown("**Done.**\n\n> q\n\n```\nx\n```"))).toEqual(["text", "spans"]);
});

test("structure survives storage as JSON, and is written as HTML and as Markdown", () => {
  const stored = JSON.parse(JSON.stringify(parseMarkdown(REPORT)));
  expect(toMarkdown(stored)).toBe(REPORT.replace("[x]", "☑"));
  expect(toHtml(stored)).toBe(
    [
      "<h1>Sales</h1><p>Up <b>4%</b>:</p><ul><li><p>north</p>",
      '<ol start="1"><li><p><a href="https://example.com/a">shop</a></p></li><li><p>web</p></li></ol></li>',
      '<li class="task"><p>☑ south</p></li></ul>',
      '<table><thead><tr><th align="left">Region</th><th align="right">Sum</th></tr></thead>',
      '<tbody><tr><td align="left"><b>北</b></td><td align="right"><code>12</code></td></tr></tbody></table>',
      '<hr><blockquote><p>as asked</p></blockquote><pre><code class="language-py">if a:\n    b()</code></pre>',
    ].join(""),
  );
});

test("runs carry every style that covers them", () => {
  expect(textRuns(parseMarkdown("a **b [c](https://example.com)**"))).toEqual([
    { text: "a " },
    { text: "b ", bold: true },
    { text: "c", bold: true, url: "https://example.com" },
  ]);
});

test("each part of a split table has the header, and every row comes once", () => {
  const numbers = Array.from({ length: 300 }, (_, row) => String(row));
  const source = parseMarkdown(
    `| n | square |\n|--:|-|\n${numbers.map((n) => `|${n}|${n * n}|`).join("\n")}`,
  );
  const tables = splitText(source, (part) => toMarkdown(part).length <= 500).flatMap((part) =>
    textTree(part),
  );
  expect(new Set(tables.map((table) => table.header[1][0].text))).toEqual(new Set(["square"]));
  expect(tables.flatMap((table) => table.rows.map((row) => row[0][0].text))).toEqual(numbers);
});

test("a split list keeps its numbers", () => {
  const parts = splitText(parseMarkdown("1. one\n1. two\n1. six"), (part) => part.text.length <= 14);
  expect(parts.map((part) => toMarkdown(part))).toEqual(["1. one\n2. two", "3. six"]);
});

describe("dialects", () => {
  test.each([
    ["#### a", { maxHeading: 3 }, "### a"],
    ["# a\n1. b\n\n---", FLAT, "**a**\n1\\. b\n\n———"],
    ["a|b\n-|-\n1|2", { tables: false }, "```\na | b\n--+--\n1 | 2\n```"],
    ["<at id=all></at> a_b", { escape: "entity" }, "&#60;at id=all&#62;&#60;/at&#62; a&#95;b"],
    ["<@1> @everyone `@here`", { mentions: /@everyone|@here/g }, "\\<@1\\> @\u200beveryone `@here`"],
    ["~~~\n````\n~~~", { longFences: false }, "```\n``\u200b``\n```"],
    [
      "[me](mailto:a@example.com)",
      { linkable: (url) => url.startsWith("http") },
      "me (mailto:a@example.com)",
    ],
    ["see https://example.com/a_b.", {}, "see <https://example.com/a_b>."],
    ["**注意：**这是", {}, "**注意**：这是"],
    ["3. a\n7. b", {}, "3. a\n\n7) b"],
    ["a\n    b", { keepsIndent: true }, "a\n    b"],
  ])("%j with %j", (markdown, dialect, written) => {
    expect(toMarkdown(parseMarkdown(markdown), dialect)).toBe(written);
  });

  test("HTML without paragraphs keeps the text's own lines", () => {
    expect(toHtml(parseMarkdown("# a\n- <b>\n\nc"), { ...FLAT, paragraphs: false })).toBe(
      "<b>a</b>\n• &lt;b&gt;\n\nc",
    );
  });

  test("HTML links only to the web and to mail", () => {
    const spans = [{ type: "link", url: "javascript:alert(1)", start: 0, end: 1 }];
    expect(toHtml({ text: "a", spans })).toBe("<p>a</p>");
  });
});

test("a CommonMark reader finds the same characters and blocks in the Markdown as the HTML has", () => {
  const reader = createMarkdownIt({ html: true });
  const dialects = fc.constantFrom({}, FLAT, { escape: "entity" }, { longFences: false });
  fc.assert(
    fc.property(markdownSoup, dialects, fc.integer({ min: 20, max: 400 }), (markdown, dialect, limit) => {
      const parts = splitText(parseMarkdown(markdown), (part) => part.text.length <= limit);
      for (const part of [...parts, plainText(markdown)]) {
        const read = reader.render(toMarkdown(part, dialect));
        const html = toHtml(part, dialect);
        expect(shown(read)).toBe(shown(html));
        expect(blockTags(read)).toEqual(blockTags(html));
        expect(shown(toHtml(part, FLAT))).toBe(squeezed(part.text));
      }
      const words = (text) => [...new Set(text.match(/w\d+w/g))];
      const source = parseMarkdown(markdown);
      expect(words(shown(toHtml(source)))).toEqual(words(source.text));
    }),
    { seed: 13, numRuns: 1000 },
  );
});

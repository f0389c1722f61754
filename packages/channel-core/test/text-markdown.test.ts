import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMarkdown } from "../src/text/index.ts";
import { brokenSpanRules, markdownSoup, styled } from "./text-support.ts";

const text = (markdown) => parseMarkdown(markdown).text;

describe("text that is not markup arrives as typed", () => {
  test.each([
    "Done.",
    "first line\nsecond line\n\nnext paragraph",
    "snake_case_name and _private and _other and SCREAMING_CASE",
    "Edit pkg/__init__.py and __main__.py, then call __post_init__()",
    String.raw`C:\Users\owner\.config\_cache\file.txt`,
    String.raw`C:\Program Files\app\.env and ..\_build\x and %APPDATA%\.npm`,
    String.raw`\\server\share\_docs`,
    "src/**/*.ts and test/**/*.ts, or **/*.js and **/*.jsx",
    "pages/_app.tsx and /api/_next/_app_",
    String.raw`match \d+\.\w+ or ^.*\.(ts|js)$`,
    "TypeError: x\n    at run (a.js:1)\n    at main (b.js:2)",
    "src/\n└── api/\n    └── a.ts",
    "2*3*4 = 24, a*b*c, 2**8 and 2**16",
    "https://example.com/_next_/a__b__c?x=_y_&z=1",
    `"quotes" -- (c) ... it's +-1`,
    '<div class="a">x</div> <script>alert(1)</script> <!-- note -->',
    "handlers[name](event)",
    "See [the docs][1].\n\n[1]: https://example.com\n[^2]: unused",
    "42.",
    "#",
    "👨‍👩‍👧‍👦 你好",
  ])("%s", (markdown) => {
    expect(parseMarkdown(markdown)).toEqual({ text: markdown, spans: [] });
  });

  test("a BOM and CRLF change nothing", () => {
    expect(parseMarkdown("\ufeff# A\r\n\r\nb\r\nc\r\n")).toEqual(parseMarkdown("# A\n\nb\nc"));
  });
});

describe("inline styles", () => {
  test.each([
    ["**b** *i* ~~s~~ `c`", "b i s c", ["bold:b", "italic:i", "strikethrough:s", "code:c"]],
    ["__two words__ _one_", "two words one", ["bold:two words", "italic:one"]],
    ["**run `npm test` now**", "run npm test now", ["bold:run", "code:npm test", "bold:now"]],
    ["**注意：**这是**「重点」**内容", "注意：这是「重点」内容", ["bold:注意：", "bold:「重点」"]],
    [
      "**src/**. **https://example.com/a**",
      "src/. https://example.com/a",
      ["bold:src/", "bold:https://example.com/a"],
    ],
    [String.raw`\*literal\* snake\_case`, "*literal* snake_case", []],
    ["# A **bold** title\nbody", "A bold title\nbody", ["bold:A bold title"]],
  ])("%s", (markdown, visible, spans) => {
    expect(text(markdown)).toBe(visible);
    expect(styled(parseMarkdown(markdown))).toEqual(spans);
  });
});

describe("links", () => {
  test.each([
    ["[docs](https://example.com)", "docs", "https://example.com"],
    ["[`api`](<https://example.com/a b>)", "api", "https://example.com/a%20b"],
    ["![chart](https://example.com/c.png)", "chart", "https://example.com/c.png"],
    ["![](https://example.com/c.png)", "https://example.com/c.png", "https://example.com/c.png"],
    ["<owner@example.com>", "owner@example.com", "mailto:owner@example.com"],
    [
      "[![ci](https://a.example/b.svg)](https://c.example)",
      "ci (https://a.example/b.svg)",
      "https://c.example",
    ],
  ])("%s is a link", (markdown, label, url) => {
    expect(parseMarkdown(markdown)).toEqual({
      text: label,
      spans: [{ type: "link", url, start: 0, end: label.length }],
    });
  });

  test.each([
    ["[main.ts](/srv/app/main.ts:12)", "main.ts (/srv/app/main.ts:12)"],
    ["[src/文件.ts](src/文件.ts)", "src/文件.ts"],
    ["[app](http://localhost:3000)", "app (http://localhost:3000)"],
    ["[log](file:///tmp/a.log)", "log (file:///tmp/a.log)"],
    ["[x](javascript:alert(1))", "x (javascript:alert(1))"],
    ['![shot](out.png "After")', 'shot (out.png) "After"'],
  ])("%s is written out", (markdown, visible) => {
    expect(parseMarkdown(markdown)).toEqual({ text: visible, spans: [] });
  });
});

describe("blocks", () => {
  test.each([
    ["Steps:\n- a\n  - b\n    more\n- c", "Steps:\n• a\n  ◦ b\n    more\n• c"],
    ["3. a\n7. b\n   - c", "3. a\n7. b\n   ◦ c"],
    ["1. a\n1. b\n1. c", "1. a\n2. b\n3. c"],
    ["- [ ] open\n- [x] **done**", "☐ open\n☑ done"],
    ["- a\n\n  second\n\n- b", "• a\n\n  second\n\n• b"],
    ["intro\n## Next\ntext\n\n---\n\nend", "intro\n\nNext\ntext\n\n———\n\nend"],
    ["```ts title=a.ts\nx\n```", "ts title=a.ts\nx"],
  ])("%j", (markdown, visible) => {
    expect(text(markdown)).toBe(visible);
  });

  test("code keeps its language and indentation, in a list too, and when its fence is never closed", () => {
    const parsed = parseMarkdown(
      "1. Run:\n   ```py\n   if a:\n       b(**c)\n   ```\n2. Then\n\n```\n  open",
    );
    expect(parsed.text).toBe("1. Run:\nif a:\n    b(**c)\n2. Then\n\n  open");
    expect(styled(parsed)).toEqual(["pre:if a:\n    b(**c)", "pre:  open"]);
    expect(parsed.spans[0].language).toBe("py");
  });

  test("a quote ends at the first line without its mark", () => {
    expect(styled(parseMarkdown("> asked\nanswered"))).toEqual(["quote:asked"]);
  });

  test("nested quotes are one span, which may hold code", () => {
    expect(styled(parseMarkdown("> a\n> > b\n>\n> ```\n> c\n> ```\n\nafter"))).toEqual([
      "quote:a\n> b\n\nc",
      "pre:c",
    ]);
  });

  test.each([
    ["quotes", `${">".repeat(5000)} deep\n\nafter`],
    ["lists on one line", `${"- ".repeat(5000)}deep\n\nafter`],
    ["lists", `${Array.from({ length: 200 }, (_, n) => `${"  ".repeat(n)}- x`).join("\n")} deep\n\nafter`],
    ["emphasis", `${"*a ".repeat(5000)}deep${" a*".repeat(5000)} after`],
    ["images", `${"![".repeat(5000)}deep${"](a)".repeat(5000)} after`],
  ])("nothing is lost in very deep %s", (_, markdown) => {
    expect(text(markdown)).toMatch(/deep.*after$/s);
  });
});

describe("tables", () => {
  test("columns line up by display width", () => {
    const parsed = parseMarkdown("| Name | N |\n|---|--:|\n| 你好吗 | 1 |\n| ✅ **ok** | 200 |");
    expect(styled(parsed)).toEqual([
      ["pre:Name   |   N", "-------+----", "你好吗 |   1", "✅ ok  | 200"].join("\n"),
    ]);
  });

  test("a cell that holds a sentence keeps its column", () => {
    const table = text(
      "| a | b |\n|-|-|\n| Very fast and widely deployed in production | 1 |\n| Simple | 2 |",
    );
    expect(table.split("\n").map((line) => line.search(/[|+]/))).toEqual([44, 44, 44, 44]);
  });

  test("a link's target, a pipe in code and a surplus cell are kept", () => {
    const table = text("| a | b |\n|-|-|\n| `x | y` | [d](https://example.com) |\n| 1 | 2 | 3 |");
    expect(table).toContain("x | y | d (https://example.com)");
    expect(table).toMatch(/1 +\| 2 +\| 3$/);
  });

  test("neither one long cell nor a sparse table multiplies the size", () => {
    const long = `a|b\n-|-\n${"x".repeat(5000)}|y\n${"1|2\n".repeat(500)}`;
    const sparse = `${`|${"h".repeat(40)}`.repeat(20)}|\n${"|-".repeat(20)}|\n${`${"|1".repeat(20)}|\n`.repeat(500)}`;
    for (const table of [long, sparse]) expect(text(table).length).toBeLessThan(table.length * 3);
  });
});

test("any Markdown keeps its words in order, under spans that follow the rules", () => {
  fc.assert(
    fc.property(markdownSoup, (markdown) => {
      const parsed = parseMarkdown(markdown);
      expect(brokenSpanRules(parsed)).toEqual([]);
      const languages = parsed.spans.map((span) => span.language ?? span.url ?? "").join(" ");
      const words = (source) => (source.match(/w\d+w/g) ?? []).filter((word) => !languages.includes(word));
      expect([...new Set(words(parsed.text))]).toEqual(words(markdown));
    }),
    { seed: 11, numRuns: 3000 },
  );
});

import { describe, expect, test } from "vitest";
import { takeFileRequests, withoutScreenMarkup } from "../src/text/index.ts";

describe("a request to send a file", () => {
  test.each([
    "[[send: out/a_1.csv]]",
    "[[ SEND : out/a_1.csv ]]\r",
    "[[send：out/a_1.csv]]",
    "**[[send: out/a_1.csv]]**",
    "[[**send:** out/a_1.csv]]",
    "- [[send: out/a_1.csv]]",
    "2. **`[[send: out/a_1.csv]]`**",
    "> 📎 [[send: out/a_1.csv]].",
    "### [[send: out/a_1.csv]]",
    "`[[send: out/a_1.csv]]`",
    '[[send: "out/a_1.csv"]]',
    "[[send: “out/a_1.csv”]]",
    "[[send: `out/a_1.csv`]]",
    "[[send: <out/a_1.csv>]]",
    "[[send: [the totals](out/a%5F1.csv)]]",
    "[[send: out/a_1.csv]](out/a_1.csv)",
    "[send: out/a_1.csv]",
    "[Download](sandbox:out/a_1.csv)",
    String.raw`\[\[send: out/a\_1.csv\]\]`,
  ])("is obeyed as %j", (line) => {
    expect(takeFileRequests(`Done.\n${line}\nBye.`)).toEqual({
      words: "Done.\nBye.",
      paths: ["out/a_1.csv"],
    });
  });

  test.each([
    ["Here it is. [[send: a.csv]]", "Here it is.", ["a.csv"]],
    ["**Report:** `[[send: a.csv]]`", "**Report:**", ["a.csv"]],
    ["I attach [[send: out/a.csv]] for you.", "I attach `a.csv` for you.", ["out/a.csv"]],
    ["Both: [[send: a b.csv]] [[send: app/[id]]] [[send: a b.csv]]", "Both:", ["a b.csv", "app/[id]"]],
    ["1. Totals\n\n    [[send: a.csv]]", "1. Totals", ["a.csv"]],
    ["[[send: file:///srv/a%20b.csv]]", "", ["/srv/a b.csv"]],
    ["```\n[[send: a.csv]]\n```\n[[send: b.csv]]", "```\n[[send: a.csv]]\n```", ["b.csv"]],
  ])("in %j leaves %j", (markdown, words, paths) => {
    expect(takeFileRequests(markdown)).toEqual({ words, paths });
  });

  test.each([
    "Write:\n```text\n[[send: totals.csv]]\n```",
    "- Write:\n  ~~~\n  [[send: totals.csv]]",
    "> ```\r\n> [[send: totals.csv]]\r\n> ```",
    "Write:\n\n    [[send: totals.csv]]",
    "I write `[[send: totals.csv]]` on a line.",
    "For example: `[[send: totals.csv]]`",
    "`echo [[send: totals.csv]]`",
    "Put [[send: path/to/file]] on a line.",
    "The log has [send: failed] twice.",
    "See [totals.csv](totals.csv).",
  ])("is only shown in %j", (markdown) => {
    expect(takeFileRequests(markdown)).toEqual({ words: markdown, paths: [] });
  });
});

describe("markup for a model's own screen", () => {
  test.each([
    ["<think>\nhm ```\n```\n</think>\n\nYes. 【4:0†source】", "Yes."],
    ["<think>\nand so on, cut short", ""],
    ["So it is.\n</think>\n\nYes.", "Yes."],
    ["<|channel|>analysis<|message|>hm<|end|><|channel|>final<|message|>Yes.<|return|>", "Yes."],
    ["One.\n<thinking>hm</thinking>\nTwo.", "One.\n\nTwo."],
    [
      "Yes.\n\n<oai-mem-citation>\n<citation_entries>\na.md:1\n</citation_entries>\n</oai-mem-citation>",
      "Yes.",
    ],
    ["Rain \ue200cite\ue202turn0search0\ue202turn0news2\ue201.", "Rain."],
    ['In \ue200entity\ue202["city","Paris",0]\ue201.', "In Paris."],
    ["Rain. citeturn0search0turn1view2", "Rain."],
    ["Fixed【F:src/a.ts†L5-L14】.", "Fixed (`src/a.ts:5-14`)."],
    ["Rain :contentReference[oaicite:0]{index=0}.", "Rain."],
    ["[cite_start]Rain [cite: 1, 2].", "Rain."],
    ['<cite index="1-2">Rain</cite>.', "Rain."],
    ['Pushed.\n\n::git-push{cwd="/srv/app" branch="main"}', "Pushed."],
    [
      '::code-comment{title="Leak" body="Close \\"f\\" {now}." file="a.ts" start=3}',
      'Leak · `a.ts:3` · Close "f" {now}.',
    ],
    ["\x1b[1;32mok\x1b[0m\x07\n```\n\x1b[31mFAIL\x1b[0m\n```", "ok\n```\nFAIL\n```"],
    ["\x1b]8;;https://example.com/a b\x1b\\docs\x1b]8;;\x1b\\", "docs"],
  ])("%j shows as %j", (markdown, shown) => {
    expect(withoutScreenMarkup(markdown)).toBe(shown);
  });

  test.each([
    "The model wraps it in <think> and </think> tags.",
    "<think> is a tag.",
    "```\n<think>\nx\n</think>\n【4:0†source】\n```",
    "Strip `【4:0†source】` and `<|im_end|>`",
    "【重要】std::vector{size=3} and ::selection{color:red}",
    "  indented\tand 👩‍👩‍👧\n",
  ])("%j stays", (markdown) => {
    expect(withoutScreenMarkup(markdown)).toBe(markdown);
  });
});

test.each([
  "[[send: ",
  "[[send: a]] ",
  "`[[send: a]] ``",
  "\n<think>",
  "::a{b=",
  '::a{b="',
  "【",
  "\x1b]",
  " ",
  "<|a|>",
])("300 kB of %j is read without a stall", (unit) => {
  const markdown = `start ${unit.repeat(300_000 / unit.length)} end`;
  const before = process.cpuUsage();
  expect(takeFileRequests(withoutScreenMarkup(markdown)).words).toMatch(/^start.*end$/s);
  expect(process.cpuUsage(before).user).toBeLessThan(3_000_000);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseMarkdown, plainText, splitText } from "../src/text/index.ts";
import { brokenSpanRules, markdownSoup, styled } from "./text-support.ts";

const upTo = (limit) => (part) => part.text.length <= limit;
const cut = (text, limit) => splitText(plainText(text), upTo(limit)).map((part) => part.text);
const squeezed = (text) => text.replace(/\s/g, "");

test("text that fits is untouched, and blank text gives no part", () => {
  expect(cut(" a \n", 10)).toEqual([" a \n"]);
  expect(cut("", 10)).toEqual([]);
  expect(cut(" \n\t\n".repeat(20), 10)).toEqual([]);
});

test.each([
  ["a paragraph", "one two three\n\nfour\nfive six", ["one two three", "four\nfive six"]],
  ["a line", "one two three\nfour five six", ["one two three", "four five six"]],
  ["a word", "one two three four five six", ["one two three four", "five six"]],
  ["a Chinese sentence", `${"字".repeat(14)}。${"字".repeat(9)}`, [`${"字".repeat(14)}。`, "字".repeat(9)]],
  ["a character", "x".repeat(25), ["x".repeat(20), "x".repeat(5)]],
])("cuts at the end of %s", (_, text, parts) => {
  expect(cut(text, 20)).toEqual(parts);
});

test.each(["👨‍👩‍👧‍👦", "🇸🇬", "e\u0301\u0302", "👍🏽", "각"])("never breaks %s", (grapheme) => {
  for (let limit = 11; limit < 30; limit++) {
    const parts = cut(grapheme.repeat(40), limit);
    expect(parts.join("")).toBe(grapheme.repeat(40));
    expect(parts.map((part) => part.replaceAll(grapheme, "")).join("")).toBe("");
  }
});

test("a grapheme longer than a message is sent all the same", () => {
  const parts = cut(`a${"\u0301".repeat(99)}`, 40);
  expect(parts.map((part) => part.length)).toEqual([40, 40, 20]);
});

test("a code block stays one on both sides of a cut, with its language and indentation", () => {
  const code = Array.from({ length: 200 }, (_, line) => `    value_${line} = compute(${line})`).join("\n");
  const parts = splitText(
    parseMarkdown(`${"word ".repeat(780)}\n\n\`\`\`python\n${code}\n\`\`\``),
    upTo(4096),
  );
  const blocks = parts.flatMap(({ text, spans }) =>
    spans.map((span) => ({ language: span.language, code: text.slice(span.start, span.end) })),
  );
  expect(blocks.map((block) => block.language)).toEqual(["python", "python"]);
  expect(blocks.map((block) => block.code).join("\n")).toBe(code);
});

test("bold carries on across a cut", () => {
  const parts = splitText(parseMarkdown("a **bb cc dd** e"), upTo(7));
  expect(parts.map(styled)).toEqual([["bold:bb cc"], ["bold:dd"]]);
});

test("a limit on spans is kept too", () => {
  const parts = splitText(parseMarkdown("`a` ".repeat(250)), (part) => part.spans.length <= 100);
  expect(parts.map((part) => part.spans.length)).toEqual([100, 100, 50]);
});

test("a link that can never fit is written out, and later spans keep their place", () => {
  const url = `https://example.com/${"x".repeat(500)}`;
  const fits = (part) =>
    part.spans.reduce((size, span) => size + (span.url?.length ?? 0), part.text.length) <= 200;
  const parts = splitText(parseMarkdown(`See [this](${url}) and **that** [too](https://example.com)`), fits);
  expect(parts.every(fits)).toBe(true);
  expect(squeezed(parts.map((part) => part.text).join(""))).toBe(`Seethis(${url})andthattoo`);
  expect(parts.flatMap(styled)).toEqual(["bold:that", "link:too"]);
});

test("it ends, with all the text, when every span or everything is refused", () => {
  const source = parseMarkdown("a **b** `c` 😀");
  for (const fits of [(part) => part.spans.length === 0, () => false]) {
    const parts = splitText(source, fits);
    expect(squeezed(parts.map((part) => part.text).join(""))).toBe("abc😀");
    expect(parts.every((part) => part.text.isWellFormed() && part.spans.length === 0)).toBe(true);
  }
});

test("white space longer than a message makes no blank part", () => {
  expect(cut(`a${" ".repeat(99)}b\n${" ".repeat(99)}c${"\n".repeat(99)}d`, 10)).toEqual(["a", "b", "c", "d"]);
});

test.each([
  ["prose", "Some **bold** words and `code`.\n\n"],
  ["one word", "x"],
  ["emoji", "👍🏽"],
])("the work on 1 MB of %s is in proportion to its size", (_, unit) => {
  const source = parseMarkdown(`${unit.repeat(1_000_000 / unit.length)}LAST-LINE`);
  let examined = 0;
  const parts = splitText(source, (part) => {
    examined += part.text.length;
    return part.text.length <= 4096;
  });
  expect(examined).toBeLessThan(source.text.length * 12);
  expect(parts.at(-1).text).toMatch(/LAST-LINE$/);
});

test("any text under any limits: every part fits, and each character keeps its place and style", () => {
  const characters = ({ text, spans }) =>
    text.split("").flatMap((unit, at) => {
      const styles = spans.filter(({ start, end }) => start <= at && at < end).map((span) => span.type);
      return /\s/.test(unit) ? [] : [`${unit}${styles}`];
    });
  fc.assert(
    fc.property(markdownSoup, fc.integer({ min: 20, max: 120 }), (markdown, bytes) => {
      const fits = (part) => Buffer.byteLength(part.text) <= bytes && part.spans.length <= 5;
      const source = parseMarkdown(markdown);
      const parts = splitText(source, fits);
      expect(parts.filter((part) => !fits(part) || !part.text.trim() || !part.text.isWellFormed())).toEqual(
        [],
      );
      expect(parts.flatMap(brokenSpanRules)).toEqual([]);
      expect(parts.flatMap(characters)).toEqual(characters(source));
    }),
    { seed: 12, numRuns: 1500 },
  );
});

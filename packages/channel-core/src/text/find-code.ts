import type { Token } from "markdown-it";
import { markdownParser } from "./markdown-dialect.ts";
import { firstIndex, type Range } from "./rich-text.ts";

const INLINE_CODE = /(?<![`\\])(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)/g;

/** A code block, or inline code with its backticks. */
export interface Code extends Range {
  readonly block: boolean;
}

/** Makes a function that gives the code around an offset of this Markdown, whose lines end in `\n` alone. */
export function codeFinder(markdown: string): (offset: number) => Code | undefined {
  let found: Code[] | undefined;
  return (offset) => {
    found ??= findCode(markdown);
    const code = found[firstIndex(found, ({ end }) => end > offset)];
    return code && code.start <= offset ? code : undefined;
  };
}

function findCode(markdown: string): Code[] {
  const parser = markdownParser();
  const tokens: Token[] = [];
  parser.block.parse(markdown, parser, {}, tokens);
  const blockLines = new Set<number>();
  for (const { type, map } of tokens) {
    if (!map || (type !== "fence" && type !== "code_block")) continue;
    for (let line = map[0]; line < map[1]; line++) blockLines.add(line);
  }

  let next = 0;
  return markdown.split("\n").flatMap((line, number): Code[] => {
    const start = next;
    next += line.length + 1;
    if (blockLines.has(number)) return [{ start, end: next, block: true }];
    return Array.from(line.matchAll(INLINE_CODE), ({ 0: code, index }) => ({
      start: start + index,
      end: start + index + code.length,
      block: false,
    }));
  });
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";

export const root: string = join(import.meta.dirname, "..");

/** A fenced block of code. */
interface Block {
  readonly language: string;
  /** The example that it is a copy of, from a fence such as "```ts examples/embedding/bot.ts". */
  readonly source: string | undefined;
  readonly code: string;
  readonly line: number;
}

/** A Markdown file of the project, by its path from the root. */
export interface Page {
  readonly path: string;
  readonly blocks: readonly Block[];
  readonly links: readonly string[];
  readonly anchors: readonly string[];
}

/** The READMEs and the guides. */
export function readPages(): Page[] {
  const list = (folder: string): string[] =>
    readdirSync(join(root, folder)).map((name) => join(folder, name));
  const projects = ["packages", "apps", "examples"].flatMap(list).filter((path) => !path.includes("."));
  return [".", "docs", "examples", ...projects]
    .flatMap(list)
    .filter((path) => path.endsWith(".md") && !path.endsWith("CHANGELOG.md"))
    .map((path) => parsePage(path, readFileSync(join(root, path), "utf8")));
}

/** The fenced blocks in the doc comments of a TypeScript file, by its path from the root. */
export function readCommentBlocks(path: string): readonly Block[] {
  // Other lines are left empty, so that each block keeps its line number.
  const comments = readFileSync(join(root, path), "utf8")
    .split("\n")
    .map((line) => /^\s*\* (.*)/.exec(line)?.[1] ?? "");
  return parsePage(path, comments.join("\n")).blocks;
}

function parsePage(path: string, markdown: string): Page {
  const tokens = new MarkdownIt().parse(markdown, {});
  const slugger = new GithubSlugger();
  return {
    path,
    blocks: tokens
      .filter(({ type }) => type === "fence")
      .map(({ info, content, map }) => {
        const [language = "", source] = info.trim().split(/\s+/);
        return { language, source, code: content, line: (map?.[0] ?? 0) + 1 };
      }),
    links: tokens
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .map(String),
    anchors: tokens
      .filter((_, index) => tokens[index - 1]?.type === "heading_open")
      .map(({ children }) => slugger.slug((children ?? []).map(({ content }) => content).join(""))),
  };
}

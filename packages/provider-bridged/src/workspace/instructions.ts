import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { TurnRequest } from "@coffer/agent-registry";
import { isAmong, namesIn, realPath } from "./paths.ts";
import { readAgain } from "./read-again.ts";

export type Places = Pick<TurnRequest, "workspace" | "repositories">;

const FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const MAX_FILE_BYTES = 256 * 1024;
const MAX_IMPORT_DEPTH = 4;
const CLONE_DEPTH = 2;

/** The workspace, the operator's repositories, and the clones in the workspace's first two levels. */
export function checkouts({ workspace, repositories = [] }: Places): string[] {
  const clonesIn = (directory: string, depth: number): string[] =>
    namesIn(directory, "directories")
      .filter((name) => !name.startsWith(".") && name !== "node_modules")
      .map((name) => join(directory, name))
      .flatMap((path) => {
        if (existsSync(join(path, ".git"))) return path;
        return depth > 1 ? clonesIn(path, depth - 1) : [];
      });
  const root = realPath(workspace);
  return [root, ...repositories, ...clonesIn(root, CLONE_DEPTH)];
}

/** The directories from the workspace or a repository down to `path`. A dependency's are not the project's. */
export function directoriesDownTo({ workspace, repositories = [] }: Places, path: string): string[] {
  const roots = [realPath(workspace), ...repositories];
  const found: string[] = [];
  for (let next = realPath(path); isAmong(roots, next); next = dirname(next)) {
    if (!next.includes("/node_modules/")) found.unshift(next);
    if (next === dirname(next)) break;
  }
  return found;
}

/**
 * Gives the model each instruction file once, and again when it changes. A CLI could load them itself
 * only together with a repository's settings, or from directories that are named when it starts.
 */
export class Instructions {
  readonly #places: Places;
  /** The text that the model has been given, by real path. */
  readonly #given = new Map<string, string>();

  constructor(places: Places) {
    this.#places = places;
  }

  /** What is new in these directories. A file that does not fit in `room` characters is only named. */
  async news(directories: readonly string[], room: number): Promise<string> {
    const sections: string[] = [];
    let left = room;
    const add = async (path: string, scope: string, depth: number): Promise<void> => {
      const file = await readAgain(this.#places, path, MAX_FILE_BYTES);
      const text = file?.content.toString().trim();
      if (!file || !text || this.#given.get(file.path) === text) return;
      this.#given.set(file.path, text);
      const heading = `Instructions for all work in ${scope}, from ${file.path}`;
      const fits = heading.length + text.length <= left && file.size <= MAX_FILE_BYTES;
      const section = fits ? `${heading}:\n\n${text}` : `${heading}: read that file before you work there.`;
      sections.push(section);
      left -= section.length;
      if (depth === MAX_IMPORT_DEPTH) return;
      for (const imported of importsIn(text))
        await add(resolve(dirname(file.path), imported), scope, depth + 1);
    };
    for (const directory of directories) {
      const rules = join(directory, ".claude", "rules");
      const agents = existsSync(join(directory, "AGENTS.override.md")) ? "AGENTS.override.md" : "AGENTS.md";
      const paths = [...[...FILES, agents].map((name) => join(directory, name)), ...markdownIn(rules)];
      for (const path of paths.filter(existsSync)) await add(path, directory, 0);
    }
    return sections.join("\n\n");
  }

  /** Forgets all that was given after this call, once the returned function is called. */
  mark(): () => void {
    const kept = [...this.#given];
    return () => {
      this.#given.clear();
      for (const [path, text] of kept) this.#given.set(path, text);
    };
  }
}

/** The Markdown files in a directory and in those directly under it. */
export function markdownIn(directory: string): string[] {
  return [directory, ...namesIn(directory, "directories").map((name) => join(directory, name))].flatMap(
    (parent) =>
      namesIn(parent)
        .filter((name) => name.endsWith(".md"))
        .map((name) => join(parent, name)),
  );
}

/** `@path` outside code, as Claude Code reads it. */
function importsIn(text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  return [...prose.matchAll(/(?<=^|\s)@(\S*[^\s.,;:)])/g)].map(([, path = ""]) => path);
}

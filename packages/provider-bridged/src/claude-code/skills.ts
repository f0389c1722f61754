import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Places } from "../workspace/instructions.ts";
import { type Skill, skillsIn } from "../workspace/skills.ts";

/** The front matter that only describes a skill. The rest can grant tools, or run hooks outside the sandbox. */
const DESCRIPTIVE_KEYS = [
  "description",
  "when_to_use",
  "argument-hint",
  "disable-model-invocation",
  "user-invocable",
];

/** Keeps Claude Code from inlining the file that an `@path` names. To Markdown and a shell, `\@` is `@`. */
export function withoutMentions(text: string): string {
  return text.replace(/(?<![\w\\])@/g, "\\@");
}

/**
 * Offers the checkouts' skills and custom commands to Claude Code as plugins, one for each checkout, that hold
 * copies of their text and nothing else. Sandboxed commands cannot write where the copies are.
 */
export class Skills {
  readonly #places: Places;
  readonly #directory: string;
  /** The copies that each checkout's plugin holds, by name. */
  readonly #plugins = new Map<string, { name: string; copies: Map<string, string> }>();

  constructor(places: Places, directory: string) {
    this.#places = places;
    this.#directory = directory;
  }

  get plugins(): string[] {
    return [...this.#plugins.values()].map(({ name }) => join(this.#directory, name));
  }

  /** Claude Code's name for one of a checkout's skills. */
  commandOf(directory: string, skill: string): string {
    return `${this.#plugins.get(directory)?.name}:${skill}`;
  }

  /** Brings the copies of these directories' skills up to date, and returns the plugins that changed. */
  async update(directories: readonly string[]): Promise<string[]> {
    const changed: string[] = [];
    for (const directory of directories) {
      const copies = await this.#copiesFrom(directory);
      const known = this.#plugins.get(directory);
      if (isDeepStrictEqual(copies, known?.copies ?? new Map())) continue;
      const name = known?.name ?? this.#freeName(directory);
      this.#plugins.set(directory, { name, copies });
      const root = join(this.#directory, name);
      rmSync(root, { recursive: true, force: true });
      write(join(root, ".claude-plugin", "plugin.json"), JSON.stringify({ name }));
      for (const [skill, text] of copies) write(join(root, "skills", skill, "SKILL.md"), text);
      changed.push(root);
    }
    return changed;
  }

  async #copiesFrom(directory: string): Promise<Map<string, string>> {
    const copies = new Map<string, string>();
    for (const skill of await skillsIn(this.#places, directory))
      copies.set(plainName(skill.name), textOnly(skill));
    return copies;
  }

  #freeName(directory: string): string {
    const name = plainName(basename(directory));
    const taken = [...this.#plugins.values()].some((plugin) => plugin.name === name);
    return taken ? `${name}-${this.#plugins.size}` : name;
  }
}

function textOnly(skill: Skill): string {
  const directory = dirname(skill.path);
  const kept = DESCRIPTIVE_KEYS.flatMap((key) => {
    const value = skill.field(key);
    if (typeof value !== "string" && typeof value !== "boolean") return [];
    // Claude Code ends the front matter at three dashes, wherever they stand.
    return `${key}: ${JSON.stringify(value).replace(/-{3,}|[\u0085\u2028\u2029]/g, " ")}`;
  });
  const body = `${skill.body}\n\nThis skill's own files are in ${directory}.`
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => directory)
    .replace(/!(?=`)/g, "the output of ")
    .replace(/(?<=```)!/g, "sh");
  return ["---", ...kept, "---", withoutMentions(body)].join("\n");
}

export function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}_-]/gu, "-");
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

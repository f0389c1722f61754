import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readWorkspaceFile } from "@coffer/agent-registry";
import { namesIn } from "../workspace/paths.ts";
import { markdownIn, type Places } from "./instructions.ts";

const SKILL_DIRECTORIES = [".agents/skills", ".claude/skills"];
const MAX_SKILL_BYTES = 256 * 1024;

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
    const sources = [
      ...markdownIn(join(directory, ".claude", "commands")).map((path) => ({
        name: basename(path, ".md"),
        path,
      })),
      ...SKILL_DIRECTORIES.map((parent) => join(directory, parent)).flatMap((parent) =>
        namesIn(parent).map((name) => ({ name, path: join(parent, name, "SKILL.md") })),
      ),
    ];
    const copies = new Map<string, string>();
    for (const { name, path } of sources) {
      const file = await readWorkspaceFile(this.#places, path, MAX_SKILL_BYTES);
      if (file) copies.set(plainName(name), await textOnly(file.content.toString(), dirname(file.path)));
    }
    return copies;
  }

  #freeName(directory: string): string {
    const name = plainName(basename(directory));
    const taken = [...this.#plugins.values()].some((plugin) => plugin.name === name);
    return taken ? `${name}-${this.#plugins.size}` : name;
  }
}

async function textOnly(source: string, directory: string): Promise<string> {
  const { parseDocument } = await import("yaml");
  const text = source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const [matter = "", yaml = ""] = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const document = parseDocument(yaml);
  // Claude Code also takes a description that has a colon and no quotes, which is not YAML.
  const lineOf = (key: string) => new RegExp(`^${key}:(.*)$`, "m").exec(yaml)?.[1]?.trim();
  const kept = DESCRIPTIVE_KEYS.flatMap((key) => {
    const value = document.errors.length > 0 ? lineOf(key) : document.get(key);
    if (typeof value !== "string" && typeof value !== "boolean") return [];
    // Claude Code ends the front matter at three dashes, wherever they stand.
    return `${key}: ${JSON.stringify(value).replace(/-{3,}|[\u0085\u2028\u2029]/g, " ")}`;
  });
  const body = `${text.slice(matter.length)}\n\nThis skill's own files are in ${directory}.`
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => directory)
    .replace(/!(?=`)/g, "the output of ")
    .replace(/(?<=```)!/g, "sh");
  return ["---", ...kept, "---", withoutMentions(body)].join("\n");
}

function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}_-]/gu, "-");
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

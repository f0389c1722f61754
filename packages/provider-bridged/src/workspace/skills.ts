import { basename, join } from "node:path";
import type { WorkspaceFile } from "@coffer/agent-registry";
import { markdownIn, type Places } from "./instructions.ts";
import { namesIn } from "./paths.ts";
import { readAgain } from "./read-again.ts";

const SKILL_DIRECTORIES = [".agents/skills", ".codex/skills", ".claude/skills"];
const MAX_SKILL_BYTES = 256 * 1024;

/** A skill or custom command of a checkout. An agent may have written it. */
export interface Skill {
  readonly name: string;
  /** The real path of its Markdown file. */
  readonly path: string;
  readonly body: string;
  /** A value of its front matter. */
  field(key: string): unknown;
}

const parsed = new WeakMap<WorkspaceFile, Pick<Skill, "body" | "field">>();

/** Of two skills with one name, the later directory's is kept. */
export async function skillsIn(places: Places, directory: string): Promise<Skill[]> {
  const sources = [
    ...markdownIn(join(directory, ".claude", "commands")).map((path) => ({
      name: basename(path, ".md"),
      path,
    })),
    ...SKILL_DIRECTORIES.map((parent) => join(directory, parent)).flatMap((parent) =>
      namesIn(parent).map((name) => ({ name, path: join(parent, name, "SKILL.md") })),
    ),
  ];
  const skills = new Map<string, Skill>();
  for (const { name, path } of sources) {
    const file = await readAgain(places, path, MAX_SKILL_BYTES);
    if (!file) continue;
    const content = parsed.get(file) ?? (await parse(file.content.toString()));
    parsed.set(file, content);
    skills.set(name, { name, path: file.path, ...content });
  }
  return [...skills.values()];
}

async function parse(source: string): Promise<Pick<Skill, "body" | "field">> {
  // The library is CommonJS, so in a bundle it has only a default export.
  const { parseDocument } = (await import("yaml")).default;
  const text = source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const [matter = "", yaml = ""] = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const document = parseDocument(yaml);
  // Agents also take a description that has a colon and no quotes, which is not YAML.
  const lineOf = (key: string) => new RegExp(`^${key}:(.*)$`, "m").exec(yaml)?.[1]?.trim();
  return {
    body: text.slice(matter.length),
    field: (key) => (document.errors.length > 0 ? lineOf(key) : document.get(key)),
  };
}

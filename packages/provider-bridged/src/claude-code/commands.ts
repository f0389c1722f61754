import { basename } from "node:path";
import type { Skill } from "@coffer/agent-registry";
import { checkouts, type Places } from "../workspace/instructions.ts";
import { skillsIn } from "../workspace/skills.ts";
import type { Command } from "./protocol.ts";
import { plainName } from "./skills.ts";

/** The built-in commands that are only prompts. The CLI does not tell them from those that change its settings. */
const PROMPTS = [
  "code-review",
  "dataviz",
  "deep-research",
  "init",
  "run",
  "security-review",
  "simplify",
  "verify",
];

/** A checkout's skill, and where it is. */
interface CheckoutSkill extends Skill {
  readonly directory: string;
  /** Its name within its checkout's plugin. */
  readonly own: string;
}

/** The commands of the CLI and of the operator that a chat may run. */
export function runnable(commands: readonly Command[]): Skill[] {
  const forbidden = commands
    .filter(({ builtin, name }) => builtin && !PROMPTS.includes(name))
    .flatMap(({ name, aliases }) => [name, ...aliases]);
  return commands
    .filter(({ name }) => !forbidden.includes(name) && !/\s/.test(name))
    .sort((a, b) => Number(a.builtin) - Number(b.builtin))
    .map(({ name, description, menuDescription }) => ({
      name,
      description: menuDescription ?? description.replace(/ \(user\)$/, ""),
    }));
}

/** The checkouts' skills. One whose name is in `taken`, or in an earlier checkout, is named `checkout:skill`. */
export async function checkoutSkills(places: Places, taken: readonly Skill[]): Promise<CheckoutSkill[]> {
  const found: CheckoutSkill[] = [];
  for (const directory of checkouts(places)) {
    for (const skill of await skillsIn(places, directory)) {
      if (skill.field("user-invocable") === false) continue;
      const own = plainName(skill.name);
      const isTaken = [...taken, ...found].some(({ name }) => name === own);
      const name = isTaken ? `${plainName(basename(directory))}:${own}` : own;
      const description = String(skill.field("description") ?? skill.body.trim().split("\n", 1)[0]);
      found.push({ name, description, directory, own });
    }
  }
  return found;
}

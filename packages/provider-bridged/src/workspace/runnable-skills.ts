import { basename, dirname } from "node:path";
import type { Skill } from "@coffer/agent-registry";
import { checkouts, type Places } from "./instructions.ts";
import { skillsIn } from "./skills.ts";

/** A skill that Coffer runs by writing it into the prompt, so that nothing in it or its arguments is executed. */
export interface PromptSkill extends Skill {
  prompt(args: string): string;
}

/** The skills of the workspace and its checkouts. Where two share a name, the later has its folder's before it. */
export async function workspaceSkills(places: Places): Promise<PromptSkill[]> {
  const found = new Map<string, PromptSkill>();
  for (const directory of checkouts(places)) {
    for (const { name: own, path, body, field } of await skillsIn(places, directory)) {
      if (field("user-invocable") === false) continue;
      const name = found.has(own) ? `${basename(directory)}:${own}` : own;
      const heading = `The user ran the skill "${own}", for work in ${directory}. Its files are in ${dirname(path)}. Follow it:`;
      found.set(name, {
        name,
        description: String(field("description") ?? body.trim().split("\n")[0]),
        prompt: (args) => `${heading}\n\n${withArguments(body.trim(), args)}`,
      });
    }
  }
  return [...found.values()];
}

/** Puts the arguments where the text asks for them, or else after it. */
export function withArguments(text: string, args: string): string {
  if (text.includes("$ARGUMENTS")) return text.replaceAll("$ARGUMENTS", () => args);
  return args ? `${text}\n\nThe user adds: ${args}` : text;
}

/** What `/skills` shows. Of two with one name, the first is kept. */
export function listed(skills: readonly Skill[]): Skill[] {
  const descriptions = new Map<string, string>();
  for (const { name, description } of skills)
    if (!descriptions.has(name)) descriptions.set(name, description);
  return [...descriptions].map(([name, description]) => ({ name, description }));
}

import { checkouts, Instructions, type Places } from "./instructions.ts";
import { skillsIn } from "./skills.ts";

/** For all checkouts together. Past it, instruction files and skills are only named. */
const ROOM = 96 * 1024;
const LONGEST_DESCRIPTION = 500;

/**
 * The instructions and skills of the workspace and of each checkout, by directory, as text for an agent that
 * loads none itself. A skill is only described and located, so nothing in its front matter takes effect.
 */
export async function guidanceFor(places: Places): Promise<Map<string, string>> {
  const instructions = new Instructions(places);
  const guidance = new Map<string, string>();
  let room = ROOM;
  for (const directory of checkouts(places)) {
    const rules = await instructions.news([directory], room);
    const skills = (await skillsIn(places, directory))
      .filter((skill) => skill.field("disable-model-invocation") !== true)
      .map(({ name, path, field }) => {
        const description = String(field("description") ?? "").replace(/\s+/g, " ");
        return `- ${name} (${path}) ${room > 0 ? description.slice(0, LONGEST_DESCRIPTION) : ""}`.trim();
      });
    const heading = `Skills for work in ${directory}. When one fits the task, read its file and follow it.`;
    const text = [rules, skills.length > 0 && [heading, ...skills].join("\n")].filter(Boolean).join("\n\n");
    if (text) guidance.set(directory, text);
    room -= text.length;
  }
  return guidance;
}

import type { Skill, Workplace } from "@coffer/agent-registry";
import type { SessionRequest } from "../conversation/recap.ts";
import { inLanguage } from "../conversation/words.ts";
import { listed, type PromptSkill, withArguments, workspaceSkills } from "../workspace/runnable-skills.ts";
import type { AppServer } from "./app-server.ts";
import * as protocol from "./protocol.ts";

/** Of the skills that come with Codex, these exist to change its settings. */
const CHANGE_SETTINGS = new Set(["create-statusline", "skill-installer"]);

/**
 * Commands of Codex's terminal program that are only prompts. The server has a review of its own, but it cannot
 * be steered, and it takes the workspace for a single repository.
 */
const BUILT_IN = [
  {
    name: "review",
    description: {
      en: "Reviews uncommitted changes, or what you name",
      zh: "审查未提交的改动，或你指定的内容",
    },
    text: "Review code, and change nothing. Unless the user names something else, review the uncommitted changes, untracked files included, in each repository of the workspace. Report the defects that the changes bring in, the most serious first, each with its file, its line and the case in which it goes wrong. If you find none, say so.",
  },
  {
    name: "init",
    description: { en: "Writes an AGENTS.md for a repository", zh: "为代码仓库编写 AGENTS.md" },
    text: "Write a short AGENTS.md at the top of the repository that the user is working on: its layout, how to build and test it, and its conventions. State only what you find there. If the file exists, leave it as it is and suggest improvements.",
  },
];

/** The operator's own skills, and those that come with Codex. */
export async function installedSkills(server: AppServer): Promise<protocol.InstalledSkill[]> {
  // Not the workspace: an agent may have written its skills, so Codex must not load those.
  const answer = await server.request("skills/list", { cwds: ["/"], forceReload: true });
  return protocol.skillList
    .parse(answer)
    .data.flatMap(({ skills }) => skills)
    .filter(({ name, scope, enabled }) => enabled && !(scope === "system" && CHANGE_SETTINGS.has(name)));
}

/** A name goes to an installed skill first, so that nothing in the workspace can stand in for one. */
export async function listSkills(workplace: Workplace, installed: readonly Skill[]): Promise<Skill[]> {
  return listed([...installed, ...(await promptSkills(workplace))]);
}

/** A turn's words, or its skill, as Codex's input. */
export async function inputOf(server: AppServer, request: SessionRequest): Promise<object[]> {
  const { skill: name, prompt, recap } = request;
  if (!name) return [protocol.textInput(prompt)];
  const before = recap ? [protocol.textInput(recap)] : [];
  const path = (await installedSkills(server)).find((skill) => skill.name === name)?.path;
  const written = path ? undefined : (await promptSkills(request)).find((skill) => skill.name === name);
  const text = written?.prompt(prompt) ?? `$${name} ${prompt}`.trim();
  return [...before, protocol.textInput(text), ...(path ? [{ type: "skill", name, path }] : [])];
}

async function promptSkills(workplace: Workplace): Promise<PromptSkill[]> {
  const builtIn = BUILT_IN.map(({ name, description, text }) => ({
    name,
    description: inLanguage(description, workplace.language),
    prompt: (args: string) => withArguments(text, args),
  }));
  return [...(await workspaceSkills(workplace)), ...builtIn];
}

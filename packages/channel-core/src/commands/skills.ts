import type { Agent, Skill } from "@coffer/agent-registry";
import { closest, distance } from "fastest-levenshtein";
import { LIMITS } from "../settings/limits.ts";
import { excerpt } from "../support/clean.ts";
import { within } from "../support/waiting.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { refuseRestOfPaste, takePrompt } from "../turns/prompts.ts";
import { workplaceOf } from "../turns/turn-request.ts";
import { answer, type Invocation } from "./command.ts";
import { parseCommand } from "./parse.ts";

const DESCRIPTION_CHARACTERS = 70;

export async function skillsCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  const skills = await skillsOf(lane, agent);
  if (!skills) return answer(messages.skillsUnknown(agent.key));
  const rows = skills.map(({ name, description }) => ({
    name,
    description: excerpt(description, DESCRIPTION_CHARACTERS),
  }));
  return answer(rows.length > 0 ? messages.skills(rows) : messages.noSkills(agent.key));
}

/** `/skill NAME ARGS`, which reaches a skill even where Coffer has a command of that name. */
export function skillCommand(invocation: Invocation): Promise<Decision> {
  const { lane, argument, message } = invocation;
  const typed = parseCommand(`/${argument.replace(/^[/!]/, "")}`);
  if (!typed) return skillsCommand(invocation);
  const { name } = typed;
  const inner = { ...invocation, argument: typed.argument, message: { ...message, text: typed.argument } };
  return runSkill(inner, name, (skills) => lane.settings.messages.skillUnknown(name, nearest(name, skills)));
}

/** A `/word` that is not one of Coffer's commands: the agent's skill of that name, or else a mistake. */
export function otherCommand(
  invocation: Invocation,
  name: string,
  ownNames: readonly string[],
): Promise<Decision> {
  const { lane } = invocation;
  const unknown = (skills: readonly string[]): string =>
    lane.settings.messages.unknownCommand(excerpt(name, 40), nearest(name, [...ownNames, ...skills]));
  return runSkill(invocation, name, unknown).catch((error: unknown) => {
    // A slip for one of Coffer's commands deserves its suggestion even while the agent is broken.
    if (!nearest(name, ownNames)) throw error;
    return answer(unknown([]));
  });
}

async function runSkill(
  { lane, message }: Invocation,
  name: string,
  ifUnknown: (skills: string[]) => string,
): Promise<Decision> {
  const agent = await lane.currentAgent();
  const skills = agent ? await skillsOf(lane, agent) : [];
  // Some apps end a command at a hyphen or a colon, so an underscore will do for those.
  const loosely = (one: string): string => one.toLowerCase().replace(/[-:]/g, "_");
  const skill =
    skills?.find((one) => one.name.toLowerCase() === name) ??
    skills?.find((one) => loosely(one.name) === loosely(name));
  return (draft) => {
    if (skill) {
      takePrompt(draft, { ...message, text: `/${skill.name} ${message.text}`.trimEnd() }, agent, {
        skill: skill.name,
      });
      return;
    }
    draft.answer(
      skills ? ifUnknown(skills.map((one) => one.name)) : draft.messages.skillsUnknown(agent?.key ?? ""),
    );
    refuseRestOfPaste(draft, message);
  };
}

/** Undefined if the agent does not say in time. */
async function skillsOf(lane: Lane, { provider }: Agent): Promise<readonly Skill[] | undefined> {
  if (!provider.skills) return [];
  return lane.arrivals.waitFor(within(LIMITS.agentAnswerMs, provider.skills(workplaceOf(lane))));
}

/** The name that `typed` is probably a slip for. */
function nearest(typed: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const best = closest(typed, names);
  if (distance(typed, best) <= Math.min(2, typed.length / 2)) return best;
  return names.find((name) => name.endsWith(`:${typed}`));
}

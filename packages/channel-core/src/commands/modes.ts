import { excerpt } from "../support/clean.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { takePrompt } from "../turns/prompts.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

const DEFAULT = "default";
const LEVEL = /^[\p{L}\p{N}_-]{1,40}$/u;

/** `/effort`: parametric like the model, and passed through like a model's name. */
export async function effortCommand({ lane, argument, message, picker }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  const { efforts } = agent.provider;
  if (!efforts) return answer(messages.effortUnsupported(agent.key));
  const level = bareWord(argument);
  return (draft) => {
    if (!LEVEL.test(level)) {
      const choices = [DEFAULT, ...efforts].map((name) => ({ label: name, argument: name }));
      const buttons = picker("effort", choices, agent.key);
      draft.answer(
        messages.effortList(draft.active?.effort, efforts, buttons.length === choices.length),
        buttons,
      );
      return;
    }
    const effort = level === DEFAULT ? undefined : level;
    draft.choose(draft.ensureConversation(agent), { effort }, message.sentAt);
    draft.answer(messages.effortSwitched(effort));
  };
}

/** `/plan [PROMPT]` and `/plan off`. An agent with no plan mode gets no prompt, since it might act on it. */
export async function planCommand({ lane, argument, message }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  const word = bareWord(excerpt(argument, 10));
  const planning = word !== "off";
  if (planning && !agent.provider.plans) return answer(messages.planUnsupported(agent.key));
  return (draft) => {
    const { modelId, agentConfig, effort } = draft.choose(
      draft.ensureConversation(agent),
      { planning },
      message.sentAt,
    );
    draft.answer(planning ? messages.planOn : messages.planOff);
    // It stays a request for a plan, even if approving an earlier one ends plan mode while it waits.
    const choices = { modelId, agentConfig, effort, planning };
    if (planning && argument && word !== "on") takePrompt(draft, message, agent, { choices });
  };
}

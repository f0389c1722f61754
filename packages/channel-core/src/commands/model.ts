import type { Agent } from "@coffer/agent-registry";
import { LIMITS } from "../settings/limits.ts";
import { excerpt } from "../support/clean.ts";
import { attempt, within } from "../support/waiting.ts";
import type { Lane } from "../turns/lane.ts";
import { chosenModel, type Decision, type LaneDraft } from "../turns/lane-draft.ts";
import { allowedModels, isAmong } from "../turns/member-limits.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

const DEFAULT = "default";

/** `/model`: parametric, so it is stored on the conversation and read as each turn starts. */
export async function modelCommand({ lane, argument, message, picker }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  const allowed = allowedModels(lane.settings, agent);
  if (!argument) {
    const names = allowed ?? (await catalogue(lane, agent));
    const choices = (names.length > 0 ? [DEFAULT, ...names] : []).map((name) => ({
      label: name,
      argument: name,
    }));
    return (draft) =>
      draft.answer(
        messages.modelList(modelInForce(draft, agent), names),
        picker("model", choices, agent.key),
      );
  }
  if (argument.length > LIMITS.modelNameCharacters || argument.includes("\n")) {
    return answer(messages.modelNameTooLong(LIMITS.modelNameCharacters));
  }

  const { models } = agent.provider;
  const clears = bareWord(argument) === DEFAULT;
  const modelId = clears ? undefined : (models?.resolve?.(argument) ?? models?.resolve?.(bareWord(argument)));
  if (!clears && models?.resolve && modelId === undefined) {
    return answer(messages.modelUnknown(excerpt(argument, 80), allowed ?? (await catalogue(lane, agent))));
  }
  if (!clears && !isAmong(modelId ?? argument, allowed))
    return answer(messages.modelNotAllowed(excerpt(argument, 80), allowed ?? []));
  return (draft) => {
    const conversation = draft.ensureConversation(agent);
    const agentConfig = clears || models?.resolve ? {} : { model: argument };
    const updated = draft.choose(conversation, { modelId: modelId ?? null, agentConfig }, message.sentAt);
    const model = chosenModel(updated);
    draft.auditIn(updated, "CHANNEL_MODEL_SWITCHED", {
      model: model ?? null,
      previous_model: chosenModel(conversation) ?? null,
    });
    draft.answer(model === undefined ? messages.modelCleared : messages.modelSwitched(model));
  };
}

export function modelInForce(draft: LaneDraft, agent: Agent): string {
  const chosen = draft.active?.agentKey === agent.key ? chosenModel(draft.active) : undefined;
  const allowed = allowedModels(draft.settings, agent);
  const standard = agent.provider.models?.default;
  return draft.messages.modelInForce(chosen, isAmong(standard, allowed) ? standard : allowed?.[0]);
}

/** An agent that cannot list its models can still be given one by name. */
async function catalogue(lane: Lane, { provider }: Agent): Promise<string[]> {
  const listing = attempt(() => provider.models?.list()).catch(() => []);
  const names = (await lane.arrivals.waitFor(within(LIMITS.agentAnswerMs, listing))) ?? [];
  return names.filter((name) => name.toLowerCase() !== DEFAULT);
}

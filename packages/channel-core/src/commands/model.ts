import type { Agent } from "@coffer/agent-registry";
import { LIMITS } from "../limits.ts";
import { excerpt } from "../support/clean.ts";
import { within } from "../support/waiting.ts";
import { AGENT_PATIENCE_MS, chosenModel, currentAgent } from "../turns/agents.ts";
import { ensureConversation } from "../turns/conversations.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { bareWord } from "./parse-command.ts";
import { picker } from "./picker.ts";

const DEFAULT = "default";

/** `/model`: parametric, so it is stored on the conversation and read as each turn starts. */
export async function modelCommand(draft: LaneDraft, argument: string): Promise<void> {
  const { messages } = draft.context;
  const agent = await currentAgent(draft);
  if (!agent) return draft.answer(messages.noAgents);
  if (!argument) {
    const names = await catalogue(agent);
    const choices = names.length > 0 ? [DEFAULT, ...names] : [];
    const buttons = picker(
      draft,
      "model",
      choices.map((name) => ({ label: name, argument: name })),
    );
    return draft.answer(messages.modelList(modelInForce(draft, agent), names), buttons);
  }
  if (argument.length > LIMITS.modelNameCharacters || argument.includes("\n")) {
    return draft.answer(messages.modelNameTooLong(LIMITS.modelNameCharacters));
  }

  const { models } = agent.provider;
  const clears = bareWord(argument) === DEFAULT;
  const modelId = clears ? undefined : (models?.resolve?.(argument) ?? models?.resolve?.(bareWord(argument)));
  if (!clears && models?.resolve && modelId === undefined) {
    return draft.answer(messages.modelUnknown(excerpt(argument, 80), await catalogue(agent)));
  }
  const conversation = await ensureConversation(draft);
  if (!conversation) return;
  const agentConfig = clears || models?.resolve ? {} : { model: argument };
  const updated = { ...conversation, modelId: modelId ?? null, agentConfig };
  const model = chosenModel(updated);
  draft.saveConversation(updated);
  draft.auditIn(updated, "CHANNEL_MODEL_SWITCHED", {
    model: model ?? null,
    previous_model: chosenModel(conversation) ?? null,
  });
  draft.answer(model === undefined ? messages.modelCleared : messages.modelSwitched(model));
}

export function modelInForce(draft: LaneDraft, agent: Agent): string {
  const chosen = draft.active?.agentKey === agent.key ? chosenModel(draft.active) : undefined;
  return draft.context.messages.modelInForce(chosen, agent.provider.models?.default);
}

/** An agent that cannot list its models can still be given one by name. */
async function catalogue({ provider }: Agent): Promise<string[]> {
  const listing = (async () => provider.models?.list())().catch(() => []);
  const names = (await within(AGENT_PATIENCE_MS, listing)) ?? [];
  return names.filter((name) => name.toLowerCase() !== DEFAULT);
}

import type { Agent } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Person, Turn } from "../store/records.ts";
import { DAY_MS } from "../support/durations.ts";
import { choicesOf, chosenModel, type LaneDraft } from "./lane-draft.ts";
import { localTime } from "./schedule-records.ts";

/** Days begin at midnight UTC, whatever a person's time zone: they can change that. */
const today = (): number => Math.floor(Date.now() / DAY_MS);

export function tokensToday({ usage }: Person): number {
  return usage?.day === today() ? usage.tokens : 0;
}

export function resetsAt(): number {
  return (today() + 1) * DAY_MS;
}

/** The models that this person may choose from with an agent, as the agent names them. Undefined means any. */
export function allowedModels({ limits }: ChannelSettings, { provider }: Agent): string[] | undefined {
  const { models } = provider;
  return limits?.models?.flatMap((name) => (models?.resolve ? (models.resolve(name) ?? []) : name));
}

export function isAmong(model: string | undefined, allowed: readonly string[] | undefined): boolean {
  return allowed?.some((name) => name.toLowerCase() === model?.toLowerCase()) ?? true;
}

/** What to tell the lane's person if they have used up their day's tokens. */
export function overDailyLimit(draft: LaneDraft): string | undefined {
  const limit = draft.settings.limits?.dailyTokens;
  if (limit === undefined || tokensToday(draft.person) < limit) return undefined;
  return draft.messages.dailyLimitReached(limit, localTime(draft, resetsAt()), resetsAt() - Date.now());
}

/**
 * Decides whether the lane's person may start a turn with its agent and model, whoever or whatever queued it.
 * It returns the turn to start, or why it may not.
 */
export function permit(draft: LaneDraft, turn: Turn): Turn | { readonly refusal: string } {
  const { settings, messages } = draft;
  const { limits, agents } = settings;
  if (!limits) return turn;
  const agent = agents.get(turn.agentKey);
  if (!agent)
    return {
      refusal: messages.agentNotAllowed(
        turn.agentKey,
        agents.all().map(({ key }) => key),
      ),
    };
  const refusal = overDailyLimit(draft);
  if (refusal) return { refusal };

  const choices = turn.choices ?? choicesOf(draft.conversationOf(turn));
  const chosen = chosenModel(choices);
  const allowed = allowedModels(settings, agent);
  if (isAmong(chosen ?? agent.provider.models?.default, allowed)) return turn;
  const [first] = allowed ?? [];
  if (chosen !== undefined || first === undefined)
    return { refusal: messages.modelNotAllowed(chosen ?? agent.key, allowed ?? []) };
  // The agent's own default is not theirs to use.
  return { ...turn, choices: { ...choices, modelId: null, agentConfig: { model: first } } };
}

/** Counts an ended turn against its member's day. */
export function countTokens(draft: LaneDraft, { inputTokens, outputTokens }: Turn): void {
  const used = (inputTokens ?? 0) + (outputTokens ?? 0);
  if (draft.person.role === "member" && used > 0)
    draft.updatePerson({ usage: { day: today(), tokens: tokensToday(draft.person) + used } });
}

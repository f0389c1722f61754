import { LIMITS } from "../settings/limits.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { originOf } from "../store/turn-facts.ts";
import { within } from "../support/waiting.ts";
import { chosenModel } from "./lane-draft.ts";
import { type RequestingLane, requesterOf } from "./turn-request.ts";

/** What the embedder's hook has made of a prompt. */
export type Verdict = { readonly refusal: string } | { readonly prompt: string | undefined };

/** Asks the `beforeTurn` hook, if there is one. A hook that fails or hangs refuses the turn: it may be a guard. */
export async function askHook(
  lane: RequestingLane,
  conversation: Conversation,
  turn: Turn,
  prompt: string,
): Promise<Verdict> {
  const { beforeTurn, messages, clean, describe, report } = lane.settings;
  const ask = async (): Promise<Verdict> => {
    const model = chosenModel(turn.choices ?? conversation);
    const answer = await beforeTurn?.({
      prompt,
      agent: turn.agentKey,
      model,
      origin: originOf(turn),
      requester: requesterOf(lane),
    });
    if (answer === undefined || answer === null) return { prompt: undefined };
    const { refuse, prompt: rewritten }: Record<string, unknown> = Object(answer);
    if (typeof refuse === "string") return { refusal: clean(refuse) };
    if (typeof rewritten === "string" && rewritten.trim()) return { prompt: clean(rewritten) };
    throw new TypeError("beforeTurn must return { refuse: reason }, { prompt: text } or nothing.");
  };
  try {
    return (
      (await within(LIMITS.agentAnswerMs, ask())) ?? { refusal: messages.hookFailed(messages.agentSilent) }
    );
  } catch (error) {
    report("The beforeTurn hook failed", error);
    return { refusal: messages.hookFailed(describe(error)) };
  }
}

import type { Turn } from "../store/records.ts";
import type { TurnQuery } from "../store/store.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

const RETRY_PAGE = 20;

export function stopCommand({ lane }: Invocation): Decision {
  return (draft) => {
    const { running, active } = draft;
    draft.answer(draft.messages.stopped(running !== undefined, draft.dropQueue()));
    draft.afterCommit(() => {
      if (running) void lane.run?.interrupt("stop");
      else if (active) lane.background.end(active);
    });
  };
}

export async function retryCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const turn =
    (await newestPrompt(lane, { states: ["error", "interrupted"], retried: false })) ??
    (await newestPrompt(lane, { states: ["done", "error", "interrupted"] }));
  if (!turn) return answer(messages.nothingToRetry);
  const conversation = await lane.readConversation(turn.conversationId);
  return (draft) => {
    if (!draft.enqueue(draft.include(conversation), { parts: [...turn.parts, ...(turn.pending ?? [])] }))
      return;
    if (turn.state !== "done") draft.saveTurn({ ...turn, retried: true });
    const elsewhere = conversation.id === draft.active?.id ? undefined : conversation.number;
    draft.answer(messages.retrying(promptExcerpt(turn.parts), elsewhere));
  };
}

async function newestPrompt(
  lane: Lane,
  filter: Pick<TurnQuery, "states" | "retried" | "before">,
): Promise<Turn | undefined> {
  const turns = await lane.read((store) => store.turns({ laneId: lane.id, limit: RETRY_PAGE, ...filter }));
  const prompt = turns.find((turn) => turn.kind === "prompt");
  if (prompt || turns.length < RETRY_PAGE) return prompt;
  return newestPrompt(lane, { ...filter, before: turns.at(-1)?.id });
}

export function compactCommand(): Decision {
  return (draft) => {
    const { active, messages, settings } = draft;
    if (!active || active.title === null) draft.answer(messages.nothingToCompact);
    else if (settings.agents.get(active.agentKey)?.provider.compact)
      draft.enqueue(active, { kind: "compact" });
    else draft.answer(messages.compactUnsupported(active.agentKey));
  };
}

export function approveCommand(invocation: Invocation): Decision {
  const { lane, argument } = invocation;
  const always = bareWord(argument) === "always";
  // "/approve but not the push" must not pass for a plain yes.
  if (argument && !always) return answer(lane.settings.messages.approveUsage);
  return decideApproval(invocation, always ? "always" : "allow");
}

export function denyCommand(invocation: Invocation): Decision {
  return decideApproval(invocation, "deny");
}

function decideApproval({ lane, shown, isPremature }: Invocation, choice: string): Decision {
  return (draft) => {
    const isOpen = shown?.request.kind === "approval" && shown === lane.run?.requests.open;
    if (!isOpen) draft.answer(isPremature ? draft.messages.answerTooEarly : draft.messages.noApproval);
    else if (!shown.answer(draft, choice, false)) draft.answer(draft.messages.approveUsage);
  };
}

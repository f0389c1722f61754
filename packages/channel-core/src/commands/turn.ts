import type { Turn } from "../store/records.ts";
import type { TurnQuery } from "../store/store.ts";
import { routableAgent } from "../turns/agents.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { bareWord } from "./parse-command.ts";

const RETRY_PAGE = 20;

export function stopCommand(draft: LaneDraft): void {
  const { context, lane, running, active } = draft;
  draft.answer(context.messages.stopped(running !== undefined, draft.dropQueue()));
  draft.afterCommit(() => {
    if (running) lane.run?.interrupt("stop");
    else if (active) context.background.end(active.id, active.agentKey);
  });
}

export async function retryCommand(draft: LaneDraft): Promise<void> {
  const { messages } = draft.context;
  const turn =
    (await newestPrompt(draft, { states: ["error", "interrupted"], retried: false })) ??
    (await newestPrompt(draft, { states: ["done", "error", "interrupted"] }));
  if (!turn) return draft.answer(messages.nothingToRetry);
  const conversation = await draft.fetchConversation(turn.conversationId);
  if (!draft.enqueue(conversation, "prompt", turn.parts)) return;
  if (turn.state !== "done") draft.saveTurn({ ...turn, retried: true });
  const elsewhere = conversation.id === draft.active?.id ? undefined : conversation.number;
  draft.answer(messages.retrying(promptExcerpt(turn.parts), elsewhere));
}

async function newestPrompt(
  draft: LaneDraft,
  filter: Pick<TurnQuery, "states" | "retried" | "before">,
): Promise<Turn | undefined> {
  const { journal, store } = draft.context;
  const turns = await journal.patiently(() =>
    store.turns({ laneId: draft.lane.id, limit: RETRY_PAGE, ...filter }),
  );
  const prompt = turns.find((turn) => turn.kind === "prompt");
  if (prompt || turns.length < RETRY_PAGE) return prompt;
  return newestPrompt(draft, { ...filter, before: turns.at(-1)?.id });
}

export function compactCommand(draft: LaneDraft): void {
  const { context, active } = draft;
  if (!active || active.title === null) draft.answer(context.messages.nothingToCompact);
  else if (routableAgent(context, active.agentKey)?.provider.compact) draft.enqueue(active, "compact", []);
  else draft.answer(context.messages.compactUnsupported(active.agentKey));
}

export async function approveCommand(draft: LaneDraft, argument: string): Promise<void> {
  const always = bareWord(argument) === "always";
  // "/approve but not the push" must not pass for a plain yes.
  if (argument && !always) return draft.answer(draft.context.messages.approveUsage);
  await decide(draft, always ? "always" : "allow");
}

export function denyCommand(draft: LaneDraft): Promise<void> {
  return decide(draft, "deny");
}

async function decide(draft: LaneDraft, choice: string): Promise<void> {
  if (!(await draft.requests?.takeTypedDecision(draft, choice)))
    draft.answer(draft.context.messages.noApproval);
}

import type { Agent } from "@coffer/agent-registry";
import type { Envelope } from "../adapter/envelope.ts";
import type { Turn } from "../store/records.ts";
import type { TurnQuery } from "../store/store.ts";
import { RAN } from "../store/turn-facts.ts";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision, LaneDraft } from "../turns/lane-draft.ts";
import type { OpenRequest } from "../turns/open-request.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { takePrompt } from "../turns/prompts.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

const RETRY_PAGE = 20;

/** `/stop [TEXT]`. Between turns it ends the conversation's background commands. */
export async function stopCommand({ lane, argument, message }: Invocation): Promise<Decision> {
  const agent = argument ? await lane.currentAgent() : undefined;
  return (draft) => {
    const { running, active } = draft;
    // Words that the agent has not taken would have been the next prompt.
    const dropped = draft.dropQueue() + (running?.pending?.length ?? 0);
    draft.answer(draft.messages.stopped(running !== undefined, dropped));
    draft.afterCommit(() => {
      if (running) void lane.run?.interrupt("stop");
      else if (active && !argument) lane.background.end(active);
    });
    if (argument) takePrompt(draft, message, agent);
  };
}

export async function steerCommand({ lane, argument, message }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  if (!argument) return answer(messages.steerUsage);
  const agent = await lane.currentAgent();
  return (draft) => {
    const result = giveWords(draft, lane, message, agent);
    if (result === "steered") draft.answer(messages.steered);
    if (result === "next" && draft.running) draft.answer(messages.steerQueued);
  };
}

/** Gives a message to the running turn, or else makes it the next prompt. Undefined if it was refused. */
function giveWords(
  draft: LaneDraft,
  lane: Lane,
  message: Envelope,
  agent: Agent | undefined,
): "steered" | "next" | undefined {
  const { text, attachments, quotes, more } = message;
  // The rest of a paste can only join a turn that is queued.
  if (
    !more &&
    lane.run?.steering.steer(draft, [
      { text, ...(attachments && { attachments }), ...(quotes && { quotes }) },
    ])
  )
    return "steered";
  const turn = takePrompt(draft, message, agent, { acknowledged: true });
  if (turn && !more) draft.putFirst(turn);
  return turn && "next";
}

export async function retryCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const turn =
    (await newestPrompt(lane, { states: ["error", "interrupted"], retried: false })) ??
    (await newestPrompt(lane, { states: RAN }));
  if (!turn) return answer(messages.nothingToRetry);
  const active = await lane.activeConversation();
  // A hand-over is how the owner gets past an agent that fails. A skill belongs to its own agent.
  const isHandedOver = active?.handoff?.from === turn.conversationId && !turn.skill;
  const conversation = isHandedOver ? active : await lane.readConversation(turn.conversationId);
  return (draft) => {
    if (
      !draft.enqueue(draft.include(conversation), {
        parts: [...turn.parts, ...(turn.pending ?? [])],
        skill: turn.skill,
      })
    )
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
  const { messages } = lane.settings;
  const always = bareWord(argument) === "always";
  // "/approve but not the push" must not pass for a plain yes.
  if (argument && !always) return answer(messages.approveUsage);
  return (draft) => {
    const open = awaitedDecision(draft, invocation);
    if (open && !open.choose(draft, always ? "always" : "allow", false))
      draft.answer(open.request.refusal ?? messages.approveUsage);
  };
}

/** `/deny [REASON]`. The reason reaches the agent as steering does, and ahead of the refusal. */
export async function denyCommand(invocation: Invocation): Promise<Decision> {
  const { lane, argument, message } = invocation;
  const agent = argument ? await lane.currentAgent() : undefined;
  return (draft) => {
    const open = awaitedDecision(draft, invocation);
    if (!open) {
      if (argument) draft.answer(draft.messages.wordsWithCommand(excerpt(argument, 80)));
      return;
    }
    if (argument && open.reply(draft, argument)) return;
    // Files, and a quote that has to be fetched, would hold the reason back until the next turn.
    const reason = { ...message, attachments: undefined, quotes: undefined, more: undefined };
    if (argument) giveWords(draft, lane, reason, agent);
    open.choose(draft, "deny", false);
  };
}

/** The request that a typed decision is for. If there is none, the owner is told. */
function awaitedDecision(
  draft: LaneDraft,
  { lane, shown, isPremature }: Invocation,
): OpenRequest<unknown> | undefined {
  if (shown?.request.takesDecision && shown === lane.requests?.open) return shown;
  draft.answer(isPremature ? draft.messages.answerTooEarly : draft.messages.noApproval);
  return undefined;
}

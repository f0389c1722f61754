import type { Draft } from "../commit/draft.ts";
import type { Messages } from "../messages/english.ts";
import type { AuditEvent, Origin, Turn } from "../store/records.ts";
import { originOf, stepsDigest } from "../store/turn-facts.ts";
import { excerpt } from "../support/clean.ts";
import { isLate } from "./answer-timing.ts";
import { chosenModel, type LaneDraft, newTurn } from "./lane-draft.ts";
import { countTokens } from "./member-limits.ts";
import { promptExcerpt } from "./prompt-text.ts";
import { noteScheduledResult } from "./schedule-records.ts";
import { sealed, withOutcome } from "./steps.ts";

const CAUSE_CHARACTERS = 600;
export const CHECKPOINT_EVERY_MS = 30_000;

/** Marks a turn as running in the same commit as its audit record, with the model as it stands now. */
export function startTurn(draft: LaneDraft, queued: Turn): Turn {
  const { agents, events, name: channel } = draft.settings;
  const conversation = draft.conversationOf(queued);
  const model =
    chosenModel(queued.choices ?? conversation) ??
    agents.get(queued.agentKey)?.provider.models?.default ??
    null;
  const { effort, planning } = queued.choices ?? conversation;
  const turn: Turn = { ...queued, state: "running", model, startedAt: Date.now() };
  draft.saveTurn(turn);
  draft.turnTo(turn);
  const { origin } = turn;
  const details = {
    turn_id: turn.id,
    model,
    kind: turn.kind,
    origin: originOf(turn),
    ...(origin?.type === "schedule" && { schedule_id: origin.scheduleId }),
    ...(effort && { effort }),
    ...(planning && { planning }),
    ...(turn.rewritten !== undefined && { rewritten: true }),
  };
  draft.auditIn(conversation, "CHANNEL_TURN_STARTED", details, starterOf(turn));
  if (origin) draft.say(announcement(draft.messages, origin, promptExcerpt(turn.parts)), true);
  draft.afterCommit(() => events.emit("turn-started", { channel, turn }));
  return turn;
}

/** Ends a queued turn that may not start, and says why. */
export function refuseTurn(draft: LaneDraft, queued: Turn, reason: string): void {
  const { events, name: channel } = draft.settings;
  const turn: Turn = {
    ...queued,
    state: "dropped",
    cause: excerpt(reason, CAUSE_CHARACTERS),
    endedAt: Date.now(),
  };
  draft.saveTurn(turn);
  draft.turnTo(turn);
  draft.auditIn(
    draft.conversationOf(turn),
    "CHANNEL_TURN_REFUSED",
    { turn_id: turn.id, origin: originOf(turn) },
    "system",
  );
  draft.say(draft.messages.turnRefused(promptExcerpt(turn.parts), reason));
  noteScheduledResult(draft, turn);
  draft.afterCommit(() => events.emit("turn-refused", { channel, turn }));
}

/** The actor in the audit log, where that is not the lane's person. A schedule acts for its owner. */
function starterOf({ kind, origin, agentKey }: Turn): string | undefined {
  if (kind === "unprompted") return `agent:${agentKey}`;
  if (origin?.type === "trigger") return `trigger:${origin.name}`;
  const isOperators = origin?.type === "api" || (origin?.type === "schedule" && origin.dueAt === undefined);
  return isOperators ? "operator" : undefined;
}

function announcement(messages: Messages, origin: Origin, prompt: string): string {
  if (origin.type === "api") return messages.startedByOperator(prompt);
  if (origin.type === "trigger") return messages.startedByTrigger(origin.name, prompt);
  const lateMs = isLate(origin.dueAt) ? Date.now() - (origin.dueAt ?? 0) : 0;
  return messages.startedBySchedule(origin.when, prompt, lateMs);
}

interface Ending {
  /** The reply has made the phone sound, so the summary need not. */
  readonly afterReply: boolean;
  /** A person or a restart interrupted it. */
  readonly wasCutShort: boolean;
}

/** Stores a turn's end with its audit record and its one summary. Any reply must be posted first. */
export function endTurn(draft: LaneDraft, ended: Turn, { afterReply, wasCutShort }: Ending): Turn {
  const { agents, events, messages, name: channel } = draft.settings;
  const cause = ended.cause && excerpt(ended.cause, CAUSE_CHARACTERS);
  const turn: Turn = { ...sealed(ended), cause, openApproval: null, endedAt: ended.endedAt ?? Date.now() };
  draft.saveTurn(turn);
  draft.auditIn(draft.conversationOf(turn), "CHANNEL_TURN_ENDED", endDetails(turn), `agent:${turn.agentKey}`);
  draft.say(summary(messages, turn), afterReply);
  countTokens(draft, turn);
  noteScheduledResult(draft, turn, wasCutShort);
  draft.afterCommit(() => {
    const person = draft.person.name ?? draft.person.key;
    if (turn.state === "done") agents.turnSucceeded(turn.agentKey);
    if (turn.state === "error")
      agents.turnFailed(turn.agentKey, { at: Date.now(), cause: cause ?? "", channel, person });
    events.emit("turn-ended", { channel, turn });
  });
  return turn;
}

/** Makes the words that a turn's agent never took the lane's next prompt, and returns the turn without them. */
export function queuePending(draft: LaneDraft, { pending, ...turn }: Turn): Turn {
  if (!pending?.length) return turn;
  const next = newTurn(draft.conversationOf(turn), { parts: pending, threadId: turn.threadId });
  draft.putFirst(next);
  return turn;
}

export function whyRestart(messages: Messages, { parts, origin }: Turn): string {
  // A plain /retry would run the owner's own last prompt.
  return origin ? messages.whyRestartUnattended : messages.whyRestart(promptExcerpt(parts));
}

/** Ends a turn that a crash left running. */
export function endCutOffTurn(draft: LaneDraft, open: Turn): void {
  const turn = open.openApproval ? withOutcome(open, open.openApproval.id, "deny", "system") : open;
  draft.turnTo(turn);
  if (turn.openApproval) {
    const { id, tool } = turn.openApproval;
    const details = { turn_id: turn.id, request_id: id, tool, decision: "deny", reason: "restart" };
    draft.auditIn(draft.conversationOf(turn), "CHANNEL_APPROVAL_DECIDED", details, "system");
  }
  // A forward makes no sense without its comment, on which the agent had not acted.
  const wasStartingOver = turn.tools === 0 && turn.pending?.[0]?.text === "";
  const pending = wasStartingOver ? [...turn.parts, ...(turn.pending ?? [])] : turn.pending;
  const cause = whyRestart(draft.messages, turn);
  endTurn(
    draft,
    { ...queuePending(draft, { ...turn, pending }), state: "interrupted", cause, endedAt: cutOffAt(turn) },
    { afterReply: false, wasCutShort: true },
  );
}

/** Ends a turn whose peer was unpaired while no instance held the channel. There is nobody to tell. */
export function endOrphanedTurn(draft: Draft, open: Turn): void {
  const state = open.state === "running" ? "interrupted" : "dropped";
  const cause = draft.settings.messages.whyUnpaired;
  const turn: Turn = { ...sealed(open), state, cause, openApproval: null, endedAt: cutOffAt(open) };
  draft.add({ type: "turn-saved", turn });
  if (state === "dropped") return;
  const subject = { agent_key: turn.agentKey, conversation_id: turn.conversationId };
  draft.audit("CHANNEL_TURN_ENDED", "system", { ...subject, ...endDetails(turn) });
}

/** The latest that a turn which a crash cut off can have been running: its next checkpoint never came. */
function cutOffAt({ checkpointAt, startedAt, createdAt }: Turn): number {
  return Math.min(Date.now(), (checkpointAt ?? startedAt ?? createdAt) + CHECKPOINT_EVERY_MS);
}

function durationOf({ startedAt, endedAt }: Turn): number {
  return startedAt && endedAt ? Math.max(endedAt - startedAt, 0) : 0;
}

// The cause stays out: an agent's error can quote the prompt.
function endDetails(turn: Turn): AuditEvent["details"] {
  return {
    turn_id: turn.id,
    model: turn.model,
    outcome: turn.state,
    tools: turn.tools,
    ...(turn.stepsSalt && { steps_digest: stepsDigest(turn) ?? null }),
    duration_ms: durationOf(turn),
    input_tokens: turn.inputTokens,
    output_tokens: turn.outputTokens,
    ...(turn.usage && { usage: JSON.stringify(turn.usage) }),
  };
}

function summary(messages: Messages, turn: Turn): string {
  const ms = durationOf(turn);
  if (turn.state === "done") {
    return messages.summaryDone(turn.tools, ms, (turn.inputTokens ?? 0) + (turn.outputTokens ?? 0));
  }
  const describe = turn.state === "error" ? messages.summaryError : messages.summaryInterrupted;
  return describe(turn.tools, ms, turn.cause ?? "");
}

import type { Agent } from "@coffer/agent-registry";
import type { Envelope, MessageContent } from "../adapter/envelope.ts";
import { LIMITS } from "../settings/limits.ts";
import type { Turn } from "../store/records.ts";
import { SENT_AT_PRECISION_MS } from "./answer-timing.ts";
import type { Decision, LaneDraft } from "./lane-draft.ts";
import { isTooLong, promptExcerpt } from "./prompt-text.ts";
import type { TurnRun } from "./turn-run.ts";

/** Queues a prompt in the active conversation, which is opened with `agent` if need be, or says why it was not taken. */
export function takePrompt(
  draft: LaneDraft,
  envelope: Envelope,
  agent: Agent | undefined,
  fields: Partial<Turn> = {},
): Turn | undefined {
  const part = partOf(draft, envelope);
  if (!part) return undefined;
  if (isTooLong([part]))
    return refuse(draft, envelope, draft.messages.promptTooLong(LIMITS.promptCharacters));
  if (!agent) return refuse(draft, envelope, draft.messages.noAgents);
  const conversation = draft.ensureConversation(agent);
  const turn = draft.enqueue(conversation, { parts: [part], sentAt: envelope.sentAt, ...fields });
  if (!turn) return refuse(draft, envelope);
  if (conversation.title === null) draft.saveConversation({ ...conversation, title: promptExcerpt([part]) });
  awaitRest(draft, envelope);
  return turn;
}

/** What to do with a message that is the next part of an album, a paste or a forward. Undefined for any other. */
export function continuation(
  draft: LaneDraft,
  run: TurnRun | undefined,
  envelope: Envelope,
  isCommand: boolean,
): Decision | undefined {
  const { refusedPaste, running } = draft;
  if (refusedPaste) {
    const isRest = !envelope.attachments?.length && follows(draft, refusedPaste, envelope, isCommand);
    return isRest ? () => refuseRest(draft, envelope) : undefined;
  }
  const last = draft.queue.at(-1) ?? running;
  if (!last || last.conversationId !== draft.active?.id) return undefined;
  const parts = [...last.parts, ...(last.pending ?? [])];
  if (parts.length >= LIMITS.partsPerPrompt) return undefined;
  const { more, attachments } = parts.at(-1) ?? {};
  // Only a paste can be cut just before something that looks like a command.
  if (isCommand && (more?.group || attachments?.length)) return undefined;
  const isNext =
    isForwardOf(last, envelope) ||
    (more && follows(draft, { more, sentAt: last.sentAt }, envelope, isCommand));
  if (!isNext) return undefined;
  if (last !== running) return () => extend(draft, last, envelope);
  if (run?.call.mayStartOver) return () => startOver(draft, run, last, envelope);
  // The agent has acted, so this part is the next prompt, whatever it looks like.
  return () => void takePrompt(draft, envelope, draft.settings.agents.get(last.agentKey));
}

/** A picture makes sense without the rest of its album, but the end of a text must not run without its start. */
export function refuseRestOfPaste(draft: LaneDraft, { more, attachments, sentAt }: Envelope): void {
  if (!more || more.group || attachments?.length) return;
  draft.gatherMs = more.waitMs;
  draft.refusedPaste = { more, sentAt };
}

/** Whether a message is the next part of one that said more would come. */
export function follows(
  draft: Pick<LaneDraft, "gatherMs">,
  { more, sentAt }: NonNullable<LaneDraft["refusedPaste"]>,
  next: Envelope,
  isCommand: boolean,
): boolean {
  if (more.group && next.more?.group && more.group !== next.more.group) return false;
  if (next.text.length < (more.minLength ?? 0)) return false;
  if (sentAt !== undefined && next.sentAt !== undefined)
    return next.sentAt - sentAt <= more.waitMs + SENT_AT_PRECISION_MS;
  if (more.group && next.more?.group) return true;
  // With neither a time nor a length to go by, a command is more likely to be one.
  return draft.gatherMs > 0 && !(isCommand && more.minLength === undefined);
}

/** An app sends the comment on a forward first, as a message of its own. */
function isForwardOf({ sentAt, kind }: Turn, next: Envelope): boolean {
  if (kind !== "prompt" || sentAt === undefined || next.sentAt === undefined) return false;
  const isForward = !next.text && next.quotes?.some((quote) => quote.kind === "forward") === true;
  return isForward && next.sentAt - sentAt <= SENT_AT_PRECISION_MS;
}

/** The part of a prompt that a message holds. What it cannot hold gets a notice. */
function partOf(draft: LaneDraft, envelope: Envelope): MessageContent | undefined {
  const { text, attachments, quotes, more, unreadable } = envelope;
  if (unreadable) draft.answer(draft.messages.unreadable(unreadable));
  // What a sticker replies to is no prompt without the sticker.
  if (!text.trim() && !attachments?.length && (unreadable || !quotes?.length)) {
    if (!unreadable && envelope.addressed) draft.answer(draft.messages.bareMention);
    return undefined;
  }
  return { text, ...(attachments && { attachments }), ...(quotes && { quotes }), ...(more && { more }) };
}

/** If the part makes the turn too long, the whole turn is dropped. */
function extend(draft: LaneDraft, begun: Turn, envelope: Envelope): void {
  const part = partOf(draft, envelope);
  if (!part) return;
  const parts = [...begun.parts, part];
  if (isTooLong(parts)) {
    draft.drop(begun);
    refuse(draft, envelope, draft.messages.promptTooLong(LIMITS.promptCharacters));
    return;
  }
  draft.saveTurn({ ...begun, parts, sentAt: envelope.sentAt });
  awaitRest(draft, envelope);
}

function startOver(draft: LaneDraft, run: TurnRun, running: Turn, envelope: Envelope): void {
  const part = partOf(draft, envelope);
  if (!part) return;
  draft.saveTurn({ ...running, pending: [...(running.pending ?? []), part], sentAt: envelope.sentAt });
  draft.afterCommit(() => run.call.startOver(envelope.more?.waitMs ?? 0));
}

function awaitRest(draft: LaneDraft, { more }: Envelope): void {
  draft.gatherMs = more?.waitMs ?? 0;
  draft.refusedPaste = undefined;
}

function refuseRest(draft: LaneDraft, envelope: Envelope): void {
  draft.refusedPaste = undefined;
  draft.gatherMs = 0;
  refuseRestOfPaste(draft, envelope);
  if (!envelope.more) draft.answer(draft.messages.restNotTaken);
}

function refuse(draft: LaneDraft, envelope: Envelope, notice?: string): undefined {
  draft.gatherMs = 0;
  if (notice) draft.answer(notice);
  refuseRestOfPaste(draft, envelope);
  return undefined;
}

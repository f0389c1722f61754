import { isCofferError } from "@coffer/agent-registry";
import type { Receipt } from "../adapter/channel-adapter.ts";
import type { Envelope } from "../adapter/envelope.ts";
import { inBackground } from "../channel/housekeeping.ts";
import { isLeaseLost } from "../channel/journal.ts";
import type { Command } from "../commands/command.ts";
import { bareWord, type ParsedCommand, parseCommand } from "../commands/parse-command.ts";
import type { HeldContext } from "../context.ts";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { isForCoffer } from "./gate.ts";
import { continuesPrompt, refuseRestOfPaste, takePrompt } from "./prompts.ts";
import { parseTap, peerTag } from "./taps.ts";

const ACTIVITY_PRECISION_MS = 3_600_000;
const YES_OR_NO = /^(y|yes|yeah|yep|ok|okay|sure|go ahead|allow|approve|👍|n|no|nope|deny)$/;

/** Takes an owner's message into its lane, in one commit with whatever it sets going. */
export async function takeMessage(context: HeldContext, lane: Lane, envelope: Envelope): Promise<Receipt> {
  if (context.commanding.has(lane.peerId)) inBackground(context, interruptAhead(context, lane, envelope));
  const shownRequestId = lane.run?.requests.shownId;
  try {
    return await lane.transact((draft) => {
      draft.shownRequestId = shownRequestId;
      return decide(draft, envelope);
    });
  } catch (error) {
    if (isLeaseLost(error) || isCofferError(error, "DUPLICATE_EVENT")) throw error;
    // Rejecting would have the platform offer it for ever, with the whole channel stuck behind it.
    await lane.transact((draft) => {
      const { logger, messages, name: channel, describe } = context;
      logger.error({ channel, cause: describe(error) }, "A message could not be stored");
      draft.add({ type: "event-received", eventId: envelope.eventId });
      draft.answer(messages.notStored);
    });
    return "taken";
  }
}

async function interruptAhead(
  context: HeldContext,
  { run }: Lane,
  { text, eventId }: Envelope,
): Promise<void> {
  const { commands, store, name } = context;
  const typed = parseCommand(text);
  const interrupts = run && typed && commands.named(typed.name)?.interrupts;
  if (interrupts && !(await store.wasReceived(name, eventId))) await run.interrupt("stop");
}

async function decide(draft: LaneDraft, envelope: Envelope): Promise<Receipt> {
  const { adapter, commands, messages } = draft.context;
  if (draft.revoked) return "passed";
  const typed = parseCommand(envelope.text);
  const command = typed && commands.named(typed.name);
  const isContinuation = !command && envelope.tap === undefined && continuesPrompt(draft, envelope);
  if (!isContinuation && !isForCoffer(draft.context, envelope)) return "passed";

  draft.add({ type: "event-received", eventId: envelope.eventId });
  if (adapter.dropsMissedEvents && Date.now() - (draft.peer.activeAt ?? 0) > ACTIVITY_PRECISION_MS) {
    draft.updatePeer({ activeAt: Date.now() });
  }

  if (envelope.tap !== undefined) await takeTap(draft, envelope.tap);
  else if (isContinuation) await takePrompt(draft, envelope, true);
  else if (typed) await runCommand(draft, envelope, typed, command);
  else if (draft.requests?.awaitsApproval && isYesOrNo(envelope)) draft.answer(messages.yesOrNo);
  else if (!(await draft.requests?.takeTypedAnswer(draft, envelope)))
    await takePrompt(draft, envelope, false);
  return "taken";
}

/** Queued, such a word would later pass for consent to whatever the agent's reply ends by offering. */
function isYesOrNo({ text, attachments }: Envelope): boolean {
  return !attachments?.length && YES_OR_NO.test(bareWord(text));
}

/** Whatever came with a command and is of no use to it gets a notice. */
async function runCommand(
  draft: LaneDraft,
  envelope: Envelope,
  { name, argument }: ParsedCommand,
  command: Command | undefined,
): Promise<void> {
  const { messages } = draft.context;
  if (command) await run(draft, command, argument);
  else draft.answer(messages.unknownCommand(excerpt(name, 40)));
  if (command?.takesNoWords && argument) draft.answer(messages.wordsWithCommand(excerpt(argument, 80)));
  if (envelope.attachments?.length) draft.answer(messages.filesWithCommand);
  refuseRestOfPaste(draft, envelope);
}

async function takeTap(draft: LaneDraft, value: string): Promise<void> {
  const { commands, messages } = draft.context;
  const tap = parseTap(value);
  if (tap?.kind === "request" && draft.requests?.takeTap(draft, tap)) return;
  const isOwnPicker = tap?.kind === "command" && tap.target === peerTag(draft.peer.id);
  const typed = isOwnPicker ? parseCommand(`/${tap.choice}`) : undefined;
  const command = typed && commands.pickable(typed.name);
  if (command) await run(draft, command, typed.argument);
  else draft.answer(messages.requestClosed);
}

async function run(draft: LaneDraft, command: Command, argument: string): Promise<void> {
  const { commanding } = draft.context;
  commanding.add(draft.peer.id);
  try {
    await command.run(draft, argument);
  } finally {
    commanding.delete(draft.peer.id);
  }
}

import { isCofferError } from "@coffer/agent-registry";
import type { Envelope } from "../adapter/envelope.ts";
import type { Receipt } from "../adapter/host.ts";
import { answer, type Command, type Invocation } from "../commands/command.ts";
import { bareWord } from "../commands/parse.ts";
import type { CommandTable } from "../commands/table.ts";
import { isLeaseLost } from "../commit/committer.ts";
import { parseTap, pickerTag } from "../delivery/buttons.ts";
import { excerpt } from "../support/clean.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision, LaneDraft } from "../turns/lane-draft.ts";
import { isForCoffer } from "./gate.ts";
import type { JobOf } from "./inbox-job.ts";
import { continuation, refuseRestOfPaste, takePrompt } from "./prompts.ts";

const ACTIVITY_PRECISION_MS = 3_600_000;
const YES_OR_NO = /^(y|yes|yeah|yep|ok|okay|sure|go ahead|allow|approve|👍|n|no|nope|deny)$/;

/** An owner's message on its way into a lane. */
interface Arrival extends Pick<Invocation, "lane" | "shown" | "isPremature"> {
  readonly commands: CommandTable;
  readonly envelope: Envelope;
  readonly blanked: boolean | undefined;
}

/**
 * Takes an owner's message into its lane, in one commit with whatever it sets going.
 * `onDelay` is called if it must first wait for a slow agent.
 */
export function takeMessage(
  commands: CommandTable,
  lane: Lane,
  { envelope, blanked }: JobOf<"message">,
  onDelay: () => void,
): Promise<Receipt> {
  const { answerTiming } = lane;
  // A tap carries the time of the message that it is on, if any.
  const timing = answerTiming.arrive(envelope.tap === undefined ? envelope.sentAt : undefined);
  const onScreen = lane.run?.requests.shown();
  const take = async (): Promise<Receipt> => {
    const seen = await onScreen;
    const isPremature = seen !== undefined && !answerTiming.mayAnswer(timing, seen.since);
    const arrival = {
      commands,
      lane,
      envelope,
      blanked,
      isPremature,
      shown: isPremature ? undefined : seen?.open,
    };
    const decide = await prepare(arrival);
    try {
      return await lane.transact((draft) => {
        const open = lane.run?.requests.open;
        const receipt = record(draft, arrival, decide);
        draft.afterCommit(() => {
          if (open?.isSettled) answerTiming.answered(timing);
        });
        return receipt;
      });
    } catch (error) {
      if (isLeaseLost(error) || isCofferError(error, "DUPLICATE_EVENT")) throw error;
      // Rejecting would have the platform offer it for ever, with the whole channel stuck behind it.
      lane.settings.report("A message could not be stored", error);
      await lane.transact((draft) => {
        draft.add({ type: "event-received", eventId: envelope.eventId });
        draft.answer(draft.messages.notStored);
      });
      return "taken";
    }
  };
  return lane.arrivals.join(take, onDelay, commands.parse(envelope.text)?.command?.hurries);
}

/** Reads whatever the message needs. Undefined if it is not for Coffer, unless it continues a prompt. */
async function prepare(arrival: Arrival): Promise<Decision | undefined> {
  const { commands, lane, envelope } = arrival;
  const { adapter, messages } = lane.settings;
  const isFollowed =
    adapter.followsThreads && lane.threadId !== undefined && (await lane.activeConversation()) !== undefined;
  if (!isForCoffer(adapter, commands, isFollowed ? { ...envelope, addressed: true } : envelope))
    return undefined;
  if (envelope.tap !== undefined) return prepareTap(arrival, envelope.tap);
  const typed = commands.parse(envelope.text);
  if (!typed) return prepareWords(arrival);

  const { name, argument, command } = typed;
  const run = command
    ? await prepareCommand(arrival, name, command, argument)
    : answer(messages.unknownCommand(excerpt(name, 40)));
  return (draft) => {
    run(draft);
    // Whatever came with a command and is of no use to it gets a notice.
    if (command?.takesNoWords && argument) draft.answer(messages.wordsWithCommand(excerpt(argument, 80)));
    if (envelope.attachments?.length) draft.answer(messages.filesWithCommand);
    refuseRestOfPaste(draft, envelope);
  };
}

function record(
  draft: LaneDraft,
  { commands, lane, envelope, blanked }: Arrival,
  prepared: Decision | undefined,
): Receipt {
  const isCommand = commands.parse(envelope.text)?.command !== undefined;
  const decide =
    (envelope.tap === undefined && continuation(draft, lane.run, envelope, isCommand)) || prepared;
  if (draft.revoked || !decide) return "passed";
  draft.add({ type: "event-received", eventId: envelope.eventId });
  noteSender(draft, envelope);
  if (blanked) draft.answer(draft.messages.secretBlanked);
  decide(draft);
  return "taken";
}

/** Keeps up with what the platform says of the sender. */
function noteSender(draft: LaneDraft, envelope: Envelope): void {
  const { peer, person, settings } = draft;
  const { senderName: name = person.name, language: appLanguage = person.appLanguage } = envelope;
  if (name !== person.name || appLanguage !== person.appLanguage) draft.updatePerson({ name, appLanguage });
  const wasAway = Date.now() - (peer.activeAt ?? 0) > ACTIVITY_PRECISION_MS;
  if (wasAway && settings.adapter.dropsMissedEvents) draft.updatePeer({ activeAt: Date.now() });
}

/** Words are an answer to the agent's question, or else a prompt. */
async function prepareWords({ lane, envelope, shown }: Arrival): Promise<Decision> {
  const agent = await lane.currentAgent();
  const { text, attachments, more } = envelope;
  return (draft) => {
    const open = lane.run?.requests.open;
    const awaitsApproval = open?.request.kind === "approval";
    const hasOnlyWords = text.trim() !== "" && !attachments?.length;
    // Queued, such a word would later pass for consent to whatever the agent's reply ends by offering.
    if (awaitsApproval && hasOnlyWords && YES_OR_NO.test(bareWord(text)))
      return draft.answer(draft.messages.yesOrNo);
    const mayAnswer = open === shown && !awaitsApproval && hasOnlyWords && !more;
    if (mayAnswer && open?.answer(draft, text.trim(), false)) return;
    const isQueued = takePrompt(draft, envelope, agent);
    if (isQueued && open)
      draft.answer(awaitsApproval ? draft.messages.approvalWaiting : draft.messages.questionWaiting);
    if (isQueued && !open) draft.afterCommit(() => lane.answerTiming.answered(undefined));
  };
}

async function prepareTap(arrival: Arrival, value: string): Promise<Decision> {
  const { commands, lane } = arrival;
  const closed = answer(lane.settings.messages.requestClosed);
  const tap = parseTap(value);
  if (tap?.kind === "request") {
    return (draft) => {
      if (!lane.run?.requests.takeTap(draft, tap)) closed(draft);
    };
  }
  const picked = tap?.target.startsWith(pickerTag(lane.peer.id)) ? commands.picked(tap.choice) : undefined;
  if (!picked?.command) return closed;
  const agentKey = picked.command.isForOneAgent && (await lane.currentAgent())?.key;
  if (tap?.target !== pickerTag(lane.peer.id, agentKey))
    return answer(lane.settings.messages.buttonForOtherAgent);
  return prepareCommand(arrival, picked.name, picked.command, picked.argument);
}

async function prepareCommand(
  { commands, lane, envelope, shown, isPremature }: Arrival,
  name: string,
  command: Command,
  argument: string,
): Promise<Decision> {
  const { messages, describe } = lane.settings;
  try {
    const picker: Invocation["picker"] = (...offer) => commands.picker(lane, ...offer);
    const sentAt = envelope.tap === undefined ? envelope.sentAt : undefined;
    return await command.prepare({ lane, argument, sentAt, shown, isPremature, picker });
  } catch (error) {
    if (isLeaseLost(error)) throw error;
    return answer(messages.commandFailed(name, describe(error)));
  }
}

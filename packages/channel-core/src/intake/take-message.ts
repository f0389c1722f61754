import { isCofferError } from "@coffer/agent-registry";
import type { AttachmentRef, Envelope } from "../adapter/envelope.ts";
import type { Receipt } from "../adapter/host.ts";
import { answer, type Invocation } from "../commands/command.ts";
import { bareWord } from "../commands/parse.ts";
import { otherCommand } from "../commands/skills.ts";
import type { CommandTable, TypedCommand } from "../commands/table.ts";
import { isLeaseLost } from "../commit/committer.ts";
import { parseTap, pickerTag } from "../delivery/buttons.ts";
import { composeNotice } from "../delivery/compose.ts";
import { lines } from "../messages/format.ts";
import { excerpt } from "../support/clean.ts";
import { HOUR_MS } from "../support/durations.ts";
import type { Lane } from "../turns/lane.ts";
import type { Decision, LaneDraft } from "../turns/lane-draft.ts";
import { continuation, refuseRestOfPaste, takePrompt } from "../turns/prompts.ts";
import { takeQueueTap } from "../turns/steering.ts";
import { isForCoffer } from "./gate.ts";
import type { JobOf } from "./inbox-job.ts";
import type { Route } from "./route-message.ts";
import { transcribe } from "./voice.ts";

const ACTIVITY_PRECISION_MS = HOUR_MS;
const YES_OR_NO =
  /^(y|yes|yeah|yep|ok|okay|sure|go ahead|allow|approve|👍|n|no|nope|deny|好|好的|好啊|好吧|行|可以|是|是的|对|嗯|同意|允许|批准|确认|没问题|不|不行|不要|不可以|不同意|否|拒绝)$/;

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
  { own, lane, continues, isAmbiguous }: Route,
  { envelope: received, blanked }: JobOf<"message">,
  onDelay: () => void,
): Promise<Receipt> {
  const { answerTiming } = own;
  const isFollowed = continues && own.settings.adapter.followsThreads;
  const envelope = isFollowed ? { ...received, addressed: true } : received;
  // A tap carries the time of the message that it is on, if any.
  const timing = answerTiming.arrive(envelope.tap === undefined ? envelope.sentAt : undefined);
  const onScreen = lane.requests?.shown();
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
    await followAppLanguage(lane, envelope);
    if (continues) await returnTo(lane, continues.conversationId);
    const decide = isAmbiguous ? answer(lane.settings.messages.severalRequests) : await prepare(arrival);
    try {
      return await lane.transact((draft) => {
        if (continues) draft.threadId = envelope.threadId || undefined;
        const open = lane.requests?.open;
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

/** Makes the conversation that a message replies to its lane's active one. */
async function returnTo(lane: Lane, conversationId: string): Promise<void> {
  if ((await lane.activeConversation())?.id === conversationId) return;
  // It may have expired or been erased.
  const conversation = await lane.read((store) => store.conversation(conversationId));
  if (conversation) await lane.transact((draft) => draft.activate(conversation));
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
  if (envelope.audio) return prepareVoiceNote(arrival, envelope.audio);
  const typed = commands.parse(envelope.text);
  if (!typed) return prepareWords(arrival);

  const { argument, command } = typed;
  // A skill gets its files and the rest of its paste, as any prompt does.
  const takesPrompt = !command || (command.takes === "a prompt" && argument !== "");
  const run = await prepareCommand(arrival, typed);
  return (draft) => {
    const queued = draft.queue.length;
    run(draft);
    if (takesPrompt && (command?.hurries || draft.queue.length > queued)) return;
    // Whatever came with a command and is of no use to it gets a notice.
    if (command?.takes === "nothing" && argument)
      draft.answer(messages.wordsWithCommand(excerpt(argument, 80)));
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
  // A voice note's words are only in its prepared decision.
  const mayContinue = envelope.tap === undefined && !envelope.audio;
  const decide = (mayContinue && continuation(draft, lane.run, envelope, isCommand)) || prepared;
  if (draft.revoked || !decide) return "passed";
  draft.add({ type: "event-received", eventId: envelope.eventId });
  noteSender(draft, envelope);
  if (blanked) draft.answer(draft.messages.secretBlanked);
  decide(draft);
  // Whoever sends a command is at their phone, and a prompt is likely to follow.
  if (isCommand || envelope.tap !== undefined) draft.afterCommit(() => void lane.expectTurn());
  return "taken";
}

/** An answer is worded before its commit, so a change of language has to be stored first. */
async function followAppLanguage(lane: Lane, { language: appLanguage }: Envelope): Promise<void> {
  const { settings, person } = lane;
  if (!appLanguage || settings.forPerson({ ...person, appLanguage }).language === settings.language) return;
  await lane.transact((draft) => {
    if (!draft.revoked) draft.updatePerson({ appLanguage });
  });
}

/** Keeps up with what the platform says of the sender. */
function noteSender(draft: LaneDraft, envelope: Envelope): void {
  const { peer, person, settings } = draft;
  const { senderName: name = person.name, language: appLanguage = person.appLanguage } = envelope;
  if (name !== person.name || appLanguage !== person.appLanguage) draft.updatePerson({ name, appLanguage });
  const wasAway = Date.now() - (peer.activeAt ?? 0) > ACTIVITY_PRECISION_MS;
  if (wasAway && settings.adapter.dropsMissedEvents) draft.updatePeer({ activeAt: Date.now() });
}

/** A transcript is words like any others, except that it is never read as a command. */
async function prepareVoiceNote(arrival: Arrival, audio: AttachmentRef): Promise<Decision> {
  const { lane, envelope } = arrival;
  const heard = await transcribe(lane, audio);
  const text = lines(envelope.text, "text" in heard && heard.text);
  // What a voice note replies to is no prompt without the voice note.
  const takeWords =
    "text" in heard
      ? await prepareWords({ ...arrival, envelope: { ...envelope, text, unreadable: undefined } })
      : undefined;
  return (draft) => {
    if ("notice" in heard) draft.answer(heard.notice);
    else
      draft.post(composeNotice(draft.settings, draft.messages.transcript(heard.text), { silent: true }), {
        urgent: true,
      });
    if (takeWords) takeWords(draft);
    else if (envelope.text) draft.answer(draft.messages.wordsWithCommand(excerpt(envelope.text, 80)));
  };
}

/** Words are an answer to the agent's question or plan, or else a prompt. */
async function prepareWords({ lane, envelope, shown, isPremature }: Arrival): Promise<Decision> {
  const agent = await lane.currentAgent();
  const { text, attachments, more } = envelope;
  return (draft) => {
    const { messages } = draft;
    const open = lane.requests?.open;
    const hasOnlyWords = text.trim() !== "" && !attachments?.length;
    // Queued, such a word would later pass for consent to whatever the agent's reply ends by offering.
    if (open?.request.takesDecision && hasOnlyWords && YES_OR_NO.test(bareWord(text)))
      return draft.answer(messages.yesOrNo);
    // A doubled choice is no prompt either.
    if (open && isPremature && hasOnlyWords && /^[\d\s,.)]+$/.test(bareWord(text)))
      return draft.answer(messages.answerTooEarly);
    if (open && open === shown && hasOnlyWords && !more && open.reply(draft, text.trim())) return;
    if (!takePrompt(draft, envelope, agent, open && { acknowledged: true })) return;
    if (open) draft.answer(open.request.takesDecision ? messages.approvalWaiting : messages.questionWaiting);
    else draft.afterCommit(() => lane.answerTiming.answered(undefined));
  };
}

async function prepareTap(arrival: Arrival, value: string): Promise<Decision> {
  const { commands, lane } = arrival;
  const { messages } = lane.settings;
  const tap = parseTap(value);
  if (tap?.kind === "queue")
    return (draft) => takeQueueTap(draft, lane.run?.steering, tap.target, tap.choice);
  if (tap?.kind === "request") {
    return (draft) => {
      if (!lane.requests?.takeTap(draft, tap)) draft.answer(messages.requestClosed);
    };
  }
  const picked = tap?.target.startsWith(pickerTag(lane.peer.id)) ? commands.picked(tap.choice) : undefined;
  if (!picked?.command) return answer(messages.requestClosed);
  const agent = picked.command.picker === "one agent" ? await lane.currentAgent() : undefined;
  if (tap?.target !== pickerTag(lane.peer.id, agent?.key)) return answer(messages.buttonForOtherAgent);
  // A tap carries the time of the message that it is on, if any.
  return prepareCommand({ ...arrival, envelope: { ...arrival.envelope, sentAt: undefined } }, picked);
}

async function prepareCommand(
  { commands, lane, envelope, shown, isPremature }: Arrival,
  { name, command, argument }: TypedCommand,
): Promise<Decision> {
  const { messages, describe } = lane.settings;
  const picker: Invocation["picker"] = (...offer) => commands.picker(lane, ...offer);
  const invocation = { lane, argument, message: { ...envelope, text: argument }, shown, isPremature, picker };
  try {
    if (command) return await command.prepare(invocation);
    return await otherCommand(
      invocation,
      name,
      commands.listed(messages).map((row) => row.name),
    );
  } catch (error) {
    if (isLeaseLost(error)) throw error;
    return answer(messages.commandFailed(name, describe(error)));
  }
}

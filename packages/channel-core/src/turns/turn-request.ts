import type { Requester, TurnControls, TurnRequest, UnpromptedTurn, Workplace } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation, Peer, Person, Turn } from "../store/records.ts";
import { originOf } from "../store/turn-facts.ts";
import { excerpt } from "../support/clean.ts";
import { digest } from "../support/digest.ts";
import { chosenModel } from "./lane-draft.ts";
import { agentPrompt } from "./prompt-text.ts";
import { recapOf } from "./recap.ts";
import type { ReadStore, RecentHistory } from "./recent-history.ts";

const DEFAULT_HISTORY_TURNS = 20;

const CHAT_INSTRUCTION =
  "You are answering in a chat app, usually read on a phone. Lead with the result, keep it short, and avoid " +
  "wide tables. Simple Markdown is shown. The user sees your messages, but not your tool calls' output.";

const FILES_INSTRUCTION =
  "To send the user a file from the workspace, put [[send: path/to/file]] on a line of its own in your reply.";

/** What a request needs of its lane. */
export interface RequestingLane extends ReadStore {
  readonly settings: ChannelSettings;
  readonly peer: Peer;
  readonly person: Person;
  readonly threadId: string | undefined;
  /** Whether the channel has other people. */
  readonly isShared: boolean;
  readonly history: RecentHistory;
  takeUnprompted(conversation: Conversation, source: UnpromptedTurn): void;
}

/** A name for a person that is the same in every chat of a channel, and safe in a file name. */
export function personIdOf(channel: string, personKey: string): string {
  return digest(`${channel}\n${personKey}`).slice(0, 16);
}

type Whereabouts = Pick<RequestingLane, "settings" | "person" | "threadId"> & {
  readonly peer: Pick<Peer, "chatId" | "senderId">;
};

export function requesterOf({ settings, peer, person, threadId }: Whereabouts): Requester {
  const { name: channel } = settings;
  const { chatId, senderId } = peer;
  const { name, timeZone, role = "owner" } = person;
  return {
    personId: personIdOf(channel, person.key),
    role,
    channel,
    chatId,
    threadId,
    senderId,
    name,
    timeZone,
  };
}

export function workplaceOf(lane: Whereabouts): Workplace {
  const { workspace, repositories, language } = lane.settings;
  return { workspace, repositories, language, requester: requesterOf(lane) };
}

function introduction({ person, peer }: RequestingLane): string {
  const name = person.name
    ? `, whose name in the chat app is ${JSON.stringify(excerpt(person.name, 60))}`
    : "";
  const role =
    person.role === "member" ? "a member of the team, with a workspace of their own" : "an owner of this bot";
  const audience = peer.chatKind === "group" ? " Others in the group can read your answers." : "";
  return `You are talking with ${role}${name} (id ${person.senderId ?? peer.chatId}).${audience}`;
}

/** What an agent is told about answering in this lane. */
export function briefingOf(lane: RequestingLane): Pick<TurnRequest, "instructions" | "instructionParts"> {
  const instructionParts = {
    chat: CHAT_INSTRUCTION,
    ...(lane.isShared && { person: introduction(lane) }),
    ...(lane.settings.adapter.files && { files: FILES_INSTRUCTION }),
  };
  return { instructions: Object.values(instructionParts).join("\n\n"), instructionParts };
}

/** What an agent is given for a turn. */
export function turnRequest(
  lane: RequestingLane,
  conversation: Conversation,
  turn: Turn,
  controls: TurnControls,
): TurnRequest {
  const { id, resume } = conversation;
  const choices = turn.choices ?? conversation;
  return {
    ...controls,
    ...workplaceOf(lane),
    conversation: {
      id,
      resume,
      history: (limit = DEFAULT_HISTORY_TURNS) => lane.history.read(lane, id, limit),
      // The prompt of a hand-over has one already.
      recap: async () => (turn.recap ? "" : recapOf(lane, id)),
      takeTurn: (source) => lane.takeUnprompted(conversation, source),
    },
    prompt: agentPrompt(turn),
    attachments: turn.attachments,
    origin: originOf(turn),
    skill: turn.skill,
    model: chosenModel(choices),
    effort: choices.effort,
    planning: choices.planning,
    ...briefingOf(lane),
  };
}

import type { TurnControls, TurnRequest, UnpromptedTurn } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation, Peer, Person, Turn } from "../store/records.ts";
import { digest } from "../support/digest.ts";
import { chosenModel } from "./lane-draft.ts";
import { promptText } from "./prompt-text.ts";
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
  readonly history: RecentHistory;
  takeUnprompted(conversation: Conversation, source: UnpromptedTurn): void;
}

/** What an agent is given for a turn. */
export function turnRequest(
  lane: RequestingLane,
  conversation: Conversation,
  turn: Turn,
  controls: TurnControls,
): TurnRequest {
  const { adapter, workspace, repositories, name: channel } = lane.settings;
  const { peer, person, threadId } = lane;
  const { id, resume } = conversation;
  const instructionParts = { chat: CHAT_INSTRUCTION, ...(adapter.files && { files: FILES_INSTRUCTION }) };
  const personId = digest(`${channel}\n${person.key}`).slice(0, 16);
  return {
    ...controls,
    conversation: {
      id,
      resume,
      history: (limit = DEFAULT_HISTORY_TURNS) => lane.history.read(lane, id, limit),
      takeTurn: (source) => lane.takeUnprompted(conversation, source),
    },
    prompt: promptText(turn),
    attachments: turn.attachments,
    model: chosenModel(turn.choices ?? conversation),
    workspace,
    repositories,
    requester: {
      personId,
      channel,
      chatId: peer.chatId,
      threadId,
      senderId: peer.senderId,
      name: person.name,
    },
    instructions: Object.values(instructionParts).join("\n\n"),
    instructionParts,
  };
}

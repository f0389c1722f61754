import type { TurnControls, TurnRequest } from "@coffer/agent-registry";
import type { HeldContext } from "../context.ts";
import { SEND_FILE_INSTRUCTION } from "../files/outgoing.ts";
import type { Conversation, Turn } from "../store/records.ts";
import { chosenModel } from "./agents.ts";
import type { Lane } from "./lane.ts";
import { promptText } from "./prompt-text.ts";

const DEFAULT_HISTORY_TURNS = 20;

const CHAT_INSTRUCTION =
  "You are answering in a chat app, usually read on a phone. Lead with the result, keep it short, and avoid " +
  "wide tables. Simple Markdown is shown. The user sees your messages, but not your tool calls' output.";

/** What an agent is given for a turn. */
export function turnRequest(
  context: HeldContext,
  lane: Lane,
  conversation: Conversation,
  turn: Turn,
  controls: TurnControls,
): TurnRequest {
  const { adapter, workspace } = context;
  const { id, resume } = conversation;
  return {
    ...controls,
    conversation: {
      id,
      resume,
      history: (limit = DEFAULT_HISTORY_TURNS) => lane.history.read(context, id, limit),
      takeTurn: (source) => lane.takeUnprompted(id, source),
    },
    prompt: promptText(turn),
    attachments: turn.attachments,
    model: chosenModel(conversation),
    workspace,
    instructions: adapter.files ? `${CHAT_INSTRUCTION}\n\n${SEND_FILE_INSTRUCTION}` : CHAT_INSTRUCTION,
  };
}

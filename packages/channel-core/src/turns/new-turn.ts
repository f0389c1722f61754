import { v7 as newId } from "uuid";
import type { MessageContent } from "../adapter/envelope.ts";
import type { Conversation, Turn } from "../store/records.ts";

export function newTurn(
  conversation: Conversation,
  kind: Turn["kind"],
  parts: readonly MessageContent[],
): Turn {
  return {
    id: newId(),
    channel: conversation.channel,
    laneId: conversation.laneId,
    conversationId: conversation.id,
    agentKey: conversation.agentKey,
    kind,
    state: "queued",
    parts,
    attachments: [],
    model: null,
    reply: "",
    cause: null,
    tools: 0,
    inputTokens: null,
    outputTokens: null,
    retried: false,
    openApproval: null,
    createdAt: Date.now(),
    startedAt: null,
    endedAt: null,
  };
}

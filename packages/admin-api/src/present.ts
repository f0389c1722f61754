import {
  type ChannelHealth,
  type Conversation,
  type OpenCode,
  type Peer,
  type PersonStatus,
  parseMarkdown,
  promptText,
  type RichText,
  type Switchboard,
  type SwitchboardStatus,
  type Turn,
  takeFileRequests,
  textTree,
} from "@coffer/channel-core";
import { originOf } from "@coffer/channel-core/store";
import type * as api from "./client/types.ts";

// The core's records as the API shows them. Fields are named one by one, so nothing internal slips out.

// Parsing a longer reply would hold up turns.
const MAX_STYLED_LENGTH = 20_000;

export function isoTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

export function presentHealth(health: ChannelHealth): Pick<api.Channel, "name" | "state" | "problem"> {
  return { name: health.name, state: health.state, problem: health.problem ?? null };
}

export function presentStatus({ channels, agents }: SwitchboardStatus): api.Status {
  return {
    channels: channels.map((channel) => ({
      ...presentHealth(channel),
      enabled: channel.enabled,
      default_agent: channel.defaultAgent,
      queued: channel.queued,
      running: channel.running,
      unsent: channel.unsent,
      undelivered: channel.undelivered,
      peers: channel.peers.map((peer) => ({ ...presentPeer(peer), role: peer.role })),
    })),
    agents: agents.map(presentAgent),
  };
}

function presentAgent({ details, lastFailure, ...agent }: SwitchboardStatus["agents"][number]): api.Agent {
  return {
    key: agent.key,
    available: agent.available,
    reason: agent.reason ?? null,
    default_model: agent.defaultModel ?? null,
    details: details && {
      version: details.version,
      payer: details.payer,
      sandboxed: details.sandboxed,
      warnings: [...(details.warnings ?? [])],
    },
    last_failure: lastFailure && {
      at: isoTime(lastFailure.at),
      cause: lastFailure.cause,
      channel: lastFailure.channel,
      person: lastFailure.person,
      in_a_row: lastFailure.inARow,
    },
  };
}

export function presentCode({ id, expiresAt, effect, replaces }: OpenCode): api.OpenCode {
  return {
    id,
    expires_at: expiresAt.toISOString(),
    effect,
    replaces: replaces && {
      chat_id: replaces.chatId,
      sender_id: replaces.senderId,
      sender_name: replaces.senderName,
    },
  };
}

export function presentPairing({
  code,
  link,
  ...open
}: Awaited<ReturnType<Switchboard["pair"]>>): api.Pairing {
  return { code, ...presentCode(open), link };
}

export function presentPeer(peer: Peer): api.Peer {
  return {
    id: peer.id,
    chat_id: peer.chatId,
    chat_kind: peer.chatKind,
    sender_id: peer.senderId,
    sender_name: peer.senderName,
    preferred_agent: peer.preferredAgent,
    paired_at: isoTime(peer.pairedAt),
    grant: peer.grant,
    opens_chat: peer.opensChat || undefined,
  };
}

export function presentPerson(channel: string, person: PersonStatus): api.Person {
  const { tokensToday = 0, dailyTokens = null, resetsAt } = person;
  return {
    channel,
    key: person.key,
    sender_id: person.senderId,
    name: person.name,
    role: person.role,
    language: person.language,
    time_zone: person.timeZone ?? null,
    peers: person.peers.map(presentPeer),
    allowance: resetsAt && {
      tokens_today: tokensToday,
      daily_tokens: dailyTokens,
      resets_at: resetsAt.toISOString(),
    },
  };
}

export function presentConversation(conversation: Conversation): api.Conversation {
  return {
    id: conversation.id,
    channel: conversation.channel,
    lane_id: conversation.laneId,
    number: conversation.number,
    agent_key: conversation.agentKey,
    model: conversation.modelId ?? conversation.agentConfig.model ?? null,
    title: conversation.title,
    created_at: isoTime(conversation.createdAt),
  };
}

export function presentOutline(turn: Turn): api.TurnOutline {
  return {
    id: turn.id,
    channel: turn.channel,
    conversation_id: turn.conversationId,
    agent_key: turn.agentKey,
    model: turn.model,
    kind: turn.kind,
    origin: originOf(turn),
    ...(turn.origin?.type === "schedule" && { schedule_id: turn.origin.scheduleId }),
    ...(turn.origin?.type === "trigger" && { trigger: turn.origin.name }),
    state: turn.state,
    cause: turn.cause,
    tools: turn.tools,
    input_tokens: turn.inputTokens,
    output_tokens: turn.outputTokens,
    awaiting_approval: turn.openApproval?.tool ?? null,
    created_at: isoTime(turn.createdAt),
    started_at: turn.startedAt === null ? null : isoTime(turn.startedAt),
    ended_at: turn.endedAt === null ? null : isoTime(turn.endedAt),
  };
}

export function presentTurn(turn: Turn): api.Turn {
  const parts = turn.parts.map(({ text, more }) => ({ text, more }));
  return {
    ...presentOutline(turn),
    prompt: promptText({ parts, attachments: [] }),
    quotes: turn.parts
      .flatMap((part) => part.quotes ?? [])
      .map((quote) => ({ author: quote.author ?? null, text: quote.text ?? "" })),
    attachments: turn.attachments.map((attachment) => attachment.name),
    reply: turn.reply,
    steps: (turn.steps ?? []).map(({ type, at, name, detail, outcome, by }) => ({
      type,
      at: isoTime(at),
      name,
      detail,
      outcome: outcome ?? null,
      by: by ?? null,
    })),
  };
}

export function withStyledReply(turn: api.Turn): api.Turn {
  if (turn.reply.length > MAX_STYLED_LENGTH) return turn;
  const { words, paths } = takeFileRequests(turn.reply);
  return { ...turn, styled_reply: presentText(parseMarkdown(words)), sent_files: [...paths] };
}

export function presentText(source: RichText): api.StyledText {
  const styled = source.spans.length > 0 || source.blocks !== undefined;
  return { text: source.text, spans: [...source.spans], ...(styled && { tree: textTree(source) }) };
}

import type { Attachment, Json, Language } from "@coffer/agent-registry";
import type { Button } from "../adapter/capabilities.ts";
import type { Address, ChatKind, MessageContent } from "../adapter/envelope.ts";
import type { RichText } from "../text/rich-text.ts";

// Every record is plain JSON and is read back exactly as it was written.
// Times are milliseconds since 1970. Ids of peers, conversations, turns and outbox entries are UUIDs.

/** An open pairing code. The code itself is never stored. */
export interface PairingCode {
  readonly hash: string;
  readonly expiresAt: number;
  /** It admits one more owner, where an ordinary code replaces the owner. */
  readonly add: boolean;
  /** It admits a member. */
  readonly invites?: boolean;
  /** Names it in lists. It says nothing of the code. */
  readonly id?: string;
  /** The key of the owner that it was issued to replace, or null if there was none. The first release left it out. */
  readonly replaces?: string | null;
  /** The keys of the people who have been unpaired since it was issued. It does not let them back in. */
  readonly barred?: readonly string[];
}

/** A sender on a channel. The record outlasts their pairings. */
export interface Person {
  /** `sender:<id>`, or `chat:<id>` where the platform names no sender: their `actor` in the audit log. */
  readonly key: string;
  readonly senderId: string | null;
  /** An owner unless set. */
  readonly role?: "member";
  /** A member's tokens on one UTC day, counted from 1970. */
  readonly usage?: { readonly day: number; readonly tokens: number };
  /** As their app last gave it. */
  readonly name: string | null;
  /** The language tag that their app last gave. */
  readonly appLanguage?: string;
  /** Their own choice, which goes before their app's. */
  readonly language?: Language;
  /** An IANA name. */
  readonly timeZone?: string;
}

/** A person in a chat, paired to a channel. */
export interface Peer {
  readonly id: string;
  readonly chatId: string;
  readonly chatKind: ChatKind;
  /** Null degrades the gate to the chat alone. */
  readonly senderId: string | null;
  readonly senderName: string | null;
  readonly preferredAgent: string | null;
  readonly pairedAt: number;
  /** Set if it came about with no code, and lasts only while the config lists them or the group is open. */
  readonly grant?: "list" | "open group";
  /** This owner has opened the group to the channel's members. */
  readonly opensChat?: boolean;
  /** Roughly when the owner last wrote, kept only where the platform drops missed events. */
  readonly activeAt: number | null;
}

/** A peer, or one thread of it, that has had a conversation. */
export interface Lane {
  /** It begins with the peer's id. `splitLaneId` reads it. */
  readonly id: string;
  readonly activeConversationId: string;
  readonly conversationCount: number;
}

/** A run of turns in one lane, pinned for life to one agent. */
export interface Conversation {
  readonly id: string;
  readonly channel: string;
  readonly laneId: string;
  /** Its place in the lane, from 1: what `/resume` takes. */
  readonly number: number;
  readonly agentKey: string;
  /** The start of its first prompt. */
  readonly title: string | null;
  /** The choice of an agent that has a model registry. */
  readonly modelId: string | null;
  /** The raw choice of any other agent. */
  readonly agentConfig: { readonly model?: string };
  readonly effort?: string;
  readonly planning?: boolean;
  readonly resume: Json;
  /** The conversation that it goes on from. `isDue` until a turn that was told of it has finished. */
  readonly handoff?: { readonly from: string; readonly isDue?: boolean };
  /** The model that the agent last named, and how full it last said its context was. */
  readonly lastModel?: string;
  readonly context?: { readonly used: number; readonly max: number };
  /** Hashes of what the owner has allowed for the whole conversation. */
  readonly allowances: readonly string[];
  readonly createdAt: number;
}

/** A conversation's parametric choices, which apply from the next turn. */
export type Choices = Pick<Conversation, "modelId" | "agentConfig" | "effort" | "planning">;

/** What started a turn that nobody typed. A scheduled one has no `dueAt` if the operator ran it out of turn. */
export type Origin =
  | { readonly type: "api" }
  | { readonly type: "trigger"; readonly name: string }
  | {
      readonly type: "schedule";
      readonly scheduleId: string;
      readonly when: string;
      readonly dueAt?: number;
    };

/** How a schedule repeats. A cron expression is read in its owner's time zone. */
export type Recurrence = { readonly everyMs: number } | { readonly cron: string };

/** A prompt that runs at a later time, or regularly. */
export interface Schedule {
  readonly id: string;
  readonly peerId: string;
  readonly threadId?: string;
  /** As it was typed. */
  readonly when: string;
  readonly recurrence?: Recurrence;
  /** What an interval is counted from. */
  readonly startAt: number;
  readonly dueAt: number;
  /** When `dueAt` was worked out, if not at `createdAt`. It shows that a clock has been set back since. */
  readonly plannedAt?: number;
  readonly prompt: string;
  readonly agentKey: string;
  readonly choices?: Choices;
  readonly paused?: "by request" | "after failures";
  /** Runs in a row that did not end well. */
  readonly failures: number;
  readonly last?: { readonly turnId: string; readonly state: TurnState; readonly at: number };
  readonly createdAt: number;
}

/** A tool call, or a request to the owner as it was shown. */
export interface Step {
  readonly type: "tool" | "request";
  readonly id: string;
  readonly at: number;
  /** The tool's name, or `question` or `plan`. */
  readonly name: string;
  readonly detail: string;
  /** `done` or `failed` for a call; `allow`, `deny` or the answer for a request. Left out if it never came. */
  readonly outcome?: string;
  /** Who answered a request, as the audit log names them. */
  readonly by?: string;
}

/** `dropped` turns never started. */
export type TurnState = "queued" | "running" | "done" | "error" | "interrupted" | "dropped";

/** The tokens that one model used in a turn. */
export interface ModelUsage {
  readonly model: string | null;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** In US dollars, where the agent reports it. */
  readonly costUsd?: number;
}

/** One prompt and everything the agent did about it. */
export interface Turn {
  readonly id: string;
  readonly channel: string;
  readonly laneId: string;
  readonly conversationId: string;
  readonly agentKey: string;
  readonly kind: "prompt" | "compact" | "unprompted";
  readonly state: TurnState;
  /** The messages that make up the prompt: several for an album or a split paste. */
  readonly parts: readonly MessageContent[];
  /** More words for a running turn, which its agent does not have yet. If it never takes them, they run next. */
  readonly pending?: readonly MessageContent[];
  /** The agent's skill that it runs. The first part then begins with a slash and that name. */
  readonly skill?: string;
  /** What the agent was told of the conversation that was handed over to it. */
  readonly recap?: string;
  readonly origin?: Origin;
  /** What the `beforeTurn` hook gave the agent in place of the parts. */
  readonly rewritten?: string;
  /** The thread that its answer goes to, where that is not its lane's. */
  readonly threadId?: string;
  /** When it was moved to the head of its queue, if it was. */
  readonly putFirstAt?: number;
  /** The owner has been told that it is queued. */
  readonly acknowledged?: boolean;
  /** When the last part was sent, by the platform's clock. */
  readonly sentAt?: number;
  /** Set when the conversation's choices changed after this turn would have started, had it come on time. */
  readonly choices?: Choices;
  /** The files among the parts, once saved in the workspace. */
  readonly attachments: readonly Attachment[];
  /** The chosen model while it runs, then the one that the agent named, if it did. */
  readonly model: string | null;
  readonly reply: string;
  /** Why it failed or was interrupted. */
  readonly cause: string | null;
  readonly tools: number;
  /** What ran and what was asked, in order. The audit log holds their digest, salted with `stepsSalt`. */
  readonly steps?: readonly Step[];
  readonly stepsSalt?: string;
  /** Null when the agent did not say. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  /** The same tokens for each model, where the agent said. The turn itself is counted under `model`. */
  readonly usage?: readonly ModelUsage[];
  readonly retried: boolean;
  /** The approval that is waiting for the owner, so that a restart can record its denial. */
  readonly openApproval: { readonly id: string; readonly tool: string } | null;
  readonly createdAt: number;
  readonly startedAt: number | null;
  /** When it was last stored while it ran, if it was. */
  readonly checkpointAt?: number;
  readonly endedAt: number | null;
}

/** What one call to the platform carries. */
export type OutboxContent =
  | {
      readonly type: "message";
      readonly text: RichText;
      readonly silent?: boolean;
      readonly buttons?: readonly Button[];
    }
  /** A file as it was when it was posted: its copy in the spool, or else the original if that is unchanged. */
  | {
      readonly type: "file";
      readonly path: string;
      readonly sha256?: string;
      readonly copy?: string;
      readonly silent?: boolean;
    }
  | { readonly type: "text-file"; readonly name: string; readonly text: string; readonly silent?: boolean };

/** One message that waits to be sent. */
export interface OutboxEntry {
  readonly id: string;
  readonly laneId: string;
  readonly to: Address;
  readonly content: OutboxContent;
  /** It may overtake the lane's replies and summaries. */
  readonly urgent: boolean;
  /** The approval or question that it belongs to. Such an entry is void after a restart. */
  readonly requestId?: string;
  /** The unattended conversation that a reply to it continues. */
  readonly conversationId?: string;
  /** It tells someone that they were unpaired, so it is sent although they are. */
  readonly farewell?: boolean;
  readonly createdAt: number;
}

/** Work left for a channel's holder by another instance. A store does not look inside it. */
export interface InboxItem {
  readonly id: string;
  readonly payload: Json;
}

/** A small record that is found by its channel, kind and key. A store does not look inside its value. */
export interface KeyedRecord {
  readonly kind: string;
  /** Up to 2,000 bytes. */
  readonly key: string;
  readonly value: Json;
  /** The key of the person whose words it holds, so that `Store.forget` finds it. */
  readonly person?: string;
  /** From this time on, `Store.prune` drops it. Until it is pruned, it is still read. */
  readonly expiresAt?: number;
}

/** The kinds of event that the switchboard audits. */
export type AuditEventType =
  | "CHANNEL_TURN_STARTED"
  | "CHANNEL_TURN_REFUSED"
  | "CHANNEL_TURN_STEERED"
  | "CHANNEL_TURN_STOPPED"
  | "CHANNEL_TURN_ENDED"
  | "CHANNEL_PAIRING_ISSUED"
  | "CHANNEL_PAIRING_CANCELLED"
  | "CHANNEL_PAIRED"
  | "CHANNEL_UNPAIRED"
  | "CHANNEL_CHAT_MOVED"
  | "CHANNEL_ACCESS_DENIED"
  | "CHANNEL_AGENT_SWITCHED"
  | "CHANNEL_MODEL_SWITCHED"
  | "CHANNEL_APPROVAL_DECIDED"
  | "CHANNEL_SCHEDULE_CREATED"
  | "CHANNEL_SCHEDULE_REMOVED"
  | "CHANNEL_GROUP_OPENED"
  | "CHANNEL_GROUP_CLOSED"
  | "CHANNEL_ROLE_CHANGED"
  | "CHANNEL_PERSON_FORGOTTEN"
  | "CHANNEL_NOTIFIED"
  | "CHANNEL_SESSION_ADOPTED"
  | "CHANNEL_ENABLED"
  | "CHANNEL_DISABLED";

/** Who did what. It holds no message text. */
export interface AuditEvent {
  readonly at: number;
  readonly eventType: AuditEventType;
  /** `sender:<id>`, `chat:<id>` where there is no sender, `agent:<key>`, `operator` or `system`. */
  readonly actor: string;
  /** `channel:<name>`. */
  readonly resource: string;
  /** Flat, in snake case, with ids as strings. */
  readonly details: Readonly<Record<string, string | number | boolean | null>>;
}

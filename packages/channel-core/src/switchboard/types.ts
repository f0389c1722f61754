import type {
  AgentDefinition,
  AgentDetails,
  AgentRegistry,
  Json,
  Language,
  Logger,
  Role,
  Workplace,
} from "@coffer/agent-registry";
import type { ChannelAdapter } from "../adapter/channel-adapter.ts";
import type { ChatKind } from "../adapter/envelope.ts";
import type { CommandOptions } from "../commands/custom-command.ts";
import type { Messages } from "../messages/english.ts";
import type { AgentFailure } from "../settings/agents.ts";
import type { ChannelHealth, SwitchboardEvents } from "../settings/events.ts";
import type { BeforeTurn, MemberOptions, Transcriber } from "../settings/settings.ts";
import type { Peer, Person, Schedule, Turn } from "../store/records.ts";
import type { ChannelSummary, Forgotten, Store } from "../store/store.ts";

/** One bot on one platform. */
export interface ChannelOptions {
  readonly adapter: ChannelAdapter;
  /** The first available agent unless set. */
  readonly defaultAgent?: string;
  /** False ignores the adapter's rate limits, as for a self-hosted API server. A 429 is still obeyed. */
  readonly pacing?: boolean;
  /** For people whose app names no language that Coffer speaks. English unless set. */
  readonly language?: Language;
  readonly members?: MemberOptions;
}

/** An address that starts a turn when another program calls it. */
export interface TriggerOptions {
  readonly channel: string;
  /** As for `notify`. */
  readonly to?: string;
  readonly agent?: string;
  /** The key of the body's `X-Hub-Signature-256`, or a bearer token. At least 8 characters. */
  readonly secret: string;
  /** What the agent is asked. The request's body comes with it, as quoted material. */
  readonly prompt: string;
}

/** Where a prompt from code goes. */
export interface PromptOptions {
  /** As for `notify`. */
  readonly to?: string;
  /** That chat's own agent unless set. */
  readonly agent?: string;
  /** A prompt whose key has been used on this channel does not run again. */
  readonly idempotencyKey?: string;
}

/** A prompt that is stored. */
export interface PromptReceipt {
  readonly turnId: string;
  /** Its idempotency key had been used, so `turnId` is that earlier turn's. */
  readonly repeated: boolean;
}

/** A schedule that the operator makes for a chat. */
export interface ScheduleOptions extends Omit<PromptOptions, "idempotencyKey"> {
  /** As for `/schedule`, in the time zone of that chat's owner. */
  readonly when: string;
  readonly prompt: string;
}

/** `run` runs it now, unless it is running, and leaves its next time as it is. */
export type ScheduleAction = "run" | "pause" | "resume" | "remove";

/** A schedule, and whose it is. */
export interface ScheduleStatus
  extends Pick<Schedule, "id" | "threadId" | "when" | "prompt" | "agentKey" | "paused" | "last">,
    Pick<Peer, "chatId" | "senderId" | "senderName"> {
  readonly channel: string;
  readonly timeZone: string;
  /** Undefined while it is paused. */
  readonly nextAt: Date | undefined;
}

/** What `createSwitchboard` takes. */
export interface SwitchboardOptions {
  readonly store: Store;
  /** A registry, or what to make one from. */
  readonly agents: AgentRegistry | Readonly<Record<string, AgentDefinition>>;
  readonly channels: Readonly<Record<string, ChannelOptions>>;
  /** Where agents work and files from chats are saved. `~/.coffer/workspace` unless set. */
  readonly workspace?: string;
  /** Holds a workspace for each member. It must lie outside `workspace`: beside it, with `-members` added, unless set. */
  readonly memberWorkspaces?: string;
  /** Where copies of files wait to be sent. `.outbox` in the workspace unless set; better out of agents' reach. */
  readonly spool?: string;
  /** Existing checkouts that agents work on in place. Each appears in the workspace under its folder's name. */
  readonly repositories?: readonly string[];
  /** Adds commands, and renames or drops the built-in ones. */
  readonly commands?: CommandOptions;
  /** Turns voice notes into text. Without it their senders are told that they cannot be read. */
  readonly transcriber?: Transcriber;
  /** Sees each prompt before its agent does, and can refuse or rewrite it. */
  readonly beforeTurn?: BeforeTurn;
  /** By name. `trigger` answers their requests. */
  readonly triggers?: Readonly<Record<string, TriggerOptions>>;
  /** Rewords what the bot says, in every language. */
  readonly messages?: Partial<Messages>;
  /** Values that are blanked out of everything that is stored, sent, logged or given to an agent. */
  readonly secrets?: readonly string[];
  readonly logger?: Logger;
}

/** The options that can change while a switchboard runs. Each one that is given replaces the earlier one whole. */
export type Reconfiguration = Partial<
  Pick<SwitchboardOptions, "agents" | "channels" | "triggers" | "repositories" | "transcriber" | "secrets">
>;

/** A channel's health, with what the store knows of it. */
export interface ChannelStatus extends ChannelHealth, ChannelSummary {
  readonly defaultAgent: string | null;
  readonly peers: readonly (Peer & { readonly role: Role })[];
}

/** A peer that has been unpaired. */
export interface RevokedPeer extends Peer {
  readonly role: Role;
  /** Set if their next message there pairs them again, as a listed member's does. */
  readonly rejoinsBy?: Peer["grant"];
}

/** Someone who is paired to a channel. The counts are for members alone. */
export interface PersonStatus extends Pick<Person, "key" | "senderId" | "name" | "timeZone"> {
  readonly role: Role;
  readonly language: Language;
  readonly peers: readonly Peer[];
  readonly tokensToday?: number;
  readonly dailyTokens?: number;
  readonly resetsAt?: Date;
}

/** A routable agent, and whether it can take a turn. */
export interface AgentStatus {
  readonly key: string;
  readonly available: boolean;
  readonly reason?: string;
  readonly defaultModel?: string;
  readonly details?: AgentDetails;
  readonly lastFailure?: AgentFailure;
}

/** What `Switchboard.status` reports. */
export interface SwitchboardStatus {
  readonly channels: readonly ChannelStatus[];
  readonly agents: readonly AgentStatus[];
}

/** A pairing code that has not been used. */
export interface OpenCode {
  readonly id: string;
  readonly expiresAt: Date;
  /** What it does for someone who is no owner yet. That is settled when it is issued. For an owner it adds a chat. */
  readonly effect: "first-owner" | "adds-owner" | "replaces-owner" | "adds-member";
  /** The owner whom it would replace, while they are paired. */
  readonly replaces?: Pick<Peer, "chatId" | "senderId" | "senderName">;
}

/** A code for the owner to send to the bot. */
export interface Pairing extends OpenCode {
  readonly code: string;
  /** Opens the chat and sends the code, where the platform has such links. */
  readonly link?: string;
}

/**
 * Routes chats to agents. The operator's actions work on any instance, started or not, and fail with
 * `UNKNOWN_CHANNEL` for a name that is not configured.
 */
export interface Switchboard {
  /** Resolves once each channel is held or standing by. It does not wait for the platforms. */
  start(): Promise<void>;
  /** Ends running turns as interrupted, sends what it can, and leaves nothing running. Takes under 8 s. */
  stop(): Promise<void>;
  /**
   * Applies new options without cutting a running turn, or throws and changes nothing. An adapter or provider
   * that is the same object as before runs on. Another takes over, and the old one ends with its last turn.
   */
  reconfigure(changes: Reconfiguration): Promise<void>;
  /**
   * For a planned restart: until the signal aborts, messages are still taken but no turn starts. It resolves
   * once the running turns have ended, or after `timeoutMs`, with the number that are still running.
   */
  drain(until: AbortSignal, options?: { readonly timeoutMs?: number }): Promise<number>;

  /** Issues a single-use code that is valid for an hour. With `add` it admits one more owner. */
  pair(channel: string, options?: { readonly add?: boolean }): Promise<Pairing>;
  /** Issues such a code for a member, who never replaces an owner. For a member it adds a chat. */
  invite(channel: string): Promise<Pairing>;
  /** Those who are paired now, in the order they came. */
  people(channel: string): Promise<PersonStatus[]>;
  /**
   * Erases a person's transcripts, schedules and files, and what agents keep of them. If they are paired they stay
   * so, and start afresh. Fails with `NO_SUCH_PERSON`, `PERSON_BUSY`, or `FORGET_FAILED`, after which it can be repeated.
   */
  forget(channel: string, person: { readonly senderId: string }): Promise<Forgotten>;
  codes(channel: string): Promise<OpenCode[]>;
  /** Cancels the open code with that id, or all, and resolves with them. `NO_SUCH_CODE` if the id matches none. */
  cancelCodes(channel: string, id?: string): Promise<OpenCode[]>;
  /** Adds an owner, or with `role` a member, whose ids you already know, with no code. Safe to repeat. */
  admit(
    channel: string,
    owner: {
      readonly chatId: string;
      readonly senderId: string;
      readonly chatKind?: ChatKind;
      readonly role?: Role;
    },
  ): Promise<void>;
  /** Revokes the peers that match, or all, and resolves with them. `NO_SUCH_PEER` if a filter matches none. */
  unpair(
    channel: string,
    filter?: { readonly chatId?: string; readonly senderId?: string },
  ): Promise<RevokedPeer[]>;
  enable(channel: string): Promise<void>;
  disable(channel: string): Promise<void>;
  /**
   * Puts Markdown in the outbox for the owner's private chat, for the paired chat `to`, or with `all` for every person once.
   * Fails with `NOT_PAIRED`, `SEVERAL_OWNERS`, `NO_SUCH_PEER`, `EMPTY_TEXT` or `TEXT_TOO_LONG`.
   */
  notify(
    channel: string,
    text: string,
    options?: { readonly to?: string; readonly all?: boolean },
  ): Promise<void>;
  /** What is needed to continue a conversation in its agent's terminal program. Without an id, the one last used. */
  session(conversationId?: string): Promise<ConversationSession>;
  /**
   * Opens a conversation for the owner from a copy of a session in an agent's terminal program.
   * Fails with `NO_SUCH_SESSION` or `NO_TERMINAL`, or as `notify` does.
   */
  adopt(channel: string, options: AdoptOptions): Promise<Adoption>;

  /**
   * Starts a turn whose reply goes to a paired chat, in a conversation of its own. It resolves once the prompt
   * is stored. Fails as `notify` does, or with `UNKNOWN_AGENT` or `QUEUE_FULL`.
   */
  prompt(channel: string, text: string, options?: PromptOptions): Promise<PromptReceipt>;
  /** Resolves with the turn once it has ended, on any instance. Its `state` says how. */
  turnEnded(turnId: string, signal?: AbortSignal): Promise<Turn>;
  /** Interrupts that turn, and lets those behind it run. Fails with `NO_SUCH_TURN` or `TURN_NOT_RUNNING`. */
  stopTurn(turnId: string): Promise<void>;
  /** Fails as `notify` does, or with `UNKNOWN_AGENT`, `INVALID_SCHEDULE` or `TOO_MANY_SCHEDULES`. */
  schedule(channel: string, options: ScheduleOptions): Promise<ScheduleStatus>;
  /** Oldest first. */
  schedules(channel: string): Promise<ScheduleStatus[]>;
  /** Fails with `NO_SUCH_SCHEDULE`. */
  changeSchedule(channel: string, id: string, action: ScheduleAction): Promise<void>;

  /** Answers a trigger's HTTP request: 202 with the `turn_id`, or 401, 404, 413 or 429. */
  trigger(name: string, request: Request): Promise<Response>;
  /** Answers a platform's HTTP request: 404 for a channel with no webhook, 413 past 1 MiB. */
  webhook(channel: string, request: Request): Promise<Response>;
  /** From memory, so it answers while the database is away. */
  health(): ChannelHealth[];
  /**
   * Asks each agent whether it works. One that takes longer than `patienceMs` is described by its last answer.
   * With `agents: false` none is asked or listed, and a channel's default agent is null unless it names one.
   */
  status(options?: { readonly patienceMs?: number; readonly agents?: boolean }): Promise<SwitchboardStatus>;
  /** Returns the way to stop listening. A listener that throws is logged. */
  on<Name extends keyof SwitchboardEvents>(
    name: Name,
    listener: (event: SwitchboardEvents[Name]) => void,
  ): () => void;
  /** For reading conversations, turns and usage. */
  readonly store: Store;
}

/** What an agent's `terminal.open` needs to know of a conversation. */
export interface ConversationSession {
  readonly conversationId: string;
  readonly agentKey: string;
  readonly title: string | null;
  readonly resume: Json;
  readonly workplace: Workplace;
}

/** Which terminal session to adopt, and for whom. */
export interface AdoptOptions {
  /** The absolute directory whose newest session is taken, unless `session` names one. */
  readonly directory: string;
  readonly session?: string;
  /** Left out, the owner's current agent is asked first, and then the others. */
  readonly agent?: string;
  /** As for `notify`. */
  readonly to?: string;
}

/** The conversation that a terminal session has become. */
export type Adoption = Pick<ConversationSession, "conversationId" | "agentKey" | "title">;

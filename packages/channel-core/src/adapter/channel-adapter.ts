import type { Json, Logger } from "@coffer/agent-registry";
import type { RichText } from "../text/rich-text.ts";
import type { Buttons, Editing, Files, Menu, Quotes, Setup, Typing, Webhook } from "./capabilities.ts";
import type { Address, Envelope } from "./envelope.ts";
import type { RateLimit } from "./rate-limit.ts";

/** The platform's id for a sent message. */
export type MessageRef = string;

/** One message, already cut to fit. */
export interface OutgoingMessage {
  readonly text: RichText;
  /** Deliver it without a notification sound, where the platform can. */
  readonly silent?: boolean;
  /**
   * The same on every retry of this message, after a restart too, and on no other. It has at most 25 letters,
   * digits, `-` and `_`. Pass it to a platform that drops a repeat.
   */
  readonly key?: string;
}

/** What an adapter keeps across restarts, for its channel alone. It is backed up, so it holds no secret. */
export interface AdapterState {
  get(key: string): Promise<Json | undefined>;
  /** The entries whose keys begin with `prefix`, sorted by key. */
  entries(prefix: string): Promise<[key: string, value: Json][]>;
  /** Resolves once it is stored. Writes that are made together share one commit. */
  set(key: string, value: Json, options?: { readonly ttlMs?: number }): Promise<void>;
  delete(key: string): Promise<void>;
}

/** A chat that has at least one paired sender. */
export interface PairedChat extends Omit<Address, "threadId"> {
  /** When the first of them paired, in milliseconds since 1970. */
  readonly pairedAt: number;
  /** Who is paired there. Left out where anyone in the chat may be. */
  readonly senderIds?: readonly string[];
}

/** `taken`: Coffer has it, now or from an earlier delivery. `passed`: it is not for Coffer. */
export type Receipt = "taken" | "passed";

/** The core, as an adapter sees it. */
export interface AdapterHost {
  /**
   * Resolves once the event is stored or turned away: acknowledge it only then, and not if this rejects.
   * Calls may overlap. Those for one chat are handled in the order they were made.
   */
  receive(envelope: Envelope): Promise<Receipt>;
  /** A chat has a new id, and its pairing should follow. Safe to repeat. */
  chatMoved(fromChatId: string, toChatId: string): Promise<void>;
  /** Says that events are flowing. Call it once `listen` has connected; it clears a reported failure. */
  connected(): void;
  /** The only chats whose history is worth catching up on. */
  pairedChats(): Promise<PairedChat[]>;
  readonly state: AdapterState;
  readonly logger: Logger;
}

/**
 * The code that speaks one platform. It never retries, paces or splits: it throws a `PlatformError`
 * and the core does the rest. Every optional member has a fallback in the core.
 */
export interface ChannelAdapter {
  /**
   * Receives events until `signal` aborts, then resolves with nothing left running. If it throws, the
   * error shows in the channel's status and it is called again, after the pause that the failure asks for.
   */
  listen(host: AdapterHost, signal: AbortSignal): Promise<void>;
  send(to: Address, message: OutgoingMessage, signal: AbortSignal): Promise<MessageRef | undefined>;
  /** Whether this can go as one message, by every limit that the platform has. */
  fits(text: RichText): boolean;

  readonly rateLimits?: readonly RateLimit[];
  /** The platform drops events that nobody takes, so after a gap the owners are asked to send again. */
  readonly dropsMissedEvents?: boolean;
  /** Another program shares the bot, so commands that Coffer does not know are passed without a hint. */
  readonly sharesBot?: boolean;
  /** What the app lets people type in place of `/`, such as `!`. Both are read, and hints use this one. */
  readonly commandPrefix?: string;
  /** In a group's thread where an owner has a conversation, their messages count without a mention. */
  readonly followsThreads?: boolean;
  /** Ids that many people share, such as every anonymous admin's. They never pair and never pass the gate. */
  readonly standInSenders?: readonly string[];
  /**
   * For an adapter that other code hands events to, and that cannot have them delivered again. It is called
   * as the switchboard starts, on every instance. Until `signal` aborts, this host waits out a database
   * outage where the one given to `listen` would reject, and passes everything while the channel is disabled.
   */
  attach?(host: AdapterHost, signal: AbortSignal): void;

  readonly editing?: Editing;
  readonly buttons?: Buttons;
  readonly typing?: Typing;
  readonly files?: Files;
  readonly quotes?: Quotes;
  readonly menu?: Menu;
  readonly webhook?: Webhook;
  readonly setup?: Setup;
}

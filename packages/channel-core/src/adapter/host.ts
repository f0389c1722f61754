import type { Json, Logger } from "@coffer/agent-registry";
import type { Address, Envelope } from "./envelope.ts";

/** What an adapter keeps across restarts, for its channel alone. It is backed up, so it holds no secret. */
export interface AdapterState {
  get(key: string): Promise<Json | undefined>;
  /** The entries whose keys begin with `prefix`, sorted by key. */
  entries(prefix: string): Promise<[key: string, value: Json][]>;
  /**
   * Resolves once it is stored. Writes that are made together share one commit.
   * If the value holds someone's words, give their `senderId`, so that it is erased when they are forgotten.
   */
  set(
    key: string,
    value: Json,
    options?: { readonly ttlMs?: number; readonly senderId?: string },
  ): Promise<void>;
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
  /**
   * Tells a paired chat that messages may have been missed, with the error that kept its history from being read.
   * Only the host that `listen` is given has it.
   */
  historyUnreadable?(chatId: string, error: unknown): void;
  /** The only chats whose history is worth catching up on. */
  pairedChats(): Promise<PairedChat[]>;
  readonly state: AdapterState;
  readonly logger: Logger;
}

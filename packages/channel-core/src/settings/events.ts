import type { AuditEvent, Peer, Turn } from "../store/records.ts";
import { attempt } from "../support/waiting.ts";

/**
 * - `starting`: held here and not yet connected;
 * - `retrying`: its platform or the database is failing, and it is trying again;
 * - `failed`: it has given up until it is enabled again or restarted;
 * - `standby`: another instance holds it;
 * - `stopped`: this switchboard is not started.
 */
export type ChannelState =
  "starting" | "running" | "retrying" | "failed" | "standby" | "disabled" | "stopped";

/** A channel's state on this instance. */
export interface ChannelHealth {
  readonly name: string;
  readonly state: ChannelState;
  /** The cause and the remedy, while it is retrying or failed, or running with a chat that it cannot reach. */
  readonly problem?: string;
  /** For probes: set while it is retrying because nothing can be stored, or because sends keep failing. */
  readonly failing?: "store" | "sends";
}

/** What a switchboard tells its listeners. Whatever is stored is told only after its commit. */
export interface SwitchboardEvents {
  "turn-started": { readonly channel: string; readonly turn: Turn };
  "turn-ended": { readonly channel: string; readonly turn: Turn };
  /** A queued turn was not allowed to start. Its `cause` says why. */
  "turn-refused": { readonly channel: string; readonly turn: Turn };
  "tool-started": { readonly channel: string; readonly turnId: string; readonly line: string };
  /** `codeId` names the code that was used, if one was. */
  paired: { readonly channel: string; readonly peer: Peer; readonly codeId?: string };
  unpaired: { readonly channel: string; readonly peer: Peer };
  /** Every event that the gate turned away, also those past the audit log's rate. */
  refused: { readonly channel: string };
  /** An outbox entry was sent, or given up on with a `failure`. */
  delivery: { readonly channel: string; readonly failure?: string };
  audit: AuditEvent;
  health: ChannelHealth;
}

type Name = keyof SwitchboardEvents;

/** Typed events whose listeners cannot break the switchboard, by throwing or by rejecting. */
export class Emitter {
  readonly #listeners = new Map<Name, Set<(event: never) => unknown>>();
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  on<N extends Name>(name: N, listener: (event: SwitchboardEvents[N]) => unknown): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit<N extends Name>(name: N, event: SwitchboardEvents[N]): void {
    for (const listener of this.#listeners.get(name) ?? []) {
      attempt(() => listener(event as never)).catch(this.#onError);
    }
  }
}

import type { Change } from "../store/change.ts";
import type { PairingCode, Peer } from "../store/records.ts";

/** What the gate needs to know. The holder answers from memory, any other instance from the store. */
export interface RosterView {
  peersIn(chatId: string): readonly Peer[] | Promise<readonly Peer[]>;
  codes(): readonly PairingCode[] | Promise<readonly PairingCode[]>;
}

/** A channel's peers and open codes, as committed. */
export class Roster implements RosterView {
  enabled = true;
  readonly #peers = new Map<string, Peer>();
  readonly #byChat = new Map<string, readonly Peer[]>();
  readonly #codes = new Map<string, PairingCode>();

  peer(id: string): Peer | undefined {
    return this.#peers.get(id);
  }

  peers(): Peer[] {
    return [...this.#peers.values()];
  }

  peersIn(chatId: string): readonly Peer[] {
    return this.#byChat.get(chatId) ?? [];
  }

  codes(): PairingCode[] {
    return [...this.#codes.values()];
  }

  apply(change: Change): void {
    if (change.type === "channel-enabled") this.enabled = change.enabled;
    else if (change.type === "code-added") this.#codes.set(change.code.hash, change.code);
    else if (change.type === "code-removed") this.#codes.delete(change.hash);
    else if (change.type === "peer-added") this.#add(change.peer);
    else if (change.type === "peer-removed") this.#remove(change.id);
    else if (change.type === "peer-updated" && this.#remove(change.peer.id)) this.#add(change.peer);
  }

  #add(peer: Peer): void {
    this.#peers.set(peer.id, peer);
    this.#byChat.set(peer.chatId, [...this.peersIn(peer.chatId), peer]);
  }

  #remove(id: string): boolean {
    const peer = this.#peers.get(id);
    if (!peer) return false;
    const others = this.peersIn(peer.chatId).filter((other) => other !== peer);
    if (others.length > 0) this.#byChat.set(peer.chatId, others);
    else this.#byChat.delete(peer.chatId);
    return this.#peers.delete(id);
  }
}

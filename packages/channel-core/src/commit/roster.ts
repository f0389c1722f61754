import type { Language } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import type { PairingCode, Peer, Person } from "../store/records.ts";
import type { Draft } from "./draft.ts";
import { Records } from "./records.ts";

/** What the gate needs to know. An active channel answers from memory, any other instance from the store. */
export interface RosterView {
  peersIn(chatId: string): readonly Peer[] | Promise<readonly Peer[]>;
  codes(): readonly PairingCode[] | Promise<readonly PairingCode[]>;
}

/** Names a person within a channel: in the audit log, and as the key of their record. */
export function actorOf(who: Pick<Peer, "chatId" | "senderId">): string {
  return who.senderId === null ? `chat:${who.chatId}` : `sender:${who.senderId}`;
}

/** A channel's stored peers, each under the name that their app last gave. */
export async function namedPeers(settings: Pick<ChannelSettings, "store" | "name">): Promise<Peer[]> {
  const [peers, people] = await Promise.all([
    settings.store.peers(settings.name),
    new Records<Person>("person").load(settings),
  ]);
  return peers.map((peer) => ({ ...peer, senderName: people.get(actorOf(peer))?.name ?? peer.senderName }));
}

/** A person's language, for when no roster is loaded. */
export async function storedLanguageOf(settings: ChannelSettings, peer: Peer): Promise<Language> {
  const [record] = await settings.store.records(settings.name, "person", { key: actorOf(peer) });
  return record ? settings.forPerson(Object(record.value)).language : settings.language;
}

/** A channel's people, peers and open codes, as committed. Each change shows once its draft is stored. */
export class Roster implements RosterView {
  enabled = true;
  readonly people = new Records<Person>("person");
  readonly #peers = new Map<string, Peer>();
  readonly #byChat = new Map<string, readonly Peer[]>();
  readonly #codes = new Map<string, PairingCode>();

  async load(settings: Pick<ChannelSettings, "store" | "name">): Promise<void> {
    const { store, name } = settings;
    const [summary, peers, codes] = await Promise.all([
      store.summary(name),
      store.peers(name),
      store.codes(name),
      this.people.load(settings),
    ]);
    this.enabled = summary.enabled;
    for (const peer of peers) this.#add(peer);
    for (const code of codes) this.#codes.set(code.hash, code);
  }

  peer(id: string): Peer | undefined {
    return this.#peers.get(id);
  }

  /** Someone who has no record yet is described by their pairing. */
  person(peer: Pick<Peer, "chatId" | "senderId" | "senderName">): Person {
    const key = actorOf(peer);
    return this.people.get(key) ?? { key, senderId: peer.senderId, name: peer.senderName };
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

  addPeer(draft: Draft, peer: Peer): void {
    draft.add({ type: "peer-added", peer });
    draft.afterCommit(() => this.#add(peer));
  }

  updatePeer(draft: Draft, peer: Peer): void {
    draft.add({ type: "peer-updated", peer });
    draft.afterCommit(() => {
      if (this.#remove(peer.id)) this.#add(peer);
    });
  }

  removePeer(draft: Draft, id: string): void {
    draft.add({ type: "peer-removed", id });
    draft.afterCommit(() => this.#remove(id));
  }

  addCode(draft: Draft, code: PairingCode): void {
    draft.add({ type: "code-added", code });
    draft.afterCommit(() => this.#codes.set(code.hash, code));
  }

  removeCode(draft: Draft, hash: string): void {
    draft.add({ type: "code-removed", hash });
    draft.afterCommit(() => this.#codes.delete(hash));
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

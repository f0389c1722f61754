import type { Language, Role } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import { actorOf } from "../store/people.ts";
import type { PairingCode, Peer, Person } from "../store/records.ts";
import type { Draft } from "./draft.ts";
import { Records } from "./records.ts";

/** What the gate needs to know. An active channel answers from memory, any other instance from the store. */
export interface RosterView {
  peersIn(chatId: string): readonly Peer[] | Promise<readonly Peer[]>;
  codes(): readonly PairingCode[] | Promise<readonly PairingCode[]>;
  /** Whether a person has a pairing of their own, as opposed to one that an open group gave them. */
  isPaired(personKey: string): boolean | Promise<boolean>;
}

/** A channel's stored peers, each with their role and under the name that their app last gave. */
export async function namedPeers(
  settings: Pick<ChannelSettings, "store" | "name">,
): Promise<(Peer & { readonly role: Role })[]> {
  const roster = await new Roster().load(settings);
  return roster.peers().map((peer) => {
    const { name, role = "owner" } = roster.person(peer);
    return { ...peer, senderName: name ?? peer.senderName, role };
  });
}

/** A person's language, for when no roster is loaded. */
export async function storedLanguageOf(settings: ChannelSettings, peer: Peer): Promise<Language> {
  const [record] = await settings.store.records(settings.name, "person", { key: actorOf(peer) });
  return record ? settings.forPerson(Object(record.value)).language : settings.language;
}

/** A channel's people, peers and open codes, as committed. Each change shows once its draft is stored. */
export class Roster implements RosterView {
  enabled = true;
  /** Called when a group has been closed, so that the pairings which depended on it can be revoked. */
  onAccessNarrowed: () => void = () => {};
  readonly #people = new Records<Person>("person");
  /** Roles are kept apart from the rest of a person, which their own messages rewrite. */
  readonly #members = new Records<true>("member");
  readonly #byPerson = new Map<string, readonly Peer[]>();
  readonly #peers = new Map<string, Peer>();
  readonly #byChat = new Map<string, readonly Peer[]>();
  readonly #codes = new Map<string, PairingCode>();

  async load(settings: Pick<ChannelSettings, "store" | "name">): Promise<this> {
    const { store, name } = settings;
    const [summary, peers, codes] = await Promise.all([
      store.summary(name),
      store.peers(name),
      store.codes(name),
      this.#people.load(settings),
      this.#members.load(settings),
    ]);
    this.enabled = summary.enabled;
    for (const peer of peers) this.#add(peer);
    for (const code of codes) this.#codes.set(code.hash, code);
    return this;
  }

  peer(id: string): Peer | undefined {
    return this.#peers.get(id);
  }

  /** Someone who has no record yet is described by their pairing. */
  person(peer: Pick<Peer, "chatId" | "senderId" | "senderName">): Person {
    const key = actorOf(peer);
    const person = this.#people.get(key) ?? { key, senderId: peer.senderId, name: peer.senderName };
    return this.#members.get(key) ? { ...person, role: "member" } : person;
  }

  savePerson(draft: Draft, { role: _role, ...person }: Person): void {
    this.#people.save(draft, person.key, person);
  }

  setRole(draft: Draft, personKey: string, role: Role): void {
    if (role === "member") this.#members.save(draft, personKey, true);
    else if (this.#members.get(personKey)) this.#members.remove(draft, personKey);
  }

  /** Those who are paired now. */
  get personCount(): number {
    return this.#byPerson.size;
  }

  peersOf(personKey: string): readonly Peer[] {
    return this.#byPerson.get(personKey) ?? [];
  }

  isOwner(personKey: string): boolean {
    return this.#byPerson.has(personKey) && !this.#members.get(personKey);
  }

  /** The keys of two owners at most, which is enough to tell none from one from several. */
  someOwners(): string[] {
    const owners: string[] = [];
    for (const key of this.#byPerson.keys()) {
      if (this.isOwner(key)) owners.push(key);
      if (owners.length === 2) break;
    }
    return owners;
  }

  ownersPeers(): Peer[] {
    return this.peers().filter((peer) => this.isOwner(actorOf(peer)));
  }

  isPaired(personKey: string): boolean {
    return this.peersOf(personKey).some((peer) => peer.grant !== "open group");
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
    this.#byPerson.set(actorOf(peer), [...this.peersOf(actorOf(peer)), peer]);
  }

  #remove(id: string): boolean {
    const peer = this.#peers.get(id);
    if (!peer) return false;
    takeOut(this.#byChat, peer.chatId, peer);
    takeOut(this.#byPerson, actorOf(peer), peer);
    return this.#peers.delete(id);
  }
}

function takeOut(index: Map<string, readonly Peer[]>, key: string, peer: Peer): void {
  const others = index.get(key)?.filter((other) => other !== peer) ?? [];
  if (others.length > 0) index.set(key, others);
  else index.delete(key);
}

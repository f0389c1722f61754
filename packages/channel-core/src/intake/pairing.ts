import type { Role } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Draft } from "../commit/draft.ts";
import type { Roster } from "../commit/roster.ts";
import type { Schedules } from "../commit/schedules.ts";
import { composeNotice } from "../delivery/compose.ts";
import { destinationOf } from "../delivery/destination.ts";
import type { Outbox } from "../delivery/outbox.ts";
import { actorOf } from "../store/people.ts";
import type { PairingCode, Peer } from "../store/records.ts";
import type { LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import { grantFor } from "./grants.ts";
import type { Claimant } from "./inbox-job.ts";
import { idOfCode } from "./pairing-code.ts";

interface Admission {
  readonly role: Role;
  readonly codeId?: string;
  readonly grant?: Peer["grant"];
}

/** Who is paired to a channel, and what follows when that changes. */
export class Pairings {
  readonly #roster: Roster;
  readonly #schedules: Schedules;
  readonly #outbox: Outbox;
  readonly #lanes: Lanes;

  constructor({ roster, schedules, outbox }: LaneParts, lanes: Lanes) {
    this.#roster = roster;
    this.#schedules = schedules;
    this.#outbox = outbox;
    this.#lanes = lanes;
  }

  issue(draft: Draft, code: PairingCode): void {
    for (const { hash, expiresAt } of this.#roster.codes()) {
      if (expiresAt <= Date.now()) this.#roster.removeCode(draft, hash);
    }
    this.#roster.addCode(draft, code);
    draft.audit("CHANNEL_PAIRING_ISSUED", "operator", {
      code_id: idOfCode(code),
      add: code.add,
      role: code.invites ? "member" : "owner",
      expires_at: new Date(code.expiresAt).toISOString(),
    });
  }

  cancel(draft: Draft, codeIds: readonly string[]): void {
    for (const code of this.#roster.codes()) {
      if (!codeIds.includes(idOfCode(code))) continue;
      this.#roster.removeCode(draft, code.hash);
      draft.audit("CHANNEL_PAIRING_CANCELLED", "operator", { code_id: idOfCode(code) });
    }
  }

  /** Spends a code, if it can still do what it was issued for. */
  redeem(draft: Draft, hash: string, claimant: Claimant): void {
    const code = this.#roster.codes().find((open) => open.hash === hash);
    // Two people can pass the gate with one code; the second finds it spent.
    if (!code) return;
    const actor = actorOf(claimant);
    const person = this.#roster.person(claimant);
    const isListed = claimant.senderId !== null && draft.settings.listedSenders.has(claimant.senderId);
    const isMember = this.#roster.peersOf(actor).length > 0 ? person.role === "member" : isListed;
    const replaced = replacedBy(code, actor, this.#roster, isMember);
    if (!replaced) {
      const { chatId, senderId } = claimant;
      draft.audit("CHANNEL_ACCESS_DENIED", actor, {
        chat_id: chatId,
        sender_id: senderId,
        reason: isMember ? "member_with_owners_code" : "outdated_code",
        unrecorded: 0,
      });
      const peer = this.#roster.peersIn(chatId).find((one) => one.senderId === senderId);
      if (!isMember || !peer) return;
      const theirs = draft.settings.forPerson(person);
      const notice = composeNotice(theirs, theirs.messages.codeNotForMembers);
      this.#outbox.post(draft, destinationOf(peer, claimant.threadId), notice, { urgent: true });
      return;
    }
    const former = replaced.find(({ chatKind }) => chatKind === "private") ?? replaced[0];
    if (former) {
      const theirs = draft.settings.forPerson(this.#roster.person(former));
      this.revoke(draft, replaced, actor, "replaced");
      this.#outbox.post(draft, destinationOf(former), composeNotice(theirs, theirs.messages.replaced), {
        farewell: true,
      });
    }
    this.#roster.removeCode(draft, hash);
    const peer = this.admit(draft, claimant, actor, {
      role: code.invites ? "member" : "owner",
      codeId: idOfCode(code),
    });
    const { messages } = draft.settings.forPerson({
      ...person,
      appLanguage: claimant.language ?? person.appLanguage,
    });
    const welcome = composeNotice(
      draft.settings,
      peer.chatKind === "group" ? messages.pairedGroup : messages.paired,
    );
    const destination = destinationOf(peer, claimant.threadId);
    this.#outbox.post(draft, destination, welcome, { urgent: true });
    draft.afterCommit(() => void this.#lanes.find(destination.laneId)?.expectTurn());
  }

  /** Pairs a chat. Someone who is paired as an owner stays one, and a member who is admitted as an owner becomes one. */
  admit(draft: Draft, claimant: Claimant, actor: string, { role: asked, codeId, grant }: Admission): Peer {
    const { events, name: channel } = draft.settings;
    const { chatId, chatKind, senderId, senderName, language } = claimant;
    const person = this.#roster.person(claimant);
    const heldRole = this.#roster.peersOf(person.key).length > 0 ? (person.role ?? "owner") : undefined;
    const role = heldRole === "owner" ? heldRole : asked;
    const subject = { chat_id: chatId, sender_id: senderId, ...(senderName && { sender_name: senderName }) };
    if (role !== heldRole) this.#roster.setRole(draft, person.key, role);
    if (heldRole && role !== heldRole) draft.audit("CHANNEL_ROLE_CHANGED", actor, { ...subject, role });
    if (senderName || language)
      this.#roster.savePerson(draft, {
        ...person,
        name: senderName ?? person.name,
        appLanguage: language ?? person.appLanguage,
      });

    const known = this.#roster.peersIn(chatId).find((peer) => peer.senderId === senderId);
    if (known?.grant && !grant) this.#roster.updatePeer(draft, { ...known, grant: undefined });
    if (known) return known;
    const peer: Peer = {
      id: newId(),
      chatId,
      chatKind,
      senderId,
      senderName,
      preferredAgent: null,
      pairedAt: Date.now(),
      activeAt: null,
      ...(grant && { grant }),
    };
    this.#roster.addPeer(draft, peer);
    draft.audit("CHANNEL_PAIRED", actor, {
      ...subject,
      chat_kind: chatKind,
      role,
      ...(codeId && { code_id: codeId }),
      ...(grant && { grant }),
    });
    draft.afterCommit(() => events.emit("paired", { channel, peer, codeId }));
    return peer;
  }

  /** Pairs a chat that needs no code, if that is still so. */
  async join(draft: Draft, claimant: Claimant): Promise<void> {
    const grant = await grantFor(
      draft.settings,
      this.#roster,
      claimant,
      this.#roster.peersIn(claimant.chatId),
    );
    if (grant) this.admit(draft, claimant, actorOf(claimant), { role: "member", grant });
  }

  /** Revokes the pairings that came with no code and have lost their reason. False if there are none. */
  async revokeLapsed(draft: Draft): Promise<boolean> {
    const lapsed: Peer[] = [];
    for (const peer of this.#roster.peers()) {
      const isOwnersOwn = peer.grant === "list" && this.#roster.person(peer).role !== "member";
      if (!peer.grant || isOwnersOwn) continue;
      if (!(await grantFor(draft.settings, this.#roster, peer, this.#roster.peersIn(peer.chatId))))
        lapsed.push(peer);
    }
    if (lapsed.length > 0) this.revoke(draft, lapsed, "system", "no_longer_admitted");
    return lapsed.length > 0;
  }

  revoke(draft: Draft, peers: readonly Peer[], actor: string, reason: string): void {
    const { events, name: channel } = draft.settings;
    for (const peer of peers) {
      this.#roster.removePeer(draft, peer.id);
      for (const schedule of this.#schedules.of(peer.id))
        this.#schedules.remove(draft, schedule, { actor, reason });
      draft.audit("CHANNEL_UNPAIRED", actor, {
        chat_id: peer.chatId,
        sender_id: peer.senderId,
        sender_name: this.#roster.person(peer).name,
        reason,
      });
    }
    for (const code of this.#roster.codes()) {
      this.#roster.removeCode(draft, code.hash);
      this.#roster.addCode(draft, {
        ...code,
        barred: [...new Set([...(code.barred ?? []), ...peers.map(actorOf)])],
      });
    }
    draft.afterCommit(() => {
      const ids = new Set(peers.map(({ id }) => id));
      this.#outbox.discard(ids);
      this.#lanes.revoke(ids);
      for (const peer of peers) events.emit("unpaired", { channel, peer });
    });
  }

  /** Has a chat's pairings follow it to its new id. */
  async moveChat(from: string, to: string): Promise<void> {
    const moves = this.#roster.peersIn(from).map(({ id }) =>
      this.#lanes.find(id)?.transact((draft) => {
        const { senderId } = draft.peer;
        if (draft.revoked || this.#roster.peersIn(to).some((other) => other.senderId === senderId)) return;
        draft.updatePeer({ chatId: to });
        draft.audit("CHANNEL_CHAT_MOVED", "system", {
          chat_id: to,
          previous_chat_id: from,
          sender_id: senderId,
        });
      }),
    );
    await Promise.all(moves);
  }
}

/**
 * The peers that `actor` replaces by using the code. Undefined if the code no longer does what it said when
 * it was issued: they have been unpaired since, or it would displace or join an owner who came later.
 */
function replacedBy(
  code: PairingCode,
  actor: string,
  roster: Roster,
  isMember: boolean,
): readonly Peer[] | undefined {
  if (roster.isOwner(actor)) return [];
  const owners = roster.someOwners();
  if (code.barred?.includes(actor) && !isMember) return undefined;
  if (code.invites) return [];
  // A member who is handed an ordinary code, to add a group with, must not take the channel by it.
  if (isMember && !code.add && owners.length > 0) return undefined;
  // A code from the first release names nobody: it replaces a sole owner, and adds to several.
  if (code.add || owners.length === 0 || (code.replaces === undefined && owners.length > 1)) return [];
  const replaced = code.replaces === undefined ? owners[0] : code.replaces;
  return replaced && roster.isOwner(replaced) ? roster.peersOf(replaced) : undefined;
}

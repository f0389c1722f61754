import { v7 as newId } from "uuid";
import type { Draft } from "../commit/draft.ts";
import { actorOf, type Roster } from "../commit/roster.ts";
import type { Schedules } from "../commit/schedules.ts";
import { composeNotice } from "../delivery/compose.ts";
import { destinationOf } from "../delivery/destination.ts";
import type { Outbox } from "../delivery/outbox.ts";
import type { PairingCode, Peer } from "../store/records.ts";
import type { LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import type { Claimant } from "./inbox-job.ts";
import { idOfCode } from "./pairing-code.ts";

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
    const replaced = replacedBy(code, actor, this.#roster.peers());
    if (!replaced) {
      const { chatId, senderId } = claimant;
      draft.audit("CHANNEL_ACCESS_DENIED", actor, {
        chat_id: chatId,
        sender_id: senderId,
        reason: "outdated_code",
        unrecorded: 0,
      });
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
    const peer = this.admit(draft, claimant, actor, idOfCode(code));
    const known = this.#roster.person(peer);
    const person = {
      ...known,
      name: claimant.senderName ?? known.name,
      appLanguage: claimant.language ?? known.appLanguage,
    };
    this.#roster.people.save(draft, person.key, person);
    const { messages } = draft.settings.forPerson(person);
    const welcome = composeNotice(
      draft.settings,
      peer.chatKind === "group" ? messages.pairedGroup : messages.paired,
    );
    this.#outbox.post(draft, destinationOf(peer, claimant.threadId), welcome, { urgent: true });
  }

  admit(
    draft: Draft,
    { chatId, chatKind, senderId, senderName }: Claimant,
    actor: string,
    codeId?: string,
  ): Peer {
    const { events, name: channel } = draft.settings;
    const known = this.#roster.peersIn(chatId).find((peer) => peer.senderId === senderId);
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
    };
    this.#roster.addPeer(draft, peer);
    draft.audit("CHANNEL_PAIRED", actor, {
      chat_id: chatId,
      sender_id: senderId,
      chat_kind: chatKind,
      ...(codeId && { code_id: codeId }),
    });
    draft.afterCommit(() => events.emit("paired", { channel, peer, codeId }));
    return peer;
  }

  revoke(draft: Draft, peers: readonly Peer[], actor: string, reason: string): void {
    const { events, name: channel } = draft.settings;
    for (const peer of peers) {
      this.#roster.removePeer(draft, peer.id);
      for (const schedule of this.#schedules.of(peer.id))
        this.#schedules.remove(draft, schedule, { actor, reason });
      draft.audit("CHANNEL_UNPAIRED", actor, { chat_id: peer.chatId, sender_id: peer.senderId, reason });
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
function replacedBy(code: PairingCode, actor: string, peers: readonly Peer[]): Peer[] | undefined {
  const owners = [...new Set(peers.map(actorOf))];
  if (owners.includes(actor)) return [];
  if (code.barred?.includes(actor)) return undefined;
  // A code from the first release names nobody: it replaces a sole owner, and adds to several.
  if (code.add || owners.length === 0 || (code.replaces === undefined && owners.length > 1)) return [];
  const replaced = peers.filter((peer) => code.replaces === undefined || actorOf(peer) === code.replaces);
  return replaced.length > 0 ? replaced : undefined;
}

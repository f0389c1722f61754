import { v7 as newId } from "uuid";
import type { Draft } from "../commit/draft.ts";
import { actorOf, type Roster } from "../commit/roster.ts";
import { composeNotice } from "../delivery/compose.ts";
import { destinationOf } from "../delivery/destination.ts";
import type { Outbox } from "../delivery/outbox.ts";
import type { PairingCode, Peer } from "../store/records.ts";
import type { Lanes } from "../turns/lanes.ts";
import type { Claimant } from "./inbox-job.ts";

/** Who is paired to a channel, and what follows when that changes. */
export class Pairings {
  readonly #roster: Roster;
  readonly #outbox: Outbox;
  readonly #lanes: Lanes;

  constructor(roster: Roster, outbox: Outbox, lanes: Lanes) {
    this.#roster = roster;
    this.#outbox = outbox;
    this.#lanes = lanes;
  }

  issue(draft: Draft, code: PairingCode): void {
    for (const { hash, expiresAt } of this.#roster.codes()) {
      if (expiresAt <= Date.now()) this.#roster.removeCode(draft, hash);
    }
    this.#roster.addCode(draft, code);
    draft.audit("CHANNEL_PAIRING_ISSUED", "operator", {
      add: code.add,
      expires_at: new Date(code.expiresAt).toISOString(),
    });
  }

  /** Spends a code. A sole owner is replaced by a newcomer, unless the code was issued to add one. */
  redeem(draft: Draft, hash: string, claimant: Claimant): void {
    const { messages } = draft.settings;
    const code = this.#roster.codes().find((open) => open.hash === hash);
    // Two people can pass the gate with one code; the second finds it spent.
    if (!code) return;
    this.#roster.removeCode(draft, hash);

    const actor = actorOf(claimant);
    const peers = this.#roster.peers();
    const owners = new Set(peers.map(actorOf));
    if (!code.add && owners.size === 1 && !owners.has(actor)) this.revoke(draft, peers, actor, "replaced");
    const peer = this.admit(draft, claimant, actor);
    const welcome = composeNotice(
      draft.settings,
      peer.chatKind === "group" ? messages.pairedGroup : messages.paired,
    );
    this.#outbox.post(draft, destinationOf(peer, claimant.threadId), welcome, { urgent: true });
  }

  admit(draft: Draft, { chatId, chatKind, senderId, senderName }: Claimant, actor: string): Peer {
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
    draft.audit("CHANNEL_PAIRED", actor, { chat_id: chatId, sender_id: senderId, chat_kind: chatKind });
    draft.afterCommit(() => events.emit("paired", { channel, peer }));
    return peer;
  }

  revoke(draft: Draft, peers: readonly Peer[], actor: string, reason: string): void {
    const { events, name: channel } = draft.settings;
    for (const peer of peers) {
      this.#roster.removePeer(draft, peer.id);
      draft.audit("CHANNEL_UNPAIRED", actor, { chat_id: peer.chatId, sender_id: peer.senderId, reason });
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

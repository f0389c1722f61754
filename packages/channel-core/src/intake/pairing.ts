import { v7 as newId } from "uuid";
import { actorOf, type Draft, routeOf } from "../channel/draft.ts";
import type { Claimant, WorkOf } from "../channel/work.ts";
import type { HeldContext } from "../context.ts";
import { composeNotice } from "../delivery/compose.ts";
import type { PairingCode, Peer } from "../store/records.ts";

type HeldDraft = Draft<HeldContext>;

export function issueCode(draft: HeldDraft, code: PairingCode): void {
  for (const { hash, expiresAt } of draft.context.roster.codes()) {
    if (expiresAt <= Date.now()) draft.add({ type: "code-removed", hash });
  }
  draft.add({ type: "code-added", code });
  draft.audit("CHANNEL_PAIRING_ISSUED", "operator", {
    add: code.add,
    expires_at: new Date(code.expiresAt).toISOString(),
  });
}

/** Spends a code. A sole owner is replaced by a newcomer, unless the code was issued to add one. */
export function redeemCode(draft: HeldDraft, { hash, claimant }: WorkOf<"redeem">): void {
  const { roster, messages } = draft.context;
  const code = roster.codes().find((open) => open.hash === hash);
  // Two people can pass the gate with one code; the second finds it spent.
  if (!code) return;
  draft.add({ type: "code-removed", hash });

  const actor = actorOf(claimant);
  const owners = new Set(roster.peers().map(actorOf));
  if (!code.add && owners.size === 1 && !owners.has(actor)) revoke(draft, roster.peers(), actor, "replaced");
  const peer = admit(draft, claimant, actor);
  const welcome = peer.chatKind === "group" ? messages.pairedGroup : messages.paired;
  draft.post(routeOf(peer, claimant.threadId), composeNotice(draft.context, welcome), { urgent: true });
}

export function admit(draft: HeldDraft, claimant: Claimant, actor: string): Peer {
  const { roster, events, name: channel } = draft.context;
  const { chatId, chatKind, senderId, senderName } = claimant;
  const known = roster.peersIn(chatId).find((peer) => peer.senderId === senderId);
  if (known) return known;
  const now = Date.now();
  const peer: Peer = {
    id: newId(),
    chatId,
    chatKind,
    senderId,
    senderName,
    preferredAgent: null,
    pairedAt: now,
    activeAt: null,
  };
  draft.add({ type: "peer-added", peer });
  draft.audit("CHANNEL_PAIRED", actor, { chat_id: chatId, sender_id: senderId, chat_kind: chatKind });
  draft.afterCommit(() => events.emit("paired", { channel, peer }));
  return peer;
}

export function revoke(draft: HeldDraft, peers: readonly Peer[], actor: string, reason: string): void {
  const { events, name: channel } = draft.context;
  for (const peer of peers) {
    draft.add({ type: "peer-removed", id: peer.id });
    draft.audit("CHANNEL_UNPAIRED", actor, { chat_id: peer.chatId, sender_id: peer.senderId, reason });
    draft.afterCommit(() => events.emit("unpaired", { channel, peer }));
  }
}

import type { Receipt } from "../adapter/channel-adapter.ts";
import type { HeldContext } from "../context.ts";
import { composeNotice, composeReply } from "../delivery/compose.ts";
import { takeMessage } from "../intake/intake.ts";
import { admit, issueCode, redeemCode, revoke } from "../intake/pairing.ts";
import { LIMITS } from "../limits.ts";
import type { Peer } from "../store/records.ts";
import type { Lanes } from "../turns/lanes.ts";
import { actorOf, Draft, routeOf } from "./draft.ts";
import type { Work, WorkOf } from "./work.ts";

/** The key in `decisions` for what concerns the channel as a whole. */
const CHANNEL = "";

/** Does one piece of work. It fails with `DUPLICATE_EVENT` if that was done before. */
export async function applyWork(context: HeldContext, lanes: Lanes, work: Work): Promise<Receipt> {
  if (work.type === "message") {
    const lane = lanes.of(work.peerId, work.envelope.threadId || undefined);
    return lane ? takeMessage(context, lane, work.envelope) : "passed";
  }
  await context.decisions.run(CHANNEL, async () => {
    if (work.type === "move-chat") await moveChat(context, work);
    const draft = new Draft(context);
    draft.add({ type: "event-received", eventId: work.id });
    decide(draft, work);
    await context.journal.commit(draft);
  });
  return work.type === "refuse" ? "passed" : "taken";
}

function decide(draft: Draft<HeldContext>, work: Exclude<Work, { type: "message" }>): void {
  const { roster } = draft.context;
  switch (work.type) {
    case "issue-code":
      issueCode(draft, work.code);
      break;
    case "redeem":
      redeemCode(draft, work);
      break;
    case "admit":
      admit(draft, work.claimant, "operator");
      break;
    case "unpair":
      revoke(
        draft,
        work.peerIds.flatMap((id) => roster.peer(id) ?? []),
        "operator",
        "unpaired",
      );
      break;
    case "refuse": {
      const { chatId, senderId, reason, unrecorded } = work;
      draft.audit("CHANNEL_ACCESS_DENIED", actorOf(work), {
        chat_id: chatId,
        sender_id: senderId,
        reason,
        unrecorded,
      });
      break;
    }
    case "set-enabled":
      draft.add({ type: "channel-enabled", enabled: work.enabled });
      draft.audit(work.enabled ? "CHANNEL_ENABLED" : "CHANNEL_DISABLED", "operator", {});
      break;
    case "notify": {
      const peer = roster.peer(work.peerId);
      if (!peer) break;
      draft.post(routeOf(peer), composeReply(draft.context, work.text));
      draft.audit("CHANNEL_NOTIFIED", "operator", { chat_id: peer.chatId, sender_id: peer.senderId });
      break;
    }
  }
}

async function moveChat(context: HeldContext, { from, to }: WorkOf<"move-chat">): Promise<void> {
  await changePeers(context, context.roster.peersIn(from), (draft, peer) => {
    if (context.roster.peersIn(to).some((other) => other.senderId === peer.senderId)) return;
    draft.add({ type: "peer-updated", peer: { ...peer, chatId: to } });
    draft.audit("CHANNEL_CHAT_MOVED", "system", {
      chat_id: to,
      previous_chat_id: from,
      sender_id: peer.senderId,
    });
  });
}

/** Tells recently active owners that messages may have been missed. Each hears it in one chat, and once until they write again. */
export function announceGap(context: HeldContext): Promise<void> {
  const isRecent = ({ activeAt }: Peer): boolean =>
    activeAt !== null && Date.now() - activeAt < LIMITS.recentlyActiveMs;
  const recent = context.roster.peers().filter(isRecent);
  const toldIn = new Map<string, string>();
  for (const peer of recent) {
    if (peer.chatKind === "private" || !toldIn.has(actorOf(peer))) toldIn.set(actorOf(peer), peer.id);
  }
  return changePeers(context, recent, (draft, peer) => {
    if (!isRecent(peer)) return;
    draft.add({ type: "peer-updated", peer: { ...peer, activeAt: null } });
    if (toldIn.get(actorOf(peer)) === peer.id)
      draft.post(routeOf(peer), composeNotice(context, context.messages.gap));
  });
}

async function changePeers(
  context: HeldContext,
  peers: readonly Peer[],
  change: (draft: Draft, peer: Peer) => void,
): Promise<void> {
  const changeOne = async (id: string): Promise<void> => {
    const draft = new Draft(context);
    const current = context.roster.peer(id);
    if (current) change(draft, current);
    await context.journal.commit(draft);
  };
  await Promise.all(peers.map(({ id }) => context.decisions.run(id, () => changeOne(id))));
}

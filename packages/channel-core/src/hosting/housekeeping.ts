import { actorOf, type Roster } from "../commit/roster.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Peer } from "../store/records.ts";
import { clearOldAttachments } from "../turns/attachment-folder.ts";
import type { Lanes } from "../turns/lanes.ts";

const TIDY_EVERY_MS = 60_000;
const TIDIES_PER_PRUNE = 60;

/** Has memory tidied each minute, and the store and the workspace each hour, until the timer is cleared. */
export function keepTidy(
  { store, name, workspace, report }: ChannelSettings,
  tidyMemory: () => void,
): NodeJS.Timeout {
  let tidies = 0;
  return setInterval(() => {
    tidyMemory();
    if (tidies % TIDIES_PER_PRUNE === 0) {
      const chores = [store.prune(name, Date.now() - LIMITS.eventMemoryMs), clearOldAttachments(workspace)];
      Promise.all(chores).catch((error: unknown) =>
        report("Old records or files could not be cleared", error, "warn"),
      );
    }
    tidies++;
  }, TIDY_EVERY_MS);
}

/** Tells recently active owners that messages may have been missed. Each hears it in one chat, and once until they write again. */
export function announceGap(roster: Roster, lanes: Lanes): void {
  const isRecent = ({ activeAt }: Peer): boolean =>
    activeAt !== null && Date.now() - activeAt < LIMITS.recentlyActiveMs;
  const recent = roster.peers().filter(isRecent);
  const toldIn = new Map<string, string>();
  for (const peer of recent) {
    if (peer.chatKind === "private" || !toldIn.has(actorOf(peer))) toldIn.set(actorOf(peer), peer.id);
  }
  for (const peer of recent) {
    lanes.find(peer.id)?.later((draft) => {
      if (draft.revoked || !isRecent(draft.peer)) return;
      draft.updatePeer({ activeAt: null });
      if (toldIn.get(actorOf(peer)) === peer.id) draft.say(draft.messages.gap);
    });
  }
}

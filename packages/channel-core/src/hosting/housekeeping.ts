import type { Roster } from "../commit/roster.ts";
import { clearOldCopies } from "../delivery/files.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { actorOf } from "../store/people.ts";
import type { Peer } from "../store/records.ts";
import { MINUTE_MS } from "../support/durations.ts";
import { clearOldAttachments } from "../turns/attachment-folder.ts";
import type { Lanes } from "../turns/lanes.ts";

const TIDY_EVERY_MS = MINUTE_MS;
const TIDIES_PER_PRUNE = 60;
const TIDIES_TO_CATCH_UP = 10;

/** Has memory tidied each minute, and the store and the workspace each hour, until the timer is cleared. */
export function keepTidy(
  settings: ChannelSettings,
  roster: Roster,
  isConnected: () => boolean,
  tidyMemory: () => void,
): NodeJS.Timeout {
  const { store, name, report } = settings;
  const warn = (error: unknown): void => report("Old records or files could not be cleared", error, "warn");
  let tidies = 0;
  let connectedTidies = 0;
  return setInterval(() => {
    tidyMemory();
    if (tidies % TIDIES_PER_PRUNE === 0) clearOldFiles(settings, roster).catch(warn);
    // After a long gap, old ids are what keeps an adapter that reads history from running a message again.
    connectedTidies = isConnected() ? connectedTidies + 1 : 0;
    if (connectedTidies % TIDIES_PER_PRUNE === TIDIES_TO_CATCH_UP)
      store.prune(name, Date.now() - LIMITS.eventMemoryMs).catch(warn);
    tidies++;
  }, TIDY_EVERY_MS);
}

async function clearOldFiles(settings: ChannelSettings, roster: Roster): Promise<void> {
  const workspaces = roster.peers().map((peer) => settings.forPerson(roster.person(peer)).workspace);
  for (const workspace of new Set([settings.workspace, ...workspaces])) await clearOldAttachments(workspace);
  await clearOldCopies(settings.spool);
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

/** Tells a chat once, however many people are paired there, that its history could not be read. */
export function announceUnreadable(roster: Roster, lanes: Lanes, chatId: string, error: unknown): void {
  const [peer] = roster.peersIn(chatId);
  if (!peer) return;
  lanes.find(peer.id)?.later((draft) => {
    if (!draft.revoked) draft.say(draft.messages.historyUnreadable(draft.settings.describe(error)));
  });
}

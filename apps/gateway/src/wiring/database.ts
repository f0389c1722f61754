import type { AdminApiOptions } from "@coffer/admin-api";
import type { Logger, Switchboard } from "@coffer/channel-core";
import { embeddedStore, type PostgresStore, serverStore } from "@coffer/state-store";
import type { Home } from "../home/home.ts";
import { noteServer, requireEmbedded } from "../home/last-database.ts";
import {
  forgottenPeople,
  isIdleSince,
  noteBackupAtRest,
  noteForgotten,
  unpairedPeers,
} from "../home/since-backup.ts";
import { readVariables } from "../home/variables.ts";

/** The server at the URL, or else the embedded database, unless the home's data is known to be on a server. */
export function chooseStore(home: Home, url: string | undefined, logger: Logger): PostgresStore {
  if (!url) requireEmbedded(home);
  const store = url
    ? serverStore(url, { logger, environment: readVariables(home) })
    : embeddedStore(home.data, { leanWasm: true, logger });
  return {
    ...store,
    async forget(channel, person) {
      const forgotten = await store.forget(channel, person);
      noteForgotten(home, channel, person);
      return forgotten;
    },
  };
}

/** The store's backup and restore, joined with what the home knows of the time after a backup. */
export function homeDatabase(
  home: Home,
  onServer: boolean,
  store: PostgresStore,
  switchboard: Switchboard,
): AdminApiOptions["database"] {
  return {
    ping: () => store.ping(),
    async *backup() {
      // On a server, an instance in another home may be at work.
      const atRest = !onServer && switchboard.health().every(({ state }) => state === "stopped");
      const beganAt = Date.now();
      yield* store.backup();
      if (!atRest) return;
      try {
        noteBackupAtRest(home, beganAt);
      } catch {
        // A backup from a full disk is still a good one. Without the note, its restore is only more careful.
      }
    },
    async restore(backup, { resume } = {}) {
      const counts = await store.restore(backup, {
        resume: resume ?? ((takenAt) => isIdleSince(home, takenAt)),
        unpaired: unpairedPeers(home),
        forgotten: forgottenPeople(home),
      });
      if (onServer) noteServer(home);
      return counts;
    },
  };
}

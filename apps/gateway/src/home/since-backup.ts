import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Home, PRIVATE_FILE } from "./home.ts";
import { writePrivateFile } from "./text-file.ts";

// A restore must not undo an unpairing or an erasure that came after its backup, or repeat work done since.
// So these events are also noted in files of the home, outside the database.

const unpairedFile = (home: Home): string => join(home.root, "unpaired");
const forgottenFile = (home: Home): string => join(home.root, "forgotten");
const startFile = (home: Home): string => join(home.run, "last-start");
const backupFile = (home: Home): string => join(home.run, "backup-at-rest");

export function noteUnpaired(home: Home, peerId: string): void {
  // The line break comes first, so that a line which a full disk cut short does not spoil the next.
  appendFileSync(unpairedFile(home), `\n${peerId}`, { mode: PRIVATE_FILE, flush: true });
}

/** The ids of all peers that were unpaired through this home. */
export function unpairedPeers(home: Home): string[] {
  return words(unpairedFile(home));
}

export function noteForgotten(home: Home, channel: string, person: string): void {
  const line = [Date.now(), channel, person].map(encodeURIComponent).join(",");
  // The closing comma shows that the line is whole.
  appendFileSync(forgottenFile(home), `\n${line},`, { mode: PRIVATE_FILE, flush: true });
}

/** Everyone whose words were erased through this home, and when. */
export function forgottenPeople(home: Home): { channel: string; person: string; at: number }[] {
  return words(forgottenFile(home))
    .filter((line) => /^\d+(,[^,]+){2},$/.test(line))
    .map((line) => {
      const [at, channel = "", person = ""] = line.split(",").map(decodeURIComponent);
      return { channel, person, at: Number(at) };
    });
}

export function noteStart(home: Home): void {
  rmSync(backupFile(home), { force: true });
  writePrivateFile(startFile(home), `${Date.now()}`);
}

/** Notes a backup that began at that time and has just ended, while nothing could be running. */
export function noteBackupAtRest(home: Home, beganAt: number): void {
  writePrivateFile(backupFile(home), `${beganAt} ${Date.now()}`);
}

/** Whether nothing has run since a backup was taken. Undefined if the home cannot tell. */
export function isIdleSince(home: Home, takenAt: Date): boolean | undefined {
  const time = takenAt.getTime();
  const [began = Infinity, ended = 0] = words(backupFile(home)).map(Number);
  if (began <= time && time <= ended) return true;
  const [lastStart = 0] = words(startFile(home)).map(Number);
  return lastStart > time ? false : undefined;
}

function words(file: string): string[] {
  return existsSync(file) ? (readFileSync(file, "utf8").match(/\S+/g) ?? []) : [];
}

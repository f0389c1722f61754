import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve, sep } from "node:path";

/** A change this soon after another may leave a file's times as they were. */
export const CLOCK_STEP_MS = 2_000;

/** Matches a path that is relative, or has a part that is empty, `.` or `..`. */
const NOT_NORMAL = /^(?!\/)|\/\.{0,2}(\/|$)/;

/** The path with its links resolved, or as it is if it does not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Replaces a leading `~` with `home`, as a shell does. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=\/|$)/, () => home);
}

/** Whether the path is the directory or lies beneath it. Links are not followed. */
export function isWithin(directory: string, path: string): boolean {
  // It runs for every pair of file and checkout, and `join` would take most of the time.
  return (path + sep).startsWith(NOT_NORMAL.test(directory) ? join(directory, sep) : directory + sep);
}

/** Whether the path lies within any of the directories. */
export function isAmong(directories: readonly string[], path: string): boolean {
  return directories.some((directory) => isWithin(directory, path));
}

/** The names in a directory. One that is missing or unreadable has none. */
export function namesIn(directory: string, only?: "directories"): string[] {
  // Most directories that are asked about are missing, and this check is much cheaper than an exception.
  if (!existsSync(directory)) return [];
  try {
    const entries = readdirSync(directory, { withFileTypes: true });
    return entries.flatMap((entry) => (only && !entry.isDirectory() ? [] : entry.name)).sort();
  } catch {
    return [];
  }
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

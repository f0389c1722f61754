import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join, resolve, sep } from "node:path";

/** The path with its links resolved, or as it is if it does not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

export function isWithin(directory: string, path: string): boolean {
  return (path + sep).startsWith(join(directory, sep));
}

/** The names in a directory. One that is missing or unreadable has none. */
export function namesIn(directory: string, only?: "directories"): string[] {
  // Most that are asked about are missing, and an exception costs many times this look.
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

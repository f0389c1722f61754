import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  fchmodSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  renameSync,
  type Stats,
  writeFileSync,
} from "node:fs";

/** Ends the name of a file that was put out of git's reach. */
export const DISABLED = ".disabled-by-coffer";

const LARGEST_KEPT = 1024 * 1024;

/** A file as it was at one moment. Its text has one character for each byte. */
export type Copy =
  | { readonly type: "file"; readonly text: string; readonly mode: number }
  | { readonly type: "link"; readonly text: string }
  /** Too large to keep, or not a file. The text only tells whether it has changed. */
  | { readonly type: "other"; readonly text: string };

export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw error;
  }
}

/** It follows no link and waits for no pipe, since an agent may have put either there. */
export function copyOf(path: string): Copy | undefined {
  const stats = statsOf(path);
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) return { type: "link", text: readlinkSync(path) };
  if (!stats.isFile() || stats.size > LARGEST_KEPT) {
    return { type: "other", text: `${stats.ino} ${stats.ctimeMs}` };
  }
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const bytes = Buffer.alloc(stats.size);
    const text = bytes.toString("latin1", 0, readSync(file, bytes));
    return { type: "file", text, mode: stats.mode & 0o777 };
  } finally {
    closeSync(file);
  }
}

/** A copy's text as people read it. */
export function decode(text: string): string {
  return Buffer.from(text, "latin1").toString();
}

/** Renames the file, so that nothing is lost if it was the operator's after all. */
export function setAside(path: string): void {
  const taken = statsOf(path + DISABLED) !== undefined;
  renameSync(path, taken ? `${path}.${randomUUID().slice(0, 8)}${DISABLED}` : path + DISABLED);
}

/** Fails if anything has taken the name meanwhile, so it never writes through a link. */
export function create(path: string, text: string, mode: number): void {
  const file = openSync(path, "wx", mode);
  try {
    writeFileSync(file, text, "latin1");
    fchmodSync(file, mode);
  } finally {
    closeSync(file);
  }
}

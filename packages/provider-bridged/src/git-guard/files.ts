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
import { basename, dirname, join } from "node:path";
import { isAmong, realPath } from "../workspace/paths.ts";

/** Ends the name of a file that was put out of git's reach. */
export const DISABLED = ".disabled-by-coffer";

/** On Linux this opens a directory without needing leave to list it. Node has no name for it. */
const O_PATH = 0o10000000;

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

/**
 * Works on a file only if it lies within the roots. An agent can replace a directory on the way with a link at
 * any moment, so on Linux `held` leads through the very directory that was checked.
 */
export function holding<Result>(
  path: string,
  roots: readonly string[],
  work: (held: string) => Result,
): Result | undefined {
  if (!statsOf(path)) return undefined;
  const isInside = (directory: string) => isAmong(roots, join(directory, basename(path)));
  if (process.platform !== "linux") return isInside(realPath(dirname(path))) ? work(path) : undefined;
  const directory = openSync(dirname(path), O_PATH | constants.O_DIRECTORY);
  try {
    const held = `/proc/self/fd/${directory}`;
    return isInside(readlinkSync(held)) ? work(join(held, basename(path))) : undefined;
  } finally {
    closeSync(directory);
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

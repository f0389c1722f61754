import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { PRIVATE_FILE } from "./home.ts";

const MAX_BYTES = 1024 * 1024;

/** UTF-8, or whatever a byte-order mark says, with every line ending as `\n`. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n");
}

/** Reads a file of settings. Undefined when there is none. */
export function readTextFile(path: string): string | undefined {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new CofferError(
      "FILE_UNREADABLE",
      `Cannot read ${path} (${errorMessage(error)}). It must be a file that this user may read.`,
    );
  }
  if (bytes.length > MAX_BYTES) {
    throw new CofferError(
      "FILE_TOO_LARGE",
      `${path} is larger than 1 MiB, the limit for a file of settings.`,
    );
  }
  return decodeText(bytes);
}

/** Replaces a file in one step, so that no reader sees half of it. A symbolic link is kept. */
export function writePrivateFile(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode: PRIVATE_FILE, flush: true });
  renameSync(draft, target);
}

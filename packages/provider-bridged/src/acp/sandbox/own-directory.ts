import { constants, copyFileSync, lstatSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { namesIn, realPath } from "../../workspace/paths.ts";
import type { Mount } from "./mounts.ts";

/** The folders that hold the operator's set-up. Any other may hold transcripts. */
const SET_UP = /^(agents?|commands?|extensions|hooks|plugins?|policies|rules|skills?|node_modules)$/;
const RECORDS = /history|\.(db|sqlite|jsonl|log|lock)\b/i;
const SETTINGS = /settings|config|^\.env$/;

/**
 * Puts a person's own copy in the place of an agent's directory. It has the operator's settings and login,
 * and nobody else's transcripts. Nothing that is written to it reaches the operator's terminal.
 */
export function ownDirectory(original: string, copy: string): Mount[] {
  mkdirSync(copy, { recursive: true, mode: 0o700 });
  const mounts: Mount[] = [{ kind: "write", from: copy, at: original }];
  for (const name of namesIn(original)) {
    const [from, to] = [realPath(join(original, name)), join(copy, name)];
    const source = statSync(from, { throwIfNoEntry: false });
    // A command may have left a link here, so what is in the way is removed and never written through.
    const present = lstatSync(to, { throwIfNoEntry: false });
    if (source?.isDirectory() && SET_UP.test(name)) {
      if (!present?.isDirectory()) rmSync(to, { force: true });
      mounts.push({ kind: "read", from, at: join(original, name) });
    } else if (source?.isFile() && !RECORDS.test(name)) {
      // The agent may have renewed its login, or added to its memory.
      if (present?.isFile() && present.mtimeMs > source.mtimeMs && !SETTINGS.test(name)) continue;
      rmSync(to, { recursive: true, force: true });
      copyFileSync(from, to, constants.COPYFILE_EXCL);
    }
  }
  return mounts;
}

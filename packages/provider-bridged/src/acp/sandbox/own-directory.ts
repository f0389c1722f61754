import { createHash } from "node:crypto";
import { constants, copyFileSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { onlyKeys } from "../../members/member.ts";
import { isLink, namesIn, realPath } from "../../workspace/paths.ts";
import { readSettings } from "./model-apis.ts";
import type { Mount } from "./mounts.ts";

/** The folders that hold the operator's set-up. Any other may hold transcripts. */
const SET_UP = /^(agents?|commands?|extensions|hooks|plugins?|policies|rules|skills?|node_modules)$/;
const RECORDS = /history|\.(db|sqlite|jsonl|log|lock)\b/i;
const SETTINGS = /settings|config|^\.env$/;

const MODEL_SETTINGS = /^(\$version|model|modelProviders|security|general|privacy|telemetry|memory)$/;
const SECRET_SETTING = /(api_?key|token|secret|password|headers)$/i;

/** Gemini CLI names a transcript by this much of its session's id. */
const ID_IN_NAME = 8;

/** Where a person's copy of an agent's directory is kept. */
export function copyOf(original: string, agent: string, personal: string, workspace: string): string {
  const id = createHash("sha256").update([agent, realPath(workspace), original].join("\0"));
  return join(personal, "acp", `${basename(original)}-${id.digest("hex").slice(0, 12)}`);
}

/** Copies the files of a session that began outside the sandbox, so that it keeps its memory inside. */
export function bringTranscripts(original: string, copy: string, sessionId: string): void {
  if (sessionId.length < ID_IN_NAME || isLink(copy)) return;
  const folders = namesIn(original, "directories");
  for (const name of namesIn(original)) {
    const [from, to] = [join(original, name), join(copy, name)];
    if (folders.includes(name)) {
      if (!SET_UP.test(name)) bringTranscripts(from, to, sessionId);
    } else if (name.includes(sessionId.slice(0, ID_IN_NAME)) && !isLink(from)) {
      mkdirSync(copy, { recursive: true, mode: 0o700 });
      if (!lstatSync(to, { throwIfNoEntry: false })) copyFileSync(from, to, constants.COPYFILE_EXCL);
    }
  }
}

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

/** The same for a member, whose copy has only the operator's choice of model: no login, set-up or memory. */
export function membersDirectory(original: string, copy: string): Mount[] {
  const file = join(copy, "settings.json");
  const settings = Object(readSettings(join(original, "settings.json")));
  const kept = { ...onlyKeys(settings, MODEL_SETTINGS), tools: onlyKeys(settings.tools, /^shell$/) };
  const withoutSecrets = (key: string, value: unknown): unknown =>
    SECRET_SETTING.test(key) && !/^\$\{?\w+\}?$/.test(String(value)) ? undefined : value;
  mkdirSync(copy, { recursive: true, mode: 0o700 });
  // A command may have left a link here.
  rmSync(file, { recursive: true, force: true });
  writeFileSync(file, JSON.stringify(kept, withoutSecrets), { flag: "wx" });
  return [{ kind: "write", from: copy, at: original }];
}

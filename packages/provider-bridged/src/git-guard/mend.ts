import { existsSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isAmong } from "../workspace/paths.ts";
import { type Copy, create, decode, setAside } from "./files.ts";
import { type ConfigReader, configText, isHarmless, type Setting } from "./git-config.ts";
import { commonDirectoryOf, type ObeyedFile, pathFrom } from "./obeyed-files.ts";

/** Steps of a rebase or cherry-pick that run nothing. */
const PLAIN_STEP =
  /^\s*(#|$|(pick|reword|edit|squash|fixup|drop|revert|label|reset|merge|update-ref|[presfdltmub])\s|(break|noop|ort|recursive|\[options\])\s*$|(?!strategy\b)[\w-]+ = [\w-]+$)/i;

/** A file, with the path by which it is safe to change it. */
type HeldFile = ObeyedFile & { readonly held: string };

/** What is known when a file is judged. */
export interface Evidence {
  readonly reader: ConfigReader;
  readonly roots: readonly string[];
  /** The requests that the owner has approved. */
  readonly approved: readonly string[];
  /** Whether the operator has this very file elsewhere, as a new worktree has the checkout's hooks. */
  hasTwin(path: string, copy: Copy): boolean;
}

/** Undoes what would run a program in a file that has changed. It returns what it undid, if anything. */
export function mend(
  file: HeldFile,
  now: Copy,
  before: Copy | undefined,
  evidence: Evidence,
): string | undefined {
  const { path, held, kind } = file;
  const settings = kind === "config" && now.type === "file" && evidence.reader.parse(now.text);
  if (settings) return mendConfig(file, settings, before, evidence);
  if (kind !== "config" && isAcceptable(file, now, before, evidence)) return undefined;
  setAside(held);
  if (before?.type === "file") create(held, before.text, before.mode);
  if (before?.type === "link") symlinkSync(before.text, held);
  return path;
}

function isAcceptable(
  { path, kind }: ObeyedFile,
  now: Copy,
  before: Copy | undefined,
  evidence: Evidence,
): boolean {
  if (now.type !== "file") return false;
  if (kind === "commondir") {
    // As `git worktree add` writes it.
    const gitdir = dirname(path);
    return dirname(gitdir) === join(commonDirectoryOf(gitdir), "worktrees");
  }
  const known = new Set(before?.type === "file" ? before.text.split("\n") : []);
  const added = now.text.split("\n").filter((line) => !known.has(line));
  if (kind === "steps" && added.every((line) => PLAIN_STEP.test(line))) return true;
  if (now.text === "" || evidence.hasTwin(path, now)) return true;
  return wasShown(evidence, basename(path), added.join("\n"));
}

function mendConfig(
  { path, held }: HeldFile,
  settings: readonly Setting[],
  before: Copy | undefined,
  evidence: Evidence,
): string | undefined {
  const original = before?.type === "file" ? before : undefined;
  const known = (original && evidence.reader.parse(original.text)) ?? [];
  const knownLines = new Set(known.map(({ key, value }) => `${key}\n${value}`));
  const isKnown = ({ key, value }: Setting) => knownLines.has(`${key}\n${value}`);
  const planted = settings.filter((setting) => !isKnown(setting) && !isAllowed(path, setting, evidence));
  if (planted.length === 0) return undefined;

  const keys = new Set(planted.map(({ key }) => key));
  const kept = [
    ...settings.filter(({ key }) => !keys.has(key)),
    // The operator's own value, where the agent replaced one.
    ...known.filter(({ key }) => keys.has(key)),
  ];
  const isAsBefore = original && kept.length === known.length && kept.every(isKnown);
  setAside(held);
  create(held, isAsBefore ? original.text : configText(kept), original?.mode ?? 0o644);
  return `${decode([...keys].join(", "))} in ${path}`;
}

function isAllowed(path: string, setting: Setting, evidence: Evidence): boolean {
  if (isHarmless(setting)) return true;
  const { key, value } = setting;
  if (key === "core.worktree") {
    // A submodule has one. Any other would let a checkout write files anywhere.
    const worktree = pathFrom(dirname(path), decode(value));
    return isAmong(evidence.roots, worktree) && existsSync(join(worktree, ".git"));
  }
  const parts = key.split(".");
  return wasShown(evidence, parts[0] ?? "", `${parts.at(-1)}${value}`);
}

/** Whether an approved request named the place and held the text, apart from quoting and a diff's marks. */
function wasShown({ approved }: Evidence, place: string, text: string): boolean {
  const squeeze = (words: string) => words.replace(/^\+|\\+n|[\s"'\\=]/gm, "").toLowerCase();
  return approved
    .map(squeeze)
    .some((shown) => shown.includes(squeeze(place)) && shown.includes(squeeze(decode(text))));
}

import { basename, join } from "node:path";
import { toolSettingsIn } from "../git-guard/index.ts";
import { isLink, isWithin, realPath } from "../workspace/paths.ts";

/** Up to this many checkouts with settings add too little time to a command to be worth deferring. */
const FEW = 8;

/** A `cd` whose target only the shell can work out. */
const COMPUTED_CD = /\b(cd|pushd)\s[^\n;&|]{0,4096}[$`*?[{\\]/;

/**
 * The directories besides the workspace in which Claude Code keeps its shell and edits unasked.
 *
 * Its sandbox guards the `.claude` of each with a dozen mounts, and the time that bubblewrap takes to start grows
 * with the square of the mounts. So a checkout whose `.claude` is read-only as a whole is left out until a call
 * reaches into it. Commands can write there all along.
 */
export class WorkingDirectories {
  readonly #all: readonly string[];
  #deferred: readonly string[];

  /** `readOnly` is what the sandbox guards in any case. Without it nothing is deferred. */
  constructor(directories: readonly string[], readOnly: readonly string[] = []) {
    this.#all = [...new Set(directories)];
    const guarded = this.#all.filter((path) => readOnly.includes(join(path, ".claude")));
    // Claude Code also guards what a link among the settings leads to.
    const hasLinks = (path: string) => [...toolSettingsIn(path)].some((file) => isLink(file.path));
    this.#deferred = guarded.length > FEW ? guarded.filter((path) => !hasLinks(path)) : [];
  }

  get current(): string[] {
    return this.#all.filter((path) => !this.#deferred.includes(path));
  }

  /** What else Claude Code would guard in the deferred checkouts, whether or not it exists. */
  get unguarded(): string[] {
    return this.#deferred.map((path) => join(path, ".mcp.json"));
  }

  /** Adds the checkouts that a call may enter or edit, and returns whether there were any. */
  addReached(paths: readonly string[], command: string): boolean {
    const before = this.#deferred.length;
    if (before === 0) return false;
    const real = paths.map(realPath);
    const isReached = (checkout: string) =>
      command.includes(basename(checkout)) || real.some((path) => isWithin(checkout, path));
    this.#deferred = COMPUTED_CD.test(command) ? [] : this.#deferred.filter((path) => !isReached(path));
    return this.#deferred.length < before;
  }
}

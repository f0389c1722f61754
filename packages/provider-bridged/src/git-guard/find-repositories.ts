import { lstatSync, readdirSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import { CLOCK_STEP_MS } from "../workspace/paths.ts";

const SLICE_MS = 10;

/** A directory that git takes for the top of a working tree, or for a repository's own directory. */
export interface Place {
  readonly path: string;
  readonly kind: "worktree" | "gitdir";
}

interface Listing {
  /** The directory's change time when it was read. Unlike the modification time, no program can set it. */
  readonly changedAt: number | undefined;
  readonly inode: number;
  readonly directories: readonly string[];
  readonly kinds: readonly Place["kind"][];
  readonly children: Map<string, Listing>;
}

interface Visitor {
  found(place: Place): void;
  /** A directory of this user's that cannot be looked into. */
  unreadable(path: string): void;
  /** The search is taking long enough to let other work run. */
  paused?(): void;
}

/** Finds repositories at any depth, nearest first. It reads only directories that changed since last time. */
export class RepositoryFinder {
  readonly #roots = new Map<string, Listing>();

  knows(root: string): boolean {
    return this.#roots.has(root);
  }

  async search(root: string, visitor: Visitor): Promise<void> {
    const queue = [{ path: root, name: root, siblings: this.#roots }];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const { path, name, siblings } of queue) {
      const listing = list(path, siblings.get(name), visitor);
      if (!listing) continue;
      siblings.set(name, listing);
      for (const kind of listing.kinds) visitor.found({ path, kind });
      for (const child of listing.directories)
        queue.push({ path: `${path}/${child}`, name: child, siblings: listing.children });
      if (performance.now() < sliceEnd) continue;
      visitor.paused?.();
      await nextTick();
      sliceEnd = performance.now() + SLICE_MS;
    }
  }
}

function list(path: string, known: Listing | undefined, visitor: Visitor): Listing | undefined {
  let isOurs = true;
  try {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return undefined;
    if (known?.changedAt === stats.ctimeMs && known.inode === stats.ino) return known;
    isOurs = stats.uid === process.getuid?.();
    const entries = readdirSync(path, { withFileTypes: true });
    const directories = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    const children = new Map<string, Listing>();
    for (const name of directories) {
      const child = known?.children.get(name);
      if (child) children.set(name, child);
    }
    return {
      changedAt: Date.now() - stats.ctimeMs > CLOCK_STEP_MS ? stats.ctimeMs : undefined,
      inode: stats.ino,
      directories,
      kinds: kindsOf(path, new Set(entries.map(({ name }) => name.toLowerCase()))),
      children,
    };
  } catch (error) {
    // A name that is not UTF-8 comes back changed, and then seems to be missing.
    const isGone = (error as NodeJS.ErrnoException).code === "ENOENT" && !path.includes("\uFFFD");
    if (isOurs && !isGone) visitor.unreadable(path);
    return undefined;
  }
}

/** As git tells them. The names are in lower case, since some file systems ignore case. */
function kindsOf(path: string, names: ReadonlySet<string>): Place["kind"][] {
  const kinds: Place["kind"][] = [];
  const hasStore = names.has("commondir") || (names.has("objects") && names.has("refs"));
  if (/\/\.git$/i.test(path) || (names.has("head") && hasStore)) kinds.push("gitdir");
  if (names.has(".git")) kinds.push("worktree");
  return kinds;
}

import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Environment } from "../process/environment.ts";
import { isAmong, isWithin, realPath } from "../workspace/paths.ts";
import { saveText, textOf } from "../workspace/text-files.ts";
import { type Copy, copyOf, holding, statsOf } from "./files.ts";
import { type Place, RepositoryFinder } from "./find-repositories.ts";
import { ConfigReader } from "./git-config.ts";
import { type Evidence, mend } from "./mend.ts";
import { type ObeyedFile, obeyedFiles, toolSettingsIn } from "./obeyed-files.ts";

/** How many approved requests are remembered. Sweeps have already recorded what the older ones allowed. */
const KEPT_REQUESTS = 50;

/** Where one conversation's commands can write. All are real paths. */
export interface Territory {
  /** The workspace comes first. */
  readonly roots: readonly string[];
  /** The workspace and the operator's checkouts, where other programs' settings count too. */
  readonly tops: readonly string[];
  /** Directories that every sandbox keeps read-only, by inode. A change in one is the operator's own. */
  readonly readOnly: ReadonlyMap<string, number>;
}

/** What a sweep did and saw. */
export interface Findings {
  readonly disabled: readonly string[];
  /** What could not be read or mended. */
  readonly unchecked: readonly string[];
  /** The operator's own hooks. */
  readonly hooks: readonly string[];
}

/** The trusted files of the roots in which agents are at work, as stored. */
type StoredRecord = [root: string, files: [path: string, copy: Copy][]][];

/**
 * Tells the operator's git settings from an agent's by when they appeared. What is in a root while no agent
 * works there is trusted. A sweep undoes whatever has been added since and can run a program.
 */
export class GitGuard {
  readonly #file: string;
  readonly #reader: ConfigReader;
  readonly #finder = new RepositoryFinder();
  /** By root, from when work begins there until a sweep after it has ended. */
  readonly #trusted: Map<string, Map<string, Copy>>;
  readonly #workers = new Map<string, number>();
  readonly #places = new Map<string, Place[]>();
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #approved = new Map<string, string[]>();

  /** The record is kept in `file`, so that what an agent did just before a crash is not trusted after it. */
  constructor(file: string, environment: Environment) {
    this.#file = file;
    this.#reader = new ConfigReader(environment);
    // A power cut can leave it empty.
    const stored: StoredRecord = JSON.parse(textOf(file) || "[]");
    this.#trusted = new Map(stored.map(([root, files]) => [root, new Map(files)]));
  }

  /** Resolves when the agent may start. In a large tree that it has seen before, recording goes on meanwhile. */
  async enter(territory: Territory): Promise<void> {
    const recordings = territory.roots.map((root) => {
      const workers = this.#workers.get(root) ?? 0;
      this.#workers.set(root, workers + 1);
      if (workers > 0 && this.#finder.knows(root) && this.#trusted.has(root)) return undefined;
      return new Promise<void>((resolve, reject) => {
        this.#inTurn(root, () => this.#record(root, territory, resolve)).then(resolve, reject);
      });
    });
    await Promise.all(recordings);
    if (recordings.some(Boolean)) this.#store();
  }

  /** Looks through roots that are new to it, so that a first turn need not. It records and changes nothing. */
  async scout(territory: Territory): Promise<void> {
    for (const root of territory.roots) {
      await this.#inTurn(root, async () => {
        if (!this.#finder.knows(root)) await this.#visit(root, territory, { check() {}, unreadable() {} });
      });
    }
  }

  /** Sweeps for the last time, and trusts the roots again once nobody else works there. */
  async leave(territory: Territory): Promise<Findings> {
    const findings = await this.sweep(territory);
    for (const root of territory.roots) {
      const workers = (this.#workers.get(root) ?? 1) - 1;
      this.#workers.set(root, workers);
      if (workers > 0) continue;
      this.#trusted.delete(root);
      this.#approved.delete(root);
    }
    this.#store();
    return findings;
  }

  /** What an approved request showed may stay. */
  approve({ roots }: Territory, detail: string): void {
    const [workspace = ""] = roots;
    this.#approved.set(workspace, [...(this.#approved.get(workspace) ?? []), detail].slice(-KEPT_REQUESTS));
  }

  /** `roots` narrows it to some of the territory's. A quick sweep looks for no new repositories. */
  async sweep(territory: Territory, { roots = territory.roots, quick = false } = {}): Promise<Findings> {
    const disabled: string[] = [];
    const unchecked = new Set<string>();
    const hooks = new Set<string>();
    const evidence = this.#evidence(territory);
    const checkHeld = (file: ObeyedFile, held: string) => {
      const { path } = file;
      const now = copyOf(held);
      const trusted = now && this.#trustedAround(path, territory);
      if (!trusted || !now) return;
      if (!isDeepStrictEqual(now, trusted.get(path)) && !isReadOnly(file, territory)) {
        const undone = mend({ ...file, held }, now, trusted.get(path), evidence);
        if (undone) disabled.push(undone);
        const kept = copyOf(held);
        if (!kept) return;
        trusted.set(path, kept);
      }
      if (file.kind === "hook") hooks.add(path);
    };
    const check = (file: ObeyedFile) => holding(file.path, territory.roots, (held) => checkHeld(file, held));
    // A file in one root can lead to a file in another, so every record must be whole.
    await Promise.all(territory.roots.map((root) => this.#queues.get(root)));
    for (const root of roots) {
      const unreadable = (path: string) => void unchecked.add(path);
      await this.#inTurn(root, () => this.#visit(root, territory, { check, unreadable, quick }));
    }
    return { disabled, unchecked: [...unchecked], hooks: [...hooks] };
  }

  async #record(root: string, territory: Territory, mayStart: () => void): Promise<void> {
    if (this.#trusted.has(root)) return;
    const trusted = new Map<string, Copy>();
    const known = this.#places.get(root);
    let startedAt = Number.POSITIVE_INFINITY;
    const isOlder = (path: string) => (statsOf(path)?.ctimeMs ?? 0) < startedAt;
    const check = ({ path, directory }: ObeyedFile, place?: Place) => {
      // What is recorded under a root may be put back there, so it must not come from elsewhere.
      const isUnderRoot = isAmong(territory.roots, path);
      const copy = isUnderRoot ? holding(path, territory.roots, copyOf) : copyOf(path);
      if (!copy || trusted.has(path) || !isOlder(path) || (directory && !isOlder(directory))) return;
      // A worktree can lead into a root where another agent is already at work.
      if ((this.#workers.get(rootOf(path, territory) ?? "") ?? 0) > 1 && !isWithin(root, path)) return;
      // Moving files in changes the time of their directory alone.
      const isNew = place && !known?.some((other) => other.path === place.path);
      if (!isNew || (isOlder(place.path) && isOlder(dirname(path)))) trusted.set(path, copy);
    };
    const paused = () => {
      startedAt = Math.min(startedAt, Date.now());
      this.#trusted.set(root, trusted);
      mayStart();
    };
    const unreadable = () => {};
    if (known) await this.#visit(root, territory, { check, unreadable, quick: true });
    const recorded = trusted.size;
    await this.#visit(root, territory, { check, unreadable, paused: known && paused });
    this.#trusted.set(root, trusted);
    if (Number.isFinite(startedAt) && trusted.size > recorded) this.#store();
  }

  async #visit(
    root: string,
    { tops }: Territory,
    { check, unreadable, paused, quick }: Visit,
  ): Promise<void> {
    const checkAll = (files: Iterable<ObeyedFile>, place?: Place) => {
      try {
        for (const file of files) {
          try {
            check(file, place);
          } catch {
            unreadable(file.path);
          }
        }
      } catch {
        unreadable(place?.path ?? root);
      }
    };
    const inspect = (place: Place) => checkAll(obeyedFiles(place, this.#reader), place);
    for (const top of tops) if (isWithin(root, top)) checkAll(toolSettingsIn(top));
    if (quick) return this.#places.get(root)?.forEach(inspect);
    const places: Place[] = [];
    const found = (place: Place) => {
      places.push(place);
      inspect(place);
    };
    await this.#finder.search(root, { found, unreadable, paused });
    this.#places.set(root, places);
  }

  /** The record that covers a file. There is none for a file that no agent can write. */
  #trustedAround(path: string, territory: Territory): Map<string, Copy> | undefined {
    const root = rootOf(path, territory);
    if (root === undefined || !this.#trusted.has(root)) return undefined;
    const records = territory.roots.flatMap((root) => this.#trusted.get(root) ?? []);
    return records.find((record) => record.has(path)) ?? this.#trusted.get(root);
  }

  #evidence({ roots }: Territory): Evidence {
    const trusted = () => roots.flatMap((root) => [...(this.#trusted.get(root) ?? [])]);
    return {
      reader: this.#reader,
      roots,
      approved: this.#approved.get(roots[0] ?? "") ?? [],
      hasTwin: (path, { text }) =>
        trusted().some(([other, copy]) => basename(other) === basename(path) && copy.text === text),
    };
  }

  #inTurn(root: string, work: () => Promise<void>): Promise<void> {
    const done = (this.#queues.get(root) ?? Promise.resolve()).then(work);
    this.#queues.set(
      root,
      done.catch(() => {}),
    );
    return done;
  }

  #store(): void {
    if (this.#trusted.size === 0) {
      rmSync(this.#file, { force: true });
      return;
    }
    const record: StoredRecord = [...this.#trusted].map(([root, files]) => [root, [...files]]);
    saveText(this.#file, JSON.stringify(record));
  }
}

interface Visit {
  check(file: ObeyedFile, place?: Place): void;
  unreadable(path: string): void;
  readonly paused?: () => void;
  readonly quick?: boolean;
}

function rootOf(path: string, { roots }: Territory): string | undefined {
  const real = join(realPath(dirname(path)), basename(path));
  return roots.find((root) => isWithin(root, real));
}

function isReadOnly({ path, directory }: ObeyedFile, { readOnly }: Territory): boolean {
  if (!directory || !isWithin(directory, path) || !readOnly.has(directory)) return false;
  return readOnly.get(directory) === statsOf(directory)?.ino;
}

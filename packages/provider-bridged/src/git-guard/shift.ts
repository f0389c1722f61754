import { type FSWatcher, watch } from "node:fs";
import type { ApprovalRequest, Language, Owner } from "@coffer/agent-registry";
import { DISABLED } from "./files.ts";
import type { Findings, GitGuard, Territory } from "./guard.ts";
import { gitDirectoriesOf } from "./obeyed-files.ts";
import { WORDS } from "./words.ts";

const PATROL_MS = 2_000;
/** In a large checkout, patrols take at most one part in this many of the time. */
const PATROL_SHARE = 30;
const LISTED = 8;
const WATCHED_NAMES = /^(config|config\.worktree|commondir|hooks)$/i;

/** The time during which one conversation's agent can write: its turns, and any background work between. */
export class Shift {
  readonly ready: Promise<void>;
  readonly #guard: GitGuard;
  readonly #territory: Territory;
  readonly #checkouts: readonly string[];
  readonly #watchers: FSWatcher[] = [];
  readonly #disabled = new Set<string>();
  #unchecked: readonly string[] = [];
  #refused = false;
  #patrol: NodeJS.Timeout | undefined;
  #ending: Promise<void> | undefined;

  /** `patrolled` is called after each look at the operator's `checkouts`, which they may use at any moment. */
  constructor(guard: GitGuard, territory: Territory, checkouts: readonly string[], patrolled: () => void) {
    this.#guard = guard;
    this.#territory = territory;
    this.#checkouts = territory.roots.filter((root) => checkouts.includes(root));
    this.ready = guard.enter(territory);
    for (const checkout of this.#checkouts) this.#watch(checkout);
    this.#schedulePatrol(PATROL_MS, patrolled);
  }

  async sweep(scope?: Parameters<GitGuard["sweep"]>[1]): Promise<Findings> {
    const findings = await this.#guard.sweep(this.#territory, scope);
    for (const what of findings.disabled) this.#disabled.add(what);
    if (!scope) this.#unchecked = findings.unchecked;
    return findings;
  }

  /** Asks the owner, with nothing of the agent's left for the command to run unseen. */
  async approve(
    owner: Owner,
    request: ApprovalRequest,
    withdrawn?: AbortSignal,
    language: Language = "en",
  ): Promise<boolean> {
    if (!request.unconfined) return this.#remember(request, await owner.approve(request, withdrawn));
    const { unchecked, hooks } = await this.sweep();
    const namesGit = /\b(git|gh)\b/.test(request.detail);
    const words = WORDS[language];
    const remarks = [
      remark(words.remarkDisabled, [...this.#disabled]),
      remark(words.remarkUnchecked, unchecked),
      remark(words.remarkHooks, namesGit ? hooks : []),
    ].join("");
    const { allowance, ...plain } = request;
    const shown = remarks ? { ...plain, detail: remarks + request.detail } : request;
    const disabledBefore = this.#disabled.size;
    if (!(await owner.approve(shown, withdrawn))) return false;
    // Something that is still running has planted more, and could do so again while the command starts.
    const { disabled } = await this.sweep();
    const isClean = disabled.length === 0 && this.#disabled.size === disabledBefore;
    this.#refused ||= !isClean;
    return this.#remember(request, isClean);
  }

  /** What the owner has yet to be told. */
  takeNotice(language: Language = "en"): string | undefined {
    const words = WORDS[language];
    const disabled = [...this.#disabled];
    this.#disabled.clear();
    const sentences = [
      disabled.length > 0 && words.disabled(listed(disabled), DISABLED),
      this.#refused && words.refused,
      this.#unchecked.length > 0 && words.unchecked(listed(this.#unchecked)),
    ];
    this.#refused = false;
    return sentences.filter(Boolean).join(" ") || undefined;
  }

  end(): Promise<void> {
    clearTimeout(this.#patrol);
    for (const watcher of this.#watchers) watcher.close();
    this.#ending ??= this.#guard.leave(this.#territory).then(({ disabled, unchecked }) => {
      for (const what of disabled) this.#disabled.add(what);
      this.#unchecked = unchecked;
    });
    return this.#ending;
  }

  #remember({ detail }: ApprovalRequest, approved: boolean): boolean {
    if (approved) this.#guard.approve(this.#territory, detail);
    return approved;
  }

  #watch(checkout: string): void {
    const changed = (_event: string, name: string | null) => {
      if (WATCHED_NAMES.test(name ?? "")) void this.sweep({ roots: [checkout], quick: true });
    };
    try {
      const watcher = watch(gitDirectoriesOf(checkout).gitdir, { persistent: false }, changed);
      this.#watchers.push(watcher.on("error", () => {}));
    } catch {
      // It is no repository, or the system is out of watches. The patrol still covers it.
    }
  }

  #schedulePatrol(delay: number, patrolled: () => void): void {
    this.#patrol = setTimeout(async () => {
      const began = performance.now();
      await this.sweep({ roots: this.#checkouts });
      if (this.#ending) return;
      this.#schedulePatrol(Math.max(PATROL_MS, (performance.now() - began) * PATROL_SHARE), patrolled);
      patrolled();
    }, delay).unref();
  }
}

function remark(words: string, items: readonly string[]): string {
  return items.length > 0 ? `# ${words}: ${listed(items)}\n` : "";
}

/** On one line, whatever an agent has named its files. */
function listed(items: readonly string[]): string {
  const rest = items.length > LISTED ? ` (+${items.length - LISTED})` : "";
  return items.slice(0, LISTED).join("; ").replace(/\p{C}/gu, "?") + rest;
}

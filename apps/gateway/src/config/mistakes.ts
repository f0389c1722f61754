import { CofferError } from "@coffer/agent-registry";
import { redactor } from "@coffer/channel-core";
import { isName } from "./suggest.ts";

const MAX_SHOWN = 10;

/** The keys and list positions that lead to a value. */
export type Path = readonly PropertyKey[];

/** Collects what is wrong with a config, so that one run names it all. */
export class Mistakes {
  readonly #found = new Set<string>();
  readonly #secrets: string[] = [];
  readonly #locate: (path: Path) => string;

  /** `locate` names the place that a path comes from, as `config.yaml:12`. */
  constructor(locate: (path: Path) => string) {
    this.#locate = locate;
  }

  get count(): number {
    return this.#found.size;
  }

  add(path: Path, cause: string): void {
    const keys = path.map((key) => (typeof key !== "string" || isShown(key) ? String(key) : "…")).join(".");
    this.#found.add([this.#locate(path), keys, cause].filter(Boolean).join(": "));
  }

  /** Keeps these out of the report, should a plugin's own message repeat one. */
  hide(secrets: readonly string[]): void {
    this.#secrets.push(...secrets);
  }

  throwIfAny(): void {
    if (this.count === 0) return;
    const lines = [...this.#found].slice(0, MAX_SHOWN).map(redactor(this.#secrets));
    if (this.count > MAX_SHOWN) lines.push(`and ${this.count - MAX_SHOWN} more`);
    throw new CofferError(
      "INVALID_CONFIG",
      this.count === 1 ? lines.join("") : [`The config has ${this.count} mistakes:`, ...lines].join("\n  "),
    );
  }
}

function isShown(key: string): boolean {
  return key.length <= 12 || isName(key);
}

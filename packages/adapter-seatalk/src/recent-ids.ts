const GENERATION = 5000;

/** Remembers at least the latest 5,000 ids, and at most twice as many. */
export class RecentIds {
  #newer = new Set<string>();
  #older = new Set<string>();

  add(id: string): void {
    if (this.#newer.add(id).size < GENERATION) return;
    this.#older = this.#newer;
    this.#newer = new Set();
  }

  has(id: string): boolean {
    return this.#newer.has(id) || this.#older.has(id);
  }
}

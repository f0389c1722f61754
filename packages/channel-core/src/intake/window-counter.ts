const MOST_KEYS = 10_000;

/** Counts events for each key over a window that opens with its first one, in bounded memory. */
export class WindowCounter {
  readonly #windowMs: number;
  readonly #windows = new Map<string, { count: number; readonly endsAt: number }>();

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  count(key: string): number {
    const window = this.#windows.get(key);
    return window && window.endsAt > Date.now() ? window.count : 0;
  }

  add(key: string): void {
    const window = this.#windows.get(key);
    if (window && window.endsAt > Date.now()) {
      window.count++;
      return;
    }
    this.#windows.delete(key);
    if (this.#windows.size >= MOST_KEYS) this.#forgetOlderHalf();
    this.#windows.set(key, { count: 1, endsAt: Date.now() + this.#windowMs });
  }

  #forgetOlderHalf(): void {
    for (const key of [...this.#windows.keys()].slice(0, MOST_KEYS / 2)) this.#windows.delete(key);
  }
}

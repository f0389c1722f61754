/** Runs tasks that share a key one at a time, in the order they were given. Idle keys cost nothing. */
export class Serial {
  readonly #tails = new Map<string, Promise<void>>();

  run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const result = this.#tails.get(key)?.then(task) ?? task();
    const forget = (): void => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key);
    };
    const tail = result.then(forget, forget);
    this.#tails.set(key, tail);
    return result;
  }

  isBusy(key: string): boolean {
    return this.#tails.has(key);
  }

  /** Resolves once all the tasks given so far have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#tails.values());
  }
}

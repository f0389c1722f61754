/** Runs tasks that share a key one at a time, in the order they were given. Idle keys cost nothing. */
export class Serial {
  readonly #tails = new Map<string, Promise<unknown>>();
  readonly #failTogether: boolean;

  /** With `failTogether`, the tasks that wait behind one that fails are not run, and fail with it. */
  constructor({ failTogether = false }: { readonly failTogether?: boolean } = {}) {
    this.#failTogether = failTogether;
  }

  run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const result = this.#tails.get(key)?.then(task) ?? task();
    const forget = (): void => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key);
    };
    const ended = result.then(forget, forget);
    const tail = this.#failTogether ? result : ended;
    this.#tails.set(key, tail);
    return result;
  }

  /** Resolves once all the tasks given so far have ended. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#tails.values());
  }
}

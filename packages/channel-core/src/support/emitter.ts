import type { SwitchboardEvents } from "../switchboard-types.ts";

type Name = keyof SwitchboardEvents;

/** Typed events whose listeners cannot break the switchboard, by throwing or by rejecting. */
export class Emitter {
  readonly #listeners = new Map<Name, Set<(event: never) => unknown>>();
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  on<N extends Name>(name: N, listener: (event: SwitchboardEvents[N]) => unknown): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit<N extends Name>(name: N, event: SwitchboardEvents[N]): void {
    for (const listener of this.#listeners.get(name) ?? []) {
      (async () => listener(event as never))().catch(this.#onError);
    }
  }
}

/** A time limit that stands still while the turn waits for its owner. It begins paused. */
export class TurnClock {
  readonly #onExpiry: () => void;
  #remainingMs: number;
  #running: { readonly since: number; readonly timer: NodeJS.Timeout } | undefined;
  #stopped = false;

  constructor(limitMs: number, onExpiry: () => void) {
    this.#remainingMs = limitMs;
    this.#onExpiry = onExpiry;
  }

  resume(): void {
    if (this.#running || this.#stopped) return;
    this.#running = { since: performance.now(), timer: setTimeout(this.#onExpiry, this.#remainingMs) };
  }

  pause(): void {
    if (!this.#running) return;
    clearTimeout(this.#running.timer);
    this.#remainingMs = Math.max(this.#remainingMs - (performance.now() - this.#running.since), 0);
    this.#running = undefined;
  }

  stop(): void {
    this.pause();
    this.#stopped = true;
  }
}

/** Passes events on at once, except while a test holds them back. */
export class EventGate<Event> {
  readonly #deliver: (event: Event) => void;
  #held: Event[] | undefined;

  constructor(deliver: (event: Event) => void) {
    this.#deliver = deliver;
  }

  pass(event: Event): void {
    if (this.#held) this.#held.push(event);
    else this.#deliver(event);
  }

  /** The events that `act` causes, undelivered. */
  holdBack(act: () => void): Event[] {
    this.#held = [];
    try {
      act();
      return this.#held;
    } finally {
      this.#held = undefined;
    }
  }

  /** Delivers the events that `act` causes in reverse. */
  reordered(act: () => void): void {
    for (const event of this.holdBack(act).reverse()) this.pass(event);
  }
}

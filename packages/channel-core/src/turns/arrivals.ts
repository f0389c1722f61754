import { type Deferred, deferred, within } from "../support/waiting.ts";

/** An agent that answers sooner than this holds up no acknowledgement to speak of. */
const QUICK_ANSWER_MS = 100;

/** Keeps a lane's messages in the order they came, while one of them waits for an agent's answer. */
export class Arrivals {
  #tail: Promise<unknown> = Promise.resolve();
  /** For each message in line, what to do if it is held up. */
  readonly #inLine = new Set<() => void>();
  #hurrying = 0;
  #slowWait: Deferred<undefined> | undefined;

  get isEmpty(): boolean {
    return this.#inLine.size === 0;
  }

  /**
   * Runs `take` after the messages before it. `onDelay` is called if a slow agent holds it up. A message that
   * `hurries` is never held up: those before it go on without their agents' answers.
   */
  async join<Result>(
    take: () => Promise<Result>,
    onDelay: () => void = () => {},
    hurries = false,
  ): Promise<Result> {
    const result = this.#tail.then(take);
    this.#tail = result.catch(() => {});
    // A function of its own, since two messages may bring the same callback.
    const place = (): void => onDelay();
    this.#inLine.add(place);
    if (hurries) {
      this.#hurrying++;
      this.#slowWait?.resolve(undefined);
    } else if (this.#slowWait && this.#hurrying === 0) onDelay();
    try {
      return await result;
    } finally {
      this.#inLine.delete(place);
      if (hurries) this.#hurrying--;
    }
  }

  /** An agent's answer, or undefined if a later message will not wait for it. */
  async waitFor<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
    const quick = await within(
      QUICK_ANSWER_MS,
      answer.then((value) => ({ value })),
    );
    if (quick || this.#hurrying > 0) return quick?.value;
    this.#slowWait = deferred();
    for (const onDelay of this.#inLine) onDelay();
    try {
      return await Promise.race([answer, this.#slowWait.promise]);
    } finally {
      this.#slowWait = undefined;
    }
  }
}

import { createHash } from "node:crypto";

/** Chance that a seed repeats. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** A whole number, with both ends possible. */
  between(least: number, most: number): number {
    const digest = createHash("sha256")
      .update(`${this.#seed}:${this.#throws++}`)
      .digest();
    return least + (digest.readUInt32BE() % (most - least + 1));
  }

  oneIn(throws: number): boolean {
    return this.between(1, throws) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  /** Deals every item once, in any order, and then again. So even a short run meets them all. */
  *deal<Item>(items: readonly Item[]): Generator<Item, never> {
    for (;;) {
      const deck = [...items];
      while (deck.length > 0) yield* deck.splice(this.between(0, deck.length - 1), 1);
    }
  }
}

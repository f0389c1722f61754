import type { Page } from "./store.ts";

/** Records in the order in which they were first saved, indexed by fields that never change. */
export class MemoryLog<Item extends { readonly id: string }, Field extends keyof Item & string> {
  readonly #items: Item[] = [];
  readonly #positions = new Map<string, number>();
  readonly #indexes: ReadonlyMap<Field, Map<unknown, number[]>>;

  /** The most selective field goes first. */
  constructor(fields: readonly Field[]) {
    this.#indexes = new Map(fields.map((field) => [field, new Map()]));
  }

  get(id: string): Item | undefined {
    const position = this.#positions.get(id);
    return position === undefined ? undefined : this.#items[position];
  }

  save(item: Item): void {
    const known = this.#positions.get(item.id);
    if (known !== undefined) {
      this.#items[known] = item;
      return;
    }
    const position = this.#items.push(item) - 1;
    this.#positions.set(item.id, position);
    for (const [field, index] of this.#indexes) {
      const positions = index.get(item[field]);
      if (positions) positions.push(position);
      else index.set(item[field], [position]);
    }
  }

  /** The newest records that have the query's value in each indexed field and pass the test. */
  page(query: Page & Partial<Pick<Item, Field>>, test: (item: Item) => boolean): Item[] {
    const end = query.before === undefined ? this.#items.length : (this.#positions.get(query.before) ?? 0);
    const fields = [...this.#indexes.keys()].filter((field) => query[field] !== undefined);
    const [narrowest] = fields;
    const candidates = narrowest && (this.#indexes.get(narrowest)?.get(query[narrowest]) ?? []);
    const found: Item[] = [];
    for (let at = (candidates?.length ?? end) - 1; at >= 0 && found.length < query.limit; at--) {
      const position = candidates?.[at] ?? at;
      const item = this.#items[position];
      if (!item || position >= end) continue;
      if (fields.every((field) => Object.is(item[field], query[field])) && test(item)) found.push(item);
    }
    return found;
  }
}

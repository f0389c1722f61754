import { NIL } from "uuid";
import type { Page } from "./store.ts";

/** Records in the order in which they were first saved, indexed by fields that never change. */
export class MemoryLog<Item extends { readonly id: string }, Field extends keyof Item & string> {
  readonly #items: (Item | undefined)[] = [];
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

  /** Removes the records that pass the test, and gives their number. */
  remove(test: (item: Item) => boolean): number {
    const before = this.#positions.size;
    for (const [position, item] of this.#items.entries()) {
      if (!item || !test(item)) continue;
      this.#items[position] = undefined;
      this.#positions.delete(item.id);
    }
    return before - this.#positions.size;
  }

  /** A page of the records that have the query's value in each indexed field and pass the test. */
  page(query: Page & Partial<Pick<Item, Field>>, test: (item: Item) => boolean): Item[] {
    const end = query.before === undefined ? this.#items.length : (this.#positions.get(query.before) ?? 0);
    const start =
      query.after === undefined || query.after === NIL ? -1 : (this.#positions.get(query.after) ?? Infinity);
    const rising = query.after !== undefined;
    const fields = [...this.#indexes.keys()].filter((field) => query[field] !== undefined);
    const [narrowest] = fields;
    const candidates = narrowest && (this.#indexes.get(narrowest)?.get(query[narrowest]) ?? []);
    const found: Item[] = [];
    const count = candidates?.length ?? end;
    for (let step = 0; step < count && found.length < query.limit; step++) {
      const at = rising ? step : count - 1 - step;
      const position = candidates?.[at] ?? at;
      const item = this.#items[position];
      if (!item || position >= end || position <= start) continue;
      if (fields.every((field) => Object.is(item[field], query[field])) && test(item)) found.push(item);
    }
    return rising ? found.reverse() : found;
  }
}

interface Entry {
  readonly id: string;
  readonly at: number;
}

/** One time for each id, kept in order, so that finding what is due never reads the rest. */
export class Timetable {
  /** The latest first, since taking from the end is cheap. */
  readonly #sorted: Entry[] = [];
  readonly #byId = new Map<string, Entry>();

  get earliest(): number | undefined {
    return this.#sorted.at(-1)?.at;
  }

  /** With no time, the id is taken out. */
  set(id: string, at: number | undefined): void {
    const old = this.#byId.get(id);
    if (old) this.#sorted.splice(this.#placeOf(old), 1);
    this.#byId.delete(id);
    if (at === undefined) return;
    const entry = { id, at };
    this.#sorted.splice(this.#placeOf(entry), 0, entry);
    this.#byId.set(id, entry);
  }

  /** Takes out the ids whose time has come, the earliest first. */
  takeDue(now: number): string[] {
    const due = this.#sorted.splice(this.#placeOf({ id: "", at: now + 1 })).reverse();
    for (const { id } of due) this.#byId.delete(id);
    return due.map(({ id }) => id);
  }

  #placeOf({ id, at }: Entry): number {
    let low = 0;
    let high = this.#sorted.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const other = this.#sorted[middle] as Entry;
      if (other.at > at || (other.at === at && other.id > id)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
